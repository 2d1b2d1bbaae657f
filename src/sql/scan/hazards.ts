// Finds the places where any value could change how the SQL beside the macro is read.

import type { Span } from '../../core/errors/index.js';
import { MACRO_MARK } from '../../core/template/evaluated-macro.js';
import { matchesAt } from '../../core/util/regex.js';
import type { Dialect } from '../dialects/facts.js';
import type { Refusal } from '../refusals.js';
import { COPY_ROWS, hasWeakDelimiter, type SqlToken } from './tokens.js';

interface Neighbourhood {
  readonly outline: string;
  readonly dialect: Dialect;
  readonly previous: SqlToken | undefined;
  readonly token: SqlToken;
  readonly next: SqlToken | undefined;
  /** The inside of the outermost dollar-quoted body around the token. */
  readonly body: Span | undefined;
}

/** Matches at a macro that could complete an escape in the rows of `copy`, or leave the end marker alone on a line. */
const BESIDE_ROW_ESCAPE = /(?<=(?<!\\)(?:\\\\)*\\(?:\.|x[\da-f]?|[0-7]{0,2}))|\0\\\./iy;

/** Returns the reason why no value is safe at `offset`, or undefined if there is none. */
export function findHazard(offset: number, around: Neighbourhood): Refusal | undefined {
  const { token, body, dialect, outline } = around;
  if (token.kind === 'comment')
    return token.text === COPY_ROWS && matchesAt(BESIDE_ROW_ESCAPE, outline, offset) ? 'afterBackslash' : undefined;
  if (token.quoting && hasWeakDelimiter(token.quoting, outline, token.start)) return 'besideQuote';
  if (body && dialect.doubtsBodies) return 'inDoubt';
  if (body && couldFormTag(offset, body, outline)) return 'besideDollar';
  if (token.kind === 'quoted') return token.isClosed || body ? undefined : 'unclosedQuote';
  if (token.kind !== 'word') return undefined;
  if (touchesQuote(around)) return 'besideQuote';
  if (dialect.dollarTag && touchesDollar(around)) return 'besideDollar';
  return token.text === MACRO_MARK && followsSpecialString(around) ? 'continuesString' : undefined;
}

/** Returns true if a value could complete a tag such as `$a$`, which ends a dollar-quoted body even inside a string. */
function couldFormTag(offset: number, body: Span, outline: string): boolean {
  let before = offset - 1;
  while (before >= body.start && matchesAt(/[\w\x80-\uffff]/y, outline, before)) before--;
  return (before >= body.start && outline[before] === '$') || (offset + 1 < body.end && outline[offset + 1] === '$');
}

/**
 * Returns true if the word touches a quote, as in `${x}'a'`, where a value could become a prefix. A dot between is
 * safe.
 */
function touchesQuote({ outline, previous, token, next }: Neighbourhood): boolean {
  if (previous?.kind === 'quoted' && previous.end === token.start && outline[token.start] !== '.') return true;
  if (next?.start !== token.end || outline[token.end - 1] === '.') return false;
  return next.kind === 'quoted' ? next.quoting?.close !== ']' : matchesAt(/&['"]/y, outline, token.end);
}

/** Returns true if the word has or touches a `$`, other than in the middle of a name such as `v$session`. */
function touchesDollar({ token: { text, end }, next }: Neighbourhood): boolean {
  if (next?.kind === 'body' && next.start === end) return true;
  return text.includes('$') && (text.includes('.') || !/^[a-z_]/.test(text));
}

/** Returns true after a string such as `E'…'`. A literal on the next line would continue it, with backslash escapes. */
function followsSpecialString({ dialect, previous }: Neighbourhood): boolean {
  if (!dialect.continuation || !previous?.quoting) return false;
  return !previous.quoting.isName && previous.quoting !== dialect.quotings["'"];
}
