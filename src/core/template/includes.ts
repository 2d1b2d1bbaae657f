// Resolves the name in an `$<include>` tag to a path, reads the file's text, and fits that text to the tag's line.

import { badOption, checkLimit, Fault, hostFault, nearest, optionHint, quote, rethrowAs } from '../errors/index.js';
import type { Options } from '../options/types.js';
import { matchesAt } from '../util/regex.js';
import { own } from '../values/index.js';
import { type IncludedFile, type LinkedLeaf, type LinkedMacro, leavesOf } from './linked.js';
import { outlineOf, textsOf } from './outline.js';
import type { SqlRules } from './target.js';

/** The text of each file, by its path from the root. */
export type Includes = Options['includes'];

/** Resolves `name` relative to the file `from`: `../b.sql` in `a/x/y.sql` is `a/b.sql`. */
export function includePath(name: string, from = ''): string {
  const path = /^\s*[\\/]/.test(name) ? [] : from.split('/').slice(0, -1);
  for (const segment of name.trim().split(/[\\/]/)) {
    if (segment === '..' && (path.pop() ?? '..') === '..') {
      const hint = 'A name is relative to the template that includes it or, with a leading /, to the root.';
      throw new Fault('unknown-name', `${quote(name)} is outside the root of the includes.`, hint);
    }
    if (!/^\.{0,2}$/.test(segment)) path.push(segment);
  }
  return path.join('/');
}

export function includedText(includes: Includes, path: string): string | undefined {
  const asFault = (cause: unknown) =>
    cause instanceof Fault ? cause : hostFault('options', 'The function includes', cause);
  const text: unknown = rethrowAs(asFault, () =>
    typeof includes === 'function' ? includes(path) : own(includes, path),
  );
  if (typeof text === 'string' || text === undefined || text === null) return text ?? undefined;
  throw badOption(`The include ${quote(path)} is not text.`, "Read it as in readFileSync(path, 'utf8').");
}

export function missingInclude(includes: Includes, path: string): Fault {
  const meant = nearest(path, typeof includes === 'object' ? Object.keys(includes) : []);
  const hint = includes
    ? `A name is relative to the template that includes it.${meant ? ` Did you mean ${quote(`/${meant}`)}?` : ''}`
    : `${optionHint('addIncludes')}, where the template is compiled.`;
  return new Fault('unknown-name', `There is no file ${quote(path)} to include.`, hint);
}

const endsInCommentCache = new WeakMap<IncludedFile, boolean>();

/** Returns true if a file ends in a SQL line comment, which would swallow the rest of the line after the include. */
export function endsInComment(file: IncludedFile, sql: SqlRules): boolean {
  const ends = endsInCommentCache.get(file) ?? sql.endsInLineComment(outlineOf(textsOf(leavesOf(file.nodes))));
  endsInCommentCache.set(file, ends);
  return ends;
}

/**
 * Returns the indent of a tag's line, counting `- ` as spaces, and whether the tag is alone on that line. In YAML, the
 * indent decides which key an included line belongs to.
 */
export function indentAt({ file: { source }, node: { span } }: LinkedMacro): [indent: string, isAlone: boolean] {
  const before = source.slice(source.lastIndexOf('\n', span.start) + 1, span.start);
  const indent = before.replace(/^\ufeff|\$<(if|else|for|end)[^>]*>/gi, '').match(/^( |- )*/)?.[0] ?? '';
  return [indent.replaceAll('-', ' '), before.trim() === '' && matchesAt(/[ \t]*([\r\n]|$)/y, source, span.end)];
}

/**
 * Removes the common indent of the nodes from index `from` onwards, and adds `indent` to each line after the first.
 * Returns an upper bound on the number of characters added.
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
