// Guards YAML: a value must stay inside its scalar, and mean the same to YAML 1.1 and 1.2 parsers.

import type { Span } from '../core/errors/index.js';
import { endOfMatch, matchesAt } from '../core/util/regex.js';
import { decodeBackslashes, type Guard, type GuardInput } from './guard.js';
import { COMMENT, CONTROL, guardScalar, losesSpelling, orControl, type ScalarStyle } from './scalars.js';

const QUOTE = /["'\\]/;
const NULL = /^(|~|null|Null|NULL)$/;
/**
 * Matches a number that would lose a leading zero, and text that only YAML 1.1 reads as a number, a boolean or a merge
 * key, such as `12:30`, `no` and `<<`.
 */
const AMBIGUOUS =
  /^([-+]?(0\d[\d.]*|0[xob][\da-fA-F_]+|\d[\d_]*((:[0-5]?\d)+(\.[\d_]*)?)|[\d.][\d.]*_[\d_.]*|\.|\.?[eE][-+]?\d+)|[yYnN]|[Yy]es|YES|[Nn]o|NO|[Oo]n|ON|[Oo]ff|OFF|<<|=)$/;
/** Matches a timestamp without an offset, which YAML 1.1 reads as UTC. */
const LOCAL_TIME = /^\d{4}-\d\d?-\d\d?([Tt]| +)\d\d?:\d\d:\d\d(\.\d*)?$/;
const ENDS = String.raw`[ \t]#|:\s`;
const BREAKS = String.raw`^[\s,[\]{}#&*!|>%@\x60'"]|^[-?](\s|$)|^(---|\.\.\.)|\s#|:(\s|$)|\s$`;

const PLAIN: ScalarStyle = {
  bans: orControl(ENDS),
  bansUnlessSql: QUOTE,
  breaks: new RegExp(BREAKS),
  misreads: (text, origin) =>
    [NULL, AMBIGUOUS, LOCAL_TIME].some((each) => each.test(text)) || losesSpelling(text, origin),
  takesJson: () => true,
};

const STYLES = {
  plain: PLAIN,
  flow: { ...PLAIN, bans: orControl(String.raw`[,[\]{}]|${ENDS}`), breaks: new RegExp(`^[?:]|${BREAKS}`) },
  block: { bans: CONTROL, bansUnlessSql: QUOTE, hint: 'Give the value a key of its own, and write it with json(…).' },
  comment: COMMENT,
  '"': { bans: orControl(String.raw`["\\]`), bansUnlessSql: QUOTE, decode: decodeBackslashes },
  "'": { bans: orControl("'"), bansUnlessSql: QUOTE, decode: (text) => text.replaceAll("''", "'") },
} satisfies Record<string, ScalarStyle>;

const QUOTED = /"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*(?:''[^']*)*'/sy;
const BLOCK_HEADER = /[|>][-+\d]{0,2}(?=[ \t]*(?:#|\r?\n))/y;
/** Matches an anchor, a tag, or a document marker such as `---`. */
const PROPERTY = /[&!][^\s,[\]{}\0]*(?=\s)|(?<=^|\n)(?:---|\.\.\.)(?=\s|$)/y;
const ENDS_PLAIN = /[\r\n]|[ \t]#|:(?=\s|$)/g;
const ENDS_FLOW = /[\r\n,[\]{}]|[ \t]#|:(?=[\s,[\]{}]|$)/g;

/** Scans YAML far enough to guard each scalar and comment by its style and its key. */
export const guardYaml: Guard = (input) => {
  const { outline } = input;
  const endOf = (pattern: RegExp, from: number) => endOfMatch(pattern, outline, from);
  const brackets: string[] = [];
  /** `ownerColumn` is the column of the key or dash that the next value belongs to. `lead` is the last `-` or `:`. */
  let [offset, lineStart, ownerColumn, key, lead] = [0, 0, -1, '', ''];

  /** Returns the offset of the text on the next non-blank line, if that line continues the current value. */
  function nextIndented(from: number): number | undefined {
    const text = endOf(/[ \t]*\r?\n\s*/y, from);
    if (text === undefined || text === outline.length) return undefined;
    return text - outline.lastIndexOf('\n', text) - 1 > ownerColumn || brackets.length > 0 ? text : undefined;
  }

  function endOfPlain(from: number): number {
    const ends = brackets.length > 0 ? ENDS_FLOW : ENDS_PLAIN;
    ends.lastIndex = from;
    let end = ends.exec(outline)?.index ?? outline.length;
    while (end > from && /[ \t]/.test(outline.charAt(end - 1))) end--;
    return end;
  }

  function add(style: keyof typeof STYLES, start: number, end: number, foldsLines = true): void {
    const quote = style === '"' || style === "'" ? style : '';
    const isKey = style !== 'comment' && style !== 'block' && matchesAt(/[ \t]*:/y, outline, end);
    const inside = { start: start + quote.length, end: end - quote.length };
    const isInList = brackets.length > 0 ? brackets.at(-1) === '[' : lead === '-';
    const owner = isKey || style === 'comment' ? undefined : key;
    guardScalar(input, { ...inside, quote, key: owner, isInList, foldsLines }, STYLES[style]);
    if (style !== 'comment') checkIndentation(input, inside);
    offset = end;
    if (isKey) [key, ownerColumn] = [outline.slice(inside.start, inside.end), start - lineStart];
  }

  function addPlain(): void {
    let end = endOfPlain(offset);
    for (let next = nextIndented(end); next !== undefined && outline[next] !== '#'; next = nextIndented(end)) {
      if (endOfPlain(next) === next) break;
      end = endOfPlain(next);
    }
    add(brackets.length > 0 ? 'flow' : 'plain', offset, Math.max(end, offset + 1));
  }

  function addBlock(headerEnd: number): void {
    const foldsLines = outline[offset] === '>';
    let end = endOf(/[^\r\n]*/y, headerEnd) as number;
    add('comment', headerEnd, end);
    const start = nextIndented(end);
    for (let next = start; next !== undefined; next = nextIndented(end)) end = endOf(/[^\r\n]*/y, next) as number;
    if (start !== undefined) add('block', start, end, foldsLines);
  }

  while (offset < outline.length) {
    const character = outline.charAt(offset);
    if (/[\s,[\]{}\ufeff]/.test(character) || matchesAt(/[-?:](\s|$)|(?<=["'])\s*:/y, outline, offset)) {
      if (character === '\n') lineStart = offset + 1;
      if (character === '-') ownerColumn = offset - lineStart;
      if (character === '-' || character === ':') lead = character;
      if ('[{'.includes(character)) brackets.push(character);
      if (']}'.includes(character)) brackets.pop();
      offset++;
      continue;
    }
    const [property, quoted, header] = [PROPERTY, QUOTED, BLOCK_HEADER].map((pattern) => endOf(pattern, offset));
    if (character === '#') add('comment', offset, endOf(/[^\r\n]*/y, offset) as number);
    else if (property !== undefined) offset = property;
    else if (quoted !== undefined) add(character as '"' | "'", offset, quoted);
    else if (header !== undefined) addBlock(header);
    else addPlain();
  }
};

/** Refuses leading spaces in a value that starts a line, since YAML would read them as indentation. */
function checkIndentation(input: GuardInput, scalar: Span): void {
  const { outline, offsets } = input;
  for (const index of input.macrosIn(scalar)) {
    const start = offsets[index] as number;
    if (!matchesAt(/(?<=\n[ \t]*)/y, outline, start)) continue;
    const end = endOfMatch(/\0+[^\r\n]?/y, outline, start) as number;
    const reason = 'The value starts a line with a space, which YAML reads as indentation.';
    input.banText({ start, end }, /^[ \t]/, reason, 'Trim the value.');
  }
}
