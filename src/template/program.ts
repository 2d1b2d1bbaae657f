// A template that is ready to run, for any target. Every call goes through this: read, expand, lay out, write.

import { Cache } from '../cache.js';
import { namesIn } from '../evaluate/names.js';
import { released } from '../evaluate/reuse.js';
import { NO_OPTIONS } from '../run/options.js';
import { checkNotRepeated, originOf, Result } from '../run/result.js';
import { isTemplate, type ParameterTemplate, Scope } from '../run/scope.js';
import type { Options } from '../run/types.js';
import type { Syntax, TemplateNode } from '../syntax/nodes.js';
import { MacroReader } from '../syntax/reader.js';
import { toTree } from '../syntax/scanner.js';
import type { Trail } from '../syntax/trail.js';
import { CONSTANT, DATA, Encoded, isForSql, Raw, SECRET, TIME } from '../values/index.js';
import { type Draft, hasPiece } from './draft.js';
import { Expander, type Watcher } from './expand.js';
import { type Expansion, Fragment, isFragment } from './expansion.js';
import { foldedLayout, type Repeat } from './fold.js';
import { atHole, type Hole, holeOf, type Region, typedValue } from './hole.js';
import { Linker, type Linking } from './link.js';
import { type Linked, leavesOf, type Macro } from './linked.js';
import { extentsOf, outlineOf, textsOf } from './outline.js';
import type { Layout, SqlRules, Target } from './target.js';
import { write } from './write.js';

/** How many layouts of its own size a template keeps. */
const KEPT_LAYOUTS = 16;
/** About how long the text of a template with a loop comes to. */
const LOOP_LENGTH = 3_000;
const NO_REGIONS: readonly Region[] = [];

/** For a template that is one macro and keeps its value's type. Nothing is written. */
const TYPED: Layout = {
  write: (index, holes) => {
    typedValue(holes[index] as Hole);
    return '';
  },
  audits: [],
  isForeign: () => false,
};

/** How a template is read. */
export interface Reading extends Linking {
  readonly target: Target;
  readonly trail?: Trail | undefined;
}

/** Takes each block's first branch, and each loop's body. */
const FIRST_BRANCHES: Watcher = {
  choose: ({ branches: [first] }, scope) => first && [first, scope],
  enter: ({ branches: [body] }, scope) => body && [body, scope],
  note: () => {},
  fail: () => {},
};

export class Program {
  readonly source: string;
  readonly syntax: Syntax;
  readonly nodes: readonly Linked[];
  /** The text of each file that it includes, by path. */
  readonly included: ReadonlyMap<string, { readonly text: string }> | undefined;
  /** About how many characters it comes to. */
  readonly weight: number;
  private readonly target: Target;
  private sql: SqlRules | undefined | null = null;
  /** Its macros, where it has no tag. Every render then has the same outline, unless it meets a fragment. */
  private readonly macros: readonly Macro[] | undefined;
  private names: ReadonlySet<string> | undefined;
  private fixed: Pick<Draft, 'texts' | 'layout'> | undefined;
  private layouts: Cache<string, Layout> | undefined;

  constructor(tree: TemplateNode, reading: Reading) {
    const linker = new Linker(tree, reading);
    this.source = tree.source;
    this.syntax = tree.syntax;
    this.target = reading.target;
    this.nodes = linker.link(tree.parts);
    this.included = linker.included;
    this.weight = tree.source.length + (linker.hasLoops ? LOOP_LENGTH : 0);
    for (const { text } of this.included?.values() ?? []) this.weight += text.length;
    const macros = this.nodes.filter((node) => node.kind !== 'text');
    this.macros = macros.every((node) => node.kind === 'macro') ? macros : undefined;
  }

  expand(scope: Scope, watcher?: Watcher): Expander {
    // Only loops and includes, which add to its weight, ask.
    if (this.sql === null)
      this.sql = this.weight > this.source.length ? this.target.sqlRules(() => this.firstOutline()) : undefined;
    return new Expander(this.target.takesFragments, watcher, this.sql).add(this.nodes, scope);
  }

  /** An outline that depends on no option, and shows what kind of text it is. */
  firstOutline(): string {
    const { nodes } = new Expander(false, FIRST_BRANCHES).add(this.nodes, new Scope(NO_OPTIONS, NO_OPTIONS, 'blind'));
    return outlineOf(textsOf(nodes));
  }

  draft(scope: Scope, watcher?: Watcher): Draft {
    const { macros } = this;
    scope.template ??= this;
    if (!macros) {
      const expansion = this.expand(scope, watcher);
      return this.layOut(expansion, watcher || hasPiece(expansion) ? [] : expansion.repeats);
    }
    const nodes = this.nodes as Expansion['nodes'];
    const holes = new Array<Hole>(macros.length);
    let hasFragment = false;
    for (let index = 0; index < macros.length; index++) {
      const hole = holeOf(macros[index] as Macro, scope);
      hasFragment ||= isFragment(hole.value);
      holes[index] = hole;
    }
    if (hasFragment) return this.layOut(this.spliced(holes));
    if (!this.fixed) {
      const texts = textsOf(nodes);
      this.fixed = { texts, layout: this.target.layOut(outlineOf(texts), []) };
    }
    return { nodes, holes, regions: NO_REGIONS, texts: this.fixed.texts, layout: this.fixed.layout };
  }

