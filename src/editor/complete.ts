import { orNothing } from '../errors/index.js';
import { copyOptions, NO_OPTIONS, syntaxOf } from '../run/options.js';
import type { Options } from '../run/types.js';
import { flavorNamed } from '../syntax/flavors/index.js';
import { type Token, type TokenKind, Trail } from '../syntax/trail.js';
import { readHalfTyped, tokensIn } from './tokens.js';
import { type Completion, TAGS, type Word, wordsFor, wordsInBrackets } from './vocabulary.js';

const WORDS: readonly TokenKind[] = ['name', 'pattern', 'unit', 'zone', 'keyword'];

/** Where the word that `before` ends in starts. `Job.pl` is one word, and so is `yyyy-mm-`. */
function wordStart(before: string, tokens: readonly Token[]): number {
  let start = before.length;
  for (const { kind, span } of tokens.toReversed()) {
    const isJoint = /^[.-]$/.test(before.slice(span.start, span.end)) && /\w/.test(before.charAt(span.start - 1));
    if (span.end !== start || !(WORDS.includes(kind) || isJoint)) break;
    start = span.start;
  }
  return start;
}

function trailOf(source: string, options: Options): Trail {
  const trail = new Trail();
  readHalfTyped(source, options, trail);
  return trail;
}

/** What may start where `before` ends. */
function wordsAfter(before: string, options: Options): Word[] {
  const flavor = flavorNamed(syntaxOf(options).flavor);
  const { wanted, names } = trailOf(before, options);
  const takesName = wanted.some((each) => each === 'value' || each === 'operand' || each === 'parameter');
  const locals = takesName
    ? names.flat().map((name): Word => ({ label: name, text: name, kind: 'parameter', help: "A loop's name." }))
    : [];
  const tags = wanted.includes('value') && /\$<\s*$/.test(before.slice(-20)) ? TAGS : [];
  return [...locals, ...wanted.flatMap((each) => wordsFor(each, options, flavor)), ...tags];
}

function candidates(before: string, options: Options): { start: number; words: Word[] } {
  const { flavor, delimiters } = syntaxOf(options);
  // `$[` is a macro only once a date follows it, so the parser has nothing to say yet.
  const typed = delimiters.includes('$[') ? /\$\[\s*([\w-]*)$/.exec(before.slice(-40))?.[1] : undefined;
  if (typed !== undefined) return { start: before.length - typed.length, words: wordsInBrackets(flavorNamed(flavor)) };
  const file = /\$<\s*include\s*(['"][^'"\n]*)$/i.exec(before.slice(-300))?.[1];
  // The parser takes no word where it wants a tag's keyword.
  const keyword =
    /\$<\s*(?:for\s+[^\s>]+(?:\s*,\s*\w+)?(?:\s+in\s[^<>]*[^\s<>?,(])?|include\s*(['"]).*\1)\s+([a-z]+)$/i.exec(
      before.slice(-300),
    )?.[2];
  const untaken = file ?? keyword;
  const start = untaken
    ? before.length - untaken.length
    : wordStart(before, tokensIn(before, trailOf(before, options)));
  return { start, words: wordsAfter(before.slice(0, start), options) };
}

/**
 * What may come next at `offset`, of which the text just before it is a part. It never throws.
 *
 * @example complete('$<dateformat(yyyy, -1, QU', 25).map(({ label }) => label) // ['QUARTER', 'FISCAL_QUARTER']
 */
export function complete(source: string, offset: number, options: Options = NO_OPTIONS): Completion[] {
  const completions = orNothing(() => {
    const before = source.slice(0, Math.max(0, offset));
    // Under 'keep', a macro that is not closed yet would be text.
    const { start, words } = candidates(before, { ...copyOptions(options), onUnknown: 'error' });
    const span = { start, end: before.length };
    const placeIn = ({ label }: Word) =>
      label.toLowerCase().indexOf(
        before
          .slice(start)
          .toLowerCase()
          .replace(/^['"]\/?/, ''),
      );
    return [...new Map(words.map((word) => [word.text, word])).values()]
      .filter((word) => placeIn(word) >= 0)
      .sort((a, b) => Math.sign(placeIn(a)) - Math.sign(placeIn(b)))
      .map((word) => ({ ...word, span }));
  });
  return completions ?? [];
}
