// One input with its options: a file of a project, or text from -e or standard input.

import { isDeepStrictEqual } from 'node:util';
import { LosslessNumber, stringify } from 'lossless-json';
import { explainMacro, renderForExplain } from '../analysis/explain.js';
import { findParameterUses } from '../analysis/inputs.js';
import type { JobTemplate } from '../analysis/job.js';
import { type ConfigLocation, objectAt, readOptionsAt, renderStrings } from '../api/render-config.js';
import type { JobLocator } from '../api/simulate.js';
import type { BoundSql } from '../api/sql.js';
import {
  type Fault,
  locator,
  MacroError,
  orNothing,
  type Position,
  quote,
  rethrowAs,
  type Span,
  toFault,
} from '../core/errors/index.js';
import type { Explanation, GuardName, Options } from '../core/options/types.js';
import { type EvaluatedMacro, macroOutsideFragments } from '../core/template/evaluated-macro.js';
import type { Program } from '../core/template/program.js';
import { Decimal, isDate, MASK, scalarText } from '../core/values/index.js';
import { cachedProgram, compileProgram, createCallScope } from '../language.js';
import { writeWithPlaceholders } from '../sql/bind.js';
import { findJsonStrings, parseJsonFile } from './json.js';
import type { MergedLayers } from './layer.js';

/** A position in a file. Lines and columns count from 1. */
export type FilePlace = Position & { readonly file: string };

/** One template of an input: the whole text, or one string of a JSON config. */
interface SourceTemplate extends JobTemplate, Partial<ConfigLocation> {
  readonly inFile: (span: Span) => Span;
}

interface SourceInfo extends MergedLayers {
  /** The input's name in messages. */
  readonly name: string;
  /** The path from the project's root. It is undefined for text that is not from a file. */
  readonly path: string | undefined;
  readonly text: string;
  /** The kind of text, or undefined if it must be detected from the text. */
  readonly kind: GuardName | 'config' | undefined;
}

export class Source implements JobLocator {
  readonly name: string;
  readonly options: Options;
  private readonly locate: (offset: number) => Position;
  private ownTemplates: readonly SourceTemplate[] | undefined;
  private ownProgram: Program | undefined;

  /** @param nameOfIncluded Returns the name that messages use for an included file. */
  constructor(
    readonly facts: SourceInfo,
    private readonly nameOfIncluded: (path: string) => string,
  ) {
    this.name = facts.name;
    this.options = facts.options;
    this.locate = locator(facts.text);
  }

  /** The input's templates. Throws if the input is a config that is not valid JSON. */
  get templates(): readonly SourceTemplate[] {
    const { text, kind, path } = this.facts;
    if (this.ownTemplates) return this.ownTemplates;
    if (kind === 'config') {
      this.withLocatedErrors(-1, () => parseJsonFile(text));
      this.ownTemplates = findJsonStrings(text).map((each) => ({
        ...each,
        readOptions: { ...readOptionsAt(each, this.options), path },
        isTyped: !each.isKey,
        object: objectAt(each),
      }));
    } else {
      // The config's dialect applies to every input. A file is SQL only if it looks like SQL, but text from -e may be a
      // bare clause, so it is SQL by default.
      const writes = path === undefined ? 'sqlByDefault' : 'sqlIfShown';
      this.ownTemplates = [{ source: text, readOptions: { writes, guard: kind, path }, inFile: (span) => span }];
    }
    return this.ownTemplates;
  }

  /** @param timing The clock, schedule and window of one run in a range, which override the options. */
  render(timing?: Options): string {
    const options = { ...this.options, ...timing };
    if (this.facts.kind !== 'config')
      return this.withLocatedErrors(0, () => this.program.render(createCallScope(options)));
    const { templates } = this;
    const errorOf = (fault: Fault, _: string, { path, isKey }: ConfigLocation) => {
      const template = templates.findIndex((each) => each.isKey === isKey && isDeepStrictEqual(each.path, path));
      return this.errorOf(template, fault);
    };
    const toJsonValue = (_: string, value: unknown) => {
      if (value instanceof Decimal) return new LosslessNumber(value.text);
      return isDate(value) ? scalarText(value, createCallScope(options)) : value;
    };
    const rendered = () =>
      renderStrings(parseJsonFile(this.facts.text), options, { errorOf, datesAsText: true, path: this.facts.path });
    return this.withLocatedErrors(-1, () => `${stringify(rendered(), toJsonValue, 2)}\n`);
  }

