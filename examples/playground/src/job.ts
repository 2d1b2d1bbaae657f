// From the page's state to what the library makes of it.
import { type GuardName, type MacroError, type Options, render, renderSql } from 'timemacro';
import { type Analysis, analyze, textKindOf } from 'timemacro/editor';
import { attempt } from './attempt.js';
import { forThePage } from './hints.js';
import { paramsOf } from './params.js';
import { faultsOf, optionsOf, type SettingName } from './settings.js';
import type { State } from './state.js';

export interface Job extends Analysis {
  readonly source: string;
  readonly kind: GuardName | undefined;
  /** They have a dialect only where the text is SQL. */
  readonly options: Options;
  readonly fieldFaults: ReadonlyMap<SettingName, MacroError>;
  /** Undefined where a render fails. */
  readonly result: string | undefined;
}

function resultOf(source: string, options: Options): string {
  const { dialect } = options;
  return dialect ? renderSql(source, { ...options, dialect }) : render(source, options);
}

export function jobOf({ source, settings, values }: State): Job {
  const { dialect, ...others } = optionsOf(settings);
  const kind = textKindOf(source, { ...others, dialect });
  const given = { ...others, ...(kind === 'sql' && dialect && { dialect }) };
  const { inputs } = analyze(source, given);
  const options = { ...given, params: paramsOf(inputs, values) };
  const analysis = analyze(source, options);
  const fieldFaults = faultsOf(settings);
  const result = fieldFaults.size === 0 ? attempt(() => resultOf(source, options)) : undefined;
  // A fault of a setting is shown by its field.
  const found = analysis.diagnostics.filter(({ span }) => span || fieldFaults.size === 0);
  const diagnostics =
    found.length === 0 && typeof result === 'object'
      ? [{ ...result, hintOptions: result.hintOptions, fix: undefined }]
      : found;
  const empty = inputs.filter(({ name }) => !values.get(name));
  return {
    ...{ ...analysis, source, kind, options, inputs, fieldFaults },
    diagnostics: diagnostics.map((diagnostic) => forThePage(diagnostic, empty)),
    result: typeof result === 'string' ? result : undefined,
  };
}

export function callOf({ source, options }: Job): string {
  const call = options.dialect ? 'renderSql' : 'render';
  const template = `\`${source.replace(/[\\`]|\$\{/g, '\\$&')}\``;
  return `import { ${call} } from 'timemacro';\n\nconst template = ${template};\n\nconst text = ${call}(template, ${JSON.stringify(options, null, 2)});\n`;
}
