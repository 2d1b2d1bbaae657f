import fc from 'fast-check';
import { Temporal } from 'temporal-polyfill';
import { compile, type MatchOptions } from 'timemacro';
import { expect, test } from 'vitest';
import { anyInstant, zoned } from '../support/clock-changes.js';
import { expectResult, fails } from '../support/run.js';

function matched(source: string, text: string, options?: MatchOptions) {
  const found = compile(source, { timeZone: 'UTC' }).match(text, options);
  return (
    found &&
    [
      ...[found.start, found.end].map((date) => date.toISOString().slice(0, 16).replace('T00:00', '')),
      ...Object.values(found.params),
    ].join(' ')
  );
}
const capture = { capture: ['t'] };

test.each<[string, string, unknown, MatchOptions?]>([
  ['/${t}/dt=$<yyyy-mm-dd-1>/', '/a_b/dt=2024-03-01/x/y', '2024-03-01 2024-03-02 a_b', capture],
  ['/${t}/${t}_$<yyyymm>01.csv', '/a/a_20240201.csv', '2024-02-01 2024-03-01 a', capture],
  ['/${t}/${t}_$<yyyymm>', '/a/b_202402', null, capture],
  ['/${t}/$<yyyy>', '//2024', null, capture],
  ['/${t}/$<yyyy>/', '/../2024/', null, capture],
  ['/$<yyyy>/', '/2024/../2025/', null],
  [
    '${dir}',
    '/a/2024',
    '2024-01-01 2025-01-01 a',
    { ...capture, define: { dir: { type: 'expression', value: '/${t}/$<yyyy>' } } },
  ],
  ['/$<yyyy>/$<yyyymmdd>', '/2023/20240301', null],
  ['/$<dateformat(yyyy-MM-dd EEE)>', '/2024-03-01 Sat', null],
  ['/$<dateformat(d MMMM yy)>', '/1 March 99', '2099-03-01 2099-03-02'],
  ['/$<dateformat(yyyy-MM-dd, startOf(WEEK))>', '/2024-03-04', '2024-03-04 2024-03-11'],
  ['/$<dateformat(yyyy-MM-dd, startOf(WEEK))>', '/2024-03-05', null],
  ["/$<yyyy>/$<dateformat(RRRR-'W'II)>", '/2025/2025-W01', '2024-12-30 2025-01-06'],
  ["/$<dateformat(RRRR-'W'II)>", '/2024-W53', null],
  ['/$<dateformat(yyyyQQ)>', '/202403', '2024-07-01 2024-10-01'],
  ['/$<yyyymm>31', '/20240431', '2024-04-01 2024-05-01'],
  ['/$<yyyymmdd>000000', '/20240301000000', '2024-03-01 2024-03-02'],
  ['/$<yyyymmdd-1>/$<hh>', '/20241027/02', '2024-10-27 2024-10-27T02:00', { timeZone: 'Europe/Berlin' }],
  ['/$<dateformat(yyyyMMddHHX)>', '/2024102702+01', '2024-10-27T01:00 2024-10-27T02:00', { timeZone: 'Europe/Berlin' }],
  ['/$<yyyymmddhh>', '/2024033102', null, { timeZone: 'Europe/Berlin' }],
  ['/$<dateformat(yyyyMMdd, zone(+08:00))>', '/20240301', '2024-02-29T16:00 2024-03-01T16:00'],
  // A shifted start of a window names the whole window, shifted in the same way.
  [
    '$<dateformat(yyyyMMdd, from(window.start), -1, DAY)>',
    '20250302',
    '2025-03-02 2025-03-09',
    { schedule: '0 0 * * MON' },
  ],
  [
    '$<dateformat(yyyyMMdd, from(window.start), -1, DAY)>',
    '20250302',
    '2025-03-02 2025-03-03',
    { schedule: '0 0 * * *' },
  ],
  [
    '$<dateformat(yyyyMM, from(window.start), -1, MONTH)>',
    '202503',
    '2025-03-01 2025-06-01',
    { schedule: '0 0 1 */3 *' },
  ],
  [
    '$<dateformat(yyyyMMdd, from(window.start), -1, DAY, startOf(DAY))>',
    '20250302',
    '2025-03-02 2025-03-09',
    { schedule: '0 0 * * MON' },
  ],
  [
    '$<dateformat(yyyyMMdd, from(window.start), startOf(MONTH), -1, DAY)>',
    '20240229',
    '2024-02-01 2024-03-01',
    { schedule: '0 0 * * *' },
  ],
  ["$<dateformat(yyyy-MM-'W'W)>", '2024-03-W1', fails('pattern', 'cannot be read back')],
  [
    '$<dateformat(yyyy/MM/dd, from(day))>',
    '2025/03/03',
    fails('pattern', 'through another date'),
    { schedule: '0 0 * * MON', define: { day: 'dateformat(yyyyMMdd, from(window.start))' } },
  ],
  // A rounding step sets the period, and some clock must print the text.
  ['$<dateformat(yyyy-MM-dd, startOf(MONTH), -1, MONTH)>/', '2024-02-01/', '2024-02-01 2024-03-01'],
  ['$<dateformat(yyyy-MM-dd, startOf(MONTH), -1, MONTH)>/', '2024-02-15/', null],
  ['$<dateformat(yyyyMMdd, startOf(MONTH), -1, DAY)>', '20240229', '2024-02-01 2024-03-01'],
  [
    '$<dateformat(yyyyMMddHH, startOf(DAY), zone(UTC))>',
    '2024022923',
    '2024-02-29T23:00 2024-03-01T23:00',
    { timeZone: 'Europe/Berlin' },
  ],
  ['$<dateformat(yyyyMMdd, workday(1))>', '20240603', '2024-06-01 2024-07-01'],
  ['$<dateformat(yyyyMMdd, workday(1))>', '20240604', null],
  ['$<dateformat(yyyyMMdd, startOf(WEEK))>/$<yyyymmdd>', '20240304/20240306', '2024-03-06 2024-03-07'],
  // Shifts that cancel move the period's bounds. Without a rounding step, shifts play no part.
  ['$<dateformat(yyyyMMdd, -3, MONTH, startOf(YEAR), 3, MONTH)>', '20240401', '2024-04-01 2025-04-01'],
  ['$<dateformat(yyyyMMdd, -15, MONTH, startOf(YEAR), 3, MONTH)>', '20240401', '2024-04-01 2025-04-01'],
  ['$<dateformat(yyyyMMdd, -1, MONTH)>', '20240331', '2024-03-31 2024-04-01'],
  // A time from the window's start runs to the end of the last window that it touches.
  ['p$<dateformat(yyyyMMdd, from(window.start))>', 'p20250303', '2025-03-03 2025-03-10', { schedule: '0 0 * * MON' }],
  [
    '${window.startDate}',
    '2025-03-03',
    '2025-03-03 2025-03-06',
    { schedule: '0 0 * * *', window: { lookback: '2 days' } },
  ],
  ['p$<dateformat(yyyyMMdd, from(window.start))>', '', fails('options', 'needs the schedule')],
  // Literal digits never shorten the period, and every field needs the larger fields.
  ['$<yyyy>/02_clean/', '2024/02_clean/', '2024-01-01 2025-01-01'],
  ['$<yyyy-mm>/15min/', '2024-02/15min/', '2024-02-01 2024-03-01'],
  ['$<dateformat(RRRR)>', '2025', '2024-12-30 2025-12-29'],
  ['$<yyyy>/$<dd>', '2024/01', fails('pattern', 'without the larger fields')],
  // A captured value must satisfy its definition, and print as the text has it.
  ['${t}/$<yyyy>', 'a/2024', '2024-01-01 2025-01-01 a', { ...capture, define: { t: { type: 'text', oneOf: ['a'] } } }],
  ['${t}/$<yyyy>', 'b/2024', null, { ...capture, define: { t: { type: 'text', oneOf: ['a'] } } }],
  ['${t}/$<yyyy>', 'x/2024', null, { ...capture, define: { t: { type: 'number' } } }],
  ['$<if t == "a">old/$<endif>${t}/$<yyyy>', 'a/2024', null, capture],
  ['/$<unixtime(startOf(DAY))>', '/1709251200', '2024-03-01 2024-03-02'],
  ['/$<unixtime(startOf(DAY))>', '/1709251201', null],
  ['/$<yyyymmdd>_$<yyyymmdd-1>', '', fails('pattern', 'different shifts')],
  ['/$<yyyy>/$<mm>/$<dd-1>', '', fails('pattern', 'split across macros')],
  ['/$<dateformat(yyyyMd)>', '', fails('pattern', 'varying width')],
  ['/$<if dateformat(u) == 1>a$<endif>/$<yyyy>', '', fails('pattern', 'depends on the time')],
  ['/static', '', fails('pattern', 'prints no complete date')],
  ['/${t}/$<yyyy>', '', fails('unknown-name', 'no parameter "t"')],
  ['/${t}_${u}/$<yyyy>', '', fails('options', 'in one path segment'), { capture: ['t', 'u'] }],
  ['/$<yyyy>', '', fails('options', 'does not print "t"'), capture],
])('%s on %j gives %j', (source, text, expected, options) => {
  expectResult(() => matched(source, text, options), expected);
});

