// Runs the guards. A layout says how each macro is written in an outline, which is the expanded text with a
// `MACRO_MARK` in place of each macro. The layout here writes each value, and then runs the checks that the guards
// added for the text and for any embedded text that holds the macro.

import { checkLimit, FOREIGN, type Span, Unresolved } from '../core/errors/index.js';
import { checkNotRepeated, textPartsOf } from '../core/evaluate/result.js';
import { isLiteral } from '../core/split-dates/macro-times.js';
import type { TimeGrouping } from '../core/split-dates/printed-time.js';
import { type EvaluatedMacro, keptText, MACRO_MARK, refuseNull } from '../core/template/evaluated-macro.js';
import {
  type Extent,
  extentsIn,
  groupOf,
  isTrusted,
  macroOffsetsIn,
  outlineOf,
  textOfGroup,
} from '../core/template/outline.js';
import type { KindHint } from '../core/template/program-cache.js';
import type { Layout, TextCheck, Write } from '../core/template/target.js';
import { memoize } from '../core/util/cache.js';
import { firstIndex } from '../core/util/lists.js';
import { isForSql, toText } from '../core/values/index.js';
import { DIALECTS, resolveDialectName } from '../sql/dialects/index.js';
import { layOutSql, SqlLayout, textChecksOf } from '../sql/layout.js';
import type { Script } from '../sql/scan/script.js';
import { type EmbeddedText, type GuardInput, unsafeText, type ValueCheck, type VariableTest } from './guard.js';
import { guardFor } from './kinds.js';
import { findTextsInSql } from './sql.js';

function paste(index: number, macros: readonly EvaluatedMacro[]): string {
  const macro = macros[index] as EvaluatedMacro;
  const { value } = macro;
  if (typeof value === 'string') return value;
  if (value === null) refuseNull(macro);
  return value instanceof Unresolved ? keptText(macro, value) : toText(value, macro.scope);
}

const PASTED: Layout = { write: paste, textChecks: [] };

/** Pastes each value, but refuses a window start or end that would be ambiguous without its UTC offset. */
const PASTED_WITH_TIMES: Layout = {
  ...PASTED,
  write(index, macros) {
    const { result, scope } = macros[index] as EvaluatedMacro;
    checkNotRepeated(result, scope);
    return paste(index, macros);
  },
};

/** What the guards have recorded for one macro. */
interface MacroSlot {
  /** Writes the value as SQL. Set for a macro in embedded SQL, and used if the render has a dialect. */
  writeSql?: Write;
  readonly checks: ValueCheck[];
  isForeign?: VariableTest;
  /** The layout of the embedded text that holds the macro, and the index of the macro in that text. */
  embedded?: readonly [GuardedLayout, number];
}

class GuardedLayout implements Layout, GuardInput {
  readonly offsets: readonly number[];
  textChecks: TextCheck[];
  private readonly slots: readonly MacroSlot[];
  private readonly embeddedLayouts = new Map<string | undefined, GuardedLayout>();
  /** Set if a guard has read the text as SQL. */
  private sql: SqlLayout | undefined = undefined;
  /** Describes this text, if it is embedded in another. */
  private embedding: EmbeddedText | undefined = undefined;

  /**
   * @param regions The ranges of the outline that SQL must check as a unit, such as an inserted fragment.
   * @param base Writes the values that this layout then checks.
   * @param depth The number of texts around this text: 0 for a whole template.
   */
  constructor(
    readonly outline: string,
    private readonly regions: readonly Extent[],
    public base = PASTED,
    private readonly depth = 0,
  ) {
    checkLimit('nesting', depth);
    this.offsets = macroOffsetsIn(outline);
    this.textChecks = [...base.textChecks];
    this.slots = this.offsets.map(() => ({ checks: [] }));
  }

  applyGuard(hint: EmbeddedText): this {
    if (this.depth > 0) this.embedding = hint;
    // If one macro is the whole text, its value has no surrounding syntax to break.
    if (this.outline !== MACRO_MARK) (hint.customGuard ?? guardFor(this.outline, hint))(this);
    else if (!hint.customGuard) this.checkValue(0, (macro) => guardEncodedText(macro, hint, this.depth));
    return this;
  }

