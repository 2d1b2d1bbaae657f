// The nodes of a linked template, in which each macro and condition is a closure and each include holds its file.

import type { Span } from '../errors/index.js';
import type { Evaluate } from '../evaluate/scope.js';
import type { IncludeNode, LoopNode, MacroNode, Syntax, TextNode } from '../syntax/nodes.js';

/** The source that a node is from. */
export interface SourceFile {
  readonly source: string;
  readonly syntax: Syntax;
  /** The file's path from the root of the includes. */
  readonly path: string | undefined;
}

// The nodes that nearly every template has are classes, for the reason given in util/allocation.ts.
export class LinkedText implements TextNode {
  readonly kind = 'text';

  constructor(
    readonly text: string,
    readonly span: Span,
    readonly file: SourceFile,
  ) {}
}

/** A macro, or an expression in a tag, that is ready to evaluate. */
export class LinkedMacro {
  readonly kind = 'macro';

  constructor(
    readonly role: 'macro' | 'condition' | 'list' | 'value',
    readonly node: MacroNode,
    /** The macro's source text, including its delimiters. */
    readonly written: string,
    readonly file: SourceFile,
    readonly evaluate: Evaluate,
    /** The last `$<if>` or `$<elseif>` condition in the same file that is tested before this macro is reached. */
    readonly lastCondition: LinkedMacro | undefined,
  ) {}
}

export interface LinkedBranch {
  /** Undefined for `$<else>`, and in a loop. */
  readonly condition: LinkedMacro | undefined;
  readonly nodes: readonly LinkedNode[];
}

export interface LinkedBlock {
  readonly kind: 'block';
  readonly branches: readonly LinkedBranch[];
}

export interface LinkedLoop extends Pick<LoopNode, 'kind' | 'item' | 'index'> {
  readonly list: LinkedMacro;
  readonly join: LinkedText | undefined;
  /** The loop's body, followed by its `$<else>` branch if it has one. */
  readonly branches: readonly [LinkedBranch, ...LinkedBranch[]];
}

/** A file is linked once, however often it is included. */
export interface IncludedFile extends SourceFile {
  readonly path: string;
  /** The file's nodes, without the final line break. */
  readonly nodes: readonly LinkedNode[];
}

export interface LinkedInclude extends Pick<IncludeNode, 'kind' | 'lineBreak'> {
  /** Represents the `$<include>` tag, so that errors can point to it. */
  readonly tag: LinkedMacro;
  readonly names: readonly (readonly [name: string, value: LinkedMacro])[];
  readonly file: IncludedFile;
}

/** A node that remains after expansion. */
export type LinkedLeaf = LinkedText | LinkedMacro;

export type LinkedNode = LinkedText | LinkedMacro | LinkedBlock | LinkedLoop | LinkedInclude;

/** Returns every text, macro and tag expression, from all branches and included files, in source order. */
export function leavesOf(nodes: readonly LinkedNode[]): LinkedLeaf[] {
  return nodes.flatMap((node) => {
    if (node.kind === 'text' || node.kind === 'macro') return node;
    if (node.kind === 'include') return [...node.names.map(([, value]) => value), ...leavesOf(node.file.nodes)];
    const inside = node.branches.flatMap(({ condition, nodes: inner }) => [condition ?? [], leavesOf(inner)].flat());
    return node.kind === 'loop' ? [node.list, ...inside] : inside;
  });
}
