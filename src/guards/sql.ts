// Guards SQL that is rendered without a dialect. A value is accepted only if, when pasted unchanged, it means to every
// database what the output of `renderSql` would mean.

import { Fault, optionHint, rethrowAs, type Span, toFault } from '../core/errors/index.js';
import type { EvaluatedMacro } from '../core/template/evaluated-macro.js';
import { adjacentMacrosAt, textOfGroup } from '../core/template/outline.js';
import { parseTimeText } from '../core/time/time-text.js';
import { matchesAt, unicode } from '../core/util/regex.js';
import { TIME } from '../core/values/index.js';
import type { Dialect } from '../sql/dialects/facts.js';
import { BRACKETED_NAME, DIALECTS, LINE_COMMENT_TO_LF, STANDARD_SQL } from '../sql/dialects/index.js';
import { asName, bothStrings, doubled, type Escaping } from '../sql/dialects/quotings.js';
import { type Refusal, refuse } from '../sql/refusals.js';
import type { Role } from '../sql/scan/clauses.js';
import { wordSet } from '../sql/scan/keywords.js';
import { fillsQuotes, type Place, Script } from '../sql/scan/script.js';
import { HIVE_COMMAND } from '../sql/statements.js';
import { isPasteable, ScriptWriter } from '../sql/write/script-writer.js';
import { kindOfText } from './detect.js';
import { decodeBackslashes, type EmbeddedText, type Guard } from './guard.js';
import { guardPath } from './path.js';
import { guardWords } from './text.js';
import { STORAGE_URL } from './url.js';

