import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { loadProject } from 'timemacro/project';
import { describe, expect, test } from 'vitest';
import schema from '../../config.schema.json';
import { OPTION_NAMES } from '../../src/options.js';
import { DIALECT_NAMES } from '../../src/sql/dialects/index.js';
import { FLAVORS } from '../../src/vendors/flavors.js';
import { folderOf, prints, refuses } from '../support/cli.js';

const CONFIG = 'timemacro.config.json';

/** Every key of the stored format. It must open, and mean the same, in every later release. */
const FULL = {
  $schema: './node_modules/timemacro/config.schema.json',
  timeZone: 'Asia/Shanghai',
  schedule: { every: '2 days', from: '2017-10-02' },
  order: 'newest',
  allowGaps: ['dt'],
  allowOverlaps: true,
  fiscal: { startMonth: 4 },
  params: { who: "O'Neil" },
  define: { month: 'yyyy-mm-1', size: { type: 'number', value: 5 } },
  onUnknown: 'keep',
  delimiters: ['$<', '#{', '$['],
  calendar: { holidays: ['2017-10-13'] },
  flavor: 'dataworks',
  dialect: 'mysql',
  guard: 'none',
  guards: { filter: 'sql' },
  job: { name: 'daily' },
  loop: { dataArray: [['a']], offset: 0 },
  env: { bucket: 'ods' },
  calendars: { cn: { weekend: [7] } },
  overrides: { '*.sql': { dialect: 'postgres' } },
};

test('a config with every key means what the options do', () => {
  const { timemacro } = folderOf({
    [CONFIG]: FULL,
    'c.sql': '',
    'a.txt':
      '$<window.start> $<month> $<size> $<dateformat(dd, -1, WORKDAY)> $[yyyy] ${x} #{Job.name} #{Env.get("bucket")}',
    'b.json': '{"filter": "a = \'$<who>\'"}',
  });
  expect(timemacro('render a.txt b.json --at 2017-10-16')).toEqual(
    prints('2017-10-14 00:00:00 2017-09 5 12 2017 ${x} daily ods\n{\n  "filter": "a = \'O\'\'Neil\'"\n}\n'),
  );
});

describe('the schema', () => {
  const isValid = new Ajv({ allowUnionTypes: true }).compile(schema);
  const { properties } = schema.definitions.options;

  test("has the library's own options, dialects and flavors", () => {
    const names = [...OPTION_NAMES, 'allowGaps', 'allowOverlaps']
      .filter((name) => !['clock', 'functions', 'includes'].includes(name))
      .sort();
    expect([Object.keys(properties).sort(), schema.definitions.name.enum.toSorted()]).toEqual([names, names]);
    expect(properties.dialect.anyOf[0]?.enum?.toSorted()).toEqual(DIALECT_NAMES.toSorted());
    expect(properties.flavor.anyOf[0]?.enum).toEqual(Object.keys(FLAVORS.named));
  });

  test('takes sound configs, and no misspelt one', () => {
    const example = JSON.parse(readFileSync(`examples/project/${CONFIG}`, 'utf8'));
    const faulty = [{ timezone: 'UTC' }, { overrides: { a: { dialect: 'db2' } } }, { overrides: { a: { clock: 0 } } }];
    expect([FULL, example, ...faulty].map((config) => isValid(config))).toEqual([true, true, false, false, false]);
  });
});

test('the schema and the code accept the same configs', async () => {
  const isValid = new Ajv({ allowUnionTypes: true }).compile(schema);
  const rules = {
    type: 'text',
    value: ['a'],
    list: true,
    optional: true,
    secret: true,
    description: 'd',
    fromEnv: 'V',
  };
  const sound = {
    ...FULL,
    define: { month: 'yyyy-mm-1', sort: { oneOf: ['id'] } },
    ...{
      dataZone: 'UTC',
      window: { lag: '1 hour', lookback: '1 day', align: 'DAY', since: '2024-01-01', until: 'clock' },
      dialect: ' MySQL',
    },
    fiscal: { startMonth: 2, namedBy: 'start', weeks: { pattern: '4-5-4', endDay: 6, end: 'nearest' } },
    calendar: { holidays: ['2024-01-01'], workdays: ['2024-01-06'], weekend: [6], years: [2024, 2025] },
    job: { name: 'daily', projectId: 'p', startTime: '2024-01-01', nodes: { a: { status: 'ok' } } },
    profiles: {
      prod: {
        define: { r: rules },
        schedule: { cron: ['@daily'], onWorkdays: [1], scheduler: 'Quartz' },
        overrides: { '*.sql': { order: 'oldest' } },
      },
    },
  };
  /** Each value in turn becomes one of another kind, and each object gains a key. A schema cannot judge what text means. */
  function* changed(value: unknown): Generator<unknown> {
    yield* [null, true, [[]], ...(typeof value === 'object' ? [1.5] : [{ other: [[]] }])];
    if (typeof value !== 'object' || value === null) return;
    if (!Array.isArray(value)) yield { ...value, other: [[]] };
    for (const [key, inner] of Object.entries(value))
      for (const each of changed(inner))
        yield Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: each });
  }
  const { cwd, file } = folderOf({ 'a.sql': '' });
  const differing = [];
  for (const config of [sound, ...changed(sound)]) {
    file(CONFIG, Buffer.from(JSON.stringify(config)));
    const refusal = await loadProject(cwd).then(
      () => undefined,
      (error: Error) => error.message,
    );
    if (isValid(config) !== (refusal === undefined)) differing.push(refusal ?? isValid.errors?.[0]?.instancePath);
  }
  expect([isValid(sound), differing], differing.join('\n')).toEqual([true, []]);
});

