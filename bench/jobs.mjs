// The work that jobs really do, each against the peer that does it best.
import assert from 'node:assert/strict';
import { Cron } from 'croner';
import { subDays } from 'date-fns';
import { format, toZonedTime } from 'date-fns-tz';
import { Liquid } from 'liquidjs';
import { DateTime } from 'luxon';
import peerSql from 'sql-template-tag';
import { backfill, bindSql, compile, compileSql, render, renderSql, simulate, sql } from 'timemacro';
import schema from '../config.schema.json' with { type: 'json' };
import { timeAt, ZONE } from './headline.mjs';
import { inOwnProcess, race } from './measure.mjs';

const DAY_MS = 86_400_000;
const runAt = (call) => ({ clock: timeAt(call), timeZone: ZONE });
const luxonAt = (call) => DateTime.fromMillis(timeAt(call), { zone: ZONE });
const liquid = new Liquid();

/** About `kilobytes` of dense SQL, with ten dates in each. */
function scriptOf(kilobytes, dateOf) {
  const statementOf = (n) =>
    `insert into s_${n % 10} select a, sum(b) from t where c > 0 and dt = ${dateOf(1 + (n % 10))} group by a;`;
  return Array.from({ length: 10 * kilobytes }, (_, n) => statementOf(n)).join('\n');
}

const IN_QUOTES = { quote: "'", java: 'yyyy-MM-dd', strftime: '%Y-%m-%d' };
const OUTSIDE_QUOTES = { quote: '', java: 'yyyyMMdd', strftime: '%Y%m%d' };

/** Each call has new text. LiquidJS's day is always 24 hours, which is the same at noon. */
function seenOnce(kilobytes, dialect = 'postgres', { quote, java, strftime } = IN_QUOTES) {
  const ours = scriptOf(kilobytes, (days) => `${quote}$<dateformat(${java}, -${days}, DAY)>${quote}`);
  const theirs = scriptOf(
    kilobytes,
    (days) => `${quote}{{ now | minus: ${days * 86_400} | date: '${strftime}', zone }}${quote}`,
  );
  const noonAt = (call) => Date.UTC(2020, 0, 1 + (call % 3_650), 17);
  return {
    ours: (call) => renderSql(`-- run ${call}\n${ours}`, { clock: noonAt(call), timeZone: ZONE, dialect }),
    peer: (call) => liquid.parseAndRenderSync(`-- run ${call}\n${theirs}`, { now: noonAt(call) / 1_000, zone: ZONE }),
    checked: 300 / kilobytes,
  };
}

/** V8 allocates differently once it has seen the library's objects live long. */
function seenOnceAfterOtherWork() {
  const kept = Array.from({ length: 300 }, (_, n) =>
    compileSql(`-- ${n}\n${scriptOf(1, () => "'$<yyyy-mm-dd-1>'")}`, { dialect: 'postgres' }),
  );
  for (const template of kept) template.render(runAt(0));
  for (const other of [seenOnce(100), loop(2_000), simulation(1)])
    for (let call = 0; call < 5; call++) other.ours(call);
  return { ...seenOnce(1), kept };
}

function previousWorkday(isCompiled) {
  const holidays = Array.from({ length: 300 }, (_, n) =>
    new Date(Date.UTC(2020, 0, 1) + n * 12 * DAY_MS).toISOString().slice(0, 10),
  );
  const [source, calendar, isHoliday] = [
    '$<dateformat(yyyy-MM-dd, -1, WORKDAY)>',
    { holidays, years: [2019, 9999] },
    new Set(holidays),
  ];
  const template = compile(source, { calendar });
  return {
    ours: isCompiled
      ? (call) => template.render(runAt(call))
      : (call) => render(source, { clock: timeAt(call), timeZone: ZONE, calendar }),
    peer(call) {
      let day = luxonAt(call);
      do day = day.minus({ days: 1 });
      while (day.weekday > 5 || isHoliday.has(day.toISODate()));
      return day.toISODate();
    },
  };
}

function oneDate(source, peer) {
  const template = compile(source);
  return { ours: (call) => template.render(runAt(call)), peer: (call) => peer(luxonAt(call)) };
}

