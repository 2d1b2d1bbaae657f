// The templates that a command works on.

import type { JobTemplate } from '../analysis/job.js';
import { Fault, locator, MacroError, type Position, type Span, toMacroError } from '../errors/index.js';
import { nameOf, readText } from '../project/files.js';
import { parseJsonFile } from '../project/json.js';
import { stringsOf } from '../project/json-strings.js';
import { filesOf, kindOfFile } from '../project/paths.js';
import { UsageError } from '../project/usage.js';
import { objectAt } from '../task/config-walk.js';
import { treatmentAt } from '../task/render-config.js';
import type { Placing } from '../task/simulate.js';
import { type Hole, ownHoleOf } from '../template/hole.js';
import type { Request, Source } from './command.js';
import type { FilePlace } from './findings.js';

export const INLINE = '<text>';

export async function readInputs({ paths, flags, project }: Request): Promise<Source[]> {
  const { expression = [], dialect, out } = flags;
  if (paths.length + expression.length === 0) {
    throw new UsageError('Give a file, a folder, a glob, - for standard input, or -e TEXT.');
  }
  function inputOf(name: string, text: string, path?: string): Source {
    const options = project.optionsFor(path);
    const own = kindOfFile(path ?? '');
    if (own === 'sql' && options.dialect === undefined) {
      throw new UsageError(`${name} is SQL, so it needs a dialect, as in --dialect postgres, or in the config.`);
    }
    const kind = own === 'sql' || own === 'config' ? own : (options.guard ?? own ?? (dialect ? 'sql' : undefined));
    return { name, path, text, kind, options };
  }
  const inputs = expression.map((text) => inputOf(INLINE, text));
  for (const file of filesOf(paths, project.dataFiles, out)) {
    inputs.push(inputOf(nameOf(file), await readText(file), file === '-' ? undefined : file));
  }
  return inputs;
}

/** One template of an input: the whole of it, or a string of a config. */
export interface SourceTemplate extends JobTemplate {
  readonly inFile: (span: Span) => Span;
}

export function templatesOf({ text, kind, path, options }: Source): SourceTemplate[] {
  if (kind === 'config') {
    parseJsonFile(text);
    return stringsOf(text).map((template) => ({
      ...template,
      treatment: treatmentAt(template, options),
      isTyped: !template.isKey,
      object: objectAt(template),
    }));
  }
  // A config's dialect is there for every input. A file that is SQL shows it, but a clause typed with -e does not.
  const writes = path === undefined ? 'sqlByDefault' : 'sqlIfShown';
  return [{ source: text, treatment: { writes, guard: kind }, isTyped: false, inFile: (span) => span }];
}

/** The error for a fault in one template, placed in the whole input. */
export function inFile(
  { text }: Source,
  template: Pick<SourceTemplate, 'inFile'>,
  { code, reason, hint, span, focus }: Fault,
): MacroError {
  return toMacroError(
    new Fault(code, reason, hint, { span: span && template.inFile(span), focus: focus && template.inFile(focus) }),
    text,
  );
}

/** Finds what is in one of an input's templates in the input itself, or in a file that it includes. */
export class Placer implements Placing {
  private readonly locate: (offset: number) => Position;

  constructor(
    private readonly input: Source,
    private readonly job: readonly SourceTemplate[],
  ) {
    this.locate = locator(input.text);
  }

  readonly spanIn = (template: number, span: Span): Span => this.job[template]?.inFile(span) ?? span;

  readonly errorOf = (template: number, { code, reason, hint, span, focus, cause, way = [] }: Fault): MacroError => {
    const moved = (inner: Span | undefined) => (inner && way.length === 0 ? this.spanIn(template, inner) : inner);
    const tags = way.map((inclusion, index) =>
      index < way.length - 1 ? inclusion : { ...inclusion, tag: this.spanIn(template, inclusion.tag) },
    );
    const fault = { code, reason, hint, cause, span: moved(span), focus: moved(focus), way: tags };
    return new MacroError(fault, this.input.text, this.locate, this.input.name);
  };

  placeOf(template: number, hole: Hole): FilePlace {
    const { macro, region } = ownHoleOf(hole);
    if (region?.file) return { file: region.file.path, ...locator(region.file.source)(macro.node.span.start) };
    return { file: this.input.name, ...this.locate(this.spanIn(template, macro.node.span).start) };
  }
}
