// What every call accepts as its options.

import { compile, customFields, forEachRow, type Options, render, renderConfig } from 'timemacro';
import { describe, expect, test } from 'vitest';
import { cases, errorOf, expectResult, fails, RUN } from '../support/run.js';

class Run {
  readonly timeZone = 'UTC';
  get clock() {
    return RUN.clock;
  }
}

test.each<Options>([new Run(), Object.create(RUN)])('an inherited option counts in every call: %o', (options) => {
  const [row] = forEachRow([[1]], options);
  expect([
    render('$<yyyy>', options),
    compile('$<yyyy>', options).render(),
    customFields({ y: '$<yyyy>' }, options)({}).y,
    renderConfig('$<yyyy>', options),
    render('$<yyyy>', row),
  ]).toEqual(Array(5).fill('2017'));
});

describe('params', () =>
  cases([
    ...[new Map([['a', 1]]), new URLSearchParams('a=1'), new WeakMap(), new Date()].map(
      (params) => ['${a ?? 0}', fails('options', 'params has the wrong form'), { params } as never] as const,
    ),
    ['${timeZone}', 'UTC', { params: new Run() as never }],
  ]));

describe('bad arguments', () => {
  const cause = new Error('boom');
  const throwing = () => {
    throw cause;
  };

  test.each([
    [{ timezone: 'UTC' }, 'no option "timezone"'],
    [{ clock: true }, 'not a valid time'],
    [{ clock: () => undefined }, 'not a valid time'],
    [{ params: new Map() }, 'params has the wrong form'],
    [{ params: [] }, 'params has the wrong form'],
    [{ onUnknown: 'skip' }, 'not a value of onUnknown'],
    [{ flavor: 'hive' }, 'not a flavor'],
    [{ job: { node: {} } }, 'job has no "node"'],
    [{ loop: {} }, 'loop has the wrong form'],
  ])('%o is an options error', (options, reason) =>
    expectResult(() => render('$<yyyy>', { ...RUN, ...options } as never), fails('options', reason)),
  );

  test('a template that is not a string, or options that are not an object, give an options error', () => {
    expect(
      [
        () => render(Buffer.from('x') as never),
        () => compile(undefined as never),
        () => render('x', null as never),
      ].map((call) => errorOf(call).code),
    ).toEqual(['options', 'options', 'options']);
  });

  test("an exception from the caller's code becomes the cause of the MacroError", () => {
    expect(errorOf(() => render('$<f()>', { functions: { f: throwing } })).cause).toBe(cause);
    expect(errorOf(() => render('$<yyyy>', { ...RUN, clock: throwing })).cause).toBe(cause);
    expect(errorOf(() => render('${a}', { params: Object.defineProperty({}, 'a', { get: throwing }) })).cause).toBe(
      cause,
    );
  });
});
