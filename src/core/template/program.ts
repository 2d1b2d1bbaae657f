// A template that is ready to run, for any target. Every call goes through this: read, expand, lay out, write.

import type { Builtins } from '../evaluate/builtins.js';
import { namesIn } from '../evaluate/names.js';
import { checkNotRepeated, originOf, Result, released } from '../evaluate/result.js';
import { isTemplate, type ParameterTemplate, type Scope } from '../evaluate/scope.js';
import type { Options } from '../options/types.js';
import type { Syntax, TemplateNode } from '../syntax/nodes.js';
import type { ParseTrace } from '../syntax/parse-trace.js';
import { MacroReader } from '../syntax/reader.js';
import { toTree } from '../syntax/scanner.js';
import { Cache } from '../util/cache.js';
import { CONSTANT, DATA, Encoded, isForSql, Raw, SECRET, TIME } from '../values/index.js';
import { atMacro, type EvaluatedMacro, evaluateMacro, type Region, typedValue } from './evaluated-macro.js';
import { Expander, type ExpandRules } from './expand.js';
import { type Expansion, Fragment, isFragment } from './expansion.js';
import { Linker, type Linking } from './link.js';
import { type LinkedMacro, type LinkedNode, leavesOf } from './linked.js';
import { extentsOf, firstOutlineOf, outlineOf, textsOf } from './outline.js';
import type { Draft, Layout, Target } from './target.js';
import { write } from './write.js';

/** How many layouts of its own size a template keeps. */
const KEPT_LAYOUTS = 16;
/** About how long the text of a template with a loop comes to. */
const LOOP_LENGTH = 3_000;
const NO_REGIONS: readonly Region[] = [];

/** For a template that is one macro and keeps its value's type. Nothing is written. */
const TYPED: Layout = {
  write: (index, macros) => {
    typedValue(macros[index] as EvaluatedMacro);
    return '';
  },
  textChecks: [],
  isForeign: () => false,
};

/** How a template is read. */
export interface Reading extends Linking {
  readonly target: Target;
  readonly trace?: ParseTrace | undefined;
}

export class Program {
  readonly source: string;
  readonly syntax: Syntax;
  readonly nodes: readonly LinkedNode[];
  /** The text of each file that it includes, by path. */
  readonly included: ReadonlyMap<string, { readonly text: string }> | undefined;
  /** About how many characters it comes to. */
  readonly weight: number;
  readonly target: Target;
  private readonly builtins: Builtins;
  private ownExpandRules: ExpandRules | undefined;
  /** Its macros, where it has no tag. Every render then has the same outline, unless it meets a fragment. */
  private readonly linkedMacros: readonly LinkedMacro[] | undefined;
  private names: ReadonlySet<string> | undefined;
  private fixed: Pick<Draft, 'texts' | 'layout'> | undefined;
  private layouts: Cache<string, Layout> | undefined;

  constructor(tree: TemplateNode, reading: Reading) {
    const linker = new Linker(tree, reading);
    this.source = tree.source;
    this.syntax = tree.syntax;
    this.target = reading.target;
    this.builtins = reading.language.builtins;
    this.nodes = linker.link(tree.parts);
    this.included = linker.included;
    this.weight = tree.source.length + (linker.hasLoops ? LOOP_LENGTH : 0);
    for (const { text } of this.included?.values() ?? []) this.weight += text.length;
    const linkedMacros = this.nodes.filter((node) => node.kind !== 'text');
    this.linkedMacros = linkedMacros.every((node) => node.kind === 'macro') ? linkedMacros : undefined;
  }

  get expandRules(): ExpandRules {
    // Only loops and includes need the rules of SQL, and only they add to the weight.
    this.ownExpandRules ??= {
      takesFragments: this.target.takesFragments,
      sql: this.weight > this.source.length ? this.target.sqlRules(() => firstOutlineOf(this.nodes)) : undefined,
    };
    return this.ownExpandRules;
  }

