import { describe } from 'vitest';
import { at, type Case, cases, fails } from '../../support/run.js';

/** The table of date and time macros in Huawei CDM's manual, at its own time of 2017-10-16 09:00:00. */
const CDM_TABLE: Case[] = [
  ['${dateformat(yyyy-MM-dd)}', '2017-10-16'],
  ['${dateformat(yyyy/MM/dd)}', '2017/10/16'],
  ['${dateformat(yyyy_MM_dd HH:mm:ss)}', '2017_10_16 09:00:00'],
  ['${dateformat(yyyy-MM-dd HH:mm:ss, -1, DAY)}', '2017-10-15 09:00:00'],
  ['${dateformat(yyyy-MM-dd, -1, DAY)} 00:00:00', '2017-10-15 00:00:00'],
  ['${dateformat(yyyy-MM-dd, -1, DAY)} 12:00:00', '2017-10-15 12:00:00'],
  ['${dateformat(yyyy-MM-dd, -N, DAY)} 00:00:00', '2017-10-13 00:00:00', { params: { N: 3 } }],
  ['${dateformat(yyyy-MM-dd, -N, DAY)} 12:00:00', '2017-10-13 12:00:00', { params: { N: 3 } }],
  ['${timestamp()}', '1508115600000'],
  ['${timestamp(-10, MINUTE)}', '1508115000000'],
  ['${timestamp(dateformat(yyyyMMdd))}', '1508083200000'],
  ['${timestamp(dateformat(yyyyMMdd,-1,DAY))}', '1507996800000'],
  ['${timestamp(dateformat(yyyyMMddHH))}', '1508115600000'],
];

describe("CDM's table", () => cases(CDM_TABLE));
describe("CDM's table in $<…>", () =>
  cases(CDM_TABLE.map(([template, ...rest]) => [template.replace('${', '$<').replace('}', '>'), ...rest])));

describe('spellings', () =>
  cases([
    ['$< DateFormat ( yyyy-MM-dd , - 1 , days , STARTOF( month ) ) >', '2017-10-01'],
    ['$<dateformat(\r\n  yyyy-MM-dd,\r\n  +1, Quarter\r\n)>', '2018-01-16'],
    ['$<dateformat(yyyy-MM-dd, -$<n>, WEEK)>', '2017-10-30', { params: { n: ' -2 ' } }],
    ['$<dateformat(yyyy-MM-dd, -${n ?? 1}, DAY)>', '2017-10-15'],
    ['$<dateformat(yyyy-MM-dd, n, DAY)>', '2017-10-18', { params: { n: 2n } }],
    ['$<unixtime(-10, MINUTE)> $<datetime(-1, HOUR)>', '1508115000 2017-10-16 08:00:00'],
    ['$<dateformat(yyyy, -N, DAY)>', fails('value', 'Expected a whole number'), { params: { N: 1.5 } }],
    ['$<dateformat(yyyy, -N, DAY)>', fails('value', 'Expected a whole number'), { params: { N: '' } }],
    ['$<dateformat(yyyy, -1.5, DAY)>', fails('syntax', 'whole number')],
    ['$<dateformat(yyyy, -1/24, DAY)>', fails('syntax', 'whole number')],
    ['$<dateformat(yyyy, -1)>', fails('syntax', 'and a unit')],
    ['$<dateformat(yyyy, -1, DAYZ)>', fails('syntax', '"DAYZ" is not a unit', 'Did you mean "DAY"')],
    ['$<dateformat(MMM d, yyyy)>', fails('syntax', 'and a unit', 'double quotes')],
    ['$<dateformat(yyyyMMdd，-1，days)>', fails('syntax', 'separates the pattern', 'ASCII commas')],
    ['$<dateformat(yyyyMMdd -1 DAY)>', fails('syntax', 'separates the pattern', 'ASCII commas')],
    ['$<dateformat(“yyyy”)>', fails('syntax', 'curly quotes')],
    ['$<dateformat()>', fails('syntax', 'Expected a date pattern')],
    ['$<dateformat(yyyy, startsOf(DAY))>', fails('syntax', '"startsOf" is not a step', 'Did you mean "startOf"')],
    ['$<datefromat(yyyy)>', fails('unknown-name', 'no function "datefromat"', 'Did you mean "dateformat"')],
    ["$<datefromat(yyyy-MM-dd'T'HH)>", fails('unknown-name', 'no function "datefromat"', 'Did you mean "dateformat"')],
  ]));

