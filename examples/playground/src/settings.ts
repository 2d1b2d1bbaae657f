// The page's settings: what each is called, and the option that it gives.
import { check, type DialectName, type GuardName, type Options, type Time } from 'timemacro';
import { complete } from 'timemacro/editor';

export const KINDS: Record<GuardName, string> = {
  ...{ sql: 'SQL', path: 'Path', url: 'URL', json: 'JSON', yaml: 'YAML', hocon: 'HOCON', shell: 'Shell' },
  ...{ xml: 'XML', toml: 'TOML', properties: 'Properties', none: 'Unguarded' },
};

export const DIALECTS: Record<DialectName, string> = {
  ...{ postgres: 'PostgreSQL', mysql: 'MySQL', sqlite: 'SQLite', duckdb: 'DuckDB', spark: 'Spark', hive: 'Hive' },
  ...{ maxcompute: 'MaxCompute', trino: 'Trino', clickhouse: 'ClickHouse', doris: 'Doris', bigquery: 'BigQuery' },
  ...{ snowflake: 'Snowflake', redshift: 'Redshift', athena: 'Athena', sqlserver: 'SQL Server', oracle: 'Oracle' },
  ansi: 'Standard SQL',
};

export interface Setting {
  readonly label: string;
  /** Its name among the options, or among the keys of `window`. */
  readonly option: string;
  readonly isOfWindow?: boolean;
  /** Whether it is shown with the window's keys. */
  readonly isFolded?: boolean;
  readonly placeholder?: string;
  /** What may be typed in it. */
  readonly suggestions?: readonly string[];
  /** For a menu: its values and their labels. */
  readonly choices?: Readonly<Record<string, string>>;
  readonly read?: (text: string) => unknown;
}

/** Thirteen digits are epoch milliseconds, since no date is written with that many. */
function timeIn(text: string): Time {
  if (/^now$/i.test(text)) return new Date().toISOString();
  return /^\d{13}$/.test(text) ? Number(text) : text;
}

/** `every 2 weeks from 2024-01-01`, which may have the braces and quotes of `{ every, from }`, or else cron. */
function scheduleIn(text: string): unknown {
  const [, every, from] =
    /^every (.*?)(?: from (.*))?$/i.exec(
      text
        .replace(/[\s{}'",]+|(?<=[a-z]['"]?):/gi, ' ')
        .replace(/ +/g, ' ')
        .trim(),
    ) ?? [];
  return every === undefined ? text : { every, from: from && timeIn(from) };
}

const ZONES = complete('$<timestamp(zone(', Infinity).map(({ label }) => label);
const ofWindow = (option: string, label: string, placeholder: string): Setting => ({
  label,
  option,
  placeholder,
  isOfWindow: true,
  isFolded: true,
});

const TABLE = {
  at: { label: 'Planned time', option: 'clock', placeholder: '2024-03-31 02:30', suggestions: ['now'], read: timeIn },
  zone: { label: 'Zone', option: 'timeZone', placeholder: 'Europe/Berlin', suggestions: ZONES },
  schedule: {
    label: 'Schedule',
    option: 'schedule',
    placeholder: 'None',
    suggestions: ['30 2 * * *', '30 2 * * MON-FRI', '*/15 * * * *', 'every 2 weeks from 2024-01-01 02:00'],
    read: scheduleIn,
  },
  flavor: {
    label: 'Flavor',
    option: 'flavor',
    choices: { '': 'Default', dataworks: 'DataWorks', dolphinscheduler: 'DolphinScheduler' },
  },
  kind: { label: 'Kind of text', option: 'guard', choices: { '': 'Follows the text', ...KINDS } },
  dialect: { label: 'Database', option: 'dialect', choices: { '': 'None', ...DIALECTS } },
  unknown: { label: 'Unknown names', option: 'onUnknown', choices: { '': 'Are errors', keep: 'Stay as written' } },
  since: { ...ofWindow('since', 'Since', 'The stored mark'), read: timeIn },
  until: { ...ofWindow('until', 'Until', 'A time, or clock'), suggestions: ['clock'], read: timeIn },
  lag: ofWindow('lag', 'Lag', '15 minutes'),
  lookback: ofWindow('lookback', 'Lookback', '6 hours'),
  align: { ...ofWindow('align', 'Align', 'DAY'), suggestions: ['HOUR', 'DAY', 'WEEK', 'MONTH'] },
  dataZone: {
    label: 'Zone of the data',
    option: 'dataZone',
    placeholder: 'As Zone',
    suggestions: ZONES,
    isFolded: true,
  },
} satisfies Record<string, Setting>;

export type SettingName = keyof typeof TABLE;

/** As typed. One that is missing or empty is not given. */
export type Settings = Partial<Record<SettingName, string>>;

export const labelOf = (name: SettingName) => TABLE[name].label;

export const SETTINGS = Object.entries(TABLE) as [SettingName, Setting][];

export function optionsOf(settings: Settings): Options {
  const entriesOf = (ofWindow: boolean) =>
    SETTINGS.flatMap(([name, { option, isOfWindow = false, read = String }]) => {
      const text = settings[name]?.trim();
      return text && isOfWindow === ofWindow ? [[option, read(text)]] : [];
    });
  const window = entriesOf(true);
  return { ...Object.fromEntries(entriesOf(false)), ...(window.length > 0 && { window: Object.fromEntries(window) }) };
}

/** Each setting is checked on its own, so that one fault hides no other. Only cron is read by another: the flavor. */
export function faultsOf(settings: Settings) {
  const faultOf = (some: Settings) => check('', optionsOf({ zone: 'UTC', ...some }))[0];
  const flavor = faultOf({ flavor: settings.flavor ?? '' }) ? '' : (settings.flavor ?? '');
  return SETTINGS.flatMap(([name]) => {
    const fault = settings[name]?.trim() && faultOf({ flavor, [name]: settings[name] });
    return fault ? [[name, fault] as const] : [];
  });
}
