// Ordinary templates give the same rows inline and bound.
import { bindSql, compileSql, type DialectName, renderSql } from 'timemacro';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Connection, ENGINES } from '../support/engines.js';
import { RUN } from '../support/run.js';
import { rules } from './table.js';

const SETUP = [
  'create table o (id int, who varchar(40), region varchar(10), amount int, day date, ts timestamp null)',
  "insert into o values (1, 'O''Neil', 'eu', 10, '2017-10-15', '2017-10-15 08:00:00'), (2, 'Bo?', 'us', 20, '2017-10-16', '2017-10-16 09:30:00'), (3, 'Chen', 'eu', 30, '2017-09-01', null)",
  'create table log (id int primary key, note varchar(40), day date)',
];

const params = {
  who: "O'Neil",
  region: 'eu',
  regions: ['eu', 'us'],
  quoted: "'eu','us'",
  ids: [1, 2],
  pairs: [[1, 'eu']],
  n: '2',
  day: '2017-10-15',
  ts: '2017-10-16 00:00:00',
  unit: 'day',
  field: 'year',
  col: 'region',
  dir: 'desc',
  table: 'o',
  part: 'Ne',
  empty: '',
  json: '{"k": "v"}',
  key: 'k',
  path: '$.k',
  format: '%Y',
  inner: compileSql("select id from o where who = '${who}'", { dialect: 'ansi' }),
};

/** Conditions, each of which is tried in every clause that takes one. */
const CONDITIONS = [
  "who = '${who}'",
  "'${who}' = who",
  "who <> '${who}'",
  "region in ('${region}', 'x')",
  'region in (${regions})',
  'region in ${quoted}',
  'id not in (${ids})',
  '(id, region) in (${pairs})',
  "amount > '${n}'",
  "day >= '${day}'",
  "day between '${day}' and '$<yyyy-mm-dd>'",
  "ts < '${ts}'",
  "'${day}' between day and day",
  "who like '%${part}%'",
  "who like '${who}'",
  "who like '%$<like(part)>%' escape '!'",
  "'${empty}' is null",
  "('${empty}' = '' or who = '${empty}')",
  "'${region}' in (region, who)",
  "lower(who) = lower('${who}')",
  "coalesce(null, '${who}') = who",
  "nullif('${who}', who) is null",
  "concat('${region}', id) = 'eu1'",
  "case '${region}' when region then 1 else 0 end = 1",
  "region = case when id = 1 then '${region}' else 'x' end",
  'who = $<literal(who)>',
  'id in (${inner})',
  "exists (select 1 from o p where p.who = '${who}')",
  "who <> 'Bo?' and region = '${region}'",
];

const SHARED = [
  ...CONDITIONS.flatMap((condition) => [
    `select id from o where ${condition} order by id`,
    `select id, case when ${condition} then 1 else 0 end from o order by id`,
    `select case when ${condition} then 1 else 0 end, count(*) from o group by case when ${condition} then 1 else 0 end order by 1`,
  ]),
  "select '${who}', '${n}', ${n}",
  "select distinct replace(who, '${part}', '') from o order by replace(who, '${part}', '')",
  "select region from o group by region having region = '${region}'",
  "select '${region}' as r union all select region from o order by 1",
  "with s as (select '${who}' as w) select id from o join s on s.w = o.who",
  "select a.id from o a join o b on b.id = a.id and b.region = '${region}' order by 1",
  "select id, sum(amount) over (partition by region = '${region}' order by id) from o order by id",
  'select ${col} from ${table} order by ${col} ${dir}, id limit ${n}',
  "select substr('${who}', 1, ${n}), length('${who}')",
  "insert into log values (1, '${who}', '${day}')",
  "insert into log (id, note, day) select id, '${who}', '${day}' from o where region = '${region}'",
  "update log set note = '${who}', day = '${day}' where note <> '${who}'",
  "delete from log where note = '${region}' or day < '${day}'",
];

