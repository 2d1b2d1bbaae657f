import { brand } from '../errors/index.js';
import { KIND, type Origin, PARTIAL_DATE } from '../values/index.js';
import type { EvaluatedMacro, Region } from './evaluated-macro.js';
import type { LinkedMacro, LinkedText } from './linked.js';

/** The text that a render comes to, with a hole for each macro. */
export interface Expansion {
  readonly nodes: readonly (LinkedText | LinkedMacro)[];
  readonly macros: readonly EvaluatedMacro[];
  /** In the order of their starts. */
  readonly regions: readonly Region[];
  /** `SECRET`, where a secret chose a branch, or is a list or a fragment. */
  readonly secrecy?: Origin;
}

/** A template that is spliced in where it is a parameter, so that its values are judged where they end up. */
export class Fragment {
  readonly [KIND] = 'a SQL fragment';

  constructor(readonly expansion: Expansion) {}
}

brand(Fragment, 'Fragment');

export const isFragment = (value: unknown): value is Fragment => typeof value === 'object' && value instanceof Fragment;

/** Whether any macro prints a date without its year. */
export const hasPartialDate = ({ macros }: Expansion) => macros.some(({ result }) => result.origin & PARTIAL_DATE);
