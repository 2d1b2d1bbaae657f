import { brand } from '../errors/index.js';
import { KIND, type Origin } from '../values/index.js';
import type { Hole, Region } from './hole.js';
import type { Macro, Text } from './linked.js';

/** The text that a render comes to, with a hole for each macro. */
export interface Expansion {
  readonly nodes: readonly (Text | Macro)[];
  readonly holes: readonly Hole[];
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
