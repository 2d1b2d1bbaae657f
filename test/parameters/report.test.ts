// A report that is served from an untrusted query string, with no validation code of its own.

import { compileSql } from 'timemacro';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openPglite } from '../support/engines/pglite.js';
import { errorOf } from '../support/run.js';

const report = compileSql(
  `select id from orders where true
$<if not empty buyer> and buyer = '\${buyer}'$<endif>
$<if not empty paid> and paid = \${paid}$<endif>
$<if not empty regions> and region in (\${regions})$<endif>
order by \${sort} \${direction} limit \${size} offset #{(page - 1) * size}`,
  {
    dialect: 'postgres',
    define: {
      buyer: { optional: true },
      paid: { type: 'boolean', optional: true },
      regions: { list: true, optional: true },
      sort: { type: 'text', oneOf: ['id', 'total'], value: 'id' },
      direction: { type: 'text', oneOf: ['asc', 'desc'], value: 'asc' },
      size: { type: 'number', oneOf: [2, 50], value: 50 },
      page: { type: 'number', value: 1 },
    },
  },
);
const bind = (query: string) => report.bind({ params: Object.fromEntries(new URLSearchParams(query)) });

const db = await openPglite();
beforeAll(() =>
  db.exec(`create table orders (id int, buyer text, paid boolean, region text, total int, cost int);
    insert into orders values (1, 'O''Neil', true, 'eu', 30, 1), (2, 'Bo', false, 'us', 10, 2), (3, 'Bo', true, 'NO', 20, 3)`),
);
afterAll(() => db.close());

test.each([
  ['', [1, 2, 3]],
  ['buyer=&paid=&regions=&page=', [1, 2, 3]],
  ["buyer=O'Neil", [1]],
  ["buyer=x'+or+'1'='1", []],
  ['paid=0', [2]],
  ['regions=us,+NO', [2, 3]],
  ["regions=x')+or+('1'='1", []],
  ['sort=total&direction=desc', [1, 3, 2]],
  ['size=2&page=2', [3]],
])('?%s gives %j', async (query, ids) => {
  const { text, values } = bind(query);
  expect((await db.query<{ id: number }>(text, values)).rows.map(({ id }) => id)).toEqual(ids);
});

test.each([
  ['sort', 'cost', 'oneOf'],
  ['direction', 'desc; drop table orders', 'oneOf'],
  ['page', '1 or 1=1', 'a number'],
  ['paid', 'perhaps', 'a boolean'],
  ['regions', 'apac,apac', 'twice'],
])('%s=%s names the parameter and its rule, and not the value', (name, value, rule) => {
  const { code, reason, message } = errorOf(() => bind(String(new URLSearchParams({ [name]: value }))));
  expect([code, reason]).toEqual(['value', expect.stringMatching(`"${name}".*${rule}`)]);
  expect(message).not.toContain(value);
});
