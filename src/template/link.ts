// Linking: the tree, with each macro and condition turned into a closure.

import { toFault } from '../errors/index.js';
import { linkBody, linkCondition } from '../evaluate/expression.js';
import type { Evaluate } from '../run/scope.js';
import type { BlockNode, Branch, MacroNode, Part, Syntax, TemplateNode, TextNode } from '../syntax/nodes.js';

/** The source that a node is from. */
export interface SourceFile {
  readonly source: string;
  readonly syntax: Syntax;
}

export interface Text extends TextNode {
  readonly file: SourceFile;
}

/** A macro or a condition that is ready to run. */
export interface Macro {
  readonly kind: 'macro';
  readonly node: MacroNode;
  readonly written: string;
  readonly evaluate: Evaluate;
  /** The last condition that is tested on the way to it, where it is in a block. */
  readonly under: Macro | undefined;
}

export interface LinkedBranch {
  /** Undefined for `$<else>`. */
  readonly condition: Macro | undefined;
  readonly nodes: readonly Linked[];
}

export interface Block {
  readonly kind: 'block';
  readonly branches: readonly LinkedBranch[];
}

export type Linked = Text | Macro | Block;

/** With `isLenient`, a macro that cannot be linked fails only when it is run. */
export function linkTemplate({ source, syntax, parts }: TemplateNode, isLenient: boolean): Linked[] {
  const file = { source, syntax };

  function linkMacro(node: MacroNode, isCondition: boolean, under: Macro | undefined): Macro {
    const { body, span } = node;
    let evaluate: Evaluate;
    try {
      evaluate = isCondition ? linkCondition(body) : linkBody(body, node.keepIfUnknown);
    } catch (thrown) {
      const fault = toFault(thrown).near(body.span).at(span);
      if (!isLenient) throw fault;
      evaluate = () => {
        throw fault;
      };
    }
    return { kind: 'macro', node, written: source.slice(span.start, span.end), evaluate, under };
  }

  function linkBlock({ branches }: BlockNode, outer: Macro | undefined): Block {
    let under = outer;
    const linkBranch = ({ condition: body, span, parts }: Branch): LinkedBranch => {
      const condition = body ? linkMacro({ kind: 'macro', body, keepIfUnknown: false, span }, true, under) : undefined;
      under = condition ?? under;
      return { condition, nodes: linkParts(parts, under) };
    };
    return { kind: 'block', branches: branches.map(linkBranch) };
  }

  function linkParts(parts: readonly Part[], under: Macro | undefined): Linked[] {
    return parts.map((part) => {
      if (part.kind === 'text') return { kind: 'text', text: part.text, span: part.span, file };
      return part.kind === 'macro' ? linkMacro(part, false, under) : linkBlock(part, under);
    });
  }

  return linkParts(parts, undefined);
}

/** Every macro and condition, in the order that they are written. */
export function macrosIn(nodes: readonly Linked[]): Macro[] {
  return nodes.flatMap((node) => {
    if (node.kind !== 'block') return node.kind === 'macro' ? node : [];
    return node.branches.flatMap(({ condition, nodes: inner }) => [
      ...(condition ? [condition] : []),
      ...macrosIn(inner),
    ]);
  });
}
