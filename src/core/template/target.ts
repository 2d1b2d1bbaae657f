// A target is a kind of output. It says which macros count, and lays out an outline: how each hole is written there.

import type { Failure } from '../errors/index.js';
import type { TimeGrouping } from '../split-dates/printed-time.js';
import type { MacroOrTag, MacroReader } from '../syntax/reader.js';
import type { EvaluatedMacro } from './evaluated-macro.js';
import type { Expansion } from './expansion.js';
import type { Extent } from './outline.js';

/**
 * Writes the value of the hole at `index`, or refuses it. The earlier holes have their text. Where `bound` is given,
 * SQL may add the value to it and write a mark.
 */
export type Write = (index: number, macros: readonly EvaluatedMacro[], bound?: string[]) => string;

/** Returns a fault of the text as a whole, such as a fragment that leaves a bracket open, with its position. */
export type TextCheck = (expansion: Expansion) => Failure | undefined;

export interface Layout {
  readonly write: Write;
  readonly textChecks: readonly TextCheck[];
  /** Whether the macro is one of the text's own variables, which whatever runs the text fills in. */
  isForeign(index: number, macros: readonly EvaluatedMacro[]): boolean;
  /** Undefined unless the hole is in SQL. */
  groupingOf?(index: number): TimeGrouping | undefined;
  /** The layout that this one wraps, if it only adds checks or shortcuts to another. */
  readonly base?: Layout | undefined;
  /** The layout of the embedded text that holds a macro, such as SQL in a YAML string, and the macro's index in it. */
  embeddedAt?(index: number): readonly [Layout, number] | undefined;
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
  /** A shortcut for long loops: gets the layout by way of a shorter expansion. Returns undefined if it cannot. */
  layOutShortened?(expansion: Expansion, layOut: (short: Omit<Expansion, 'macros'>) => Layout): Layout | undefined;
}

/** An expansion that has been laid out. */
export interface Draft extends Expansion {
  readonly texts: readonly string[];
  readonly layout: Layout;
}