type Wall = Temporal.PlainDateTime;
const midnight = (wall: Wall) => wall.round({ smallestUnit: 'day', roundingMode: 'floor' });
const DAY = [midnight, { days: 1 }] as const;

/** Each template, with the start and the length of the period that it prints. */
const TEMPLATES = Object.entries<readonly [(wall: Wall) => Wall, Temporal.DurationLike]>({
  '/${t}/dt=$<yyyy-mm-dd>': DAY,
  '/${t}_$<dateformat(yyyy/M/d)>': DAY,
  '/${t}/$<yyyy>/$<dateformat(DDD)>/$<yyyymmdd>.csv': DAY,
  '/${t}/y=$<yyyy>/m=$<mm>/d=$<dd>/h=$<hh>': [
    (wall) => wall.round({ smallestUnit: 'hour', roundingMode: 'floor' }),
    { hours: 1 },
  ],
  '/${t}/$<dateformat(RRRR-II)>': [(wall) => midnight(wall).subtract({ days: wall.dayOfWeek - 1 }), { weeks: 1 }],
  '/${t}/$<dateformat(YYYYww)>': [(wall) => midnight(wall).subtract({ days: wall.dayOfWeek % 7 }), { weeks: 1 }],
  '/${t}/$<dateformat(MMM-yyyy)>': [(wall) => midnight(wall).with({ day: 1 }), { months: 1 }],
  '/${t}/$<dateformat(yyyyMMdd, endOf(MONTH))>': [(wall) => midnight(wall).with({ day: 1 }), { months: 1 }],
  '/${t}/$<yyyy>Q$<dateformat(Q)>': [
    (wall) => midnight(wall).with({ day: 1, month: wall.month - ((wall.month - 1) % 3) }),
    { months: 3 },
  ],
});