  write(index: number, macros: readonly EvaluatedMacro[], bound?: string[]): string {
    const macro = macros[index] as EvaluatedMacro;
    const slot = this.slots[index] as MacroSlot;
    if (slot.embedded === undefined && this.sql?.isPlain(index, macro)) return macro.value as string;
    if (slot.isForeign?.(index, macros)) macro.value = FOREIGN;
    const isSql = slot.writeSql && this.isWrittenAsSql(index, macro);
    const text = isSql ? (slot.writeSql as Write)(index, macros) : this.base.write(index, macros, bound);
    macro.text = text;
    for (const check of slot.checks) check(macro, macros);
    return text;
  }

  isForeign(index: number, macros: readonly EvaluatedMacro[]): boolean {
    return Boolean(this.slots[index]?.isForeign?.(index, macros) || this.base.isForeign?.(index, macros));
  }

  embeddedAt(index: number): readonly [Layout, number] | undefined {
    return this.slots[index]?.embedded;
  }

  groupingOf(index: number): TimeGrouping | undefined {
    const [embedded, embeddedIndex = 0] = this.embeddedAt(index) ?? [];
    return this.base.groupingOf?.(index) ?? embedded?.groupingOf?.(embeddedIndex);
  }

  macrosIn({ start, end }: Span): number[] {
    const { offsets } = this;
    const found: number[] = [];
    const first = firstIndex(offsets, (each) => each >= start);
    for (let index = first; (offsets[index] ?? end) < end; index++) found.push(index);
    return found;
  }

  checkValue(index: number, check: ValueCheck): void {
    this.slots[index]?.checks.push((macro, macros) => isTrusted(macro) || check(macro, macros));
  }

  checkText(span: Span, check: (text: string, macro: EvaluatedMacro, macros: readonly EvaluatedMacro[]) => void): void {
    const last = this.macrosIn(span).at(-1);
    if (last === undefined) return;
    const group = groupOf(this.outline.slice(span.start, span.end), last);
    this.slots[last]?.checks.push((_, macros) => {
      const inRange = macros.slice(group.first, last + 1);
      const macro = inRange.findLast((each) => !isTrusted(each));
      if (macro) check(textOfGroup(group, macros), macro, inRange);
    });
  }

  banText(span: Span, pattern: Pick<RegExp, 'test'>, reason: string, hint: string): void {
    this.checkText(span, (text) => {
      if (pattern.test(text)) throw unsafeText(reason, hint);
    });
  }

  guardEmbedded(span: Span, hint: EmbeddedText): void {
    const indexes = this.macrosIn(span);
    const regions = this.regions.length > 0 ? extentsIn(this.outline, this.regions, span, hint.decode) : [];
    if (indexes.length + regions.length === 0) return;
    const [first = 0] = indexes;
    const text = this.outline.slice(span.start, span.end);
    const embedded = this.layOutEmbedded(hint.decode?.(text) ?? text, regions, hint);
    for (const textCheck of embedded.textChecks) this.textChecks.push(textCheck);
    const copiesOf = createMacroCopier(first, indexes.length, hint);
    const sqlLayoutFor = hint.mayWriteSql && this.depth === 0 && embedded.sql && createSqlLayouts(embedded);
    for (const index of indexes) {
      const slot = this.slots[index] as MacroSlot;
      slot.embedded ??= [embedded, index - first];
      slot.checks.push((macro, macros) => {
        const copies = copiesOf(macros);
        if (hint.when?.(copies) === false || this.isWrittenAsSql(index, macro) || isForSql(macro.value)) return;
        if (macro.value === FOREIGN) (copies[index - first] as EvaluatedMacro).value = FOREIGN;
        embedded.write(index - first, copies);
      });
      if (embedded.slots[index - first]?.isForeign)
        slot.isForeign ??= (_, macros) => embedded.isForeign(index - first, copiesOf(macros));
      if (!sqlLayoutFor || embedded.sql?.script.places[index - first]?.kind === 'comment') continue;
      slot.writeSql = (_, macros) => {
        const macro = macros[index] as EvaluatedMacro;
        const copy = copiesOf(macros)[index - first] as EvaluatedMacro;
        copy.text = sqlLayoutFor(macro.scope.option('dialect') as string).write(index - first, copiesOf(macros));
        macro.takesQuotes = copy.takesQuotes;
        return copy.text;
      };
    }
  }