  /** Returns the SQL with placeholders, and its values. Any other kind of text is rendered, and has no values. */
  bind(timing?: Options): BoundSql {
    if (this.facts.kind === 'config' || !this.withLocatedErrors(0, () => this.program).target.takesFragments)
      return { text: this.render(timing), values: [] };
    const options = { ...this.options, ...timing };
    return this.withLocatedErrors(0, () => writeWithPlaceholders(this.program.draft(createCallScope(options))));
  }

  explain(): (FilePlace & Omit<Explanation, 'span' | 'file'>)[] {
    return this.templates.flatMap(({ source, readOptions, isTyped }, template) =>
      this.withLocatedErrors(template, () =>
        renderForExplain(compileProgram(source, this.options, readOptions), createCallScope(this.options), isTyped),
      ).map((macro) => {
        const { text, value, meaning } = explainMacro(macro);
        return { ...this.placeOf(template, macro), text, value, meaning };
      }),
    );
  }

  /** Returns true if a macro prints a secret or a value made from one. */
  printsSecret(): boolean {
    return this.explain().some(({ value }) => value === MASK);
  }

  /** Compiles as much of a template as can be parsed. */
  compileLeniently({ source, readOptions }: JobTemplate): Program {
    return compileProgram(source, this.options, readOptions, () => {});
  }

  /** Returns the parameters that the templates read in any branch, as far as the templates can be parsed. */
  listNamesRead(): string[] {
    const usesIn = (template: JobTemplate) => findParameterUses(this.compileLeniently(template), this.options);
    return orNothing(() => this.templates.flatMap(usesIn).map(({ name }) => name)) ?? [];
  }

  readonly spanIn = (template: number, span: Span): Span => this.ownTemplates?.[template]?.inFile(span) ?? span;

  readonly errorOf = (
    template: number,
    { code, reason, hint, span, focus, cause, includeChain = [] }: Fault,
  ): MacroError => {
    const moved = (inner: Span | undefined) =>
      inner && includeChain.length === 0 ? this.spanIn(template, inner) : inner;
    const named = includeChain.map(({ file, source, tag }, index) => ({
      file: this.nameOfIncluded(file),
      source,
      tag: index < includeChain.length - 1 ? tag : this.spanIn(template, tag),
    }));
    const unset = this.facts.unsetVariables.find(([name]) => code === 'unknown-name' && reason.includes(quote(name)));
    const advice = unset ? `Set the environment variable ${unset[1]}, which is unset or empty.` : hint;
    const located = { code, reason, hint: advice, cause, span: moved(span), focus: moved(focus), includeChain: named };
    return new MacroError(located, this.facts.text, this.locate, this.name);
  };

  placeOf(template: number, macro: EvaluatedMacro): FilePlace {
    const { linked, region } = macroOutsideFragments(macro);
    if (!region?.file) return { file: this.name, ...this.locate(this.spanIn(template, linked.node.span).start) };
    return { file: this.nameOfIncluded(region.file.path), ...locator(region.file.source)(linked.node.span.start) };
  }

  private get program(): Program {
    const [{ source, readOptions }] = this.templates as [SourceTemplate];
    this.ownProgram ??= cachedProgram(source, this.options, readOptions);
    return this.ownProgram;
  }

  /**
   * Runs `body`, and rethrows a fault as an error located in the template of that index, or in the whole input for -1.
   */
  private withLocatedErrors<Outcome>(template: number, body: () => Outcome): Outcome {
    return rethrowAs((error) => (error instanceof MacroError ? error : this.errorOf(template, toFault(error))), body);
  }
}