  /** Expands the template and lays it out. A dry run passes its own `expander`, which chooses the branches. */
  draft(scope: Scope, expander?: Expander): Draft {
    const { linkedMacros, target } = this;
    scope.template ??= this;
    if (!linkedMacros && expander) return this.layOut(expander.add(this.nodes, scope));
    if (!linkedMacros) {
      const expansion = new Expander(this.expandRules).add(this.nodes, scope);
      return this.layOut(
        expansion,
        target.layOutShortened?.(expansion, (short) => this.layoutOf(short)),
      );
    }
    const nodes = this.nodes as Expansion['nodes'];
    const macros = new Array<EvaluatedMacro>(linkedMacros.length);
    let hasFragment = false;
    for (let index = 0; index < linkedMacros.length; index++) {
      const macro = evaluateMacro(linkedMacros[index] as LinkedMacro, scope);
      hasFragment ||= isFragment(macro.value);
      macros[index] = macro;
    }
    if (hasFragment) return this.layOut(this.spliced(macros));
    if (!this.fixed) {
      const texts = textsOf(nodes);
      this.fixed = { texts, layout: this.target.layOut(outlineOf(texts), []) };
    }
    return { nodes, macros, regions: NO_REGIONS, texts: this.fixed.texts, layout: this.fixed.layout };
  }

  render(scope: Scope): string {
    return write(this.draft(scope));
  }

  /** Like `draft`, but a template that is one macro keeps its value's type, unless only the target can write that. */
  typedDraft(scope: Scope, expander?: Expander): Draft {
    const draft = this.draft(scope, expander);
    const isTyped = this.onlyMacro && draft.regions.length === 0 && !isForSql(draft.macros[0]?.value);
    return isTyped ? { ...draft, layout: TYPED } : draft;
  }

  /** As a parameter: the value of a template that is one macro, and otherwise the text. */
  result(scope: Scope): Result {
    if (this.onlyMacro) {
      const macro = evaluateMacro(this.onlyMacro, scope);
      return macro.result.with(typedValue(macro));
    }
    const draft = this.draft(scope);
    const [text, results] = [write(draft), draft.macros.map(({ result }) => result)];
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
    const expansion = new Expander(this.expandRules).add(this.nodes, scope);
    const inside = originOf(expansion.macros.map(({ result }) => result)) & SECRET;
    return new Result(new Fragment(expansion), DATA | inside | (expansion.secrecy ?? CONSTANT));
  }

  /** What the host gets for a field or a config's string, which is none of the library's own objects. */
  value(scope: Scope, datesAsText = false, draft = this.typedDraft(scope)): unknown {
    const [macro] = draft.macros;
    if (draft.layout !== TYPED || !macro) return write(draft);
    const value = typedValue(macro);
    if (typeof value !== 'object') return value;
    if (datesAsText) atMacro(macro, () => checkNotRepeated(macro.result, scope));
    return value instanceof Raw || value instanceof Encoded ? value.text : released(macro.result);
  }

  /** Whether any macro or condition names this parameter. */
  reads(name: string): boolean {
    this.names ??= new Set(
      leavesOf(this.nodes).flatMap((leaf) => (leaf.kind === 'macro' ? namesIn(leaf.node.body, this.builtins) : [])),
    );
    return this.names.has(name);
  }

  get onlyMacro(): LinkedMacro | undefined {
    return this.nodes.length === 1 ? this.linkedMacros?.[0] : undefined;
  }

  private spliced(macros: readonly EvaluatedMacro[]): Expansion {
    const expander = new Expander(this.expandRules);
    let next = 0;
    for (const node of this.nodes) {
      if (node.kind === 'text') expander.nodes.push(node);
      else expander.addMacro(macros[next++] as EvaluatedMacro);
    }
    return expander;
  }

  private layOut(expansion: Expansion, layout?: Layout): Draft {
    const { nodes, macros, regions, secrecy = CONSTANT } = expansion;
    const texts = textsOf(nodes);
    return { nodes, macros, regions, secrecy, texts, layout: layout ?? this.layoutOf(expansion, texts) };
  }

  private layoutOf(expansion: Omit<Expansion, 'macros'>, texts = textsOf(expansion.nodes)): Layout {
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
  const reader = new MacroReader(source, syntax, reading.language.flavors, reading.sink, reading.trace);
  return new Program(toTree(reader, reading.target.findMacros(reader, source)), reading);
}
