// The layout of a guarded text: each value is written, and then passes the checks of every text that it stands in.

import { checkLimit, FOREIGN, type Span, Unresolved } from '../core/errors/index.js';
import { checkNotRepeated, piecesOf } from '../core/evaluate/result.js';
import type { DialectName } from '../core/options/types.js';
import { isLiteral } from '../core/split-dates/macro-times.js';
import type { TimeGrouping } from '../core/split-dates/printed-time.js';
import { type EvaluatedMacro, keptText, MACRO_MARK, refuseNull } from '../core/template/evaluated-macro.js';
import { groupOf, isTrusted, textOfGroup } from '../core/template/neighbours.js';
import { type Extent, extentsIn, macroOffsetsIn, outlineOf } from '../core/template/outline.js';
import type { KindHint } from '../core/template/program-cache.js';
import type { Layout, TextCheck, Write } from '../core/template/target.js';
import { firstIndex } from '../core/util/lists.js';
import { isForSql, toText } from '../core/values/index.js';
import { DIALECTS } from '../sql/dialects/index.js';
import { dialectNamed } from '../sql/dialects/names.js';
import { foreignMacroChecks } from '../sql/foreign-macros.js';
import { SqlLayout, sqlLayout } from '../sql/layout.js';
import { regionChecks } from '../sql/regions.js';
import type { Script } from '../sql/scan/script.js';
import type { Check, GuardInput, Inner } from './guard.js';
import { guardFor } from './kinds.js';
import { findTextsInSql } from './sql.js';

function paste(index: number, macros: readonly EvaluatedMacro[]): string {
  const macro = macros[index] as EvaluatedMacro;
  const { value } = macro;
  if (typeof value === 'string') return value;
  if (value === null) refuseNull(macro);
  return value instanceof Unresolved ? keptText(macro, value) : toText(value, macro.scope);
}

const PASTED: Layout = { write: paste, textChecks: [], isForeign: () => false };

/** Pastes each value, except a window's bound that would be ambiguous without its offset. */
const PASTED_WITH_TIMES: Layout = {
  ...PASTED,
  write(index, macros) {
    const { result, scope } = macros[index] as EvaluatedMacro;
    checkNotRepeated(result, scope);
    return paste(index, macros);
  },
};

/** What a layout knows of one hole. */
interface Rules {
  /** Writes the value as SQL, if it stands in embedded SQL and the render has a dialect. */
  writeSql: Write | undefined;
  readonly checks: Check[];
  isForeign: Layout['isForeign'] | undefined;
  /** The text inside this one that it stands in, and its index there. */
  inner: readonly [GuardedLayout, number] | undefined;
}

class GuardedLayout implements Layout, GuardInput {
  readonly offsets: readonly number[];
  textChecks: TextCheck[];
  private readonly rules: readonly Rules[];
  /** Set if a guard has read the text as SQL. */
  private sql: SqlLayout | undefined = undefined;

