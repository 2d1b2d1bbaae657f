// Expands a template: chooses branches, repeats loops, inserts files and fragments, and evaluates each macro. No value
// is written yet, because whether a value is safe can depend on the text and the values next to it.

import { checkLimit, LIMITS } from '../errors/index.js';
import { Result } from '../evaluate/result.js';
import { LocalScope, type Scope } from '../evaluate/scope.js';
import { CONSTANT, SECRET } from '../values/index.js';
import {
  atMacro,
  EvaluatedMacro,
  type Expansion,
  evaluateMacro,
  type Fragment,
  isFragment,
  type Region,
  typedValue,
} from './evaluated-macro.js';
import { endsInComment, indentAt, reindent } from './includes.js';
import type { LinkedBlock, LinkedInclude, LinkedLeaf, LinkedLoop, LinkedMacro, LinkedNode } from './linked.js';
import { itemsOf, refuseNoItem, separatorSpacer } from './loop-items.js';
import type { SqlRules } from './target.js';

/** The rules of the target that expansion needs. */
export interface ExpandRules {
  readonly takesFragments: boolean;
  readonly indentsIncludes?: boolean | undefined;
  /** Undefined unless the text is SQL. */
  readonly sql: SqlRules | undefined;
}

export class Expander implements Expansion {
  readonly nodes: LinkedLeaf[] = [];
  readonly macros: EvaluatedMacro[] = [];
  readonly regions: Region[] = [];
  secrecy = CONSTANT;
  /** The region of the include that is being expanded. */
  protected region: Region | undefined = undefined;
  private splicedLength = 0;
  /** The number of characters of literal text that have been expanded so far. The values of macros are not counted. */
  private length = 0;
  /** The number of macros, tags and loop items expanded so far. */
  protected size = 0;

  constructor(private readonly rules: ExpandRules) {}

  add(nodes: readonly LinkedNode[], scope: Scope): this {
    for (const node of nodes) {
      if (node.kind === 'text') {
        this.nodes.push(node);
        this.length += node.text.length;
        continue;
      }
      this.size++;
      if (node.kind === 'macro') this.addMacro(evaluateMacro(node, scope, this.region));
      else if (node.kind === 'block') this.addBlock(node, scope);
      else if (node.kind === 'loop') this.addLoop(node, scope);
      else this.addInclude(node, scope);
    }
    return this;
  }

  addMacro(macro: EvaluatedMacro): void {
    if (this.rules.takesFragments && isFragment(macro.value)) this.splice(macro, macro.value);
    else {
      this.nodes.push(macro.linked);
      this.macros.push(macro);
    }
  }

  /** Evaluates an expression in a tag: a condition, a loop's list, or a value after `with`. */
  protected evaluateInTag(linked: LinkedMacro, scope: Scope): EvaluatedMacro {
    const macro = evaluateMacro(linked, scope, this.region);
    this.secrecy |= macro.result.origin & SECRET;
    return macro;
  }

  protected addBlock({ branches }: LinkedBlock, scope: Scope): void {
    const branch = branches.find(({ condition }) => !condition || typedValue(this.evaluateInTag(condition, scope)));
    if (branch) this.add(branch.nodes, scope);
  }

  protected addLoop(loop: LinkedLoop, scope: Scope): void {
    const list = this.evaluateInTag(loop.list, scope);
    if (!this.addItemsOrElse(loop, itemsOf(list, loop.item), scope, list) && loop.join) atMacro(list, refuseNoItem);
  }

  /** Adds the loop's body for each item, or else its `$<else>` branch. Returns false if it added neither. */
  protected addItemsOrElse(loop: LinkedLoop, items: readonly Result[], scope: Scope, list: EvaluatedMacro): boolean {
    const [body, otherwise] = loop.branches;
    const addItem = (position: number) => {
      const inner = new LocalScope(scope, loop.item, items[position] as Result);
      const indexed = loop.index === null ? inner : new LocalScope(inner, loop.index, new Result(position, CONSTANT));
      this.add(body.nodes, indexed);
    };
    const region = loop.join && this.open({ kind: 'loop', macro: list, join: loop.join.text });
    const hasItems = this.addItems(items.length, addItem, loop.join, list);
    if (!hasItems && otherwise) this.add(otherwise.nodes, scope);
    if (region) region.to = this.nodes.length;
    return hasItems || otherwise !== undefined;
  }

