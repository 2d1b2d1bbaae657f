// The templates whose errors are kept in `golden/`, each with its result once the fix that an editor offers is applied.
import { compile, type Options } from 'timemacro';
import { RUN } from '../../support/run.js';

export const run = { ...RUN, params: { region: 'eu', none: null, column: 'name' } };
export const postgres = { ...run, dialect: 'postgres' } as const;

export const GOLDEN_TEMPLATES: Record<string, readonly [source: string, options: Options, fixed?: string]> = {
  'unclosed-macro': ['/orders/${yyyymmdd/part-0', run],
  'unknown-unit': ['/orders/$<dateformat(yyyy-MM-dd, -1, DYAS)>/', run, '/orders/2017-10-15/'],
  'unknown-parameter': [
    "select *\r\nfrom orders\r\nwhere\tregion = '${regoin}'\r\n",
    postgres,
    "select *\r\nfrom orders\r\nwhere\tregion = 'eu'\r\n",
  ],
  'unknown-after-wide-text': ['订单/$<地区>/', run],
  'unknown-built-in': ['#{DateUtil.addDay(Job.planTime, -1)}', run, '2017-10-15 09:00:00'],
  'week-year': ['dt=$<dateformat(YYYY-MM-DD)>', run, 'dt=2017-10-16'],
  'leading-zero': ['$<yyyy-mm-01>', run],
  'null-watermark': ["dt > '${none}'", postgres],
  'bare-text': ['select * from t where name = ${column}', postgres],
  'unquoted-date': ['select * from t where dt = ${yyyy-mm-dd}', postgres, "select * from t where dt = '2017-10-16'"],
  'misspelt-option': ['$<yyyy>', { timezone: 'UTC' } as never],
  'no-zone': ['$<yyyy>', {}],
  cycle: ['${a}', { params: { a: compile('${b}'), b: compile('${a}') } }],
  'long-line': [`${'a'.repeat(500)}\${gone}${'z'.repeat(500)}`, run],
  nesting: [`#{${'('.repeat(65)}1${')'.repeat(65)}}`, {}],
};