  /**
   * @param base Writes the values that this layout then checks.
   * @param depth How many other texts this one is embedded in.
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
    this.rules = this.offsets.map(() => ({ writeSql: undefined, checks: [], isForeign: undefined, inner: undefined }));
  }

  guardAs(hint: Inner): this {
    // A macro that is all of its text is the author's own.
    if (this.outline !== MACRO_MARK) (hint.by ?? guardFor(this.outline, hint))(this);
    else if (!hint.by) this.watch(0, (macro) => guardEncodedText(macro, hint, this.depth));
    return this;
  }

  write(index: number, macros: readonly EvaluatedMacro[], bound?: string[]): string {
    const macro = macros[index] as EvaluatedMacro;
    const rules = this.rules[index] as Rules;
    if (rules.inner === undefined && this.sql?.isPlain(index, macro)) return macro.value as string;
    if (rules.isForeign?.(index, macros)) macro.value = FOREIGN;
    const isSql = rules.writeSql && this.isWrittenAsSql(index, macro);
    const text = isSql ? (rules.writeSql as Write)(index, macros) : this.base.write(index, macros, bound);
    macro.text = text;
    for (const check of rules.checks) check(macro, macros);
    return text;
  }

  isForeign(index: number, macros: readonly EvaluatedMacro[]): boolean {
    return this.rules[index]?.isForeign?.(index, macros) || this.base.isForeign(index, macros);
  }

  embeddedAt(index: number): readonly [Layout, number] | undefined {
    return this.rules[index]?.inner;
  }

  groupingOf(index: number): TimeGrouping | undefined {
    const [inner, innerIndex = 0] = this.embeddedAt(index) ?? [];
    return this.base.groupingOf?.(index) ?? inner?.groupingOf?.(innerIndex);
  }

  macrosIn({ start, end }: Span): number[] {
    const { offsets } = this;
    const found: number[] = [];
    const first = firstIndex(offsets, (each) => each >= start);
    for (let index = first; (offsets[index] ?? end) < end; index++) found.push(index);
    return found;
  }

  watch(index: number, check: Check): void {
    this.rules[index]?.checks.push((macro, macros) => isTrusted(macro) || check(macro, macros));
  }

  watchText(span: Span, check: (text: string, macro: EvaluatedMacro, macros: readonly EvaluatedMacro[]) => void): void {
    const last = this.macrosIn(span).at(-1);
    if (last === undefined) return;
    const group = groupOf(this.outline.slice(span.start, span.end), last);
    this.rules[last]?.checks.push((_, macros) => {
      const own = macros.slice(group.first, last + 1);
      const macro = own.findLast((each) => !isTrusted(each));
      if (macro) check(textOfGroup(group, macros), macro, own);
    });
  }

  nest(span: Span, hint: Inner): void {
    const indexes = this.macrosIn(span);
    const [first] = indexes;
    if (first === undefined) return;
    const text = this.outline.slice(span.start, span.end);
    const regions = this.regions.length > 0 ? extentsIn(this.outline, this.regions, span, hint.decode) : [];
    const inner = new GuardedLayout(hint.decode?.(text) ?? text, regions, PASTED, this.depth + 1).guardAs(hint);
    for (const audit of inner.textChecks) this.textChecks.push(audit);
    const copiesOf = copier(first, indexes.length, hint);
    const written = hint.mayWriteSql && this.depth === 0 && inner.sql && layoutsOfSql(inner);
    for (const index of indexes) {
      const rules = this.rules[index] as Rules;
      const check: Check = (macro, macros) => {
        const copies = copiesOf(macros);
        if (hint.when?.(copies) === false || this.isWrittenAsSql(index, macro) || isForSql(macro.value)) return;
        inner.write(index - first, copies);
      };
      rules.inner ??= [inner, index - first];
      rules.checks.push(check);
      if (inner.rules[index - first]?.isForeign)
        rules.isForeign ??= (_, macros) => inner.isForeign(index - first, copiesOf(macros));
      if (!written || inner.sql?.script.places[index - first]?.kind === 'comment') continue;
      rules.writeSql = (_, macros) => {
        const macro = macros[index] as EvaluatedMacro;
        const copy = copiesOf(macros)[index - first] as EvaluatedMacro;
        copy.text = written(macro.scope.option('dialect')).write(index - first, copiesOf(macros));
        macro.takesQuotes = copy.takesQuotes;
        return copy.text;
      };
    }
  }

  isWrittenAsSql(index: number, { scope }: EvaluatedMacro): boolean {
    return this.rules[index]?.writeSql !== undefined && scope.option('dialect') !== undefined;
  }

  readAs(script: Script): void {
    const isEmbedded = this.depth > 0;
    // Positions in an embedded text are not the template's, so a fault in the text itself could not be located.
    this.textChecks = [
      ...regionChecks(script, this.regions, isEmbedded),
      ...(isEmbedded ? [] : foreignMacroChecks(script)),
    ];
    this.sql = new SqlLayout(script, this.base, []);
    this.base = this.sql;
  }

  hasVariables(isForeign: Layout['isForeign']): void {
    for (const rules of this.rules) rules.isForeign = isForeign;
  }
}

/** Gives an inner text its own copies of a render's holes, which it makes once for each render. */
function copier(
  first: number,
  count: number,
  { received }: Inner,
): (macros: readonly EvaluatedMacro[]) => EvaluatedMacro[] {
  let copies: WeakMap<readonly EvaluatedMacro[], EvaluatedMacro[]> | undefined;
  return (macros) => {
    copies ??= new WeakMap();
    const own =
      copies.get(macros) ??
      macros
        .slice(first, first + count)
        .map((macro) => ({ ...macro, value: received ? received(macro) : macro.value }));
    copies.set(macros, own);
    return own;
  };
}

/** `json("a = '${v}'")` answers for JSON alone, so the string inside it is guarded as any other would be. */
function guardEncodedText(macro: EvaluatedMacro, hint: KindHint, depth: number): void {
  const parts = typeof macro.result.value === 'object' && piecesOf(macro.result);
  if (!parts || parts.length < 2) return;
  const outline = parts.map((part) => (isLiteral(part) ? outlineOf([part.value as string]) : MACRO_MARK)).join('');
  const macros = parts.filter((part) => !isLiteral(part)).map((result) => ({ ...macro, result, value: result.value }));
  const layout = new GuardedLayout(outline, [], PASTED, depth + 1).guardAs(hint);
  for (const index of macros.keys()) layout.write(index, macros);
}

export function textLayout(outline: string, regions: readonly Extent[], hint: KindHint): Layout {
  return new GuardedLayout(outline, regions, hint.guard === 'none' ? PASTED : PASTED_WITH_TIMES).guardAs(hint);
}

/** Adds the checks for the paths, JSON and client commands inside SQL, if it has any. */
export function withGuardsInSql(sql: SqlLayout, regions: readonly Extent[]): Layout {
  const texts = findTextsInSql(sql.script);
  if (texts.length === 0) return sql;
  const layout = new GuardedLayout(sql.script.outline, regions, sql);
  for (const [span, inner] of texts) layout.nest(span, inner);
  return layout;
}

/** Lays out a text that is SQL for whichever dialect a render has. */
function layoutsOfSql({ outline }: GuardInput): (name: string | undefined) => Layout {
  const layouts: Partial<Record<DialectName, Layout>> = {};
  return (name) => {
    const dialect = dialectNamed(name);
    layouts[dialect] ??= withGuardsInSql(sqlLayout(outline, [], DIALECTS[dialect]), []);
    return layouts[dialect];
  };
}
