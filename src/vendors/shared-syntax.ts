// What the flavors of DataWorks and DolphinScheduler have in common.

import { badPattern } from '../core/errors/index.js';
import type { Form, NamedTimes, Parser, StepsAndOutput } from '../core/syntax/grammar.js';
import { namedTime } from '../core/syntax/macro/body.js';
import type { Expression, Step } from '../core/syntax/nodes.js';

/** The built-in objects of DataArts Factory. The parser needs their names without their code. */
export const OBJECT_NAMES = ['Job', 'Loop', 'DateUtil', 'StringUtil', 'JSONUtil', 'Env'] as const;

export const DAY_BEFORE: Step = { kind: 'shift', amount: -1, unit: 'day' };

/** Returns the `$[…]` form, whose body is a time that starts from the clock. */
export function bracketsForm(onlyBefore: readonly RegExp[], parseTime: (parser: Parser) => StepsAndOutput): Form {
  function body(parser: Parser): Expression {
    const start = parser.tokens.start();
    return { kind: 'time', from: null, ...parseTime(parser), span: parser.tokens.spanFrom(start) };
  }
  return { delimiter: '$[', opener: '$[', closer: ']', onlyBefore, body };
}

/** Consumes the closing bracket of a vendor's function, such as `add_months(…)`, and rejects an offset after it. */
export function closeVendorCall({ tokens }: Parser, usage: string): void {
  tokens.expect(')', usage);
  if (tokens.peek('sign')) {
    const hint = 'For two shifts, use steps, as in $<dateformat(yyyyMMdd, -1, MONTH, -1, DAY)>.';
    throw badPattern('An offset cannot follow a function.', hint);
  }
}

/** Parses a built-in time that takes no offset, such as `bizdate`. The hint offers `instead`, which does take one. */
export function parseNamedTime({ tokens }: Parser, times: NamedTimes, instead: string): Expression | undefined {
  const start = tokens.start();
  const written = tokens.peek('name') ?? '';
  const isWritten = (name: string) => written.startsWith(name) && /^(-[-\d]*)?$/.test(written.slice(name.length));
  const text = Object.keys(times).find(isWritten) ?? '';
  const time = namedTime(times, { text, span: { start, end: start + text.length } });
  if (!time) return undefined;
  tokens.advance(text.length, 'name');
  if (tokens.peek('sign')) throw badPattern(`${text} takes no offset.`, `Use a format, as in ${instead}.`);
  return time;
}
