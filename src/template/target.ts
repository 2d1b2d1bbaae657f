// A target is a kind of output. It says which macros count, and lays out an outline: how each hole is written there.

import type { Standing } from '../periods/stamps.js';
import type { MacroOrTag, MacroReader } from '../syntax/reader.js';
import type { Expansion } from './expansion.js';
import type { Hole } from './hole.js';
import type { Extent } from './outline.js';

/**
 * Writes the value of the hole at `index`, or refuses it. The earlier holes have their text. Where `bound` is given,
 * SQL may add the value to it and write a mark.
 */
export type Write = (index: number, holes: readonly Hole[], bound?: string[]) => string;

/** Throws, with its place, a fault of the text that no one hole has. */
export type Audit = (expansion: Expansion) => void;

export interface Layout {
  readonly write: Write;
  readonly audits: readonly Audit[];
  /** Whether the macro is one of the text's own variables, which whatever runs the text fills in. */
  isForeign(index: number, holes: readonly Hole[]): boolean;
  /** Undefined unless the hole is in SQL. */
  standingOf?(index: number): Standing | undefined;
  /** Whether its reader is in the same state at two holes, and no check reaches further than from one to the other. */
  isAlikeAt?(index: number, other: number): boolean;
}

/** What expanding must know of SQL. */
export interface SqlRules {
  endsInLineComment(outline: string): boolean;
}

export interface Target {
  readonly takesFragments: boolean;
  /** The macros and tags that count in this kind of text. `template` is the source that includes it, or its own. */
  findMacros(reader: MacroReader, template: string): MacroOrTag[];
  /** Undefined unless the template is SQL, which its outline may have to show. */
  sqlRules(outline: () => string): SqlRules | undefined;
  layOut(outline: string, regions: readonly Extent[]): Layout;
}