describe('steps', () =>
  cases([
    ['$<dateformat(yyyy-MM-dd, -1, DAY, startOf(MONTH))>', '2024-02-01', at('2024-03-01 02:30')],
    ['$<dateformat(yyyy-MM-dd, startOf(MONTH), -1, DAY)>', '2024-02-29', at('2024-03-01 02:30')],
    ['$<dateformat(yyyy-MM-dd, -1, MONTH)>', '2023-02-28', at('2023-03-31')],
    ['$<datetime(startOf(DAY), zone(UTC))>', '2017-10-15 16:00:00'],
    ["$<datetime(zone('America/New_York'), startOf(DAY))>", '2017-10-15 00:00:00'],
    ['$<dateformat(HH:mmXXX, zone(GMT+5:30))>', '06:30+05:30'],
    ['$<datetime(zone(CST))>', fails('options', 'ambiguous')],
    ['$<datetime(-1, DAY, from(mark))>', fails('syntax', 'first step')],
  ]));

describe('from', () => {
  const from = (mark: unknown, expected: Case[1]): Case => [
    '$<datetime(from(mark), -10, MINUTE)>',
    expected,
    { params: { mark } as never },
  ];
  cases([
    from(new Date(1508115600000), '2017-10-16 08:50:00'),
    from(1508115600000, '2017-10-16 08:50:00'),
    from('2017-10-16 01:00:00.123456+00', '2017-10-16 08:50:00.123456'),
    from('20171016', '2017-10-15 23:50:00'),
    from('201710160930', '2017-10-16 09:20:00'),
    from(1508115600, fails('value', 'seconds')),
    from(20171016, fails('value', 'looks like seconds')),
    from(20171016090000, fails('value', 'looks like seconds')),
    from('01/02/2015', fails('value', 'not a time')),
    from(null, fails('value', 'Expected a time')),
    ["$<dateformat(yyyy, from(mark ?? '1970-01-01'))>", '1970'],
  ]);
});

describe('timestamp(dateformat(…)) is the start of the period that the pattern names', () => {
  const start = (pattern: string, expected: string): Case => [`$<datetime(dateformat(${pattern}))>`, expected];
  cases(
    [
      start('yyyy', '2017-01-01 00:00:00'),
      start('yyyy-01-01', '2017-01-01 00:00:00'),
      start("yyyy'Q'Q", '2017-10-01 00:00:00'),
      start('yyyy-MM-01 00:00:00', '2017-11-01 00:00:00'),
      start('RRRR-II', '2017-11-13 00:00:00'),
      start('YYYY-ww', '2017-11-12 00:00:00'),
      start('yyyy.DDD', '2017-11-15 00:00:00'),
      start('yyyy-MM-dd hh a', '2017-11-15 21:00:00'),
      start('yyyy-MM-dd HH:mm:00', '2017-11-15 21:41:00'),
      start('yyyyMMddHHmmssSSS', '2017-11-15 21:41:31.746'),
      ...['MMdd', 'yyyy-dd', 'yyyyMMdd00mmss'].map(
        (pattern): Case => [`$<timestamp(dateformat(${pattern}))>`, fails('pattern', 'not name one period')],
      ),
      ...['yyyy-MM-15', 'yyyy-MM-dd 01:00:00', 'yyyy-MM-dd 23:59:59'].map(
        (pattern): Case => [`$<timestamp(dateformat(${pattern}))>`, fails('pattern', 'literal digits')],
      ),
    ],
    at('2017-11-15 21:41:31.746'),
  );
});
