import { PIECE } from '../values/index.js';
import type { Expansion } from './expansion.js';
import type { Layout } from './target.js';

/** An expansion that has been laid out. */
export interface Draft extends Expansion {
  readonly texts: readonly string[];
  readonly layout: Layout;
}

/** Whether any of its times lacks its year. */
export const hasPiece = ({ holes }: Expansion) => holes.some(({ result }) => result.origin & PIECE);
