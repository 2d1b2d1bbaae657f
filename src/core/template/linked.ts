// A template's tree as it runs: each macro and condition is a closure, and each include has its file.

import type { Evaluate } from '../evaluate/scope.js';
import type { IncludeNode, LoopNode, MacroNode, Syntax, TextNode } from '../syntax/nodes.js';

/** The source that a node is from. */
export interface SourceFile {
  readonly source: string;
  readonly syntax: Syntax;
  /** From the root of the includes. */
  readonly path: string | undefined;
}

export interface LinkedText extends TextNode {
  readonly file: SourceFile;
}

/** A macro, or an expression of a tag, that is ready to run. */
export interface LinkedMacro {
  readonly kind: 'macro';
  readonly role: 'macro' | 'condition' | 'list' | 'value';
  readonly node: MacroNode;
  readonly written: string;
  readonly file: SourceFile;
  readonly evaluate: Evaluate;
  /** The last condition of its file that is tested on the way to it. */
  readonly under: LinkedMacro | undefined;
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
  /** Its body, and its `$<else>` if it has one. */
  readonly branches: readonly LinkedBranch[];
}

/** A file is linked once, however often it is included. */
export interface IncludedFile extends SourceFile {
  readonly path: string;
  /** Without its final line break. */
  readonly nodes: readonly LinkedNode[];
}

export interface LinkedInclude extends Pick<IncludeNode, 'kind' | 'lineBreak'> {
  /** Stands for the tag. */
  readonly tag: LinkedMacro;
  readonly names: readonly (readonly [name: string, value: LinkedMacro])[];
  readonly file: IncludedFile;
}

export type LinkedNode = LinkedText | LinkedMacro | LinkedBlock | LinkedLoop | LinkedInclude;

/** Every text, macro and expression of a tag, in the order that they are written. */
export function leavesOf(nodes: readonly LinkedNode[]): (LinkedText | LinkedMacro)[] {
  return nodes.flatMap((node) => {
    if (node.kind === 'text' || node.kind === 'macro') return node;
    if (node.kind === 'include') return [...node.names.map(([, value]) => value), ...leavesOf(node.file.nodes)];
    const inside = node.branches.flatMap(({ condition, nodes: inner }) => [condition ?? [], leavesOf(inner)].flat());
    return node.kind === 'loop' ? [node.list, ...inside] : inside;
  });
}
