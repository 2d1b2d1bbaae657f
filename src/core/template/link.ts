// Linking: turns each macro of a tree into a closure, and reads the files that it includes.

import { checkLimit, Fault, type Inclusion, type Span, toFault } from '../errors/index.js';
import type { Builtins } from '../evaluate/builtins.js';
import { linkBody, linkCondition } from '../evaluate/expression.js';
import type { Evaluate } from '../evaluate/scope.js';
import type { Flavors } from '../syntax/grammar.js';
import type {
  BlockNode,
  Branch,
  Expression,
  IncludeNode,
  LoopNode,
  MacroNode,
  Part,
  TemplateNode,
} from '../syntax/nodes.js';
import { type FaultSink, type MacroOrTag, MacroReader } from '../syntax/reader.js';
import { toTree } from '../syntax/scanner.js';
import { type Includes, includedText, includePath, missingInclude } from './includes.js';
import type {
  IncludedFile,
  LinkedBlock,
  LinkedBranch,
  LinkedInclude,
  LinkedLoop,
  LinkedMacro,
  LinkedNode,
  LinkedText,
  SourceFile,
} from './linked.js';

/** What the features add to the core's parser and evaluator. */
export interface Language {
  readonly flavors: Flavors;
  readonly builtins: Builtins;
}

/** What a tree is linked with. */
export interface Linking {
  readonly language: Language;
  readonly target: { findMacros(reader: MacroReader, template: string): MacroOrTag[] };
  readonly includes?: Includes;
  /** The template's own path from the root of the includes. */
  readonly path?: string | undefined;
  /** With it, linking goes on past each fault, and a macro that cannot be linked fails only when it is run. */
  readonly sink?: FaultSink | undefined;
}

/** A file's parts, without one final line break. */
function trimmedParts(parts: readonly Part[]): readonly Part[] {
  const last = parts.at(-1);
  if (last?.kind === 'include') return parts.with(-1, { ...last, lineBreak: '' });
  if (last?.kind !== 'text') return parts;
  const text = last.text.replace(/\r?\n$|\r$/, '');
  return text === '' ? parts.slice(0, -1) : parts.with(-1, { ...last, text });
}

export class Linker {
  /** The text of each file that it has read, by path. */
  included: Map<string, { readonly text: string; readonly file: IncludedFile; readonly size: number }> | undefined;
  hasLoops = false;
  /** The macros and tags so far, with those of a file as often as it is included. */
  private size = 0;
  /** The includes that led to the file that is being linked, outermost first. */
  private readonly way: Inclusion[] = [];
  private file: SourceFile;

  constructor(
    private readonly tree: TemplateNode,
    private readonly linking: Linking,
  ) {
    this.file = { source: tree.source, syntax: tree.syntax, path: linking.path };
  }

  link(parts: readonly Part[], under?: LinkedMacro): LinkedNode[] {
    const nodes = parts.map((part) => {
      if (part.kind === 'text') return this.text(part.text, part.span);
      if (part.kind === 'macro') return this.linked(part, 'macro', under);
      if (part.kind === 'include') return this.include(part, under);
      return part.kind === 'loop' ? this.loop(part, under) : this.block(part, under);
    });
    return nodes.filter((node) => node !== undefined);
  }

  private text(text: string, span: Span): LinkedText {
    return { kind: 'text', text, span, file: this.file };
  }

  private linked(node: MacroNode, role: LinkedMacro['role'], under: LinkedMacro | undefined): LinkedMacro {
    const { file } = this;
    const { body, span } = node;
    let evaluate: Evaluate;
    this.size++;
    try {
      const { builtins } = this.linking.language;
      evaluate = role === 'condition' ? linkCondition(body, builtins) : linkBody(body, builtins, node.keepIfUnknown);
    } catch (thrown) {
      const fault = toFault(thrown).near(body.span).at(span);
      if (!this.linking.sink) throw fault;
      evaluate = () => {
        throw fault;
      };
    }
    return {
      kind: 'macro',
      role,
      node,
      written: node.text ?? file.source.slice(span.start, span.end),
      file,
      evaluate,
      under,
    };
  }

