// The templates that a command works on.

import { Fault, type MacroError, type Span, toMacroError } from '../errors/index.js';
import type { Treatment } from '../guards/target.js';
import { nameOf, readText } from '../project/files.js';
import { parseJsonFile } from '../project/json.js';
import { stringsOf } from '../project/json-strings.js';
import { filesOf, kindOfFile } from '../project/paths.js';
import { UsageError } from '../project/usage.js';
import { treatmentAt } from '../task/render-config.js';
import type { Request, Source } from './command.js';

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
export interface SourceTemplate {
  readonly source: string;
  readonly treatment: Treatment;
  /** Whether one that is a single macro keeps its value's type. */
  readonly isTyped: boolean;
  readonly inFile: (span: Span) => Span;
}

export function templatesOf({ text, kind, path, options }: Source): SourceTemplate[] {
  if (kind === 'config') {
    parseJsonFile(text);
    return stringsOf(text).map((template) => ({
      ...template,
      treatment: treatmentAt(template, options),
      isTyped: !template.isKey,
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
