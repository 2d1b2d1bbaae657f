// A program is a template that is ready to render. Step 1 runs once for a program, and the others in each render:
// 1. Read: parse the source, and link each macro to a closure (link.ts).
// 2. Expand: choose branches, repeat loops, insert files and evaluate the macros (expand.ts).
// 3. Lay out: the target studies the outline, which is the text with a mark for each macro, and decides how each macro
// is written (target.ts). The result is a draft.
// 4. Write: convert each value to text, or reject it (write.ts).

import type { Builtins } from '../evaluate/builtins.js';
import { namesIn } from '../evaluate/names.js';
import { originOf, Result } from '../evaluate/result.js';
import { isTemplate, type ParameterTemplate, type Scope } from '../evaluate/scope.js';
import type { Options } from '../options/types.js';
import type { Form } from '../syntax/grammar.js';
import type { Syntax, TemplateNode } from '../syntax/nodes.js';
import type { ParseTrace } from '../syntax/parse-trace.js';
import { MacroReader } from '../syntax/reader.js';
import { buildTemplateNode } from '../syntax/scanner.js';
import { Cache } from '../util/cache.js';
import { CONSTANT, DATA, SECRET, TIME } from '../values/index.js';
import {
  type EvaluatedMacro,
  type Expansion,
  evaluateMacro,
  Fragment,
  isFragment,
  type Region,
  typedValue,
} from './evaluated-macro.js';
import { Expander, type ExpandRules } from './expand.js';
import { type LinkContext, Linker } from './link.js';
import { type LinkedMacro, type LinkedNode, leavesOf } from './linked.js';
import { extentsOf, firstOutlineOf, outlineOf, textsOf } from './outline.js';
import type { Draft, Layout, Target } from './target.js';
import { write } from './write.js';

/** The size of a program's layout cache, as a multiple of the estimated length of its output. */
const KEPT_LAYOUTS = 16;
/** The estimated number of characters that loops or interpolations add to a template's output. */
const LOOP_LENGTH = 3_000;
/** An expansion is cached in `shapes` only if it has at most this many nodes. */
const LONGEST_SHAPE = 100;
const NO_REGIONS: readonly Region[] = [];

/** A draft without its values. */
interface CachedExpansion extends Pick<Draft, 'nodes' | 'texts' | 'layout'> {
  readonly edges: readonly Pick<Region, 'kind' | 'join' | 'from' | 'to'>[];
}

function hasShape({ nodes, regions }: Expansion, shape: CachedExpansion): boolean {
  return (
    nodes.length === shape.nodes.length &&
    regions.length === shape.edges.length &&
    shape.nodes.every((node, index) => node === nodes[index]) &&
    shape.edges.every(({ kind, join, from, to }, index) => {
      const region = regions[index] as Region;
      return region.kind === kind && region.join === join && region.from === from && region.to === to;
    })
  );
}

/** Everything that is needed to parse and link a template. */
export interface ReadContext extends LinkContext {
  readonly target: Target;
  readonly trace?: ParseTrace | undefined;
  /** The form of the `sql` tag's interpolations. */
  readonly form?: Form;
}

export class Program {
  readonly source: string;
  readonly syntax: Syntax;
  readonly nodes: readonly LinkedNode[];
  /** The text of each included file, by path. */
  readonly included: ReadonlyMap<string, { readonly text: string }> | undefined;
  /** The estimated length of the output in characters, which caches use as the program's size. */
  readonly weight: number;
  readonly target: Target;
  private readonly builtins: Builtins;
  private cachedExpandRules: ExpandRules | undefined;
  /** The macros, if the template has no tags. Every render then has the same outline, unless a value is a fragment. */
  private readonly linkedMacros: readonly LinkedMacro[] | undefined;
  private names: ReadonlySet<string> | undefined;
  /** The texts and layout that all renders of a template without tags share. */
  private fixedTexts: readonly string[] | undefined;
  private fixedLayout: Layout | undefined;
  /**
   * Recent short expansions, without their values. A render that expands to the same nodes and regions reuses the
   * cached layout, and does not have to build an outline.
   */
  private shapes: readonly CachedExpansion[] | undefined;
  private layouts: Cache<string, Layout> | undefined;

  constructor(tree: TemplateNode, reading: ReadContext) {
    const linker = new Linker(tree, reading);
    this.source = tree.source;
    this.syntax = tree.syntax;
    this.target = reading.target;
    this.builtins = reading.language.builtins;
    this.nodes = linker.link(tree.parts);
    this.included = linker.included;
    this.weight = tree.source.length + (linker.hasLoops || reading.form ? LOOP_LENGTH : 0);
    for (const { text } of this.included?.values() ?? []) this.weight += text.length;
    const linkedMacros = this.nodes.filter((node) => node.kind !== 'text');
    this.linkedMacros = linkedMacros.every((node) => node.kind === 'macro') ? linkedMacros : undefined;
  }

  get expandRules(): ExpandRules {
    // The SQL rules are needed only for loops and includes. `weight` exceeds the source's length only if the template
    // has a loop or an include, or is a query of the `sql` tag.
    this.cachedExpandRules ??= {
      takesFragments: this.target.takesFragments,
      indentsIncludes: this.target.indentsIncludes,
      sql: this.weight > this.source.length ? this.target.sqlRules(() => firstOutlineOf(this.nodes)) : undefined,
    };
    return this.cachedExpandRules;
  }

