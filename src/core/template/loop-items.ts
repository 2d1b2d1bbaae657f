// Reads the items of a loop's list, and spaces the separator between them.

import { badValue } from '../errors/index.js';
import { Result } from '../evaluate/result.js';
import { isTemplate } from '../evaluate/scope.js';
import { unicode } from '../util/regex.js';
import { convertTimeObject, DEFINED_DATE, DEFINED_TEXT, SECRET, wrongKind } from '../values/index.js';
import { atMacro, type EvaluatedMacro, typedValue } from './evaluated-macro.js';
import type { LinkedLeaf, LinkedText } from './linked.js';

/** Returns the items of a loop's list, each with its origin. Null counts as an empty list. */
export function itemsOf(list: EvaluatedMacro, name: string): Result[] {
  const value = typedValue(list) ?? [];
  const { scope, result } = list;
  return atMacro(list, () => {
    if (!Array.isArray(value)) {
      const forText = 'Text is not a list. To have it split at commas, define the parameter with list: true.';
      const hint = typeof value === 'string' ? forText : 'Give an array.';
      throw wrongKind('a list', value, hint).near(list.linked.node.body.span);
    }
    scope.usage.countItems(value.length);
    return Array.from(value, (item: unknown = null, index) => {
      const evaluated = result.parts?.[index] ?? (isTemplate(item) ? scope.resultOf(item, name) : undefined);
      return evaluated
        ? evaluated.with(evaluated.value, result.origin & (SECRET | DEFINED_DATE | DEFINED_TEXT))
        : new Result(convertTimeObject(item), result.origin);
    });
  });
}

export function refuseNoItem(): never {
  throw badValue(
    'The loop has no item, and a loop with join cannot be empty.',
    'Give the text for an empty list after an $<else>, as in $<else>false$<endfor>, or put the clause in $<if not empty …>.',
  );
}

const IN_WORD = unicode`[\p{L}\p{N}_$]`;
const EDGES_OF_WORD = [unicode`^\p{L}`, unicode`\p{L}$`];

/**
 * Returns a function that adds spaces to a SQL separator such as `or` where it would run into the node before or after
 * it. Returns undefined for a separator such as `,`, which never needs spaces.
 */
export function separatorSpacer(join: LinkedText): ((before: LinkedLeaf, after: LinkedLeaf) => LinkedText) | undefined {
  const { text } = join;
  const [starts, ends] = EDGES_OF_WORD.map((edge) => edge.test(text));
  if (!starts && !ends) return undefined;
  const spaced = [text, ` ${text}`, `${text} `, ` ${text} `].map((each) => ({ ...join, text: each }));
  const isWord = (node: LinkedLeaf, at: number) => node.kind === 'macro' || IN_WORD.test(node.text.at(at) ?? 'a');
  return (before, after) =>
    spaced[Number(starts && isWord(before, -1)) + 2 * Number(ends && isWord(after, 0))] as LinkedText;
}
