// From text to a template's tree. Which marks count is the target's to say: SQL leaves those in its comments alone.

import { checkLimit, Fault, type Span } from '../errors/index.js';
import type { Branch, Part, Syntax, TemplateNode } from './nodes.js';
import { type MacroOrTag, MacroReader } from './reader.js';
import { endOfMatch, matchesAt } from './sticky.js';
import type { Tag } from './tags.js';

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
      this.skip(mark.kind === 'macro' ? mark.span : reachOf(mark, source));
      if (mark.kind === 'macro') this.parts.push(mark);
      else this.addTag(mark);
    }
    this.skip({ start: source.length, end: source.length });
    for (const { tag } of this.open.toReversed()) {
      this.report(
        tag,
        'This $<if> has no $<endif>.',
        'End the block with $<endif>. In SQL, a tag in a comment does not count.',
      );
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
    const { kind, condition, span } = tag;
    if (kind === 'if') checkLimit('nesting', this.open.push({ tag, branches: [], outer: this.parts }));
    const block = this.open.at(-1);
    if (!block) this.report(tag, 'This tag has no $<if> before it.', 'Start the block with $<if …>.');
    else if (kind === 'endif') this.close(span.end);
    else if (block.branches.at(-1)?.condition === null)
      this.report(tag, 'This tag follows $<else>.', 'Put $<else> last in its block.');
    else {
      this.parts = [];
      block.branches.push({ span, condition, parts: this.parts });
    }
  }

  private close(end: number): void {
    const { tag, branches, outer } = this.open.pop() as OpenBlock;
    this.parts = outer;
    outer.push({ kind: 'block', branches, span: { start: tag.span.start, end } });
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

export function parseText(source: string, syntax: Syntax, findMacros: typeof scanText = scanText): TemplateNode {
  const reader = new MacroReader(source, syntax);
  return toTree(reader, findMacros(reader));
}
