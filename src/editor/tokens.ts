// Parses a template that is still being typed, with options that may be invalid, and lists its tokens.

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

/** Converts a parser token to editor tokens: splits `name(` in two, and trims the spaces around a word or a pattern. */
function toEditorTokens(source: string, { kind, span }: Token): Token[] {
  const text = source.slice(span.start, span.end);
  if (kind === 'string') return [{ kind, span }];
  if (kind === 'name' && DECIMAL.test(text)) return [{ kind: 'number', span }];
  const hasBracket = kind === 'function' && text.endsWith('(');
  const end = span.start + (hasBracket ? text.slice(0, -1) : text).trimEnd().length;
  const word = { kind, span: { start: span.end - text.trimStart().length, end } };
  return hasBracket ? [word, { kind: 'operator', span: { start: span.end - 1, end: span.end } }] : [word];
}

/**
 * Returns the tokens sorted and without overlaps, which the SQL scanner's lookahead can cause. Adjacent parts of a
 * string become one token.
 */
export function listTokens(source: string, { tokens: taken }: ParseTrace): Token[] {
  const tokens: { kind: Token['kind']; span: Span }[] = [];
  for (const { kind, span } of taken
    .flatMap((token) => toEditorTokens(source, token))
    .sort((a, b) => a.span.start - b.span.start)) {
    const last = tokens.at(-1);
    if (span.start >= span.end || span.start < (last?.span.end ?? 0)) continue;
    if (kind === 'string' && last?.kind === kind && last.span.end === span.start)
      last.span = { start: last.span.start, end: span.end };
    else tokens.push({ kind, span });
  }
  return tokens;
}

/** Parses as much of a template as possible. An invalid option is treated as if it were not given. */
export function parseIncomplete(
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
