// Templates that a person could write, composed at random.
import fc from 'fast-check';
import { compile, compileSql, MacroError, type Options } from 'timemacro';
import type { RUN } from './run.js';

/** The result, or the error's code. An error with a cause is some other exception that the library only wrapped. */
export function outcome<Result>(call: () => Result): Result | { code: string } {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof MacroError) || error.cause !== undefined) throw error;
    return { code: error.code };
  }
}

export const COMMON_MACROS = [
  ...['${v}', '${v}', '${w}', '${n}', '${list}', '${gone}', "${gone ?? 'x'}", '${day}', '$<url(v)>', '$<json(v)>'],
  ...['$<yyyymmdd-1>', '$<yyyy-mm-dd>', '$<datetime()>', '$<window.start>', '$<dates(yyyyMMdd, -2, -1, DAY)>'],
];

export const FLAVOR_MACROS = {
  standard: ['#{n * 2}', '#{10 / (DateUtil.getMonth(Job.planTime) - 1)}', '$bizdate'],
  dataworks: ['$bizdate', '$[yyyymmdd-1/24]', '${yyyymm-1}'],
  dolphinscheduler: ['${system.biz.date}', '$[yyyy-MM-dd-1]', '!{v}'],
};

/** Each `@` is a macro. */
const TEXTS = [
  ['select * from t where a = ', "'@'", ' and b in (@)', ' and c > @', ' -- @\n', ' order by @'],
  ['/data', '/@', '/dt=@', '/@_x', '/part'],
  ['https://h.test/v1', '/@', '?q=@', '&r=@'],
  ['{"a": 1', ', "b": "@"', ', "c": @', ', "sql": "x = \'@\'"'],
  ['#!/bin/sh\necho', ' @', ' "@"', ' /tmp/@', '\nls'],
  ['Dear', ' @', ', "@"', '.'],
];
const CONDITIONS = ['n gt 1', 'not empty gone', 'not empty v', "$<dd> == '16'"];

export function templates(macros: readonly string[]): fc.Arbitrary<string> {
  return fc.constantFrom(...TEXTS).chain(([start = '', ...rest]) => {
    const piece = fc
      .tuple(fc.constantFrom(...rest), fc.constantFrom(...macros))
      .map(([text, macro]) => text.replace('@', () => macro));
    const inBlock = (text: fc.Arbitrary<string>) =>
      fc
        .tuple(fc.constantFrom(...CONDITIONS), text, text)
        .map(([test, a, b]) => `$<if ${test}>${a}$<else>${b}$<endif>`);
    const first = fc.oneof(fc.constant(start), inBlock(fc.constant(start)));
    return fc
      .tuple(first, fc.array(fc.oneof(piece, piece, inBlock(piece)), { minLength: 1, maxLength: 3 }))
      .map(([head, pieces]) => head + pieces.join(''));
  });
}

export const runs: fc.Arbitrary<Options & typeof RUN> = fc
  .tuple(
    fc.constantFrom('eu', '7', "O'Neil", '../x', 'a b', '', 'a&b', '"'),
    fc.constantFrom<unknown>('uk', 3, null, compile('${v}-x'), compileSql('a or b', { dialect: 'ansi' })),
    fc.constantFrom(1, 2),
    fc.constantFrom('2024-01-16 09:00', '2024-03-01 00:00', '2024-10-27T01:00Z'),
  )
  .map(([v, w, n, clock]) => ({
    clock: clock as never,
    timeZone: 'Europe/Berlin' as never,
    schedule: '0 * * * *',
    params: { v, w, n, list: ['a', 1], day: compile('$<yyyy-mm-dd-1>') },
  }));
