import { type ErrorCode, Fault, locator, type Span } from '../core/errors/index.js';

/** An edit: `text` takes the place of `span`. */
export interface Fix {
  readonly span: Span;
  readonly text: string;
}

export interface Diagnostic {
  readonly code: ErrorCode;
  readonly reason: string;
  readonly hint: string;
  /** The part of the macro that is the cause. It is undefined for a fault of the options. */
  readonly span: Span | undefined;
  readonly fix: Fix | undefined;
}

/** A rewrite is of the cause, of its macro, or of that macro with the quotes around it. */
function fixOf({ rewrite, span, focus = span }: Fault, source: string): Fix | undefined {
  if (!rewrite?.from || !span || !focus) return undefined;
  if (rewrite.at !== undefined)
    return { span: { start: rewrite.at, end: rewrite.at + rewrite.from.length }, text: rewrite.to };
  for (const { start, end } of [focus, span, { start: Math.max(0, span.start - 1), end: span.end + 1 }]) {
    const found = source.slice(start, end).indexOf(rewrite.from);
    if (found >= 0)
      return { span: { start: start + found, end: start + found + rewrite.from.length }, text: rewrite.to };
  }
  return undefined;
}

/** A fault of an included text stands on the tag, and says where it really is. */
function onTag(fault: Fault): Fault {
  const { code, reason, hint, span, way = [] } = fault;
  const [inner, outer] = [way[0], way.at(-1)];
  if (!inner || !outer) return fault;
  const { line } = locator(inner.source)(span?.start ?? 0);
  return new Fault(code, reason, hint).within(`${inner.file}, line ${line}`).at(outer.tag);
}

/** In the order of the source. */
export function diagnosticsOf(faults: readonly Fault[], source: string): Diagnostic[] {
  return faults
    .map(onTag)
    .map((fault) => {
      const { code, reason, hint, span, focus } = fault;
      return { code, reason, hint, span: span && (focus ?? span), fix: fixOf(fault, source) };
    })
    .sort((a, b) => (a.span?.start ?? -1) - (b.span?.start ?? -1));
}
