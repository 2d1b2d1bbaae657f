// Where the scanners of plain text and of SQL meet the parser: they give an offset, and get the macro that opens there.
import { checkLimit, Fault, type Span, toFault } from '../errors/index.js';
import { matchesAt } from '../util/regex.js';
import type { Mutable } from '../values/index.js';
import { strayAt } from './foreign-macros.js';
import { type Flavor, type Flavors, type Form, flavorNamed, type Parser } from './grammar.js';
import type { Expression, MacroNode, Syntax } from './nodes.js';
import type { ParseTrace } from './parse-trace.js';
import { depthChange, faultyTag, parseTag, type Tag, tagAt } from './tags.js';
import { Tokenizer } from './tokenizer.js';

/** Takes each fault, so that reading can go on to the next. */
export type FaultSink = (fault: Fault) => void;

/** What stands between the texts of a template. */
export type MacroOrTag = MacroNode | Tag;

/** How far to look for the closer of a macro that did not parse. */
const LOOK_AHEAD = 200;

function formAt(forms: readonly Form[], source: string, offset: number): Form | undefined {
  return forms.find(
    ({ opener, onlyBefore }) =>
      source.startsWith(opener, offset) &&
      (onlyBefore?.some((pattern) => matchesAt(pattern, source, offset + opener.length)) ?? true),
  );
}

/** Parses one macro, and those inside it. */
class MacroParser implements Parser {
  constructor(
    readonly tokens: Tokenizer,
    readonly flavor: Flavor,
    private readonly forms: readonly Form[],
    private form: Form,
  ) {}

  /** macro := opener body closer */
  macro(form: Form): Expression {
    const outer = this.form;
    this.form = form;
    this.tokens.advance(form.opener.length, 'delimiter');
    const body = form.body(this);
    if (form.closer !== '' && !this.tokens.eat(form.closer, 'delimiter')) {
      const hint = `End the macro with ${form.closer}. If it is not meant for timemacro, write $<'${form.opener}'> for its opener.`;
      throw this.tokens.unexpected(`"${form.closer}" to close the macro`, hint);
    }
    this.form = outer;
    return body;
  }

  innerMacro(isInTag = false): Expression | undefined {
    const form = formAt(this.forms, this.tokens.source, this.tokens.offset);
    return form && (isInTag || form.opener !== '#{') ? this.tokens.nested(() => this.macro(form)) : undefined;
  }

  get closer(): string {
    return this.form.closer;
  }

  wrap(body: string): string {
    return this.form.opener + body + this.form.closer;
  }
}

export class MacroReader {
  private readonly flavor: Flavor;
  private readonly forms: readonly Form[];
  /** Characters that were parsed and then proved to be text. */
  private wasted = 0;
  private tokensTaken = 0;
  private readonly lastClosers = new Map<string, number>();
  private last: { offset: number; macro: MacroOrTag | undefined } | undefined;
  private openBlocks = 0;

  constructor(
    readonly source: string,
    readonly syntax: Syntax,
    flavors: Flavors,
    private readonly sink?: FaultSink,
    private readonly trace?: ParseTrace,
  ) {
    checkLimit('source', source.length);
    this.flavor = flavorNamed(flavors, syntax.flavor);
    this.forms = this.flavor.forms.filter(({ delimiter }) => syntax.delimiters.includes(delimiter));
  }

  /** The macro or tag that opens at `offset`, if one does. */
  macroAt(offset: number): MacroOrTag | undefined {
    const character = this.source[offset];
    if (character !== '$' && character !== '#' && character !== '{' && character !== '!') return undefined;
    // The SQL scanner looks before it takes, and a fault must be reported once.
    if (this.last?.offset !== offset) this.last = { offset, macro: this.read(offset) };
    return this.last.macro;
  }

  /** Throws `fault`, or notes it where all faults are wanted. */
  report(fault: Fault): void {
    if (!this.sink) throw fault;
    this.sink(fault);
  }

