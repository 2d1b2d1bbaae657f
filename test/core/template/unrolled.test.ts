// A template with loops and includes must behave like the same template with them written out in full.
import fc from 'fast-check';
import { bindSql, check, type DialectName, type Options, type Params, render, renderSql } from 'timemacro';
import { afterAll, describe, expect, test } from 'vitest';
import { ENGINES } from '../../support/engines.js';
import { RUN } from '../../support/run.js';
import { outcome } from '../../support/templates.js';

type Piece =
  | { readonly text: string }
  | { readonly list: 'xs' | 'ys'; readonly join: string; readonly body: readonly Piece[] }
  | { readonly isGiven: boolean; readonly body: readonly Piece[] };

/** Each `@` is the name `x`. No piece has an `or`, for which loops and includes have a refusal of their own. */
const KINDS = {
  sql: {
    start: 'select 1 from t where a',
    joins: ['', ' and true'],
    texts: [
      " and k = '${@}'",
      ' and n = ${@}',
      ' and k in ($<literal(@)>)',
      " and d = '$<yyyymmdd>'",
      ' and t_${@}',
      " and k like '%$<like(@)>%'",
      ' /* c */',
    ],
  },
  path: { start: '/data', joins: ['', '/and'], texts: ['/${@}', '/k=${@}', '${@}', '/$<yyyy>'] },
  url: { start: 'https://h.test/v1?a=1', joins: ['', '&j'], texts: ['&q=${@}', '&q=$<url(@)>'] },
  json: { start: '{"a": 1', joins: ['', ', "j": 0'], texts: [', "k": "${@}"', ', "k": ${@}', ', "k": $<json(@)>'] },
  shell: { start: '#!/bin/sh\necho', joins: ['', ' ;echo'], texts: [' ${@}', ' "${@}"', ' $<shell(@)>', ' /tmp/${@}'] },
};

function piecesOf({ texts, joins }: (typeof KINDS)['sql'], depth: number): fc.Arbitrary<Piece[]> {
  const text = fc.record({ text: fc.constantFrom(...texts) });
  if (depth === 0) return fc.array(text, { minLength: 1, maxLength: 2 });
  const body = piecesOf({ start: '', texts, joins }, depth - 1);
  const loop = fc.record({
    list: fc.constantFrom('xs' as const, 'ys' as const),
    join: fc.constantFrom(...joins),
    body,
  });
  return fc.array(fc.oneof(text, loop, fc.record({ isGiven: fc.boolean(), body })), { minLength: 1, maxLength: 2 });
}

function rolled(pieces: readonly Piece[], includes: Record<string, string>): string {
  return pieces
    .map((piece) => {
      if ('text' in piece) return piece.text.replaceAll('@', 'x');
      const body = rolled(piece.body, includes);
      if ('list' in piece) return `$<for x in ${piece.list} join '${piece.join}'>${body}$<endfor>`;
      const name = `${Object.keys(includes).length}.txt`;
      includes[name] = `${body}\n`;
      return `$<include '${name}'${piece.isGiven ? ' with x = y' : ''}>`;
    })
    .join('');
}

function unrolled(pieces: readonly Piece[], name: string, lists: Record<'xs' | 'ys', unknown[]>): string {
  return pieces
    .map((piece) => {
      if ('text' in piece) return piece.text.replaceAll('@', name);
      if (!('list' in piece)) return unrolled(piece.body, piece.isGiven ? 'y' : name, lists);
      return lists[piece.list]
        .map((_, index) => unrolled(piece.body, `${piece.list}.${index}`, lists))
        .join(piece.join);
    })
    .join('');
}

const value = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom(7, '42') },
  fc.constantFrom<unknown>('eu', "O'Neil", '..', '', 'a b', '"', 'a\\', '1 or 1=1', null),
);
const list = fc.array(value, { minLength: 1, maxLength: 3 });
const params = fc.record({ x: value, y: value, xs: list, ys: list });