test('a rendered path matches the period that it was rendered for, and an altered path never matches a wrong period', () => {
  const edits = fc.tuple(fc.nat(), fc.constantFrom(...'0123459/-_ x', ''), fc.boolean());
  const property = fc.property(
    fc.constantFrom(...TEMPLATES),
    anyInstant,
    fc.constantFrom('orders', 'a_1', '2024'),
    edits,
    ([source, [startOf, length]], { epochMs, timeZone }, t, [at, character, replaces]) => {
      const template = compile(source, { timeZone });
      const print = (ms: number, name: string = t) => template.render({ clock: new Date(ms), params: { t: name } });
      const text = print(epochMs);
      const { start, end, params } = template.match(text, capture) ?? {};
      const wall = startOf(zoned(epochMs, timeZone).toPlainDateTime());
      const isInside = (ms: number) => {
        const time = zoned(ms, timeZone).toPlainDateTime();
        return (
          Temporal.PlainDateTime.compare(time, wall) >= 0 && Temporal.PlainDateTime.compare(time, wall.add(length)) < 0
        );
      };
      expect([params, Number(start) <= epochMs && epochMs < Number(end)]).toEqual([{ t }, true]);
      expect([Number(start) - 1, Number(start), Number(end) - 1, Number(end)].map(isInside)).toEqual([
        false,
        true,
        true,
        false,
      ]);

      const changed = text.slice(0, at % text.length) + character + text.slice((at % text.length) + Number(replaces));
      const other = template.match(changed, capture);
      if (other?.params.t?.trim())
        expect([+other.start, +other.end - 1].map((ms) => print(ms, other.params.t))).toEqual([changed, changed]);
    },
  );
  fc.assert(property, { numRuns: 1_500 });
});

