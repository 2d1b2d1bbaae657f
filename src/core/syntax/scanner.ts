// Finds the macros and tags in a text, and builds the template's AST from them. A target can supply another scanner:
// the SQL scanner ignores macros in comments.

import { badSyntax, checkLimit, type Span } from '../errors/index.js';
import { newSpan } from '../util/allocation.js';
import { endOfMatch, matchesAt } from '../util/regex.js';
import type { Flavors } from './grammar.js';
import type { Branch, Part, Syntax, TemplateNode } from './nodes.js';
import { type MacroOrTag, MacroReader } from './reader.js';
import { depthChange, type Tag } from './tags.js';

/** Returns every macro and tag in plain text. An opener is skipped if the sticky `foreign` pattern matches there. */
export function scanText(reader: MacroReader, foreign?: RegExp): MacroOrTag[] {
  const macrosAndTags: MacroOrTag[] = [];
  const opener = /[$#!{]/g;
  while (opener.test(reader.source)) {
    if (foreign && matchesAt(foreign, reader.source, opener.lastIndex - 1)) continue;
    const found = reader.macroAt(opener.lastIndex - 1);
    if (!found) continue;
    macrosAndTags.push(found);
    opener.lastIndex = found.span.end;
  }
  return macrosAndTags;
}

/** Returns the span that a tag removes from the output: the whole line, if the tag is alone on that line. */
function spanWithLine({ span }: Tag, source: string): Span {
  let { start } = span;
  while (source[start - 1] === ' ' || source[start - 1] === '\t') start--;
  if (!matchesAt(/(?<=^\ufeff?|[\r\n])/y, source, start)) return span;
  const end = endOfMatch(/[ \t]*(\r\n?|\n|$)/y, source, span.end);
  return end === undefined ? span : { start, end };
}

/** Returns the line break that was removed with a tag. It is empty if the tag is the whole template. */
function lineBreakOf({ span }: Tag, extent: Span, source: string): string {
  const taken = source.slice(span.end, extent.end).replace(/^[ \t]+/, '');
  return taken || (extent !== span && extent.start > 1 ? '\n' : '');
}

/** An `if` block or a loop whose end tag has not been read yet. A loop's body is its first branch. */
interface OpenBlock {
  readonly tag: Tag;
  readonly branches: Branch[];
  /** The list of parts to which the block is added when it closes. */
  readonly outer: Part[];
}

/** Builds the tree of parts from a flat list of macros and tags, and the text between them. */
export function buildTemplateNode(reader: MacroReader, macrosAndTags: readonly MacroOrTag[]): TemplateNode {
  const { source, syntax } = reader;
  const open: OpenBlock[] = [];
  let parts: Part[] = [];
  let offset = 0;
  const report = ({ span }: Tag, reason: string, hint: string) => reader.report(badSyntax(reason, hint).at(span));

  function addTextUpTo(end: number): void {
    if (end > offset) parts.push({ kind: 'text', text: source.slice(offset, end), span: newSpan(offset, end) });
  }

  function close(end: number): void {
    const { tag, branches, outer } = open.pop() as OpenBlock;
    const span = { start: tag.span.start, end };
    const [body = [], otherwise = null] = branches.map((branch) => branch.parts);
    parts = outer;
    if (tag.kind === 'for') parts.push({ ...tag, kind: 'loop', tag: tag.span, parts: body, otherwise, span });
    else parts.push({ kind: 'block', branches, span });
  }

  function addTag(tag: Exclude<Tag, { kind: 'include' }>): void {
    const { kind, span } = tag;
    if (depthChange(kind) > 0) checkLimit('nesting', open.push({ tag, branches: [], outer: parts }));
    const block = open.at(-1);
    const opener = block?.tag.kind;
    if (!block) report(tag, 'This tag has no $<if> before it.', 'Start the block with $<if …>.');
    else if (depthChange(kind) < 0) {
      if (kind !== `end${opener}`)
        report(tag, `The $<${opener}> before this tag is still open.`, `End that with $<end${opener}>.`);
      close(span.end);
    } else if (opener === 'for' && kind === 'elseif')
      report(tag, 'A loop has no $<elseif>.', 'Put an $<if …> inside its $<else>.');
    else if (block.branches.at(-1)?.condition === null)
      report(tag, 'This tag follows $<else>.', 'Put $<else> last in its block.');
    else {
      parts = [];
      block.branches.push({ span, condition: tag.kind === 'for' ? tag.list : tag.condition, parts });
    }
  }

  for (const found of macrosAndTags) {
    const isTag = found.kind !== 'macro' && found.kind !== 'text';
    const extent = isTag ? spanWithLine(found, source) : found.span;
    addTextUpTo(extent.start);
    offset = extent.end;
    if (!isTag) parts.push(found);
    else if (found.kind === 'include') parts.push({ ...found, lineBreak: lineBreakOf(found, extent, source) });
    else addTag(found);
  }
  addTextUpTo(source.length);
  for (const { tag } of open.toReversed()) {
    const hint = `End it with $<end${tag.kind}>. In SQL, a tag in a comment does not count.`;
    report(tag, `This $<${tag.kind}> has no $<end${tag.kind}>.`, hint);
    close(source.length);
  }
  return { kind: 'template', source, syntax, parts, span: { start: 0, end: source.length } };
}

export function parseText(source: string, syntax: Syntax, flavors: Flavors, findMacros = scanText): TemplateNode {
  const reader = new MacroReader(source, syntax, flavors);
  return buildTemplateNode(reader, findMacros(reader));
}
