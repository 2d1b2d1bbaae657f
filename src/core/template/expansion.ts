import { brand } from '../errors/index.js';
import { KIND, type Origin, PARTIAL_DATE } from '../values/index.js';
import type { EvaluatedMacro, Region } from './evaluated-macro.js';
import type { LinkedLeaf } from './linked.js';

/** A template after its tags have been applied: a flat list of texts and macros, and the value of each macro. */
export interface Expansion {
  readonly nodes: readonly LinkedLeaf[];
  readonly macros: readonly EvaluatedMacro[];
  /** The fragments, includes and joined loops, in the order in which they start. */
  readonly regions: readonly Region[];
  /** `SECRET` if a tag or a fragment used a secret, such as to choose a branch. */
  readonly secrecy?: Origin;
}

/** A SQL template that is given as a parameter. Its values are checked and escaped where the fragment is inserted. */
export class Fragment {
  readonly [KIND] = 'a SQL fragment';

  constructor(readonly expansion: Expansion) {}
}

brand(Fragment, 'Fragment');

export const isFragment = (value: unknown): value is Fragment => typeof value === 'object' && value instanceof Fragment;

/** Returns true if any macro prints a date without its year. */
export const hasPartialDate = ({ macros }: Expansion) => macros.some(({ result }) => result.origin & PARTIAL_DATE);