  /** Lays out an embedded text. Equal texts, as the items of a loop have, share one layout to save memory. */
  private layOutEmbedded(text: string, regions: readonly Extent[], hint: EmbeddedText): GuardedLayout {
    const key = regions.length > 0 || hint.customGuard ? undefined : JSON.stringify(hint) + text;
    const layout =
      this.embeddedLayouts.get(key) ?? new GuardedLayout(text, regions, PASTED, this.depth + 1).applyGuard(hint);
    if (key !== undefined) this.embeddedLayouts.set(key, layout);
    return layout;
  }

  isWrittenAsSql(index: number, { scope }: EvaluatedMacro): boolean {
    return this.slots[index]?.writeSql !== undefined && scope.option('dialect') !== undefined;
  }

  markAsSql(script: Script): void {
    this.textChecks = textChecksOf(script, this.regions, this.embedding);
    this.sql = new SqlLayout(script, this.base, []);
    this.base = this.sql;
  }

  setVariableTest(isForeign: VariableTest): void {
    for (const slot of this.slots) slot.isForeign = isForeign;
  }
}

/** Returns a function that copies the macros of an embedded text, once a render, with the values that it receives. */
function createMacroCopier(first: number, count: number, { received = (macro) => macro.value }: EmbeddedText) {
  let cache: WeakMap<readonly EvaluatedMacro[], EvaluatedMacro[]> | undefined;
  return (macros: readonly EvaluatedMacro[]): EvaluatedMacro[] => {
    cache ??= new WeakMap();
    const copies =
      cache.get(macros) ?? macros.slice(first, first + count).map((macro) => ({ ...macro, value: received(macro) }));
    cache.set(macros, copies);
    return copies;
  };
}

/**
 * Guards the string inside an encoder. In `json("a = '${v}'")`, `json` keeps the JSON valid, but `v` could still break
 * the SQL.
 */
function guardEncodedText(macro: EvaluatedMacro, hint: KindHint, depth: number): void {
  const parts = typeof macro.result.value === 'object' && textPartsOf(macro.result);
  if (!parts || parts.length < 2) return;
  const outline = parts.map((part) => (isLiteral(part) ? outlineOf([part.value as string]) : MACRO_MARK)).join('');
  const macros = parts.filter((part) => !isLiteral(part)).map((result) => ({ ...macro, result, value: result.value }));
  const layout = new GuardedLayout(outline, [], PASTED, depth + 1).applyGuard(hint);
  for (const index of macros.keys()) layout.write(index, macros);
}

export function textLayout(outline: string, regions: readonly Extent[], hint: KindHint): Layout {
  return new GuardedLayout(outline, regions, hint.guard === 'none' ? PASTED : PASTED_WITH_TIMES).applyGuard(hint);
}

/** Wraps a SQL layout with guards for any paths, JSON and client commands that are embedded in the SQL. */
export function withGuardsInSql(sql: SqlLayout, regions: readonly Extent[]): Layout {
  const texts = findTextsInSql(sql.script);
  if (texts.length === 0) return sql;
  const layout = new GuardedLayout(sql.script.outline, regions, sql);
  for (const [span, embedded] of texts) layout.guardEmbedded(span, embedded);
  return layout;
}

/** Returns a function that lays out embedded SQL for the dialect of a render, once for each dialect. */
const createSqlLayouts = ({ outline }: GuardInput) =>
  memoize(1_000, (name) => withGuardsInSql(layOutSql(outline, [], DIALECTS[resolveDialectName(name)]), []));