test('flags take priority over overrides, and overrides over the rest of the config, and parameters merge by name', () => {
  const text = 'k${a}${b}${c}${d}';
  const { timemacro } = folderOf({
    [CONFIG]: {
      params: { a: 0, b: 0, c: 0, d: 0 },
      overrides: { eu: { params: { b: 1, c: 1, d: 1 } }, '*.YML': { define: { c: { type: 'text', value: '2' } } } },
    },
    'x.yml': text,
    'eu/x.yaml': text,
    'eu/deep/x.yml': text,
    'europe/x.yaml': text,
  });
  expect(timemacro('render .')).toEqual(prints('k0121\nk0111\nk0000\nk0020\n'));
  expect(timemacro('render eu/deep --param c=3 --define d=${a}')).toEqual(prints('k0130'));
});

test("an override's glob starts at the config's own folder, or at the current one", () => {
  const { timemacro } = folderOf({
    'etl/job.json': { overrides: { './sql/*.sql': { dialect: 'MySQL' } }, params: { x: '\\' } },
    'sql/b.sql': "select '${x}'",
    'etl/sql/a.sql': "select '${x}'",
  });
  for (const folder of ['etl', 'sql'])
    expect(timemacro(`render ${folder} --config etl/job.json`)).toEqual(prints("select '\\\\'"));
});

test('a config in a folder below is never silently ignored', () => {
  const { timemacro } = folderOf({
    [CONFIG]: { timeZone: 'UTC' },
    [`cn/${CONFIG}`]: { timeZone: '+08:00' },
    'cn/a/b.yml': 'h$<hh>',
  });
  expect(timemacro('render .')).toEqual(refuses(2, `--config cn/${CONFIG}`));
  expect(timemacro(`render cn --at 2024-01-01T00:00Z --config cn/${CONFIG}`)).toEqual(prints('h08'));
});

test('--define gives a parameter as a scheduler does, and --param stays data', () => {
  const { timemacro } = folderOf({ 'a.sql': "select '${dt}', '${p}'" });
  const line =
    'render a.sql --dialect postgres --zone UTC --at 2024-03-01 --define dt=$[yyyy-MM-dd-1] --param p=$[yyyy]';
  expect(timemacro(`${line} --flavor dolphinscheduler`)).toEqual(prints("select '2024-02-29', '$[yyyy]'"));
  expect(timemacro(line)).toEqual(refuses(1, 'flavor'));
});

test('a module runs only when it is named, and can give functions', () => {
  const { timemacro } = folderOf({
    'timemacro.config.mjs': "console.log('ran'); export default { functions: { twice: (n) => n * 2 } };",
    'empty.mjs': '',
  });
  expect(timemacro('render -e #{twice(2)}')).toEqual(refuses(1, 'twice'));
  expect(timemacro('render -e #{twice(2)} --config timemacro.config.mjs')).toEqual(prints('ran\n4\n'));
  expect(timemacro('render -e x --config empty.mjs')).toEqual(refuses(2, 'export default'));
  expect(timemacro('render -e x --config gone.json')).toEqual(refuses(2, 'Cannot read gone.json'));
});

test.each([
  ["who = '${who}'", "who = 'O''Neil'"],
  ['$<yyyy-mm-dd>', '2024-03-01'],
  ['orders_$<yyyy-mm>.csv', 'orders_2024-03.csv'],
  ['/in/dt=$<yyyy-mm-dd>', '/in/dt=2024-03-01'],
])("under a config's dialect, %s is %s", (text, result) => {
  const { timemacro } = folderOf({ [CONFIG]: { dialect: 'postgres', timeZone: 'UTC', params: { who: "O'Neil" } } });
  expect(timemacro(['render', '-e', text, '--at', '2024-03-01'])).toEqual(prints(`${result}\n`));
});

test.each([
  ['"timezone": "UTC"', '3:4: There is no key "timezone". Did you mean "timeZone"?'],
  ['"override": {}', '3:4: There is no key "override". Did you mean "overrides"?'],
  ['"overrides": {"a": {\n"dialct": "hive"}}', '4:2: There is no key "dialct"'],
  ['"overrides": [{"files": "a"}]', '3:4: overrides must be an object'],
  ['"calendar": {\n"holiday": []}', '4:2: A calendar has no "holiday"'],
  ['"calendar": {"holidays": [\n"2024-02-30"]}', '4:2: "2024-02-30" among'],
  ['"dialect": "postgre"', '3:15: "postgre" is not a dialect'],
  ['"schedule": "61 * * * *"', '3:'],
  ['"define": {\n"day": "yesterday"}', '4:2: In the definition of "day"'],
  ['"clock": "2024-01-01"', '3:4: A config has no clock'],
  ['"functions": {}', '3:4: JSON cannot hold functions'],
  ['// the zone\n"timeZone": "UTC"', '3:3: JSON has no comments'],
  ['"timeZone": "UTC" /* the zone */', '3:21: JSON has no comments'],
  ['"timeZone": "UTC",', '3:20: JSON has no trailing commas'],
  ['"delimiters": ["$<",]', '3:22: JSON has no trailing commas'],
  ["'timeZone': 'UTC'", '3:3: JSON has only plain double quotes'],
  ['"params": {}', '3:4: The JSON repeats a key'],
])('a config with %j is refused at its line', (line, message) => {
  const { timemacro } = folderOf({ [CONFIG]: `\ufeff{\r\n  "params": {"pw": "hunter2"},\r\n  ${line}\r\n}` });
  const result = timemacro('check -e x');
  expect(result).toEqual(refuses(2, `${CONFIG}:${message}`));
  expect(result.stderr).not.toContain('hunter2');
});
