// Links a parsed template: turns each macro into a closure, and reads the included files.

import { checkLimit, Fault, type Inclusion, type Span, toFault } from '../errors/index.js';
import type { Builtins } from '../evaluate/builtins.js';
import { linkBody, linkCondition } from '../evaluate/expression.js';
import type { Evaluate } from '../evaluate/scope.js';
import type { Flavors } from '../syntax/grammar.js';
import type { BlockNode, Expression, IncludeNode, LoopNode, MacroNode, Part, TemplateNode } from '../syntax/nodes.js';
import { type FaultSink, type MacroOrTag, MacroReader } from '../syntax/reader.js';
import { buildTemplateNode } from '../syntax/scanner.js';
import { type Includes, includedText, includePath, missingInclude } from './includes.js';
import { type IncludedFile, LinkedMacro, type LinkedNode, LinkedText, type SourceFile } from './linked.js';

/** What the features add to the core's parser and evaluator. */
export interface Language {
  readonly flavors: Flavors;
  readonly builtins: Builtins;
}

/** Everything that is needed to link a parsed template. */
export interface LinkContext {
  readonly language: Language;
  readonly target: { findMacros(reader: MacroReader, template: string): MacroOrTag[] };
  readonly includes?: Includes;
  /** The template's own path from the root of the includes. */
  readonly path?: string | undefined;
  /**
   * If given, receives errors so that linking can continue. A macro that cannot be linked then throws when evaluated.
   */
  readonly sink?: FaultSink | undefined;
}

/** Returns a file's parts without the final line break. */
function trimFinalLineBreak(parts: readonly Part[]): readonly Part[] {
  const last = parts.at(-1);
  if (last?.kind === 'include') return parts.with(-1, { ...last, lineBreak: '' });
  if (last?.kind !== 'text') return parts;
  const text = last.text.replace(/\r?\n$|\r$/, '');
  return text === '' ? parts.slice(0, -1) : parts.with(-1, { ...last, text });
}

export class Linker {
  /** The files that have been read, by path. */
  included: Map<string, { readonly text: string; readonly file: IncludedFile; readonly size: number }> | undefined;
  hasLoops = false;
  /** The number of macros and tags so far. Those of an included file count each time that it is included. */
  private size = 0;
  /** The includes that led to the file that is being linked, outermost first. */
  private readonly includeChain: Inclusion[] = [];
  private file: SourceFile;
  /** The last condition in this file that is tested before the part that is being linked. */
  private lastCondition: LinkedMacro | undefined = undefined;

  constructor(
    private readonly tree: TemplateNode,
    private readonly linking: LinkContext,
  ) {
    this.file = { source: tree.source, syntax: tree.syntax, path: linking.path };
  }

  link(parts: readonly Part[]): LinkedNode[] {
    const nodes = parts.map((part) => {
      if (part.kind === 'text') return new LinkedText(part.text, part.span, this.file);
      if (part.kind === 'macro') return this.linkMacro(part, 'macro');
      if (part.kind === 'include') return this.linkInclude(part);
      return part.kind === 'loop' ? this.linkLoop(part) : this.linkBlock(part);
    });
    return nodes.filter((node) => node !== undefined);
  }

  private linkMacro(node: MacroNode, role: LinkedMacro['role']): LinkedMacro {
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
    const written = node.text ?? file.source.slice(span.start, span.end);
    return new LinkedMacro(role, node, written, file, evaluate, this.lastCondition);
  }

  private linkInTag(body: Expression, span: Span, role: LinkedMacro['role']): LinkedMacro {
    return this.linkMacro({ kind: 'macro', body, keepIfUnknown: false, span }, role);
  }

  private linkBlock(node: BlockNode): LinkedNode {
    const outer = this.lastCondition;
    const branches = node.branches.map(({ condition: body, span, parts }) => {
      const condition = body ? this.linkInTag(body, span, 'condition') : undefined;
      this.lastCondition = condition ?? this.lastCondition;
      return { condition, nodes: this.link(parts) };
    });
    this.lastCondition = outer;
    return { kind: 'block', branches };
  }

  private linkLoop({ kind, tag, item, index, list: body, join: separator, parts, otherwise }: LoopNode): LinkedNode {
    this.hasLoops = true;
    const list = this.linkInTag(body, tag, 'list');
    const join = separator === null ? undefined : new LinkedText(separator, tag, this.file);
    // If the tag did not parse, the loop's variables are unknown, so its body is skipped.
    const [first, ...rest] = body.kind === 'faulty' ? [[]] : otherwise ? [parts, otherwise] : [parts];
    const branchOf = (each: readonly Part[]) => ({ condition: undefined, nodes: this.link(each) });
    return { kind, item, index, list, join, branches: [branchOf(first), ...rest.map(branchOf)] };
  }

  private linkInclude({ kind, name, names, lineBreak, span }: IncludeNode): LinkedNode | undefined {
    if (name === null) return undefined;
    const tag = this.linkInTag({ kind: 'literal', value: name, span }, span, 'value');
    const values = names.map((each) => [each.name, this.linkInTag(each.value, span, 'value')] as const);
    try {
      const file = this.loadFile(includePath(name, this.file.path), span);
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

  private loadFile(path: string, tag: Span): IncludedFile {
    const { includes } = this.linking;
    const chain = [this.linking.path, ...this.includeChain.map(({ file }) => file)];
    if (chain.includes(path)) {
      const cycle = [...chain.slice(chain.indexOf(path)), path].join(' -> ');
      throw new Fault('cycle', `Files include each other: ${cycle}.`, 'Move what they share to a file of its own.');
    }
    checkLimit('nesting', chain.length);
    this.included ??= new Map();
    const known = this.included.get(path);
    if (known) this.size += known.size;
    if (known) return known.file;
    const text = includedText(includes, path);
    if (text === undefined) throw missingInclude(includes, path);
    const before = this.size;
    const file = this.parseAndLink({ file: path, source: text.replace(/^\ufeff/, ''), tag });
    this.included.set(path, { text, file, size: this.size - before });
    return file;
  }

  private parseAndLink(inclusion: Inclusion): IncludedFile {
    const { file: outer, lastCondition, linking, tree } = this;
    const file = { source: inclusion.source, syntax: tree.syntax, path: inclusion.file };
    [this.file, this.lastCondition] = [file, undefined];
    this.includeChain.push(inclusion);
    try {
      const sink = linking.sink && ((fault: Fault) => this.report(fault));
      const reader = new MacroReader(file.source, file.syntax, linking.language.flavors, sink);
      const { parts } = buildTemplateNode(reader, linking.target.findMacros(reader, tree.source));
      return { ...file, nodes: this.link(trimFinalLineBreak(parts)) };
    } catch (thrown) {
      const fault = toFault(thrown);
      throw fault.span ? fault.through(inclusion) : fault;
    } finally {
      this.includeChain.pop();
      [this.file, this.lastCondition] = [outer, lastCondition];
    }
  }

  private report(fault: Fault): void {
    this.linking.sink?.(this.includeChain.reduceRight((inner, inclusion) => inner.through(inclusion), fault));
  }
}
