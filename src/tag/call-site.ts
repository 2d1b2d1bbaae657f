// A call site is one place in a program where the `sql` tag is written. Its strings are the same in every call, so they
// are parsed once. The template's source has `${…}` in place of each interpolation, and so never shows a value.

import { Fault, type Span } from '../core/errors/index.js';
import type { Evaluate } from '../core/evaluate/scope.js';
import type { Form } from '../core/syntax/grammar.js';
import type { InterpolationNode } from '../core/syntax/nodes.js';
import type { MacroOrTag, MacroReader } from '../core/syntax/reader.js';
import type { ReadContext } from '../core/template/program.js';
import type { TemplateReadOptions } from '../core/template/program-cache.js';
import { resultOfInterpolated } from './interpolation.js';

export const PLACEHOLDER = '${…}';

/** Matches each escape. Group 1 is set for one whose backslash JavaScript drops in silence, as in `\d`. */
const ESCAPE = /\\(?:[\\`nrt\r\n]|\$\{|x[\da-fA-F]{2}|u[\da-fA-F]{4}|u\{[\da-fA-F]+\}|(.))/gs;

export class CallSite {
  readonly source: string;
  /** Reads the source as SQL whose interpolations take the values that `withValues` has set. */
  readonly readOptions: TemplateReadOptions;
  /** The index of each interpolation, by its offset in the source. */
  private readonly indexes = new Map<number, number>();
  private values: readonly unknown[] = [];

  constructor(private readonly strings: TemplateStringsArray) {
    // A string with an invalid escape has no cooked form.
    this.source = strings.raw.reduce((source, raw, index) => {
      if (index > 0) this.indexes.set(source.length, index - 1);
      return source + (index > 0 ? PLACEHOLDER : '') + (strings[index] ?? raw);
    }, '');
    this.readOptions = this.readOptionsWith(() => this.values);
  }

  /** Runs `body` while the interpolations have these values. Calls may nest, as when a function builds on its own query. */
  withValues<Outcome>(values: readonly unknown[], body: () => Outcome): Outcome {
    const outer = this.values;
    this.values = values;
    try {
      return body();
    } finally {
      this.values = outer;
    }
  }

  readOptionsWith(getValues: () => readonly unknown[]): TemplateReadOptions {
    const extend = (context: ReadContext): ReadContext => {
      const parsed = new Set<number>();
      const { language, target } = context;
      const linkInterpolation = ({ index }: InterpolationNode): Evaluate => {
        const name = `interpolation ${index + 1}`;
        return (scope) => resultOfInterpolated(getValues()[index], name, scope);
      };
      const findMacros = (reader: MacroReader, template: string) => {
        if (reader.source !== this.source) return target.findMacros(reader, template);
        this.checkEscapes(reader);
        return this.withComments(target.findMacros(reader, template), parsed, reader);
      };
      return {
        ...context,
        form: this.createForm(parsed),
        language: { ...language, builtins: { ...language.builtins, linkInterpolation } },
        target: { ...target, findMacros },
      };
    };
    return { writes: 'sql', extend };
  }

  private checkEscapes(reader: MacroReader): void {
    const dropped = this.strings.raw.flatMap((raw) => [...raw.matchAll(ESCAPE)]).find(([, letter]) => letter);
    if (!dropped) return;
    const hint = `To keep the backslash, write \\${dropped[0]}.`;
    reader.report(new Fault('syntax', `JavaScript does not keep the backslash of ${dropped[0]} in backticks.`, hint));
  }

  /** Returns the form of macro for an interpolation, which records in `parsed` the offsets that it has read. */
  private createForm(parsed: Set<number>): Form {
    return {
      delimiter: '${',
      opener: PLACEHOLDER,
      closer: '',
      body: ({ tokens }) => {
        const start = tokens.offset - PLACEHOLDER.length;
        const index = this.indexes.get(start);
        if (index === undefined) throw tokens.unexpected('a name', 'Write one, as in $<name>.');
        parsed.add(start);
        return { kind: 'interpolation', index, span: tokens.spanFrom(start) };
      },
    };
  }

  /**
   * Replaces each interpolation in a SQL comment with a space. Reports an interpolation inside a macro's date pattern
   * or string, where it would be read as literal text.
   */
  private withComments(nodes: readonly MacroOrTag[], parsed: ReadonlySet<number>, reader: MacroReader): MacroOrTag[] {
    const spaces: MacroOrTag[] = [];
    let next = 0;
    for (const start of this.indexes.keys()) {
      const span: Span = { start, end: start + PLACEHOLDER.length };
      while ((nodes[next]?.span.end ?? Infinity) <= start) next++;
      const node = nodes[next];
      if (!node || node.span.start > start) spaces.push({ kind: 'text', text: ' ', span });
      else if (!parsed.has(start) && !(node.kind === 'macro' && node.body.kind === 'faulty')) {
        const hint = 'Write the text in the macro. To give a value, use the interpolation by itself, without quotes.';
        reader.report(new Fault('syntax', 'A pattern or a string in a macro takes no interpolation.', hint).at(span));
      }
    }
    return [...nodes, ...spaces].sort((a, b) => a.span.start - b.span.start);
  }
}
