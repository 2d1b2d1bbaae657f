// From the page's state to a call of the library.
import { type DialectName, type GuardName, type Options, render, renderSql } from 'timemacro';
import type { Input } from 'timemacro/editor';
import type { State } from './state.js';

export const FLAVORS = {
  '': 'Default',
  dataworks: 'DataWorks',
  dolphinscheduler: 'DolphinScheduler',
};

export const GUARDS: Record<GuardName, string> = {
  ...{ path: 'Path', url: 'URL', json: 'JSON', yaml: 'YAML', hocon: 'HOCON', shell: 'Shell' },
  ...{ xml: 'XML', toml: 'TOML', properties: 'Properties', sql: 'SQL, only guarded', none: 'Plain text' },
};

export const DIALECTS: Record<DialectName, string> = {
  ...{ postgres: 'PostgreSQL', mysql: 'MySQL', sqlite: 'SQLite', duckdb: 'DuckDB', spark: 'Spark', hive: 'Hive' },
  ...{ maxcompute: 'MaxCompute', trino: 'Trino', clickhouse: 'ClickHouse', doris: 'Doris', bigquery: 'BigQuery' },
  ...{ snowflake: 'Snowflake', redshift: 'Redshift', athena: 'Athena', sqlserver: 'SQL Server', oracle: 'Oracle' },
  ansi: 'Standard SQL',
};

/** A list is typed with commas. One of numbers, or of strings in their own quotes, is read by the library. */
function paramOf(typed: string, { takes }: Input): string | string[] {
  return takes.includes('list') && !/^\s*'|^[\d\s,.-]*$/.test(typed)
    ? typed.split(',').map((item) => item.trim())
    : typed;
}

/** An empty field is an option or a parameter that is not given. */
export function optionsOf(
  { at, zone, schedule, flavor, target, unknown, values }: State,
  inputs: readonly Input[],
): Options {
  const given = inputs.filter(({ name }) => values.get(name));
  const texts = {
    clock: at,
    timeZone: zone,
    schedule,
    flavor,
    [target in DIALECTS ? 'dialect' : 'guard']: target,
    onUnknown: unknown,
  };
  return {
    ...Object.fromEntries(Object.entries(texts).filter(([, text]) => text.trim() !== '')),
    params: Object.fromEntries(given.map((input) => [input.name, paramOf(values.get(input.name) ?? '', input)])),
  };
}

export function resultOf(source: string, options: Options): string {
  const { dialect } = options;
  return dialect ? renderSql(source, { ...options, dialect }) : render(source, options);
}

export function callOf(source: string, options: Options): string {
  const call = options.dialect ? 'renderSql' : 'render';
  const template = `\`${source.replace(/[\\`]|\$\{/g, '\\$&')}\``;
  return `import { ${call} } from 'timemacro';\n\nconst template = ${template};\n\nconst text = ${call}(template, ${JSON.stringify(options, null, 2)});\n`;
}
