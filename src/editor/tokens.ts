// Half-typed text under half-set options, read by the real parser as far as it goes.

import { orNothing, type Span } from '../errors/index.js';
import { ownTreatment, targetFor, textTarget } from '../guards/target.js';
import { NO_OPTIONS, syntaxOf } from '../run/options.js';
import type { Options } from '../run/types.js';
import type { FaultSink } from '../syntax/reader.js';
import type { Token, Trail } from '../syntax/trail.js';
import { type Program, readProgram } from '../template/program.js';
import { DECIMAL } from '../values/index.js';

/** A name and its bracket are one token to the parser, and so is a pattern with the space after it. */
function trimmed(source: string, { kind, span }: Token): Token[] {
  const text = source.slice(span.start, span.end);
  if (kind === 'string') return [{ kind, span }];
  if (kind === 'name' && DECIMAL.test(text)) return [{ kind: 'number', span }];
  const hasBracket = kind === 'function' && text.endsWith('(');
  const end = span.start + (hasBracket ? text.slice(0, -1) : text).trimEnd().length;
  const word = { kind, span: { start: span.end - text.trimStart().length, end } };
  return hasBracket ? [word, { kind: 'operator', span: { start: span.end - 1, end: span.end } }] : [word];
}

/** In order and apart, although the SQL scanner may look ahead. The pieces of a string are joined. */
export function tokensIn(source: string, { tokens: taken }: Trail): Token[] {
  const tokens: { kind: Token['kind']; span: Span }[] = [];
  for (const { kind, span } of taken
    .flatMap((token) => trimmed(source, token))
    .sort((a, b) => a.span.start - b.span.start)) {
    const last = tokens.at(-1);
    if (span.start >= span.end || span.start < (last?.span.end ?? 0)) continue;
    if (kind === 'string' && last?.kind === kind && last.span.end === span.start)
      last.span = { start: last.span.start, end: span.end };
    else tokens.push({ kind, span });
  }
  return tokens;
}

/** A faulty option is read as if it were not given. */
export function readHalfTyped(source: string, options: Options, trail: Trail, sink: FaultSink = () => {}): Program {
  const syntax = orNothing(() => syntaxOf(options)) ?? syntaxOf(NO_OPTIONS);
  const target = orNothing(() => targetFor(source, options, ownTreatment(options))) ?? textTarget({});
  return readProgram(source, syntax, { target, includes: orNothing(() => options.includes), sink, trail });
}
