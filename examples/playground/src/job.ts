// From the page's state to what the library makes of it.
import { type GuardName, type Options, render, renderSql } from 'timemacro';
import { type Analysis, analyze, isSecret, textKindOf } from 'timemacro/editor';
import { attempt } from './attempt.js';
import { fieldMessageOf, forThePage } from './hints.js';
import { paramOptionsOf } from './params.js';
import { type Run, timelineOf } from './runs.js';
import { faultsOf, optionsOf, type SettingName } from './settings.js';
import type { State } from './state.js';
import { type Strip, stripsOf } from './strip.js';

export interface Job extends Analysis {
  readonly source: string;
  readonly kind: GuardName | undefined;
  /** They have a dialect only where the text is SQL. */
  readonly options: Options;
  readonly fieldFaults: ReadonlyMap<SettingName, string>;
  /** Undefined where a render fails. */
  readonly result: string | undefined;
  readonly runs: readonly Run[];
  readonly strips: readonly Strip[];
  /** A remark on the planned time, or the reason why there are no runs. */
  readonly note: string;
}

function resultOf(source: string, options: Options): string {
  const { dialect } = options;
  return dialect ? renderSql(source, { ...options, dialect }) : render(source, options);
}

export function jobOf({ source, settings, values }: State): Job {
  const { dialect, ...others } = optionsOf(settings);
  // With a dialect, the library would assume that text of no kind is SQL.
  const kind = textKindOf(source, others);
  const given = { ...others, ...(kind === 'sql' && dialect && { dialect }) };
  const { inputs } = analyze(source, given);
  const options = { ...given, ...paramOptionsOf(inputs, values) };
  const analysis = analyze(source, options);
  const fieldFaults = new Map(faultsOf(settings).map(([name, fault]) => [name, fieldMessageOf(name, fault)]));
  const result = fieldFaults.size === 0 ? attempt(() => resultOf(source, options)) : undefined;
  // A fault of a setting is shown by its field.
  const found = analysis.diagnostics.filter(({ span }) => span || fieldFaults.size === 0);
  const diagnostics =
    found.length === 0 && typeof result === 'object'
      ? [{ ...result, hintOptions: result.hintOptions, fix: undefined }]
      : found;
  const empty = inputs.filter(({ name }) => !values.get(name));
  const { runs, note } = fieldFaults.size === 0 ? timelineOf(options) : { runs: [], note: '' };
  return {
    ...{ ...analysis, source, kind, options, inputs, fieldFaults, runs, note },
    strips: stripsOf(source, options, runs),
    diagnostics: diagnostics.map((diagnostic) => forThePage(diagnostic, empty)),
    result: typeof result === 'string' ? result : undefined,
  };
}

/** Returns the options as code, in which each secret is read from the environment. */
function codeOf({ params = {}, ...settings }: Options): string {
  const lines = Object.entries(params).map(([name, value]) => {
    const variable = `process.env.${name.replace(/\W|(?<=[a-z])(?=[A-Z])|^(?=\d)/g, '_').toUpperCase()}`;
    const secret = Array.isArray(value) ? `${variable}?.split(',')` : variable;
    return `    ${JSON.stringify(name)}: ${isSecret(name, value) ? secret : JSON.stringify(value)},\n`;
  });
  return JSON.stringify({ ...settings, params: {} }, null, 2).replace(/\{\}\n\}$/, () => `{\n${lines.join('')}  }\n}`);
}

export function callOf({ source, options }: Job): string {
  const call = options.dialect ? 'renderSql' : 'render';
  const template = `\`${source.replace(/[\\`]|\$\{/g, '\\$&')}\``;
  return `import { ${call} } from 'timemacro';\n\nconst template = ${template};\n\nconst text = ${call}(template, ${codeOf(options)});\n`;
}