test.each(Object.entries(KINDS))('%s gives the same text, bound values and refusals', (kind, parts) => {
  const dialects = fc.constantFrom<DialectName>('postgres', 'mysql', 'hive', 'sqlserver');
  const seen = { texts: 0, refusals: 0 };
  fc.assert(
    fc.property(piecesOf(parts, 3), params, dialects, (pieces, given, dialect) => {
      const includes = {};
      const sources = [rolled(pieces, includes), unrolled(pieces, 'x', given)];
      const options = { ...RUN, includes, params: given } as Options;
      const [ours, expected] = sources.map((source) => [
        outcome(() => render(parts.start + source, options)),
        ...(kind === 'sql' ? [renderSql, bindSql] : []).map((call) =>
          outcome(() => call(parts.start + source, { ...options, dialect })),
        ),
      ]);
      expect(ours).toEqual(expected);
      seen[typeof ours?.[0] === 'string' ? 'texts' : 'refusals']++;
    }),
    { numRuns: 400 },
  );
  expect(Math.min(seen.texts, seen.refusals)).toBeGreaterThan(20);
});

test('a long loop, which is optimized, also matches the template written out in full', () => {
  const texts = [
    "'${@}'",
    '${@}',
    't_${@}',
    '"${@}"',
    ' ',
    ', ',
    '-',
    '(',
    ')',
    ' in (',
    ' between ',
    ' and ',
    ' like ',
    ';',
    'select ',
    ' from ',
    '/*+ h */',
    '$$',
  ];
  const body = fc
    .array(fc.constantFrom(...texts), { minLength: 1, maxLength: 4 })
    .filter((each) => each.join('').trim() !== '')
    .map((each) => [{ text: each.join('') }]);
  const loop = fc.record({
    list: fc.constant('xs' as const),
    join: fc.constantFrom('', ', ', ' - ', ' and ', ') and (', '"'),
    body,
  });
  const pieces = fc.tuple(body, loop, body, loop, body).map((each) => each.flat());
  const items = fc.array(fc.oneof({ weight: 30, arbitrary: fc.constantFrom(7, 12, 2024) }, value), {
    minLength: 11,
    maxLength: 14,
  });
  let written = 0;
  fc.assert(
    fc.property(pieces, items, fc.constantFrom<DialectName>('postgres', 'hive'), (each, xs, dialect) => {
      const params = { x: 1, xs, ys: [] };
      const source = rolled(each, {});
      // A tag inside a string or a hint is not read as a tag, and a separate rule checks the `join` of a loop.
      fc.pre(
        [{}, { dialect }, { params: params as Params }, { dialect, params: params as Params }]
          .flatMap((options) => check(`select a from t where ${source}`, options))
          .every(({ reason }) => !/\btag\b|\$<for>|joined|item of the loop/.test(reason)),
      );
      // In the written-out template, a macro after `--` is part of a comment.
      fc.pre(!unrolled(each, 'x', params).includes('--'));
      const [ours, expected] = [source, unrolled(each, 'x', params)].map((text) =>
        [render, renderSql, bindSql].map((call) =>
          outcome(() => call(`select a from t where ${text}`, { dialect, params: params as Params })),
        ),
      );
      expect(ours).toEqual(expected);
      written += Number(typeof ours?.[1] === 'string');
    }),
    { numRuns: 1_000 },
  );
  expect(written).toBeGreaterThan(200);
});

const PIVOT = `select day,
$<for r in regions join ','>
  sum(case when region = '\${r}' then total end) as "total_\${r}"
$<endfor>
from (
$<for d in dates(yyyyMMdd, -3, -1, DAY) join 'union all'>
  select '$<dateformat(yyyy-MM-dd, from(d))>' as day, region, total from orders_\${d}
$<endfor>
) as recent group by day order by day`;

describe.each(ENGINES.filter(({ name }) => /^(PGlite|SQLite|DuckDB)$/.test(name)))(
  'a pivot on $name',
  async (engine) => {
    const db = await engine.open();
    afterAll(() => db.close());
    const regions = ["O'Neil", 'a"b', 'x\\', "'); drop table t; --", '订单 ?$1'];
    const options = { ...RUN, dialect: engine.dialect, params: { regions } };

    test('gives the right rows, inline and bound', async () => {
      for (const day of [13, 14, 15]) {
        await db.query(`create table orders_201710${day} (region text, total int)`, []);
        const rows = regions.map((region, index) => `('${region.replaceAll("'", "''")}', ${day * 10 + index})`);
        await db.query(`insert into orders_201710${day} values ${rows}, ('other', 1)`, []);
      }
      const expected = [13, 14, 15].map((day) => [
        `2017-10-${day}`,
        ...regions.map((_, index) => String(day * 10 + index)),
      ]);
      const { text, values } = bindSql(PIVOT, options);
      for (const { rows } of [await db.query(renderSql(PIVOT, options), []), await db.query(text, values)])
        expect(rows.map((row) => row.map(String))).toEqual(expected);
    });
  },
);