  private read(start: number): MacroOrTag | undefined {
    const { source } = this;
    const form = formAt(this.forms, source, start);
    if (!form) return this.noteStray(start);
    const mayBeForeign =
      this.syntax.onUnknown === 'keep' &&
      form.oursBefore !== undefined &&
      !matchesAt(form.oursBefore, source, start + form.opener.length);
    if (mayBeForeign && this.lastCloser(form) < start) return undefined;
    const tokens = new Tokenizer(source, start, this.tokensTaken, this.trace);
    const parser = new MacroParser(tokens, this.flavor, this.forms, form);
    const kind = form.opener === '$<' ? tagAt(source, start + 2, this.openBlocks > 0) : undefined;
    if (kind) this.openBlocks += depthChange(kind);
    try {
      const mark = kind ? parseTag(parser, kind) : this.parseMacro(parser, form, mayBeForeign);
      this.tokensTaken = tokens.taken;
      if (mark.kind === 'for') this.trace?.names.push(mark.index === null ? [mark.item] : [mark.item, mark.index]);
      if (mark.kind === 'endfor') this.trace?.names.pop();
      return mark;
    } catch (thrown) {
      const fault = toFault(thrown);
      if (mayBeForeign && (fault.code === 'syntax' || fault.code === 'unknown-name'))
        return this.giveUp(start, tokens.offset);
      const span = this.spanOfFaulty(form, start, tokens.offset);
      // Past a limit there is no telling where the macro ends, so nothing after it can be read.
      if (fault.code === 'limit') throw fault.at(span);
      // What was found in place of a closer may lie beyond the macro.
      const isInside = fault.focus !== undefined && fault.focus.end <= span.end;
      this.report(
        (isInside ? fault : new Fault(fault.code, fault.reason, fault.hint, { rewrite: fault.rewrite })).at(span),
      );
      // A stand-in lets a scanner that wants every fault go on.
      return kind
        ? faultyTag(kind, span)
        : { kind: 'macro', body: { kind: 'faulty', span }, keepIfUnknown: false, span };
    }
  }

  private parseMacro(parser: MacroParser, form: Form, mayBeForeign: boolean): MacroNode {
    const start = parser.tokens.offset;
    const body = parser.macro(form);
    const span = { start, end: parser.tokens.offset };
    // MyBatis and others number their parameters this way.
    if (mayBeForeign && body.kind === 'number') throw parser.tokens.unexpected('a name', '');
    const text = this.source.slice(start, span.end);
    const keepIfUnknown = mayBeForeign && !text.includes('$<');
    const macro: Mutable<MacroNode> = { kind: 'macro', body, keepIfUnknown, span };
    const name = body.kind === 'parameter' || body.kind === 'time' ? body.name : undefined;
    if (name !== undefined && form.delimiter === '${' && text === form.opener + name + form.closer)
      macro.variable = name;
    if (keepIfUnknown || macro.variable) macro.text = text;
    if (form.bindsText) macro.bindsText = true;
    return macro;
  }

  private noteStray(start: number): undefined {
    const { refusesStrays, flavor } = this.syntax;
    const fault = refusesStrays && strayAt(this.source, start, flavor !== null);
    if (fault) this.report(fault);
    return undefined;
  }

  /** An opener after this cannot parse, so there is no need to try. */
  private lastCloser({ closer }: Form): number {
    const offset = this.lastClosers.get(closer) ?? this.source.lastIndexOf(closer);
    this.lastClosers.set(closer, offset);
    return offset;
  }

  /** The opener is text after all, and what was parsed gets read again; that must not add up without limit. */
  private giveUp(start: number, reached: number): undefined {
    this.trace?.rewind(start);
    this.wasted += reached - start;
    if (this.wasted > 8 * this.source.length) {
      const hint = 'Close them, or switch their delimiter off with the delimiters option.';
      throw new Fault('limit', 'Too many unclosed macros overlap.', hint).at({ start, end: reached });
    }
    return undefined;
  }

  /** From the opener to the closer, where that is in sight, and otherwise to where parsing stopped. */
  private spanOfFaulty({ closer }: Form, start: number, reached: number): Span {
    const [rest = ''] = this.source.slice(reached, reached + LOOK_AHEAD).split(/[\r\n]|\$[<{[]|#\{/, 1);
    const found = rest.indexOf(closer);
    if (found >= 0) return { start, end: reached + found + closer.length };
    return { start, end: start + this.source.slice(start, reached).trimEnd().length };
  }
}
