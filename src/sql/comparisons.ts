// Finds the comparisons that have a macro, such as `dt >= '${day}'`, and groups those that are joined by `and`.

import { LIMITS } from '../core/errors/index.js';
import type { TimeGrouping } from '../core/split-dates/printed-time.js';
import { MACRO_MARK } from '../core/template/evaluated-macro.js';
import { firstIndex } from '../core/util/lists.js';
import type { Mutable } from '../core/values/index.js';
import { AND, ENDS_EXPRESSION, type Term, toTerms } from './operators.js';
import { INTERVAL_UNIT, wordSet } from './scan/keywords.js';
import { tokenizeSql } from './scan/lexer.js';
import type { Script } from './scan/script.js';

/** A single term, or a bracketed group or `case` expression with its contents. */
export interface Phrase extends Term {
  readonly inside?: readonly Phrase[];
}

export interface Comparison {
  /**
   * An object that is used only as a key. Comparisons that are joined by `and`, or are in one `partition (…)`, have the
   * same object.
   */
  readonly chain: object;
  /** True under `not`, `or`, `case` or `union`, where a comparison may deliberately match nothing. */
  readonly isOptional: boolean;
  /** The side of the comparison that has no macro, as written: `dt` in `dt >= '${day}'`. */
  readonly subject: string;
  /** The operator as if the subject came first: `'${day}' < dt` gives `>`. */
  readonly operator: '=' | '<>' | '!=' | '<' | '<=' | '>' | '>=' | 'in' | 'between';
  /** The operator as written, and the `and` of a `between`. */
  readonly terms: readonly Term[];
  readonly operands: readonly (readonly Phrase[])[];
}

const SYMBOLS = wordSet('= == <> != < <= > >=');
const MIRRORED: Readonly<Record<string, string>> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };

function nestTerms(terms: readonly Term[]): Phrase[] {
  const open: Mutable<Phrase>[] = [];
  const top: Phrase[] = [];
  for (const term of terms) {
    const closed = term.nests < 0 && (term.text === 'end') === (open.at(-1)?.text === 'case') ? open.pop() : undefined;
    if (closed) closed.end = term.end;
    else {
      const phrase = term.nests > 0 ? { ...term, inside: [] } : term;
      ((open.at(-1)?.inside as Phrase[] | undefined) ?? top).push(phrase);
      if (term.nests > 0) open.push(phrase);
    }
  }
  return top;
}

export function splitAt(phrases: readonly Phrase[], isMark: (phrase: Phrase) => boolean): Phrase[][] {
  const parts: Phrase[][] = [[]];
  for (const phrase of phrases) {
    if (isMark(phrase)) parts.push([]);
    else parts.at(-1)?.push(phrase);
  }
  return parts;
}

/** Returns the phrases before the word that starts the next clause, such as `group` or `left`. */
function firstOperand(phrases: readonly Phrase[]): Phrase[] {
  const isTypedBy = (index: number) =>
    /^(date|time|datetime|timestamp\w*|interval|with|zone)$/.test(phrases[index]?.text ?? '');
  const end = phrases.findIndex(({ text, level, inside }, index) => {
    const follows = index > 0 && (phrases[index - 1]?.level === undefined || phrases[index - 1]?.inside);
    const isUnit =
      phrases.slice(Math.max(0, index - 3), index).some((each) => each.text === 'interval') && INTERVAL_UNIT.test(text);
    return follows && level === undefined && !inside && /^[a-z]/.test(text) && !isTypedBy(index) && !isUnit;
  });
  return phrases.slice(0, end < 0 ? undefined : end);
}

export const textOfPhrases = (phrases: readonly Phrase[], outline: string) =>
  outline.slice(phrases[0]?.start ?? 0, phrases.at(-1)?.end ?? 0);

const isComma = ({ text }: Phrase) => text === ',';

class ComparisonReader {
  readonly found: Comparison[] = [];

  constructor(private readonly outline: string) {}

  /** Reads statements, or the inside of brackets. */
  read(phrases: readonly Phrase[], isOptional: boolean, depth: number): void {
    if (depth > LIMITS.nesting.most) return;
    for (const statement of splitAt(phrases, ({ text }) => text === ';')) {
      const isUnion = statement.some(({ text }) => text === 'union');
      const marks = statement.filter(({ text }) => ENDS_EXPRESSION.has(text));
      let isAssigning = false;
      for (const [index, expression] of splitAt(statement, ({ text }) => ENDS_EXPRESSION.has(text)).entries()) {
        const mark = marks[index - 1]?.text;
        if (mark !== ',') isAssigning = mark === 'set';
        const alternatives = splitAt(expression, ({ level = AND }) => level < AND);
        for (const each of alternatives)
          this.readChain(each, isAssigning ? undefined : {}, isOptional || isUnion || alternatives.length > 1, depth);
      }
    }
  }

