// Indents an included text as its tag is indented. In YAML, the indent decides which key a line belongs to.

import { checkLimit } from '../errors/index.js';
import { matchesAt } from '../util/regex.js';
import type { LinkedLeaf, LinkedMacro } from './linked.js';
import { outlineOf, textsOf } from './outline.js';

/** Returns the indent of a tag's line, counting `- ` as spaces, and whether the tag is alone on that line. */
export function indentAt({ file: { source }, node: { span } }: LinkedMacro): [indent: string, isAlone: boolean] {
  const before = source.slice(source.lastIndexOf('\n', span.start) + 1, span.start);
  const indent = before.replace(/^\ufeff|\$<(if|else|for|end)[^>]*>/gi, '').match(/^( |- )*/)?.[0] ?? '';
  return [indent.replaceAll('-', ' '), before.trim() === '' && matchesAt(/[ \t]*([\r\n]|$)/y, source, span.end)];
}

/**
 * Removes the common indent of the nodes from `from` on, and adds `indent` to each line after the first. Returns the
 * most characters that this can add.
 */
export function reindent(nodes: LinkedLeaf[], from: number, indent: string): number {
  const margins = outlineOf(textsOf(nodes.slice(from))).match(/^ *(?=\S)/gm) ?? [];
  checkLimit('source', margins.length * indent.length);
  const common = margins.reduce((least, { length }) => Math.min(least, length), margins[0]?.length ?? 0);
  const margin = new RegExp(`\\n {0,${common}}`, 'g');
  let startsLine = true;
  for (let index = from; index < nodes.length; index++) {
    const node = nodes[index] as LinkedLeaf;
    if (node.kind === 'text') {
      const bare = startsLine ? `\n${node.text}`.replace(margin, '\n').slice(1) : node.text.replace(margin, '\n');
      const beforeLine = index === nodes.length - 1 ? /\n(?=[^\r\n])/g : /\n(?![\r\n])/g;
      nodes[index] = { ...node, text: bare.replace(beforeLine, `\n${indent}`) };
    }
    startsLine = node.kind === 'text' && node.text.endsWith('\n');
  }
  return margins.length * indent.length;
}