const OWN: Partial<Record<DialectName, string[]>> = {
  postgres: [
    "select date_trunc('${unit}', ts)::text, count(*) from o group by date_trunc('${unit}', ts) order by 1",
    "select extract('${field}' from ts) from o order by id",
    "select format('%s', '${who}'), json_build_object('${key}', '${who}')::text",
    "select '${json}'::jsonb ->> '${key}', '${n}'::int + 1, '{${n}}'::int[]",
    "select id from o where ts at time zone 'UTC' > '${ts}'::timestamp - interval '${n}' day order by 1",
    'select id from o where region = any(array[${regions}]) order by 1',
    "select string_agg(who, '${region}' order by id), count(*) filter (where region = '${region}') from o",
    "select distinct on (region = '${region}') id from o order by region = '${region}', id",
    "select ('${who}', 1)::text, '${who}' collate \"C\"",
    "select * from (values ('${who}', 1)) v",
    "insert into log values (7, '${who}') on conflict (id) do update set note = '${region}'",
  ],
  mysql: [
    "select v from json_table('${json}', '$' columns (v text path '${path}')) j",
    "select date_format(ts, '${format}'), count(*) from o group by date_format(ts, '${format}') order by 1",
    "select group_concat(who order by id separator '${region}') from o",
    "select json_value('${json}', '${path}'), day + interval '${n}' day from o order by id",
    "insert into log values (7, '${who}', null) on duplicate key update note = '${region}'",
  ],
  sqlite: [
    "select '${json}' ->> '${path}', strftime('${format}', day) from o order by id",
    "select id from o where who glob '${who}'",
  ],
};

const RESET = ['delete from log', "insert into log values (7, 'old', '2017-01-01')"];

for (const { name, dialect, isAvailable, open } of ENGINES.filter((engine) => engine.binds && engine.dialect in OWN)) {
  describe.runIf(isAvailable)(name, () => {
    // MariaDB does not know a repeated CASE for the same, inline or not.
    const templates = [...SHARED, ...(OWN[dialect] ?? [])].map((template) =>
      dialect === 'mysql' ? template.replace(/group by case.*end/, 'group by 1') : template,
    );
    const options = { ...RUN, dialect, params };
    let db: Connection;
    beforeAll(async () => {
      db = await open();
      for (const statement of SETUP) await db.query(statement);
    });
    afterAll(() => db.close());

    async function outcome(text: string, values?: string[]) {
      for (const statement of RESET) await db.query(statement);
      const { rows } = await db.query(text, values);
      return [...rows, ...(await db.query('select * from log order by id')).rows].map(String);
    }

    test.each(templates)('%s', async (template) => {
      const { text, values } = bindSql(template, options);
      expect(await outcome(text, values)).toEqual(await outcome(renderSql(template, options)));
    });

    test('there are over 100 templates, and many of them bind a value', () => {
      expect(templates.length).toBeGreaterThan(100);
      expect(templates.filter((template) => bindSql(template, options).values.length > 0).length).toBeGreaterThan(35);
    });
  });
}

rules({
  "a parameter's text is bound where a placeholder is sure to work": [
    ['postgres', "select '${v}'", '', ['select $1', '']],
    ['postgres', "select 1 where a like '$<like(v)>'", 'a', ['select 1 where a like $1', 'a']],
    ['postgres', "select 1 where a = '$<url(v)>'", 'a', ['select 1 where a = $1', 'a']],
  ],
  'a value stays inline where a placeholder might not work': [
    ['postgres', 'select "${v}"', 'a', ['select "a"']],
    ['postgres', 'select 1 where (a, b) in ($<literal(v)>)', [[1, 'a']], ["select 1 where (a, b) in ((1, 'a'))"]],
    ['postgres', 'select a, (${v}) from t', "'a'", ["select a, ('a') from t"]],
    ['postgres', "select 1 from f('${v}' || a)", 'a', ["select 1 from f('a' || a)"]],
    ['postgres', "select 1 from t order by (a in ('${v}'))", 'a', ["select 1 from t order by (a in ('a'))"]],
    ['postgres', 'select 1 where a in ($<dates(MMdd, -1, 0, DAY)>)', null, ["select 1 where a in ('1015', '1016')"]],
  ],
});

rules(
  { "a parameter with a date's name is bound": [['postgres', "select '${dd}'", null, ['select $1', 'x']]] },
  { params: { dd: 'x' } },
);
