import { Fault, locator, type MacroError, optionsMentionedIn, type Span } from '../core/errors/index.js';

/** An edit that replaces the source at `span` with `text`. */
export interface Fix {
  readonly span: Span;
  readonly text: string;
}

export interface Diagnostic extends Pick<MacroError, 'code' | 'reason' | 'hint' | 'hintOptions'> {
  /** The part of the macro that causes the fault, or undefined if the fault is in the options. */
  readonly span: Span | undefined;
  readonly fix: Fix | undefined;
}

/**
 * Converts a fault's rewrite to an edit. It looks for the text to replace in the part that causes the fault, then in
 * the whole macro, and then in the macro with the quotes around it.
 */
function toFix({ rewrite, span, focus = span }: Fault, source: string): Fix | undefined {
  if (!rewrite?.from || !span || !focus) return undefined;
  const fixAt = (start: number): Fix => ({ span: { start, end: start + rewrite.from.length }, text: rewrite.to });
  if (rewrite.at !== undefined) return fixAt(rewrite.at);
  for (const { start, end } of [focus, span, { start: Math.max(0, span.start - 1), end: span.end + 1 }]) {
    const found = source.slice(start, end).indexOf(rewrite.from);
    if (found >= 0) return fixAt(start + found);
  }
  return undefined;
}

/** Moves a fault in an included file to the include tag, and adds the file and the line to its reason. */
function moveToIncludeTag(fault: Fault): Fault {
  const { code, reason, hint, span, includeChain = [] } = fault;
  const [inner, outer] = [includeChain[0], includeChain.at(-1)];
  if (!inner || !outer) return fault;
  const { line } = locator(inner.source)(span?.start ?? 0);
  return new Fault(code, reason, hint).within(`${inner.file}, line ${line}`).at(outer.tag);
}

/** Converts faults to diagnostics, in source order. */
export function toDiagnostics(faults: readonly Fault[], source: string): Diagnostic[] {
  return faults
    .map(moveToIncludeTag)
    .map((fault) => {
      const { code, reason, hint, span, focus } = fault;
      return {
        code,
        reason,
        hint,
        hintOptions: optionsMentionedIn(hint),
        span: span && (focus ?? span),
        fix: toFix(fault, source),
      };
    })
    .sort((a, b) => (a.span?.start ?? -1) - (b.span?.start ?? -1));
}
