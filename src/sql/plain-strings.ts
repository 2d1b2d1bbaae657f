// Most values are plain text in an ordinary string of SQL, which needs no writer and no check.

import type { Output } from '../core/syntax/nodes.js';
import type { EvaluatedMacro } from '../core/template/evaluated-macro.js';
import type { Dialect } from './dialects/facts.js';
import { fillsQuotes, type Place } from './scan/script.js';

/** Text that no dialect escapes or refuses there, and a date pattern that prints only such text. */
const PLAIN_TEXT = /^[\w%,./: -]*$/;
const PLAIN_PATTERN = /^[yMdHmsS./: -]*$/;

/** Whether the place is in a string that nothing around it has a say in. */
export function isOrdinaryString(place: Place, { substitutes }: Dialect): boolean {
  const { kind, hazard, token, bodies, bans, isInDoubt, role } = place;
  const isString = kind === 'quoted' && !token.quoting?.isName && !token.within && !role.statement.command;
  return isString && !hazard && !isInDoubt && bodies.length + bans.length === 0 && (!substitutes || fillsQuotes(place));
}

/** Tells plain text at one place. It keeps the last output that it found to be plain, so that a time is not read. */
export class PlainText {
  private output: Output | undefined = undefined;

  holds({ value, result: { time } }: EvaluatedMacro): boolean {
    if (typeof value !== 'string') return false;
    if (time?.output.kind !== 'format') return PLAIN_TEXT.test(value);
    if (time.output !== this.output && !PLAIN_PATTERN.test(time.output.pattern)) return false;
    this.output = time.output;
    return true;
  }
}
