// The parser's entry point. The text and SQL scanners pass an offset, and get the macro or tag that opens there.
import { checkLimit, Fault, optionHint, type Span, toFault } from '../errors/index.js';
import { newObject, newSpan } from '../util/allocation.js';
import { matchesAt } from '../util/regex.js';
import type { Mutable } from '../values/index.js';
import { foreignMacroFaultAt } from './foreign-macros.js';
import { type Flavor, type Flavors, type Form, flavorNamed, type Parser } from './grammar.js';
import { EXPRESSION_HINT } from './macro/body.js';
import type { Expression, MacroNode, Syntax, TextNode } from './nodes.js';
import type { ParseTrace } from './parse-trace.js';
import { depthChange, faultyTag, parseTag, type Tag, tagAt } from './tags.js';
import { Tokenizer } from './tokenizer.js';

/** Receives each fault in place of a throw, so that parsing can continue and find more faults. */
export type FaultSink = (fault: Fault) => void;

/**
 * A macro, a tag, or a text node that replaces the source in its span, as when the `sql` tag replaces an interpolation
 * in a comment with a space.
 */
export type MacroOrTag = MacroNode | Tag | TextNode;

/** The number of characters to search for the closer of a macro that did not parse. */
const LOOK_AHEAD = 200;
const OPERATOR = /[-+*/%<>?[]|[=!]=|&&|\|\|/y;

function formAt(forms: readonly Form[], source: string, offset: number): Form | undefined {
  return forms.find(
    ({ opener, onlyBefore }) =>
      source.startsWith(opener, offset) &&
      (onlyBefore?.some((pattern) => matchesAt(pattern, source, offset + opener.length)) ?? true),
  );
}

/** Parses one macro and the macros nested in it. */
class MacroParser implements Parser {
  constructor(
    readonly tokens: Tokenizer,
    readonly flavor: Flavor,
    private readonly forms: readonly Form[],
    public form: Form,
  ) {}

  /** macro := opener body closer */
  parseMacro(form: Form): Expression {
    const outer = this.form;
    this.form = form;
    this.tokens.advance(form.opener.length, 'delimiter');
    const body = form.body(this);
    if (form.closer !== '' && !this.tokens.eat(form.closer, 'delimiter')) {
      const hint = `End the macro with ${form.closer}. If it is not meant for timemacro, write $<'${form.opener}'> for its opener.`;
      const isExpression = form.opener !== '#{' && body.kind !== 'time' && this.tokens.lookAt(OPERATOR);
      const advice = isExpression ? `${EXPRESSION_HINT} ${hint}` : hint;
      throw this.tokens.unexpected(`"${form.closer}" to close the macro`, advice);
    }
    this.form = outer;
    const first = body.kind === 'fallback' ? body.choices[0] : body;
    const isName = first?.kind === 'parameter' || (first?.kind === 'time' && first.name !== undefined);
    if (isName && form.opener !== '$<' && form.opener !== '#{') Object.assign(first, { isInBraces: true });
    return body;
  }

  innerMacro(isInTag = false): Expression | undefined {
    const form = formAt(this.forms, this.tokens.source, this.tokens.offset);
    return form && (isInTag || form.opener !== '#{') ? this.tokens.nested(() => this.parseMacro(form)) : undefined;
  }

  holdsMacro(text: string): boolean {
    return [...text.slice(0, LOOK_AHEAD).matchAll(/[$#!]/g)].some(({ index }) => {
      const form = formAt(this.forms, text, index);
      return form?.closer && text.includes(form.closer, index);
    });
  }

  wrap(body: string): string {
    return this.form.opener + body + this.form.closer;
  }
}

export class MacroReader {
  private readonly flavor: Flavor;
  private readonly forms: readonly Form[];
  /** The number of characters that were parsed as a macro and then turned out to be plain text. */
  private backtrackedLength = 0;
  private tokenCount = 0;
  private readonly lastClosers = new Map<string, number>();
  private last: { offset: number; macro: MacroOrTag | undefined } | undefined;
  private openBlocks = 0;

  constructor(
    readonly source: string,
    readonly syntax: Syntax,
    flavors: Flavors,
    private readonly sink?: FaultSink,
    private readonly trace?: ParseTrace,
    /** A form that applies whatever the flavor and the delimiters are. */
    extraForm?: Form,
  ) {
    checkLimit('source', source.length);
    this.flavor = flavorNamed(flavors, syntax.flavor);
    const forms = this.flavor.forms.filter(({ delimiter }) => syntax.delimiters.includes(delimiter));
    this.forms = extraForm ? [extraForm, ...forms] : forms;
  }

  /** Returns the macro or tag that opens at `offset`, if there is one. */
  macroAt(offset: number): MacroOrTag | undefined {
    const character = this.source[offset];
    if (character !== '$' && character !== '#' && character !== '{' && character !== '!') return undefined;
    // The SQL scanner asks about the same offset more than once, and a fault must be reported only once.
    if (this.last?.offset !== offset) this.last = { offset, macro: this.read(offset) };
    return this.last.macro;
  }

  /** Passes `fault` to the sink, or throws it if there is no sink. */
  report(fault: Fault): void {
    if (!this.sink) throw fault;
    this.sink(fault);
  }

  private read(start: number): MacroOrTag | undefined {
    const { source } = this;
    const form = formAt(this.forms, source, start);
    if (!form) {
      const fault = foreignMacroFaultAt(source, start, this.syntax);
      if (fault) this.report(fault);
      return undefined;
    }
    const mayBeForeign =
      this.syntax.onUnknown === 'keep' &&
      form.notForeignBefore !== undefined &&
      !matchesAt(form.notForeignBefore, source, start + form.opener.length);
    if (mayBeForeign && this.findLastCloser(form) < start) return undefined;
    const tokens = new Tokenizer(source, start, this.tokenCount, this.trace);
    const parser = new MacroParser(tokens, this.flavor, this.forms, form);
    const kind = form.opener === '$<' ? tagAt(source, start + 2, this.openBlocks > 0) : undefined;
    if (kind) this.openBlocks += depthChange(kind);
    try {
      const node = kind ? parseTag(parser, kind) : this.readMacro(parser, form, mayBeForeign);
      this.tokenCount = tokens.tokenCount;
      if (node.kind === 'for') this.trace?.names.push(node.index === null ? [node.item] : [node.item, node.index]);
      if (node.kind === 'endfor') this.trace?.names.pop();
      return node;
    } catch (thrown) {
      const fault = toFault(thrown);
      if (mayBeForeign && (fault.code === 'syntax' || fault.code === 'unknown-name'))
        return this.backtrack(start, tokens.offset);
      const span = this.findFaultySpan(form, start, tokens.offset);
      // After a limit is exceeded, the end of the macro is unknown, so parsing cannot continue.
      if (fault.code === 'limit') throw fault.at(span);
      // The token found in place of the closer may be outside the macro. The fault must not point there.
      const isInside = fault.focus !== undefined && fault.focus.end <= span.end;
      const reported = isInside ? fault : new Fault(fault.code, fault.reason, fault.hint, { rewrite: fault.rewrite });
      this.report(reported.at(span));
      // A placeholder node lets the scanner continue and collect more faults.
      if (kind) return faultyTag(kind, span);
      return { kind: 'macro', body: { kind: 'faulty', span }, keepIfUnknown: false, span };
    }
  }

  private readMacro(parser: MacroParser, form: Form, mayBeForeign: boolean): MacroNode {
    const start = parser.tokens.offset;
    const body = parser.parseMacro(form);
    const span = newSpan(start, parser.tokens.offset);
    // MyBatis and other tools write numbered parameters as `#{0}`.
    if (mayBeForeign && body.kind === 'number') throw parser.tokens.unexpected('a name', '');
    const text = this.source.slice(start, span.end);
    const keepIfUnknown = mayBeForeign && !text.includes('$<');
    const macro: Mutable<MacroNode> = newObject({ kind: 'macro', body, keepIfUnknown, span });
    const name = body.kind === 'parameter' || body.kind === 'time' ? body.name : undefined;
    if (name !== undefined && form.delimiter === '${' && text === form.opener + name + form.closer)
      macro.variable = name;
    if (keepIfUnknown || macro.variable) macro.text = text;
    if (form.bindsText) macro.bindsText = true;
    return macro;
  }

  /** Returns the offset of the form's last closer in the source. A macro that opens later cannot parse. */
  private findLastCloser({ closer }: Form): number {
    const offset = this.lastClosers.get(closer) ?? this.source.lastIndexOf(closer);
    this.lastClosers.set(closer, offset);
    return offset;
  }

  /** Treats the opener as plain text. The text after it is parsed again, so the total backtracking is limited. */
  private backtrack(start: number, reached: number): undefined {
    this.trace?.rewind(start);
    this.backtrackedLength += reached - start;
    if (this.backtrackedLength > 8 * this.source.length) {
      const hint = `Close them, or switch their delimiter off with ${optionHint('delimiters')}.`;
      throw new Fault('limit', 'Too many unclosed macros overlap.', hint).at({ start, end: reached });
    }
    return undefined;
  }

  /**
   * Returns the span of a macro that did not parse: up to its closer if that is near, or else to where parsing stopped.
   */
  private findFaultySpan({ closer }: Form, start: number, reached: number): Span {
    const [rest = ''] = this.source.slice(reached, reached + LOOK_AHEAD).split(/[\r\n]|\$[<{[]|#\{/, 1);
    const found = rest.indexOf(closer);
    if (found >= 0) return { start, end: reached + found + closer.length };
    return { start, end: start + this.source.slice(start, reached).trimEnd().length };
  }
}