/** Each call takes the next run, through ten years and round again. */
function scheduledRun() {
  const [schedule, days] = ['30 4 * * *', 3_650];
  const cron = new Cron(schedule, { timezone: ZONE });
  const print = (time) => DateTime.fromJSDate(time, { zone: ZONE }).toFormat('yyyy-MM-dd HH:mm:ss');
  const template = compile('$<window.start> $<window.end>');
  let [runs, end] = [];
  return {
    ours(call) {
      if (call % days === 0) runs = backfill({ from: '2020-01-01', to: '2030-01-01', schedule, timeZone: ZONE });
      return template.render(runs.next().value);
    },
    peer(call) {
      const start = call % days === 0 ? cron.nextRun(new Date('2019-12-31T05:00Z')) : end;
      end = cron.nextRun(start);
      return `${print(start)} ${print(end)}`;
    },
  };
}

/** Each call has a date, a column, a number and a switch as a form gives them, and one default. */
function definedParameters() {
  const source =
    "select * from t where dt = '${day}' and r = '${region}' and paid = ${paid} order by ${sort} limit ${size}";
  const define = {
    day: 'yyyy-mm-dd-1',
    region: { type: 'text', value: 'eu' },
    paid: { type: 'boolean', value: false },
    sort: { type: 'text', oneOf: ['id', 'total'], value: 'id' },
    size: { type: 'number', value: 50 },
  };
  const options = { dialect: 'postgres', timeZone: ZONE };
  const [defined, plain] = [
    compileSql(source, { ...options, define }),
    compileSql(source, { ...options, params: { region: 'eu' } }),
  ];
  const forms = Array.from({ length: 100 }, (_, n) => ({
    day: luxonAt(n * 24).toISODate(),
    paid: 'yes',
    sort: 'total',
    size: `${n}`,
  }));
  const typed = forms.map((form) => ({ ...form, paid: true, size: Number(form.size) }));
  return {
    ours: (call) => defined.render({ params: forms[call % 100] }),
    peer: (call) => plain.render({ params: typed[call % 100] }),
  };
}

/** About `count` items, and another number on each call, so that no outline comes again soon. */
function loop(count) {
  const column = (region) => `sum(case when region = '${region}' then total end) as "total_${region}"`;
  const ours = compileSql(`select day, $<for r in regions join ', '>${column('${r}')}$<endfor> from t`, {
    dialect: 'postgres',
  });
  const theirs = liquid.parse(
    `select day, {% for r in regions %}${column('{{ r }}')}{% unless forloop.last %}, {% endunless %}{% endfor %} from t`,
  );
  const lists = Array.from({ length: 101 }, (_, n) => Array.from({ length: count - 50 + n }, (_, item) => `r${item}`));
  const paramsAt = (call) => ({ regions: lists[(call * 37) % lists.length] });
  return {
    ours: (call) => ours.render({ params: paramsAt(call) }),
    peer: (call) => liquid.renderSync(theirs, paramsAt(call)),
    checked: 20,
  };
}

function simulation(years) {
  const source = scriptOf(1, (days) => `'$<dateformat(yyyy-MM-dd, -${days}, DAY)>'`);
  const plan = {
    dialect: 'postgres',
    timeZone: ZONE,
    schedule: '10 * * * *',
    from: '2020-01-01',
    to: `${2019 + years}-12-31`,
  };
  const template = compileSql(source, { dialect: 'postgres' });
  return {
    ours: () => String(simulate(source, plan).runs),
    peer: () => String(Array.from(backfill(plan), (run) => template.render(run).charCodeAt(1_000)).length),
    checked: 1,
  };
}

function matching() {
  const template = compile('s3://lake/${table}/dt=$<yyyy-mm-dd-1>/', { timeZone: ZONE });
  const paths = Array.from(
    { length: 1_000 },
    (_, n) => `s3://lake/orders/dt=${luxonAt(n * 24).toISODate()}/part-${n}.parquet`,
  );
  const told = (start, end, table) => `${table} ${end - start} ${+start}`;
  return {
    ours(call) {
      const { start, end, params } = template.match(paths[call % 1_000], { capture: ['table'] });
      return told(start, end, params.table);
    },
    peer(call) {
      const [, table, day] = /^s3:\/\/lake\/([^/]+)\/dt=(\d{4}-\d\d-\d\d)\//.exec(paths[call % 1_000]);
      const start = DateTime.fromFormat(day, 'yyyy-MM-dd', { zone: ZONE });
      return told(start, start.plus({ days: 1 }), table);
    },
  };
}