const QUOTE_OR_BACKSLASH = /['"`\\\0]/;
const unescapable = (close: string): Escaping => ({
  ...doubled(close),
  refuses: { pattern: QUOTE_OR_BACKSLASH, refusal: 'needsDialect' },
});
/** Returns a pattern for text quoted by `mark` that has a backslash before a quote or a macro. */
const withBackslash = (mark: string) =>
  String.raw`${mark}[^${mark}\\]*(?:(?:\\[^${mark}\0]|${mark}${mark})[^${mark}\\]*)*\\[${mark}\0]`;

/** A dialect that stands for all databases. Text that they read differently is marked as doubtful. */
export const ANY_ENGINE: Dialect = {
  ...STANDARD_SQL,
  quotings: {
    ...bothStrings(unescapable),
    '`': asName(unescapable('`')),
    '[': { ...BRACKETED_NAME, opensAt: /(?<![\w)\]]|\barray\s{1,20})\[[^'"`\]\n]{0,200}\]/iy },
  },
  lineComment: LINE_COMMENT_TO_LF,
  disputedComment: /^--[^\r]*\r(?!$)|^--.*\\$|^\/\*.*?\/\*/s,
  doubtful: new RegExp(
    [
      ...["'", '"', '`'].map(withBackslash),
      // A comment that only some databases recognise, with a quote, a macro or another comment on its line.
      String.raw`(?:#|(?<![:/])\/\/)[^\n]{0,500}?(?:['"\x60\0]|\/\*|(?<=[^\n]{500}))|(?<=[\w)\0])--[\w(\0]|\/\*M?!`,
      String.raw`\$\w*\$|n?q'|'''(?!')|"""`,
    ].join('|'),
    'iy',
  ),
  isPasted: true,
  lineCommand: /\\[a-z!]|!/iy,
  plainLineCommand: /\\copy\b/iy,
  copyCommand: /\\?copy\b/iy,
  rawCommand: new RegExp(`${HIVE_COMMAND.source}|${DIALECTS.snowflake.rawCommand?.source}`, 'iy'),
};

const BEFORE_A_PATH = wordSet('location inpath directory');
const WORD_OR_NUMBER = unicode`^([\p{L}\p{M}\p{Nd}_]+|-?\d+(\.\d+)?)$`;
const TIME_TEXT = /^\d([\d:./ T+]|-(?!-))*$/;

const NEVER_REWRITTEN = `This text is SQL, which plain rendering never rewrites: ${optionHint('addDialect')}.`;

/** Adds to the SQL writer's fault that plain rendering does not escape SQL. */
function asPasteFault(thrown: unknown): Fault {
  const { reason, hint } = toFault(thrown);
  return new Fault('unsafe-sql', reason, `${hint} ${NEVER_REWRITTEN}`);
}

function refuseToPaste(refusal: Refusal): never {
  const fault = refuse(refusal);
  throw refusal === 'needsDialect' ? new Fault(fault.code, fault.reason, NEVER_REWRITTEN) : asPasteFault(fault);
}

/** Returns true if the macro, with the macros and characters that touch it, forms a match of `mark`. */
function forms(mark: RegExp, { outline, places }: Script, index: number, macros: readonly EvaluatedMacro[]): boolean {
  const seam = adjacentMacrosAt(outline, (places[index] as Place).offset, index);
  return seam !== undefined && mark.test(textOfGroup(seam, macros));
}

function checkPasted(script: Script, writer: ScriptWriter, index: number, macros: readonly EvaluatedMacro[]): void {
  const place = script.places[index] as Place;
  const macro = macros[index] as EvaluatedMacro;
  const { kind, token, hazard, isInDoubt, bans } = place;
  const { text } = macro;
  if (token.text === '/*' && !token.isClosed) refuseToPaste('unclosedComment');
  if (isInDoubt) {
    const isPlain =
      WORD_OR_NUMBER.test(text) ||
      (TIME_TEXT.test(text) && (macro.result.origin & TIME || parseTimeText(text) !== undefined));
    if (!isPlain || (text.startsWith('-') && forms(/--/, script, index, macros))) refuseToPaste('inDoubt');
  } else if (kind === 'comment') {
    if (token.text !== '/*' ? /[\r\n]|\\$/.test(text) : forms(/\*\/|\/\*|^\*(M?!|\+)/, script, index, macros))
      refuseToPaste('inComment');
  } else if (kind === 'quoted' && !hazard) {
    // A function such as `find_in_set` may take a list in one string.
    const takesList = !fillsQuotes(place) || place.role.clause === 'call';
    if (!takesList && Array.isArray(macro.value)) refuseToPaste('listInString');
    if (QUOTE_OR_BACKSLASH.test(text)) refuseToPaste('needsDialect');
    for (const { pattern, refusal } of bans) if (pattern.test(text)) refuseToPaste(refusal);
  } else {
    const written = rethrowAs(asPasteFault, () => writer.write(index, macros));
    macro.text = text;
    if (!isPasteable(text, written)) refuseToPaste('needsDialect');
  }
}

function expectsPath({ previous, statement: { verb } }: Role): boolean {
  if (BEFORE_A_PATH.has(previous)) return true;
  return (previous === 'to' || previous === 'from') && (verb === 'copy' || verb === '\\');
}

/** Returns the texts embedded in SQL: JSON and paths in strings, and the arguments of client commands. */
export function findTextsInSql({ outline, places }: Script): [Span, EmbeddedText][] {
  const texts: [Span, EmbeddedText][] = [];
  for (const [index, { token, role }] of places.entries()) {
    const { command } = role.statement;
    if (command && !command.hasBrackets && places[index - 1]?.role.statement !== role.statement)
      texts.push([command, { customGuard: guardWords }]);
    const { quoting } = token;
    if (!quoting || quoting.isName || places[index - 1]?.token === token) continue;
    const span = { start: token.start + quoting.close.length, end: token.end - quoting.close.length };
    if (expectsPath(role) || matchesAt(STORAGE_URL, outline, span.start))
      texts.push([span, { customGuard: guardPath }]);
    else if (matchesAt(/\s*[[{]/y, outline, span.start)) {
      const decode = quoting.unfinishedEscape ? decodeBackslashes : String;
      if (kindOfText(decode(outline.slice(span.start, span.end))) === 'json')
        texts.push([span, { decode, guard: 'json' }]);
    }
  }
  return texts;
}

export const guardSql: Guard = (input) => {
  const script = new Script(input.outline, ANY_ENGINE);
  const writer = new ScriptWriter(script);
  input.markAsSql(script);
  for (const [span, inner] of findTextsInSql(script)) input.guardEmbedded(span, inner);
  for (const index of script.places.keys())
    input.checkValue(index, (_, macros) => checkPasted(script, writer, index, macros));
};