  private readChain(phrases: readonly Phrase[], chain: object | undefined, isOptional: boolean, depth: number): void {
    for (const conjunct of splitAt(phrases, ({ level }) => level === AND)) {
      const inside = conjunct[0]?.text === '(' && firstOperand(conjunct).length === 1 ? conjunct[0].inside : undefined;
      const goesOn =
        inside?.every(({ text, level = AND }) => level >= AND && !ENDS_EXPRESSION.has(text)) &&
        depth < LIMITS.nesting.most;
      if (inside && goesOn) this.readChain(inside, chain, isOptional, depth + 1);
      else if (chain) this.readComparison(conjunct, chain, isOptional);
      for (const [index, { text, inside: inner }] of conjunct.entries()) {
        if (!inner || (goesOn && index === 0)) continue;
        const partition = conjunct[index - 1]?.text === 'partition' && {};
        if (partition) for (const item of splitAt(inner, isComma)) this.readComparison(item, partition, isOptional);
        else this.read(inner, isOptional || text === 'case' || conjunct[0]?.text === 'not', depth + 1);
      }
    }
  }

  private readComparison(conjunct: readonly Phrase[], chain: object, isOptional: boolean): void {
    const at = conjunct.findIndex(({ text }) => SYMBOLS.has(text) || text === 'in' || text === 'between');
    const [term, before, after] = [conjunct[at], conjunct.slice(0, at), conjunct.slice(at + 1)];
    if (!term || at === 0 || before.some(({ text }) => text === 'not')) return;
    const hasMacro = (phrases: readonly Phrase[]) => textOfPhrases(phrases, this.outline).includes(MACRO_MARK);
    const isMirrored = SYMBOLS.has(term.text) && hasMacro(before);
    const [subject, rest] = isMirrored ? [firstOperand(after), before] : [before, after];
    const and = term.text === 'between' ? rest.find(({ text }) => text === 'and') : undefined;
    const operands = splitAt(rest, (phrase) => phrase === and).map(firstOperand);
    if (subject.length === 0 || hasMacro(subject) || !operands.some(hasMacro)) return;
    const operator = ((isMirrored && MIRRORED[term.text]) || term.text.replace('==', '=')) as Comparison['operator'];
    const terms = and ? [term, and] : [term];
    this.found.push({ chain, isOptional, subject: textOfPhrases(subject, this.outline), operator, terms, operands });
  }
}

const known = new WeakMap<Script, readonly Comparison[]>();

/** Returns the comparisons that have a macro. A comparison comes before those nested in it, as in a subquery. */
export function findComparisons(script: Script): readonly Comparison[] {
  const { outline, dialect } = script;
  if (!known.has(script)) {
    const reader = new ComparisonReader(outline);
    const tokens = tokenizeSql(outline, dialect, () => true);
    reader.read(nestTerms(toTerms(tokens, dialect)), false, 0);
    known.set(script, reader.found);
  }
  return known.get(script) as Comparison[];
}

/** Returns the indexes of the macros in the phrases. */
export function macrosAmong({ places }: Script, phrases: readonly Phrase[]): number[] {
  const [from = 0, to = 0] = [phrases[0]?.start ?? 0, phrases.at(-1)?.end ?? 0].map((offset) =>
    firstIndex(places, (each) => each.offset >= offset),
  );
  return Array.from({ length: to - from }, (_, index) => from + index);
}

/**
 * Returns the grouping of each macro, for the split-date check. Macros in different words or strings are grouped only
 * if they are compared in one chain of `and`, or in one `partition (…)`.
 */
export function timeGroupingsIn(script: Script): TimeGrouping[] {
  const groupings = script.places.map(({ token }): TimeGrouping => ({ word: token, group: undefined }));
  for (const { chain, subject, operator, operands } of findComparisons(script)) {
    const phrases = operands.flat();
    const hasSubquery = phrases.some(({ inside }) => /^(select|with)$/.test(inside?.[0]?.text ?? ''));
    const group = hasSubquery ? undefined : chain;
    const owner = /^[\w"`.]+(?=\.[^.]+$)/.exec(subject)?.[0].toLowerCase() ?? '';
    for (const index of macrosAmong(script, phrases))
      groupings[index] = { word: groupings[index]?.word, group, owner, isInRange: operator !== '=' };
  }
  return groupings;
}