  /** Expands the template and lays it out. A dry run passes its own `expander`, which chooses the branches. */
  draft(scope: Scope, expander?: Expander): Draft {
    const draft = this.expand(scope, expander);
    scope.checkIsRun();
    return draft;
  }

  private expand(scope: Scope, expander?: Expander): Draft {
    const { linkedMacros, target } = this;
    scope.template ??= this;
    if (!linkedMacros) {
      const expansion = (expander ?? new Expander(this.expandRules)).add(this.nodes, scope);
      const layout = expander ? undefined : target.layOutShortened?.(expansion, (short) => this.layoutOf(short));
      return this.layOut(expansion, layout);
    }
    const nodes = this.nodes as Expansion['nodes'];
    const macros = new Array<EvaluatedMacro>(linkedMacros.length);
    let hasFragment = false;
    for (let index = 0; index < linkedMacros.length; index++) {
      const macro = evaluateMacro(linkedMacros[index] as LinkedMacro, scope);
      hasFragment ||= isFragment(macro.value);
      macros[index] = macro;
    }
    if (hasFragment) return this.layOut(this.insertFragments(macros));
    this.fixedTexts ??= textsOf(nodes);
    this.fixedLayout ??= target.layOut(outlineOf(this.fixedTexts), []);
    return { nodes, macros, regions: NO_REGIONS, texts: this.fixedTexts, layout: this.fixedLayout };
  }

  render(scope: Scope): string {
    return write(this.draft(scope));
  }

  /** Evaluates the template as a parameter. Returns the typed value if it is one macro, and otherwise the text. */
  result(scope: Scope): Result {
    if (this.onlyMacro) {
      const macro = evaluateMacro(this.onlyMacro, scope);
      return macro.result.with(typedValue(macro));
    }
    const draft = this.expand(scope);
    const [text, results] = [write(draft), draft.macros.map(({ result }) => result)];
    const origin = originOf(results) | (draft.secrecy ?? CONSTANT);
    if (!(origin & TIME)) return new Result(text, origin);
    const parts = draft.texts.flatMap((each, index) => [new Result(each, CONSTANT), results[index] ?? []].flat());
    const nonEmpty = parts.filter(({ value }) => value !== '');
    return new Result(text, origin, undefined, nonEmpty);
  }

  /** Evaluates the template as a SQL fragment, whose macros are written later by the template that uses it. */
  fragment(scope: Scope): Result {
    const expansion = new Expander(this.expandRules).add(this.nodes, scope);
    const inside = originOf(expansion.macros.map(({ result }) => result)) & SECRET;
    return new Result(new Fragment(() => expansion), DATA | inside | (expansion.secrecy ?? CONSTANT));
  }

  /** Returns true if any macro or condition reads the parameter. */
  reads(name: string): boolean {
    this.names ??= new Set(
      leavesOf(this.nodes).flatMap((leaf) => (leaf.kind === 'macro' ? namesIn(leaf.node.body, this.builtins) : [])),
    );
    return this.names.has(name);
  }

  get onlyMacro(): LinkedMacro | undefined {
    return this.nodes.length === 1 ? this.linkedMacros?.[0] : undefined;
  }

  /** Expands a template without tags when some of its macros have evaluated to fragments. */
  private insertFragments(macros: readonly EvaluatedMacro[]): Expansion {
    const expander = new Expander(this.expandRules);
    let next = 0;
    for (const node of this.nodes) {
      if (node.kind === 'text') expander.nodes.push(node);
      else expander.addMacro(macros[next++] as EvaluatedMacro);
    }
    return expander;
  }

  private layOut(expansion: Expansion, given?: Layout): Draft {
    const { nodes, macros, regions, secrecy = CONSTANT } = expansion;
    const known = this.shapes?.find((shape) => hasShape(expansion, shape));
    const texts = known?.texts ?? textsOf(nodes);
    const layout = known?.layout ?? given ?? this.layoutOf(expansion, texts);
    if (!known && !given && nodes.length <= LONGEST_SHAPE) {
      const edges = regions.map(({ kind, join, from, to }) => ({ kind, join, from, to }));
      this.shapes = [{ nodes, edges, texts, layout }, ...(this.shapes?.slice(0, KEPT_LAYOUTS / 2) ?? [])];
    }
    return { nodes, macros, regions, secrecy, texts, layout };
  }

  private layoutOf(expansion: Omit<Expansion, 'macros'>, texts: readonly string[] = textsOf(expansion.nodes)): Layout {
    const [outline, extents] = [outlineOf(texts), extentsOf(expansion)];
    const key = `${extents.map(({ kind, start, end, join = '' }) => `${kind}${start}-${end}-${join.length}${join}`)} ${outline}`;
    this.layouts ??= new Cache(KEPT_LAYOUTS * (this.weight + 100));
    return this.layouts.get(key) ?? this.layouts.set(key, this.target.layOut(outline, extents), key.length);
  }
}

/** A parameter that is a template, with access to its program. */
export interface ProgramTemplate extends ParameterTemplate {
  readonly program: Program;
  readonly defaults?: Options;
}

export const isProgramTemplate = (value: unknown): value is ProgramTemplate => isTemplate(value);

export function readProgram(source: string, syntax: Syntax, reading: ReadContext): Program {
  const reader = new MacroReader(source, syntax, reading.language.flavors, reading.sink, reading.trace, reading.form);
  return new Program(buildTemplateNode(reader, reading.target.findMacros(reader, source)), reading);
}
