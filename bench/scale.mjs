// How time and memory grow with a template, and how soon hostile input is refused. Run with --expose-gc.
import assert from 'node:assert/strict';
import { bindSql, check, compile, compileSql, forEachRow, MacroError, render, sql } from 'timemacro';
import { median } from './measure.mjs';

const run = { timeZone: 'UTC', params: { v: 'x' } };

const GROWING = {
  'Plain text': (count) => compile('/$<yyyymmdd-1>/${v}'.repeat(count / 2), run),
  SQL: (count) =>
    compileSql("or (dt = '$<yyyymmdd-1>' and k = '${v}') ".repeat(count / 2), { ...run, dialect: 'postgres' }),
};

function heapMb() {
  globalThis.gc();
  return process.memoryUsage().heapUsed / 1e6;
}

function cost(build, count) {
  const samples = Array.from({ length: 5 }, () => {
    const [before, start] = [heapMb(), performance.now()];
    const template = build(count);
    template.render();
    const [ms, mb] = [performance.now() - start, heapMb() - before];
    assert.ok(template.source);
    return { ms, mb };
  });
  return `${median(samples.map(({ ms }) => ms)).toFixed(0)} ms, ${Math.max(0, median(samples.map(({ mb }) => mb))).toFixed(1)} MB`;
}

export function measureGrowth() {
  return Object.entries(GROWING).map(([name, build]) => [name, cost(build, 10_000), cost(build, 100_000)]);
}

const namesOf = (count) => Array.from({ length: count }, (_, n) => `p${n}`);

/** Each takes a size, and gives the work to time. */
const SCALING = {
  '`check` with 500 unknown names and as many parameters': (scale) => {
    const names = namesOf(500 * scale);
    const params = Object.fromEntries(names.map((name) => [name, 1]));
    return () => check(names.map((name) => `\${${name}x}`).join(' '), { params });
  },
  "A For Each that indexes a node's 3,000 rows": (scale) => {
    const output = namesOf(3_000 * scale).map((name) => [name]);
    return () => {
      for (const row of forEachRow(output, { job: { nodes: { q: { output } } } })) {
        render('#{JSONUtil.parse(Job.getNodeOutput("q"))[Loop.offset][0]}', row);
      }
    };
  },
  '1,000 macros that nest `fiscal(` six deep': (scale) => () => {
    const macro = `\${${'fiscal(YEAR,from('.repeat(6)}d${'))'.repeat(6)}}`;
    check(macro.repeat(1_000 * scale), { ...run, fiscal: { startMonth: 4 } });
  },
  'A YAML scalar of a million characters': (scale) => () =>
    render(`k: ${'x'.repeat(1e6 * scale)} \${v}`, { ...run, guard: 'yaml' }),
  '`explain` with 1,000 fragments': (scale) => {
    const postgres = { ...run, dialect: 'postgres' };
    const params = { ...run.params, f: compileSql("k = '${v}'", postgres) };
    return () => compileSql(`select 1 where ${'${f} and '.repeat(1_000 * scale)}true`, postgres).explain({ params });
  },
  '`sql.join` of 2,000 rows': (scale) => () => {
    const rows = namesOf(2_000 * scale).map((name, id) => sql`(${id}, ${name})`);
    bindSql(sql`insert into t values ${sql.join(rows)}`, { dialect: 'postgres' });
  },
  '200 nested tagged queries': (scale) => () => {
    const filter = namesOf(200 * scale).reduce((inner, name) => sql`(${inner} or k = ${name})`, sql`false`);
    bindSql(sql`select 1 where ${filter}`, { dialect: 'postgres' });
  },
  '`compile` with 10,000 parameters, which it copies': (scale) => {
    const params = Object.fromEntries(namesOf(10_000 * scale).map((name) => [name, [name]]));
    return () => compile('${p0}', { params }).render();
  },
  '`match` on a megabyte of near misses': (scale) => {
    const template = compile('/${a}_$<yyyymmdd>/${b}_$<yyyymmdd>/${a}.csv', run);
    const segment = 'x_20240301'.repeat(33_000 * scale);
    return () => template.match(`/${segment}/${segment}/${segment}.tsv`, { capture: ['a', 'b'] });
  },
};

export function measureScaling() {
  const costOf = (work) => {
    const [before, start] = [heapMb(), performance.now()];
    work();
    return `${(performance.now() - start).toFixed(0)} ms, ${Math.max(0, heapMb() - before).toFixed(1)} MB`;
  };
  return Object.entries(SCALING).map(([name, prepare]) => {
    prepare(1)();
    return [name, costOf(prepare(1)), costOf(prepare(10))];
  });
}

const doubling = Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`p${n + 1}`, compile(`\${p${n}}\${p${n}}`)]));

const HOSTILE = {
  '100,000 nested brackets': [`#{${'('.repeat(100_000)}1${')'.repeat(100_000)}}`],
  'A million macros': ['$<dd>'.repeat(1_000_000)],
  '40 parameters that each double the last': ['${p40}', { params: { ...doubling, p0: 'x' } }],
  'Three nested loops of 1,000 items': [
    '$<for a in xs>$<for b in xs>$<for c in xs>${a}${b}${c}$<endfor>$<endfor>$<endfor>',
    { params: { xs: namesOf(1_000) } },
  ],
  '40 files that each include the next twice': [
    "$<include '0'>",
    { includes: (path) => (path === '40' ? 'x' : `$<include '${Number(path) + 1}'>`.repeat(2)) },
  ],
  'Two files that include each other': ["$<include 'a'>", { includes: { a: "$<include 'b'>", b: "$<include 'a'>" } }],
  'A calendar with no working day': [
    '$<dateformat(yyyy, 1, WORKDAY)>',
    { calendar: { weekend: [1, 2, 3, 4, 5, 6, 7] } },
  ],
  'A schedule that never fires': ['$<window.start>', { schedule: '0 0 30 2 *', clock: '2024-01-01' }],
  'A fault at the end of a 10 MB line': [`${'x'.repeat(10_000_000)}\${nope}`],
};

export function measureRefusals() {
  return Object.entries(HOSTILE).map(([name, [source, options]]) => {
    const start = performance.now();
    assert.throws(() => render(source, { ...run, ...options }), MacroError);
    return [name, (performance.now() - start).toFixed(1)];
  });
}
