// Half-typed text under half-set options, read by the real parser as far as it goes.

import { orNothing, type Span } from '../core/errors/index.js';
import { NO_OPTIONS } from '../core/options/check.js';
import { syntaxOf } from '../core/options/syntax.js';
import type { Options } from '../core/options/types.js';
import type { ParseTrace, Token } from '../core/syntax/parse-trace.js';
import type { FaultSink } from '../core/syntax/reader.js';
import { type Program, readProgram } from '../core/template/program.js';
import { DECIMAL } from '../core/values/index.js';
import { readOptionsFor, targetFor, textTarget } from '../guards/target.js';
import { LANGUAGE } from '../language.js';
import { FLAVORS } from '../vendors/flavors.js';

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
export function tokensIn(source: string, { tokens: taken }: ParseTrace): Token[] {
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
export function readHalfTyped(
  source: string,
  options: Options,
  trace: ParseTrace,
  sink: FaultSink = () => {},
): Program {
  const syntax = orNothing(() => syntaxOf(FLAVORS, options)) ?? syntaxOf(FLAVORS, NO_OPTIONS);
  const target = orNothing(() => targetFor(LANGUAGE, source, options, readOptionsFor(options))) ?? textTarget({});
  return readProgram(source, syntax, {
    language: LANGUAGE,
    target,
    includes: orNothing(() => options.includes),
    sink,
    trace,
  });
}
