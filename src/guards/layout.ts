// The layout of a guarded text: each value is written, and then passes the checks of every text that it stands in.
import { checkLimit, type Span, UNKNOWN, Unresolved } from '../errors/index.js';
import { firstIndex } from '../lists.js';
import type { Standing } from '../periods/stamps.js';
import { checkNotRepeated, piecesOf } from '../run/result.js';
import type { DialectName } from '../run/types.js';
import { standingsIn } from '../sql/comparisons.js';
import type { Dialect } from '../sql/dialects/facts.js';
import { DIALECTS } from '../sql/dialects/index.js';
import { dialectNamed } from '../sql/dialects/names.js';
import { regionAudits } from '../sql/regions.js';
import { Script } from '../sql/scan/script.js';
import { strayAudits } from '../sql/strays.js';
import { ScriptWriter } from '../sql/write/script-writer.js';
import { HOLE, type Hole, keptText, refuseNull } from '../template/hole.js';
import { groupOf, isTrusted, textOfGroup } from '../template/neighbours.js';
import { type Extent, extentsIn, holesIn, outlineOf } from '../template/outline.js';
import { isLiteral } from '../template/stamps.js';
import type { Audit, Layout, Write } from '../template/target.js';
import { isForSql, toText } from '../values/index.js';
import type { Check, Inner, KindHint, Passage } from './guard.js';
import { guardFor } from './kinds.js';
import { isOrdinaryString, PlainText } from './plain-strings.js';
import { guardTextsInSql } from './sql.js';

const FOREIGN = new Unresolved('foreign', UNKNOWN.fault);

function paste(index: number, holes: readonly Hole[]): string {
  const hole = holes[index] as Hole;
  const { value } = hole;
  if (typeof value === 'string') return value;
  if (value === null) refuseNull(hole);
  return value instanceof Unresolved ? keptText(hole, value) : toText(value, hole.scope);
}

/** What a layout knows of one hole. */
interface Rules {
  write: Write;
  readonly checks: Check[];
  plain: PlainText | undefined;
  isForeign: Layout['isForeign'] | undefined;
  /** Whether it stands in SQL that a dialect may write. */
  mayBeSql: boolean;
  /** The text inside this one that it stands in, and its index there. */
  inner: readonly [GuardedLayout, number] | undefined;
}

export class GuardedLayout implements Layout, Passage {
  readonly offsets: readonly number[];
  audits: Audit[] = [];
  script: Script | undefined = undefined;
  private readonly rules: readonly Rules[];
  /** Whether a check looks at all of a render's holes. */
  private readsAll = false;
  private standings: readonly Standing[] | undefined = undefined;
  private alike: Map<number, boolean> | undefined = undefined;

  /** @param depth How many texts it lies inside. */
  constructor(
    readonly outline: string,
    private readonly regions: readonly Extent[],
    write: Write = paste,
    private readonly depth = 0,
  ) {
    checkLimit('nesting', depth);
    this.offsets = holesIn(outline);
    this.rules = this.offsets.map(() => ({
      write,
      checks: [],
      plain: undefined,
      isForeign: undefined,
      mayBeSql: false,
      inner: undefined,
    }));
  }

  guardAs(hint: Inner): this {
    // A macro that is all of its text is the author's own.
    if (this.outline !== HOLE) (hint.by ?? guardFor(this.outline, hint))(this);
    else if (!hint.by) this.watch(0, (hole) => guardEncodedText(hole, hint, this.depth));
    return this;
  }

  write(index: number, holes: readonly Hole[], bound?: string[]): string {
    const hole = holes[index] as Hole;
    const rules = this.rules[index] as Rules;
    if (rules.plain !== undefined && !bound && rules.plain.holds(hole)) return hole.value as string;
    if (rules.isForeign?.(index, holes)) hole.value = FOREIGN;
    const text = rules.write(index, holes, bound);
    hole.text = text;
    for (const check of rules.checks) check(hole, holes);
    return text;
  }

  isForeign(index: number, holes: readonly Hole[]): boolean {
    return this.rules[index]?.isForeign?.(index, holes) ?? false;
  }

  /** The layout of the SQL that the hole stands in, which may lie inside this text, and its index there. */
  sqlAt(index: number): readonly [GuardedLayout, number] | undefined {
    const inner = this.rules[index]?.inner;
    return this.script ? [this, index] : inner?.[0].sqlAt(inner[1]);
  }

  standingOf(index: number): Standing | undefined {
    const [layout, at = 0] = this.sqlAt(index) ?? [];
    if (!layout?.script) return undefined;
    layout.standings ??= standingsIn(layout.script);
    return layout.standings[at];
  }

  isAlikeAt(index: number, other: number): boolean {
    const { script } = this;
    if (!script || this.readsAll) return false;
    const key = index * this.offsets.length + other;
    this.alike ??= new Map();
    if (!this.alike.has(key)) this.alike.set(key, (script.stateAt(index) ?? 0) === script.stateAt(other));
    return this.alike.get(key) === true;
  }

  holesIn({ start, end }: Span): number[] {
    const { offsets } = this;
    const found: number[] = [];
    const first = firstIndex(offsets, (each) => each >= start);
    for (let index = first; (offsets[index] ?? end) < end; index++) found.push(index);
    return found;
  }

  watch(index: number, check: Check): void {
    this.rules[index]?.checks.push((hole, holes) => isTrusted(hole) || check(hole, holes));
  }

