// From text to a template's tree. Which marks count is the target's to say: SQL leaves those in its comments alone.

import { checkLimit, Fault, type Span } from '../errors/index.js';
import { endOfMatch, matchesAt } from '../util/regex.js';
import type { Flavors } from './grammar.js';
import type { Branch, Part, Syntax, TemplateNode } from './nodes.js';
import { type MacroOrTag, MacroReader } from './reader.js';
import { depthChange, type Tag } from './tags.js';

/** Every macro and tag of plain text. `foreign` is sticky, and finds what is the text's own syntax. */
export function scanText(reader: MacroReader, foreign?: RegExp): MacroOrTag[] {
  const marks: MacroOrTag[] = [];
  const opener = /[$#!{]/g;
  while (opener.test(reader.source)) {
    if (foreign && matchesAt(foreign, reader.source, opener.lastIndex - 1)) continue;
    const mark = reader.macroAt(opener.lastIndex - 1);
    if (!mark) continue;
    marks.push(mark);
    opener.lastIndex = mark.span.end;
  }
  return marks;
}

/** A tag that is alone on its line takes the line with it. */
function reachOf({ span }: Tag, source: string): Span {
  let { start } = span;
  while (source[start - 1] === ' ' || source[start - 1] === '\t') start--;
  const end = matchesAt(/(?<=^\ufeff?|[\r\n])/y, source, start)
    ? endOfMatch(/[ \t]*(\r\n?|\n|$)/y, source, span.end)
    : undefined;
  return end === undefined ? span : { start, end };
}

/** A template that is only the tag, such as a config's string, has no lines. */
function lineBreakOf({ span }: Tag, reach: Span, source: string): string {
  const taken = source.slice(span.end, reach.end).replace(/^[ \t]+/, '');
  return taken || (reach !== span && reach.start > 1 ? '\n' : '');
}

/** A block or a loop. A loop's body is its first branch. */
interface OpenBlock {
  readonly tag: Tag;
  readonly branches: Branch[];
  /** What the block itself is a part of. */
  readonly outer: Part[];
}

/** Nests the marks, and the text between them, into blocks. */
class TreeBuilder {
  private parts: Part[] = [];
  private offset = 0;
  private readonly open: OpenBlock[] = [];

  constructor(private readonly reader: MacroReader) {}

  build(marks: readonly MacroOrTag[]): Part[] {
    const { source } = this.reader;
    for (const mark of marks) {
      const reach = mark.kind === 'macro' ? mark.span : reachOf(mark, source);
      this.skip(reach);
      if (mark.kind === 'macro') this.parts.push(mark);
      else if (mark.kind === 'include') this.parts.push({ ...mark, lineBreak: lineBreakOf(mark, reach, source) });
      else this.addTag(mark);
    }
    this.skip({ start: source.length, end: source.length });
    for (const { tag } of this.open.toReversed()) {
      const hint = `End it with $<end${tag.kind}>. In SQL, a tag in a comment does not count.`;
      this.report(tag, `This $<${tag.kind}> has no $<end${tag.kind}>.`, hint);
      this.close(source.length);
    }
    return this.parts;
  }

  /** Adds the text before a span, and moves past it. */
  private skip({ start, end }: Span): void {
    const span = { start: this.offset, end: start };
    if (start > this.offset) this.parts.push({ kind: 'text', text: this.reader.source.slice(span.start, start), span });
    this.offset = end;
  }

  private addTag(tag: Tag): void {
    const { kind, span } = tag;
    if (depthChange(kind) > 0) checkLimit('nesting', this.open.push({ tag, branches: [], outer: this.parts }));
    const block = this.open.at(-1);
    const opener = block?.tag.kind;
    if (!block) this.report(tag, 'This tag has no $<if> before it.', 'Start the block with $<if …>.');
    else if (depthChange(kind) < 0) {
      if (kind !== `end${opener}`)
        this.report(tag, `The $<${opener}> before this tag is still open.`, `End that with $<end${opener}>.`);
      this.close(span.end);
    } else if (opener === 'for' && kind === 'elseif')
      this.report(tag, 'A loop has no $<elseif>.', 'Put an $<if …> inside its $<else>.');
    else if (block.branches.at(-1)?.condition === null)
      this.report(tag, 'This tag follows $<else>.', 'Put $<else> last in its block.');
    else {
      this.parts = [];
      block.branches.push({
        span,
        condition: 'list' in tag ? tag.list : 'condition' in tag ? tag.condition : null,
        parts: this.parts,
      });
    }
  }

  private close(end: number): void {
    const { tag, branches, outer } = this.open.pop() as OpenBlock;
    const span = { start: tag.span.start, end };
    const [parts = [], otherwise = null] = branches.map((branch) => branch.parts);
    this.parts = outer;
    outer.push(
      tag.kind === 'for'
        ? { ...tag, kind: 'loop', tag: tag.span, parts, otherwise, span }
        : { kind: 'block', branches, span },
    );
  }

  private report({ span }: Tag, reason: string, hint: string): void {
    this.reader.report(new Fault('syntax', reason, hint).at(span));
  }
}

export function toTree(reader: MacroReader, marks: readonly MacroOrTag[]): TemplateNode {
  const { source, syntax } = reader;
  return {
    kind: 'template',
    source,
    syntax,
    parts: new TreeBuilder(reader).build(marks),
    span: { start: 0, end: source.length },
  };
}

export function parseText(source: string, syntax: Syntax, flavors: Flavors, findMacros = scanText): TemplateNode {
  const reader = new MacroReader(source, syntax, flavors);
  return toTree(reader, findMacros(reader));
}
