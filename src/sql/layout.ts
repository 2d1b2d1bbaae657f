// The layout of SQL: where each macro stands, and how its value is written there.

import { brand, FOREIGN } from '../core/errors/index.js';
import type { TimeGrouping } from '../core/split-dates/printed-time.js';
import type { Output } from '../core/syntax/nodes.js';
import type { EvaluatedMacro } from '../core/template/evaluated-macro.js';
import type { Extent } from '../core/template/outline.js';
import type { Layout, TextCheck } from '../core/template/target.js';
import { isTimeAlone } from '../core/values/index.js';
import { timeGroupingsIn } from './comparisons.js';
import type { Dialect } from './dialects/facts.js';
import { foreignMacroChecks } from './foreign-macros.js';
import { createRegionChecks, type Embedding } from './regions.js';
import { fillsQuotes, type Place, Script } from './scan/script.js';
import { ScriptWriter } from './write/script-writer.js';
import type { Variables } from './write/variables.js';

/** Text that no dialect escapes or refuses in a string, and a date pattern that prints only such text. */
const PLAIN_TEXT = /^[\w%,./: -]*$/;
const PLAIN_PATTERN = /^[yMdHmsS./: -]*$/;

/**
 * Returns true if the place is in a string with no extra rules, such as those of a client command or a dollar quote.
 */
function isOrdinaryString(place: Place, { substitutes }: Dialect): boolean {
  const { kind, hazard, token, bodies, bans, isInDoubt, role } = place;
  const isString = kind === 'quoted' && !token.quoting?.isName && !token.within && !role.statement.command;
  return isString && !hazard && !isInDoubt && bodies.length + bans.length === 0 && (!substitutes || fillsQuotes(place));
}

/**
 * A fast path for values that need no escaping. It remembers the last plain date format, to skip testing printed times.
 */
class PlainText {
  private output: Output | undefined = undefined;

  holds({ value, result: { time } }: EvaluatedMacro): boolean {
    if (typeof value !== 'string') return false;
    if (time?.output.kind !== 'format') return PLAIN_TEXT.test(value);
    if (time.output !== this.output && !PLAIN_PATTERN.test(time.output.pattern)) return false;
    this.output = time.output;
    return true;
  }
}

export class SqlLayout implements Layout {
  /** For each macro in an ordinary string, the test for a value that needs no escaping. */
  private readonly plainTexts: readonly (PlainText | undefined)[];
  private groupings: readonly TimeGrouping[] | undefined = undefined;

  constructor(
    readonly script: Script,
    private readonly writer: Pick<Layout, 'write'>,
    readonly textChecks: readonly TextCheck[],
    readonly variables?: Variables,
  ) {
    this.plainTexts = script.places.map((place) =>
      !variables && isOrdinaryString(place, script.dialect) ? new PlainText() : undefined,
    );
  }

  /** Returns true if the value is text that can be pasted into its string without any further check. */
  isPlain(index: number, macro: EvaluatedMacro): boolean {
    return this.plainTexts[index]?.holds(macro) === true;
  }

  write(index: number, macros: readonly EvaluatedMacro[], bound?: string[]): string {
    const macro = macros[index] as EvaluatedMacro;
    const mayBind = bound && !(macro.linked.node.body.kind === 'time' && isTimeAlone(macro.result.origin));
    if (!mayBind && this.isPlain(index, macro)) return macro.value as string;
    if (this.isForeign(index, macros)) macro.value = FOREIGN;
    return this.writer.write(index, macros, bound);
  }

  isForeign(index: number, macros: readonly EvaluatedMacro[]): boolean {
    return this.variables?.isForeign(index, macros) ?? false;
  }

  groupingOf(index: number): TimeGrouping | undefined {
    this.groupings ??= timeGroupingsIn(this.script);
    return this.groupings[index];
  }
}

brand(SqlLayout, 'SqlLayout');

/**
 * @param outer Given if the SQL is embedded in other text, such as a YAML string. Other tools' macros are then not
 * reported, because their position in the source could not be found.
 */
export function textChecksOf(script: Script, regions: readonly Extent[], outer?: Embedding): TextCheck[] {
  return [...createRegionChecks(script, regions, outer), ...(outer ? [] : foreignMacroChecks(script))];
}

export function layOutSql(outline: string, regions: readonly Extent[], dialect: Dialect): SqlLayout {
  const script = new Script(outline, dialect);
  const writer = new ScriptWriter(script);
  return new SqlLayout(script, writer, textChecksOf(script, regions), writer.variables);
}

/** Returns the SQL that a layout has read, or undefined if its text is not SQL. */
export function scriptOf(layout: Layout): Script | undefined {
  return layout instanceof SqlLayout ? layout.script : layout.base && scriptOf(layout.base);
}

/** Returns the SQL that holds a macro, which may be embedded in other text, and the macro's index in that SQL. */
export function sqlAt(layout: Layout, index: number): readonly [Script, number] | undefined {
  const script = scriptOf(layout);
  const embedded = layout.embeddedAt?.(index);
  return script ? [script, index] : embedded && sqlAt(...embedded);
}
