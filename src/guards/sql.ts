// SQL with no dialect to write for. A value passes where every engine reads it, pasted, as `renderSql` would write it.

import { Fault, toFault } from '../errors/index.js';
import type { Dialect } from '../sql/dialects/facts.js';
import { BRACKETS, DIALECTS, STANDARD_SQL, TO_LF } from '../sql/dialects/index.js';
import { asName, bothStrings, doubled, type Escaping } from '../sql/dialects/quotings.js';
import { type Refusal, refuse } from '../sql/refusals.js';
import type { Role } from '../sql/scan/clauses.js';
import { wordSet } from '../sql/scan/keywords.js';
import { fillsQuotes, type Place, Script } from '../sql/scan/script.js';
import { HIVE_COMMAND } from '../sql/statements.js';
import { isPasteable, ScriptWriter } from '../sql/write/script-writer.js';
import { matchesAt } from '../syntax/sticky.js';
import type { Hole } from '../template/hole.js';
import { seamAt, textOfGroup } from '../template/neighbours.js';
import { parseTimeText } from '../time/time-text.js';
import { unicode } from '../unicode.js';
import { TIME } from '../values/index.js';
import { kindOfText } from './detect.js';
import { type Check, type Guard, type Passage, unescaped } from './guard.js';
import { guardPath } from './path.js';
import { guardWords } from './text.js';
import { STORAGE_URL } from './url.js';

const QUOTE_OR_BACKSLASH = /['"`\\\0]/;
const unescapable = (close: string): Escaping => ({
  ...doubled(close),
  refuses: { pattern: QUOTE_OR_BACKSLASH, refusal: 'needsDialect' },
});
/** Such quotes, with a backslash before a quote or a hole. */
const withBackslash = (mark: string) =>
  String.raw`${mark}[^${mark}\\]*(?:(?:\\[^${mark}\0]|${mark}${mark})[^${mark}\\]*)*\\[${mark}\0]`;

export const ANY_ENGINE: Dialect = {
  ...STANDARD_SQL,
  quotings: {
    ...bothStrings(unescapable),
    '`': asName(unescapable('`')),
    '[': { ...BRACKETS, opensAt: /(?<![\w)\]]|\barray\s{1,20})\[[^'"`\]\n]{0,200}\]/iy },
  },
  lineComment: TO_LF,
  disputedComment: /^--[^\r]*\r(?!$)|^--.*\\$|^\/\*.*?\/\*/s,
  doubtful: new RegExp(
    [
      ...["'", '"', '`'].map(withBackslash),
      // A comment to some engines alone, with something on its line that matters
      String.raw`(?:#|(?<![:/])\/\/)[^\n]{0,500}?(?:['"\x60\0]|\/\*|(?<=[^\n]{500}))|(?<=[\w)\0])--[\w(\0]|\/\*M?!`,
      String.raw`\$\w*\$|n?q'|'''(?!')|"""`,
    ].join('|'),
    'iy',
  ),
  hasBackslashCommands: true,
  lineCommand: /!/y,
  rawCommand: new RegExp(`${HIVE_COMMAND.source}|${DIALECTS.snowflake.rawCommand?.source}`, 'iy'),
};

const BEFORE_A_PATH = wordSet('location inpath directory');
const WORD_OR_NUMBER = unicode`^([\p{L}\p{M}\p{Nd}_]+|-?\d+(\.\d+)?)$`;
const TIME_TEXT = /^\d([\d:./ T+]|-(?!-))*$/;

const NEVER_REWRITTEN =
  'This text is SQL, which plain rendering never rewrites: use renderSql, or give renderConfig or the command a dialect.';

function refuseToPaste(refusal: Refusal | Fault): never {
  const { reason, hint } = refusal instanceof Fault ? refusal : refuse(refusal);
  throw new Fault('unsafe-sql', reason, refusal === 'needsDialect' ? NEVER_REWRITTEN : `${hint} ${NEVER_REWRITTEN}`);
}

function checkAt(script: Script, index: number, writer: ScriptWriter): Check {
  const place = script.places[index] as Place;
  const { kind, token, hazard, isInDoubt, offset, bans } = place;
  if (token.text === '/*' && !token.isClosed) return () => refuseToPaste('unclosedComment');
  const formsMark = (mark: RegExp, holes: readonly Hole[]) => {
    const seam = seamAt(script.outline, offset, index);
    return seam !== undefined && mark.test(textOfGroup(seam, holes));
  };
  if (isInDoubt) {
    return (hole, holes) => {
      const { text } = hole;
      const isPlain =
        WORD_OR_NUMBER.test(text) ||
        (TIME_TEXT.test(text) && (hole.result.origin & TIME || parseTimeText(text) !== undefined));
      if (!isPlain || (text.startsWith('-') && formsMark(/--/, holes))) refuseToPaste('inDoubt');
    };
  }
  if (kind === 'comment') {
    return (hole, holes) => {
      if (token.text !== '/*' ? /[\r\n]|\\$/.test(hole.text) : formsMark(/\*\/|\/\*|^\*(M?!|\+)/, holes))
        refuseToPaste('inComment');
    };
  }
  if (kind === 'quoted' && !hazard) {
    // A function may well take a list in one string, as `find_in_set` does.
    const takesList = !fillsQuotes(place) || place.role.clause === 'call';
    return (hole) => {
      if (!takesList && Array.isArray(hole.value)) refuseToPaste('listInString');
      if (QUOTE_OR_BACKSLASH.test(hole.text)) refuseToPaste('needsDialect');
      for (const { pattern, refusal } of bans) if (pattern.test(hole.text)) refuseToPaste(refusal);
    };
  }
  return (hole, holes) => {
    const { text } = hole;
    let written: string;
    try {
      written = writer.write(index, holes);
    } catch (thrown) {
      refuseToPaste(toFault(thrown));
    }
    hole.text = text;
    if (!isPasteable(text, written)) refuseToPaste('needsDialect');
  };
}

function namesPath({ previous, statement: { verb } }: Role): boolean {
  return (
    BEFORE_A_PATH.has(previous) || ((previous === 'to' || previous === 'from') && (verb === 'copy' || verb === '\\'))
  );
}

/** The JSON and the paths in the strings of any SQL, and the words of a client's commands. */
export function guardTextsInSql({ outline, places }: Script, passage: Passage): void {
  for (const [index, { token, role }] of places.entries()) {
    const { command } = role.statement;
    if (command && !command.hasBrackets && places[index - 1]?.role.statement !== role.statement)
      passage.nest(command, { by: guardWords });
    const { quoting } = token;
    if (!quoting || quoting.isName || places[index - 1]?.token === token) continue;
    const span = { start: token.start + quoting.close.length, end: token.end - quoting.close.length };
    if (namesPath(role) || matchesAt(STORAGE_URL, outline, span.start)) passage.nest(span, { by: guardPath });
    else if (matchesAt(/\s*[[{]/y, outline, span.start)) {
      const decode = quoting.unfinishedEscape ? unescaped : String;
      if (kindOfText(decode(outline.slice(span.start, span.end))) === 'json')
        passage.nest(span, { decode, guard: 'json' });
    }
  }
}

export const guardSql: Guard = (passage) => {
  const script = new Script(passage.outline, ANY_ENGINE);
  const writer = new ScriptWriter(script, true);
  passage.readAs(script);
  guardTextsInSql(script, passage);
  for (const index of script.places.keys()) passage.watch(index, checkAt(script, index, writer));
};