test('each printed text matches, and its period lasts until the period of the next text', () => {
  const units = ['HOUR', 'DAY', 'WEEK', 'MONTH', 'QUARTER', 'YEAR'];
  const roundings = [...units.flatMap((unit) => [`startOf(${unit})`, `endOf(${unit})`]), 'workday(2)', 'workday(-1)'];
  const maybe = (...steps: string[]) => fc.option(fc.constantFrom(...steps), { freq: 2 });
  const shift = maybe('-1, DAY', '1, DAY', '-3, MONTH', '3, MONTH', '-6, HOUR', '6, HOUR');
  const property = fc.property(
    fc.constantFrom('yyyy', 'RRRR', 'yyyy-MM', 'RRRR-II', 'yyyyMMdd', 'yyyyMMddHH'),
    fc.tuple(maybe('from(window.start)'), shift, maybe(...roundings), maybe(...roundings), shift, maybe('zone(UTC)')),
    fc.constantFrom('', '/02_clean', '15min', '-31'),
    fc.constantFrom('UTC', 'Europe/London', 'America/New_York', 'Asia/Kolkata'),
    fc.constantFrom('0 * * * *', '30 2 * * *', '0 0 * * MON', '0 6 1 * *'),
    fc.integer({ min: Date.UTC(2020, 0), max: Date.UTC(2030, 0) }),
    (pattern, steps, digits, timeZone, schedule, clockMs) => {
      const source = `$<dateformat(${[pattern, ...steps].filter(Boolean).join(', ')})>${digits}`;
      const template = compile(source, { timeZone, schedule });
      const print = (ms: number) => template.render({ clock: new Date(ms) });
      const text = print(clockMs);
      let nextMs = clockMs;
      while (print(nextMs) === text) nextMs += Math.max(3_600_000, Math.floor((nextMs - clockMs) / 20));
      const [period, next] = [template.match(text), template.match(print(nextMs))];
      expect([period, next]).not.toContain(null);
      // A shift can skip a text, as -3, MONTH skips 31 January. So can a clock change.
      const [, before, , , after, zone] = steps;
      const offsets = [clockMs - 2 * 86_400_000, nextMs + 2 * 86_400_000].map((ms) => zoned(ms, timeZone).offset);
      const skips = (step: string | null) => step?.endsWith('MONTH') && /dd|II/.test(pattern);
      if (!skips(before) && !skips(after) && !((before || after || zone) && offsets[0] !== offsets[1]))
        expect(Number(period?.end)).toBeGreaterThanOrEqual(Number(next?.start));
    },
  );
  fc.assert(property, { numRuns: 600, seed: 1 });
});
