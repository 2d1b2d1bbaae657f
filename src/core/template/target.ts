// A target is a kind of output, such as SQL or a URL. It finds the macros in the source, and turns an outline (the
// expanded text, with a `MACRO_MARK` for each macro) into a layout, which says how each macro is written.

import type { Failure } from '../errors/index.js';
import type { TimeGrouping } from '../split-dates/printed-time.js';
import type { MacroOrTag, MacroReader } from '../syntax/reader.js';
import type { EvaluatedMacro, Expansion } from './evaluated-macro.js';
import type { Extent } from './outline.js';

/**
 * Returns the output text of the macro at `index`, or throws if its value is unsafe there. Earlier macros already have
 * their text. If `boundValues` is given, SQL may add the value to it as a bind parameter and return a placeholder.
 */
export type Write = (index: number, macros: readonly EvaluatedMacro[], boundValues?: string[]) => string;

/** Checks the whole text, such as for a fragment that leaves a bracket open. Returns the error with its position. */
export type TextCheck = (expansion: Expansion) => Failure | undefined;

export interface Layout {
  readonly write: Write;
  readonly textChecks: readonly TextCheck[];
  /** Returns true if the macro is really a variable of the shell or SQL engine that will run the text. */
  isForeign?(index: number, macros: readonly EvaluatedMacro[]): boolean;
  /** Present if the kind of text was detected and not stated. Each refusal then names that kind. */
  detectedKind?(): string | undefined;
  /**
   * Returns the SQL string and the condition that the macro is in, which decide whether several printed times are parts
   * of one date. Returns undefined unless the macro is in SQL.
   */
  groupingOf?(index: number): TimeGrouping | undefined;
  /** The layout that this one wraps, if it only adds checks or shortcuts to another. */
  readonly base?: Layout | undefined;
  /**
   * Returns the layout of the embedded text around a macro, such as SQL in a YAML string, and the macro's index in it.
   */
  embeddedAt?(index: number): readonly [Layout, number] | undefined;
}

/** The SQL rules that expansion needs. */
export interface SqlRules {
  endsInLineComment(outline: string): boolean;
}

export interface Target {
  readonly takesFragments: boolean;
  /** Whether an included text takes the indent of its tag, as it must in YAML. */
  readonly indentsIncludes?: boolean;
  /**
   * Returns the macros and tags of a file. `template` is the source of the top-level template, which may be that file.
   */
  findMacros(reader: MacroReader, template: string): MacroOrTag[];
  /** Returns undefined unless the template is SQL. It calls `outline` only if it must detect that from the text. */
  sqlRules(outline: () => string): SqlRules | undefined;
  layOut(outline: string, regions: readonly Extent[]): Layout;
  /** Derives the layout of a long loop from a shorter expansion, which is faster. Returns undefined if it cannot. */
  layOutShortened?(expansion: Expansion, layOut: (short: Omit<Expansion, 'macros'>) => Layout): Layout | undefined;
}

/** An expansion with its layout, ready to write. `texts` are the literal texts before, between and after the macros. */
export interface Draft extends Expansion {
  readonly texts: readonly string[];
  readonly layout: Layout;
}