  private ofTag(body: Expression, span: Span, role: LinkedMacro['role'], under: LinkedMacro | undefined): LinkedMacro {
    return this.linked({ kind: 'macro', body, keepIfUnknown: false, span }, role, under);
  }

  private block({ branches }: BlockNode, outer: LinkedMacro | undefined): LinkedBlock {
    let under = outer;
    const linkBranch = ({ condition: body, span, parts }: Branch): LinkedBranch => {
      const condition = body ? this.ofTag(body, span, 'condition', under) : undefined;
      under = condition ?? under;
      return { condition, nodes: this.link(parts, under) };
    };
    return { kind: 'block', branches: branches.map(linkBranch) };
  }

  private loop(
    { kind, tag, item, index, list, join, parts, otherwise }: LoopNode,
    under: LinkedMacro | undefined,
  ): LinkedLoop {
    this.hasLoops = true;
    // Where the tag did not parse, there is no telling which names its body may read.
    const bodies = list.kind === 'faulty' ? [[]] : otherwise ? [parts, otherwise] : [parts];
    return {
      kind,
      item,
      index,
      list: this.ofTag(list, tag, 'list', under),
      join: join === null ? undefined : this.text(join, tag),
      branches: bodies.map((each) => ({ condition: undefined, nodes: this.link(each, under) })),
    };
  }

  private include(
    { kind, name, names, lineBreak, span }: IncludeNode,
    under: LinkedMacro | undefined,
  ): LinkedInclude | undefined {
    if (name === null) return undefined;
    const tag = this.ofTag({ kind: 'literal', value: name, span }, span, 'value', under);
    const values = names.map((each) => [each.name, this.ofTag(each.value, span, 'value', under)] as const);
    try {
      const file = this.fileAt(includePath(name, this.file.path), span);
      checkLimit('expanded', this.size);
      return { kind, lineBreak, tag, names: values, file };
    } catch (thrown) {
      const fault = toFault(thrown);
      const placed = fault.span ? fault : fault.at(span);
      if (!this.linking.sink || fault.code === 'limit') throw placed;
      this.report(placed);
      return undefined;
    }
  }

  private fileAt(path: string, tag: Span): IncludedFile {
    const { includes } = this.linking;
    const chain = [this.linking.path, ...this.way.map(({ file }) => file)];
    if (chain.includes(path)) {
      const circle = [...chain.slice(chain.indexOf(path)), path].join(' -> ');
      throw new Fault('cycle', `Files include each other: ${circle}.`, 'Move what they share to a file of its own.');
    }
    checkLimit('nesting', chain.length);
    this.included ??= new Map();
    const known = this.included.get(path);
    if (known) this.size += known.size;
    if (known) return known.file;
    const text = includedText(includes, path);
    if (text === undefined) throw missingInclude(includes, path);
    const before = this.size;
    const file = this.read({ file: path, source: text.replace(/^\ufeff/, ''), tag });
    this.included.set(path, { text, file, size: this.size - before });
    return file;
  }

  private read(inclusion: Inclusion): IncludedFile {
    const { file: outer, linking, tree } = this;
    const file = { source: inclusion.source, syntax: tree.syntax, path: inclusion.file };
    this.file = file;
    this.way.push(inclusion);
    try {
      const reader = new MacroReader(
        file.source,
        file.syntax,
        linking.language.flavors,
        linking.sink && ((fault) => this.report(fault)),
      );
      const { parts } = toTree(reader, linking.target.findMacros(reader, tree.source));
      return { ...file, nodes: this.link(trimmedParts(parts)) };
    } catch (thrown) {
      const fault = toFault(thrown);
      throw fault.span ? fault.through(inclusion) : fault;
    } finally {
      this.way.pop();
      this.file = outer;
    }
  }

  private report(fault: Fault): void {
    this.linking.sink?.(this.way.reduceRight((inner, inclusion) => inner.through(inclusion), fault));
  }
}
