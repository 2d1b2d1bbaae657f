// One input, with its options: a file of a project, or text that stands at its root.

import { isDeepStrictEqual } from 'node:util';
import { isDate } from 'date-fns/isDate';
import { stringify } from 'lossless-json';
import { explainedMacros, explanationOf } from '../analysis/explain.js';
import type { JobTemplate } from '../analysis/job.js';
import { type ConfigLocation, objectAt } from '../api/config-walk.js';
import { type ErrorMaker, readOptionsAt, renderStrings } from '../api/render-config.js';
import type { Placing } from '../api/simulate.js';
import type { BoundSql } from '../api/sql.js';
import { type Fault, locator, MacroError, type Position, type Span, toFault } from '../core/errors/index.js';
import type { Explanation, GuardName, Options } from '../core/options/types.js';
import { type EvaluatedMacro, macroOutsideFragments } from '../core/template/evaluated-macro.js';
import type { Program } from '../core/template/program.js';
import { scalarText } from '../core/values/index.js';
import { cachedProgram, compileProgram, scopeOf } from '../language.js';
import { toBound } from '../sql/bind.js';
import { parseJsonFile } from './json.js';
import { stringsOf } from './json-strings.js';

/** A place in a file, counted from 1. */
export interface FilePlace extends Position {
  readonly file: string;
}

/** One template of an input: the whole of it, or a string of a config. */
interface SourceTemplate extends JobTemplate, Partial<ConfigLocation> {
  readonly inFile: (span: Span) => Span;
}

interface SourceFacts {
  /** What a message calls it. */
  readonly name: string;
  /** From the root of the includes. Undefined for text that is in no file. */
  readonly path: string | undefined;
  readonly text: string;
  /** Undefined where only the text itself can tell. */
  readonly kind: GuardName | 'config' | undefined;
  readonly options: Options;
  /** What a message calls an included file. */
  readonly nameOfIncluded: (path: string) => string;
}

export class Source implements Placing {
  readonly name: string;
  readonly options: Options;
  private readonly locate: (offset: number) => Position;
  private ownTemplates: readonly SourceTemplate[] | undefined;
  private ownProgram: Program | undefined;

  constructor(readonly facts: SourceFacts) {
    this.name = facts.name;
    this.options = facts.options;
    this.locate = locator(facts.text);
  }

  /** It throws for a config that is not JSON. */
  get templates(): readonly SourceTemplate[] {
    const { text, kind, path } = this.facts;
    if (this.ownTemplates) return this.ownTemplates;
    if (kind === 'config') {
      this.placing(-1, () => parseJsonFile(text));
      this.ownTemplates = stringsOf(text).map((each) => ({
        ...each,
        readOptions: { ...readOptionsAt(each, this.options), path },
        isTyped: !each.isKey,
        object: objectAt(each),
      }));
    } else {
      // A config's dialect is there for every input. A file that is SQL shows it, but a clause typed with -e does not.
      const writes = path === undefined ? 'sqlByDefault' : 'sqlIfShown';
      this.ownTemplates = [{ source: text, readOptions: { writes, guard: kind, path }, inFile: (span) => span }];
    }
    return this.ownTemplates;
  }

  /** @param timing What one run of a range puts over the options. */
  render(timing?: Options): string {
    const options = { ...this.options, ...timing };
    if (this.facts.kind !== 'config') return this.placing(0, () => this.program.render(scopeOf(options)));
    const { templates } = this;
    const errorAt: ErrorMaker = (fault, _, { path, isKey }) =>
      this.errorOf(
        templates.findIndex((each) => each.isKey === isKey && isDeepStrictEqual(each.path, path)),
        fault,
      );
    const asWallTime = (_: string, value: unknown) => (isDate(value) ? scalarText(value, scopeOf(options)) : value);
    const rendered = () =>
      renderStrings(parseJsonFile(this.facts.text), options, errorAt, { datesAsText: true, path: this.facts.path });
    return this.placing(-1, () => `${stringify(rendered(), asWallTime, 2)}\n`);
  }

  /** What is not written as SQL has nothing to bind. */
  bind(timing?: Options): BoundSql {
    if (this.facts.kind === 'config' || !this.placing(0, () => this.program).target.takesFragments)
      return { text: this.render(timing), values: [] };
    return this.placing(0, () => toBound(this.program.draft(scopeOf({ ...this.options, ...timing }))));
  }

  explain(): (FilePlace & Omit<Explanation, 'span' | 'file'>)[] {
    return this.templates.flatMap(({ source, readOptions, isTyped }, template) =>
      this.placing(template, () =>
        explainedMacros(compileProgram(source, this.options, readOptions), scopeOf(this.options), isTyped),
      ).map((macro) => {
        const { text, value, meaning } = explanationOf(macro);
        return { ...this.placeOf(template, macro), text, value, meaning };
      }),
    );
  }

  readonly spanIn = (template: number, span: Span): Span => this.ownTemplates?.[template]?.inFile(span) ?? span;

  readonly errorOf = (template: number, { code, reason, hint, span, focus, cause, way = [] }: Fault): MacroError => {
    const moved = (inner: Span | undefined) => (inner && way.length === 0 ? this.spanIn(template, inner) : inner);
    const named = way.map(({ file, source, tag }, index) => ({
      file: this.facts.nameOfIncluded(file),
      source,
      tag: index < way.length - 1 ? tag : this.spanIn(template, tag),
    }));
    return new MacroError(
      { code, reason, hint, cause, span: moved(span), focus: moved(focus), way: named },
      this.facts.text,
      this.locate,
      this.name,
    );
  };

  placeOf(template: number, macro: EvaluatedMacro): FilePlace {
    const { linked, region } = macroOutsideFragments(macro);
    if (!region?.file) return { file: this.name, ...this.locate(this.spanIn(template, linked.node.span).start) };
    return {
      file: this.facts.nameOfIncluded(region.file.path),
      ...locator(region.file.source)(linked.node.span.start),
    };
  }

  private get program(): Program {
    const [{ source, readOptions }] = this.templates as [SourceTemplate];
    this.ownProgram ??= cachedProgram(source, this.options, readOptions);
    return this.ownProgram;
  }

  /** Runs `body`, and makes an error of any fault in that template, or in the input as a whole. */
  private placing<Outcome>(template: number, body: () => Outcome): Outcome {
    try {
      return body();
    } catch (thrown) {
      throw thrown instanceof MacroError ? thrown : this.errorOf(template, toFault(thrown));
    }
  }
}