  watchText(span: Span, check: (text: string, hole: Hole, holes: readonly Hole[]) => void): void {
    const last = this.holesIn(span).at(-1);
    if (last === undefined) return;
    const group = groupOf(this.outline.slice(span.start, span.end), last);
    this.rules[last]?.checks.push((_, holes) => {
      const own = holes.slice(group.first, last + 1);
      const hole = own.findLast((each) => !isTrusted(each));
      if (hole) check(textOfGroup(group, holes), hole, own);
    });
  }

  nest(span: Span, hint: Inner): void {
    const indexes = this.holesIn(span);
    const [first] = indexes;
    if (first === undefined) return;
    const text = this.outline.slice(span.start, span.end);
    const regions = this.regions.length > 0 ? extentsIn(this.outline, this.regions, span, hint.decode) : [];
    const inner = new GuardedLayout(hint.decode?.(text) ?? text, regions, paste, this.depth + 1).guardAs(hint);
    for (const audit of inner.audits) this.audits.push(audit);
    this.readsAll = true;
    const copiesOf = copier(first, indexes.length, hint);
    const written = hint.mayWriteSql && this.depth === 0 && inner.script && layoutsOfSql(inner);
    for (const index of indexes) {
      const rules = this.rules[index] as Rules;
      const check: Check = (hole, holes) => {
        const copies = copiesOf(holes);
        if (hint.when?.(copies) === false || this.isWrittenAsSql(index, hole) || isForSql(hole.value)) return;
        inner.write(index - first, copies);
      };
      rules.plain = undefined;
      rules.inner ??= [inner, index - first];
      rules.checks.push(check);
      if (inner.rules[index - first]?.isForeign)
        rules.isForeign ??= (_, holes) => inner.isForeign(index - first, copiesOf(holes));
      if (!written || inner.script?.places[index - first]?.kind === 'comment') continue;
      rules.mayBeSql = true;
      rules.write = (_, holes) => {
        const hole = holes[index] as Hole;
        if (!this.isWrittenAsSql(index, hole)) return paste(index, holes);
        const copy = copiesOf(holes)[index - first] as Hole;
        copy.text = written(hole.scope.option('dialect')).write(index - first, copiesOf(holes));
        hole.takesQuotes = copy.takesQuotes;
        return copy.text;
      };
    }
  }

  isWrittenAsSql(index: number, { scope }: Hole): boolean {
    return this.rules[index]?.mayBeSql === true && scope.option('dialect') !== undefined;
  }

  readAs(script: Script): void {
    this.script = script;
    // The offsets of a text inside another are not the template's.
    this.audits =
      this.depth > 0
        ? regionAudits(script, this.regions, true)
        : [...regionAudits(script, this.regions), ...strayAudits(script)];
    for (const [index, place] of script.places.entries()) {
      if (isOrdinaryString(place, script.dialect)) (this.rules[index] as Rules).plain = new PlainText();
    }
  }

  hasVariables(isForeign: Layout['isForeign']): void {
    this.readsAll = true;
    for (const rules of this.rules) Object.assign(rules, { isForeign, plain: undefined });
  }
}

/** Gives an inner text its own copies of a render's holes, which it makes once for each render. */
function copier(first: number, count: number, { received }: Inner): (holes: readonly Hole[]) => Hole[] {
  let copies: WeakMap<readonly Hole[], Hole[]> | undefined;
  return (holes) => {
    copies ??= new WeakMap();
    const own =
      copies.get(holes) ??
      holes.slice(first, first + count).map((hole) => ({ ...hole, value: received ? received(hole) : hole.value }));
    copies.set(holes, own);
    return own;
  };
}

/** `json("a = '${v}'")` answers for JSON alone, so the string inside it is guarded as any other would be. */
function guardEncodedText(hole: Hole, hint: KindHint, depth: number): void {
  const parts = typeof hole.result.value === 'object' && piecesOf(hole.result);
  if (!parts || parts.length < 2) return;
  const outline = parts.map((part) => (isLiteral(part) ? outlineOf([part.value as string]) : HOLE)).join('');
  const holes = parts.filter((part) => !isLiteral(part)).map((result) => ({ ...hole, result, value: result.value }));
  const layout = new GuardedLayout(outline, [], paste, depth + 1).guardAs(hint);
  for (const index of holes.keys()) layout.write(index, holes);
}

export function textLayout(outline: string, regions: readonly Extent[], hint: KindHint): GuardedLayout {
  const pasteTime: Write = (index, holes) => {
    const { result, scope } = holes[index] as Hole;
    checkNotRepeated(result, scope);
    return paste(index, holes);
  };
  return new GuardedLayout(outline, regions, hint.guard === 'none' ? paste : pasteTime).guardAs(hint);
}

export function sqlLayout(outline: string, regions: readonly Extent[], dialect: Dialect): GuardedLayout {
  const script = new Script(outline, dialect);
  const writer = new ScriptWriter(script);
  const layout = new GuardedLayout(outline, regions, (index, holes, bound) => writer.write(index, holes, bound));
  const { variables } = writer;
  layout.readAs(script);
  if (variables) layout.hasVariables((index, holes) => variables.isForeign(index, holes));
  guardTextsInSql(script, layout);
  return layout;
}

/** Lays out a text that is SQL for whichever dialect a render has. */
function layoutsOfSql({ outline }: Passage): (name: string | undefined) => GuardedLayout {
  const layouts: Partial<Record<DialectName, GuardedLayout>> = {};
  return (name) => {
    const dialect = dialectNamed(name);
    layouts[dialect] ??= sqlLayout(outline, [], DIALECTS[dialect]);
    return layouts[dialect];
  };
}