  /** Returns the value that an include's `with` gives to a name. */
  protected valueForInclude(macro: EvaluatedMacro): Result {
    return macro.result.with(typedValue(macro));
  }

  /** Adds the items with `join` between them, and drops those that give only white space. Returns true if any remains. */
  protected addItems(
    count: number,
    addItem: (position: number) => void,
    join: LinkedLoop['join'],
    list: EvaluatedMacro,
  ): boolean {
    const { nodes } = this;
    const joins = join && this.rules.sql && separatorSpacer(join);
    let hasItems = false;
    for (let position = 0; position < count; position++) {
      const from = nodes.length;
      const regions = this.regions.length;
      if (join && hasItems) nodes.push(join);
      const first = nodes.length;
      addItem(position);
      this.size++;
      this.length += join ? join.text.length : 0;
      this.checkSize(list);
      if (this.isBlankFrom(first)) [nodes.length, this.regions.length] = [from, regions];
      else if (!hasItems) hasItems = true;
      else if (joins) nodes[from] = joins(nodes[from - 1] as LinkedLeaf, nodes[first] as LinkedLeaf);
    }
    return hasItems;
  }

  private isBlankFrom(first: number): boolean {
    for (let index = first; index < this.nodes.length; index++) {
      const node = this.nodes[index] as LinkedLeaf;
      if (node.kind === 'macro' || /\S/.test(node.text)) return false;
    }
    return true;
  }

  private addInclude({ tag, names, file, lineBreak }: LinkedInclude, scope: Scope): void {
    const { nodes, region: outer } = this;
    let inner = scope;
    for (const [name, value] of names)
      inner = new LocalScope(inner, name, this.valueForInclude(this.evaluateInTag(value, scope)));
    const [indent, tookLine] = this.rules.indentsIncludes ? indentAt(tag) : ['', false];
    const [from, regions] = [nodes.length, this.regions.length];
    if (indent && tookLine) nodes.push({ kind: 'text', text: indent, span: tag.node.span, file: tag.file });
    const region = this.open({ kind: 'include', macro: evaluateMacro(tag, scope, outer), file });
    this.region = region;
    this.add(file.nodes, inner);
    const last = nodes.length > region.from ? nodes.at(-1) : undefined;
    const isInLine = last !== undefined && !(last.kind === 'text' && /[\r\n]$/.test(last.text));
    const text = isInLine && (lineBreak || (this.rules.sql && endsInComment(file, this.rules.sql) && '\n'));
    if (text) nodes.push({ kind: 'text', text, span: { start: file.source.length, end: file.source.length }, file });
    region.to = nodes.length;
    this.region = outer;
    if (indent && last) this.length += reindent(nodes, region.from, indent);
    else if (indent) [nodes.length, this.regions.length] = [from, regions];
    this.checkSize(region.macro);
  }

  protected open({ kind, macro, join, file }: Omit<Region, 'from' | 'to' | 'firstMacro'>): Region {
    const from = this.nodes.length;
    const opened = { kind, macro, join, file, from, to: from, firstMacro: this.macros.length };
    this.regions.push(opened);
    return opened;
  }

  protected checkSize(tag: EvaluatedMacro): void {
    if (this.size <= LIMITS.expanded.most && this.length <= LIMITS.source.most) return;
    atMacro(tag, () => {
      checkLimit('expanded', this.size);
      checkLimit('source', this.length);
    });
  }

  private splice(macro: EvaluatedMacro, fragment: Fragment): void {
    const { nodes, macros, regions } = fragment.expand(macro);
    for (const node of nodes) this.splicedLength += node.kind === 'text' ? node.text.length : 1;
    if (this.splicedLength > LIMITS.fragments.most) atMacro(macro, () => checkLimit('fragments', this.splicedLength));
    this.secrecy |= macro.result.origin & SECRET;
    const region = this.open({ kind: 'fragment', macro, join: fragment.join });
    const { from, firstMacro } = region;
    region.to = from + nodes.length;
    for (const inner of regions) {
      const at = { from: from + inner.from, to: from + inner.to, firstMacro: firstMacro + inner.firstMacro };
      this.regions.push({ ...inner, ...at, macro: { ...inner.macro, region } });
    }
    for (const node of nodes) this.nodes.push(node);
    for (const { linked, scope, result } of macros) this.macros.push(new EvaluatedMacro(linked, scope, result, region));
  }
}