/** Builds and binds a query with a date, two values and a fragment. The peer binds the date and the number too. */
function taggedQuery() {
  return {
    ours(call) {
      const filter = sql`and region = ${'eu'}`;
      const { text, values } = bindSql(
        sql`select * from orders where dt = '$<yyyy-mm-dd-1>' and buyer = ${"O'Neil"} and total > ${call} ${filter}`,
        { clock: timeAt(call), timeZone: ZONE, dialect: 'postgres' },
      );
      return { id: text.charCodeAt(text.length - 1), text, values };
    },
    peer(call) {
      const day = format(subDays(toZonedTime(timeAt(call), ZONE), 1), 'yyyy-MM-dd');
      const filter = peerSql`and region = ${'eu'}`;
      const { text, values } =
        peerSql`select * from orders where dt = ${day} and buyer = ${"O'Neil"} and total > ${call} ${filter}`;
      return { id: text.charCodeAt(text.length - 1), text, values };
    },
    comparable: ({ text, values }) => text.replace(/\$(\d)/g, (_, n) => values[n - 1]).replaceAll("'", ''),
  };
}

function compiledFragment() {
  const options = { dialect: 'postgres', timeZone: ZONE };
  const [head, condition] = ["select * from orders where dt = '$<yyyy-mm-dd-1>' and", "region = '$<region>'"];
  const whole = compileSql(`${head} ${condition}`, options);
  const split = compileSql(`${head} $<filter>`, { ...options, params: { filter: compileSql(condition, options) } });
  return {
    ours: (call) => split.render({ clock: timeAt(call), params: { region: 'eu' } }),
    peer: (call) => whole.render({ clock: timeAt(call), params: { region: 'eu' } }),
  };
}

const LIQUID = 'LiquidJS `parseAndRenderSync`';
const JOBS = [
  ['A script of 1 kB, seen once, in a process that has done other work', LIQUID, seenOnceAfterOtherWork],
  ['A script of 100 kB, seen once', LIQUID, () => seenOnce(100)],
  ['A loop of 200 items in SQL, of another length each time', 'LiquidJS `renderSync`', () => loop(200)],
  ['The same loop, at ten times the size', 'LiquidJS `renderSync`', () => loop(2_000)],
  ['The previous workday, 300 holidays', 'Luxon and a Set', () => previousWorkday(true)],
  ['The same, with the holidays passed on each call', 'Luxon and a Set', () => previousWorkday(false)],
  [
    'Last ISO week',
    'Luxon',
    () => oneDate("$<dateformat(RRRR-'W'II, -1, WEEK)>", (now) => now.minus({ weeks: 1 }).toFormat("kkkk-'W'WW")),
  ],
  [
    "Last month's end",
    'Luxon',
    () =>
      oneDate('$<dateformat(yyyy-MM-dd, -1, MONTH, endOf(MONTH))>', (now) =>
        now.minus({ months: 1 }).endOf('month').toISODate(),
      ),
  ],
  ['Compiled SQL with five defined parameters', 'The same without `define`', definedParameters],
  ['Building and binding a tagged query', 'sql-template-tag and date-fns-tz', taggedQuery],
  ['Compiled SQL with a fragment', 'The same in one template', compiledFragment],
  ['`simulate`, a year of hourly runs of a 1 kB script', 'Rendering those runs', () => simulation(1)],
  ['`simulate`, ten years', 'Rendering those runs', () => simulation(10)],
  ['`match` on a path', "A regular expression and Luxon's `fromFormat`", matching],
  ["A backfill's run with its window, on daily cron", 'croner and Luxon', scheduledRun],
];

/** Microseconds a call, once both entrants have given the same text. */
function measure(work, { ours, peer, checked = 3_000, comparable = (result) => result }) {
  for (let call = 0; call < checked; call++) assert.deepEqual(comparable(ours(call)), comparable(peer(call)), work);
  return race({ ours, peer });
}

export function measureJob(index) {
  const [work, peerName, prepare] = JOBS[index];
  return { work, peerName, ...measure(work, prepare()) };
}

/** A script of 1 kB, with its dates in quotes and outside them. */
export const measureDialect = (dialect) =>
  [IN_QUOTES, OUTSIDE_QUOTES].map((dates) => measure(dialect, seenOnce(1, dialect, dates)));

export const measureJobs = () => JOBS.map((_, index) => inOwnProcess(import.meta.url, 'measureJob', index));

export function measureDialects() {
  const dialects = schema.definitions.options.properties.dialect.anyOf[0].enum;
  return dialects.map((dialect) => [dialect, ...inOwnProcess(import.meta.url, 'measureDialect', dialect)]);
}