  render(scope: Scope): string {
    return write(this.draft(scope));
  }

  /** Like `draft`, but a template that is one macro keeps its value's type, unless only the target can write that. */
  typedDraft(scope: Scope, watcher?: Watcher): Draft {
    const draft = this.draft(scope, watcher);
    const isTyped = this.onlyMacro && draft.regions.length === 0 && !isForSql(draft.holes[0]?.value);
    return isTyped ? { ...draft, layout: TYPED } : draft;
  }

  /** As a parameter: the value of a template that is one macro, and otherwise the text. */
  result(scope: Scope): Result {
    if (this.onlyMacro) {
      const hole = holeOf(this.onlyMacro, scope);
      return hole.result.with(typedValue(hole));
    }
    const draft = this.draft(scope);
    const [text, results] = [write(draft), draft.holes.map(({ result }) => result)];
    const origin = originOf(results) | (draft.secrecy ?? CONSTANT);
    const parts =
      origin & TIME
        ? draft.texts.flatMap((each, index) => [new Result(each, CONSTANT), results[index] ?? []].flat())
        : undefined;
    return new Result(
      text,
      origin,
      undefined,
      parts?.filter(({ value }) => value !== ''),
    );
  }

  /** As a parameter that is spliced in. */
  fragment(scope: Scope): Result {
    const expansion = this.expand(scope);
    const inside = originOf(expansion.holes.map(({ result }) => result)) & SECRET;
    return new Result(new Fragment(expansion), DATA | inside | (expansion.secrecy ?? CONSTANT));
  }

  /** What the host gets for a field or a config's string, which is none of the library's own objects. */
  value(scope: Scope, datesAsText = false, draft = this.typedDraft(scope)): unknown {
    const [hole] = draft.holes;
    if (draft.layout !== TYPED || !hole) return write(draft);
    const value = typedValue(hole);
    if (typeof value !== 'object') return value;
    if (datesAsText) atHole(hole, () => checkNotRepeated(hole.result, scope));
    return value instanceof Raw || value instanceof Encoded ? value.text : released(hole.result);
  }

  /** Whether any macro or condition names this parameter. */
  reads(name: string): boolean {
    this.names ??= new Set(
      leavesOf(this.nodes).flatMap((leaf) => (leaf.kind === 'macro' ? namesIn(leaf.node.body) : [])),
    );
    return this.names.has(name);
  }

  get writesSql(): boolean {
    return this.target.takesFragments;
  }

  get onlyMacro(): Macro | undefined {
    return this.nodes.length === 1 ? this.macros?.[0] : undefined;
  }

  private spliced(holes: readonly Hole[]): Expansion {
    const expander = new Expander(this.target.takesFragments);
    let next = 0;
    for (const node of this.nodes) {
      if (node.kind === 'text') expander.nodes.push(node);
      else expander.addHole(holes[next++] as Hole);
    }
    return expander;
  }

  private layOut(expansion: Expansion, repeats: readonly Repeat[] = []): Draft {
    const { nodes, holes, regions, secrecy = CONSTANT } = expansion;
    const texts = textsOf(nodes);
    const folded =
      repeats.length > 0 && foldedLayout(expansion, repeats, (short) => this.layoutOf(short, textsOf(short.nodes)));
    return { nodes, holes, regions, secrecy, texts, layout: folded || this.layoutOf(expansion, texts) };
  }

  private layoutOf(expansion: Omit<Expansion, 'holes'>, texts: readonly string[]): Layout {
    const [outline, extents] = [outlineOf(texts), extentsOf(expansion)];
    const key = `${extents.map(({ kind, start, end, join = '' }) => `${kind}${start}-${end}-${join.length}${join}`)} ${outline}`;
    this.layouts ??= new Cache(KEPT_LAYOUTS * (this.weight + 100));
    return this.layouts.get(key) ?? this.layouts.set(key, this.target.layOut(outline, extents), key.length);
  }
}

/** A template among the parameters, with what it runs. */
export interface ProgramTemplate extends ParameterTemplate {
  readonly program: Program;
  readonly defaults?: Options;
}

export const isProgramTemplate = (value: unknown): value is ProgramTemplate => isTemplate(value);

export function readProgram(source: string, syntax: Syntax, reading: Reading): Program {
  const reader = new MacroReader(source, syntax, reading.sink, reading.trail);
  return new Program(toTree(reader, reading.target.findMacros(reader, source)), reading);
}
