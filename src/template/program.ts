// A template that is ready to run, for any target. Every call goes through this: read, expand, lay out, write.

import { Cache } from '../cache.js';
import { namesIn } from '../evaluate/names.js';
import { released } from '../evaluate/reuse.js';
import { checkNotRepeated, originOf, Result } from '../run/result.js';
import { isTemplate, type ParameterTemplate, type Scope } from '../run/scope.js';
import type { Options } from '../run/types.js';
import type { Syntax, TemplateNode } from '../syntax/nodes.js';
import { type FaultSink, MacroReader } from '../syntax/reader.js';
import { toTree } from '../syntax/scanner.js';
import type { Trail } from '../syntax/trail.js';
import { CONSTANT, DATA, Encoded, isForSql, Raw, SECRET } from '../values/index.js';
import { Expander, type Expansion, Fragment, isFragment, type Watcher } from './expand.js';
import { atHole, type Hole, holeOf, type Region, typedValue } from './hole.js';
import { type Linked, linkTemplate, type Macro, macrosIn } from './link.js';
import { extentsOf, outlineOf, textsOf } from './outline.js';
import type { Layout, Target } from './target.js';
import { type Draft, write } from './write.js';

/** How many layouts of its own size a template keeps. */
const KEPT_LAYOUTS = 16;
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

export class Program {
  readonly source: string;
  readonly syntax: Syntax;
  readonly nodes: readonly Linked[];
  /** Its macros, where it has no block. Every render then has the same outline, unless it meets a fragment. */
  private readonly macros: readonly Macro[] | undefined;
  private names: ReadonlySet<string> | undefined;
  private fixed: Pick<Draft, 'texts' | 'layout'> | undefined;
  private layouts: Cache<string, Layout> | undefined;

  constructor(
    tree: TemplateNode,
    private readonly target: Target,
    isLenient = false,
  ) {
    this.source = tree.source;
    this.syntax = tree.syntax;
    this.nodes = linkTemplate(tree, isLenient);
    const macros = this.nodes.filter((node) => node.kind !== 'text');
    this.macros = macros.every((node) => node.kind === 'macro') ? macros : undefined;
  }

  expand(scope: Scope, watcher?: Watcher): Expansion {
    return new Expander(this.target.takesFragments, watcher).add(this.nodes, scope);
  }

  draft(scope: Scope, watcher?: Watcher): Draft {
    const { macros } = this;
    scope.template ??= this;
    if (!macros) return this.layOut(this.expand(scope, watcher));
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
    return new Result(write(draft), originOf(draft.holes.map(({ result }) => result)) | (draft.secrecy ?? CONSTANT));
  }

  /** As a parameter that is spliced in. */
  fragment(scope: Scope): Result {
    const expansion = this.expand(scope);
    const inside = originOf(expansion.holes.map(({ result }) => result)) & SECRET;
    return new Result(new Fragment(expansion), DATA | inside | (expansion.secrecy ?? CONSTANT));
  }

  /** What the host gets for a field or a config's string, which is none of the library's own objects. */
  value(scope: Scope, datesAsText = false): unknown {
    const draft = this.typedDraft(scope);
    const [hole] = draft.holes;
    if (draft.layout !== TYPED || !hole) return write(draft);
    const value = typedValue(hole);
    if (typeof value !== 'object') return value;
    if (datesAsText) atHole(hole, () => checkNotRepeated(hole.result, scope));
    return value instanceof Raw || value instanceof Encoded ? value.text : released(hole.result);
  }

  /** Whether any macro or condition names this parameter. */
  reads(name: string): boolean {
    this.names ??= new Set(macrosIn(this.nodes).flatMap(({ node }) => namesIn(node.body)));
    return this.names.has(name);
  }

  private get onlyMacro(): Macro | undefined {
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

  private layOut({ nodes, holes, regions, secrecy = CONSTANT }: Expansion): Draft {
    const [texts, extents] = [textsOf(nodes), extentsOf({ nodes, regions })];
    const outline = outlineOf(texts);
    const key = `${extents.map(({ kind, start, end }) => `${kind}${start}-${end}`)} ${outline}`;
    this.layouts ??= new Cache(KEPT_LAYOUTS * (this.source.length + 100));
    const layout = this.layouts.get(key) ?? this.layouts.set(key, this.target.layOut(outline, extents), key.length);
    return { nodes, holes, regions, secrecy, texts, layout };
  }
}

/** A template among the parameters, with what it runs. */
export interface ProgramTemplate extends ParameterTemplate {
  readonly program: Program;
  readonly defaults?: Options;
}

export const isProgramTemplate = (value: unknown): value is ProgramTemplate => isTemplate(value);

/** Reads a template for a target. With a `sink`, it goes on past each fault. */
export function readProgram(source: string, syntax: Syntax, target: Target, sink?: FaultSink, trail?: Trail): Program {
  const reader = new MacroReader(source, syntax, sink, trail);
  return new Program(toTree(reader, target.findMacros(reader)), target, sink !== undefined);
}
