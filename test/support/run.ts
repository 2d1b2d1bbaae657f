import { type ErrorCode, fixedClock, MacroError, type Options, render, type Time } from 'timemacro';
import { expect, test } from 'vitest';

/** The time of the vendors' own examples: Monday 2017-10-16, 09:00 in Shanghai. */
export const RUN = { clock: fixedClock('2017-10-16T09:00:00+08:00'), timeZone: 'Asia/Shanghai' } as const;

export function at(time: Time, timeZone = 'Asia/Shanghai') {
  return { clock: fixedClock(typeof time === 'number' ? new Date(time) : time), timeZone };
}

export function errorOf(body: () => unknown): MacroError {
  let result: unknown;
  try {
    result = body();
  } catch (error) {
    if (error instanceof MacroError) return error;
    throw error;
  }
  throw new Error(`Expected a MacroError, but got ${String(result).slice(0, 200)}`);
}

/** An expected error. Many rules share a code, so the reason tells which rule refused. */
export class Failure {
  constructor(
    readonly code: ErrorCode,
    readonly reason: string,
    readonly hint: string,
  ) {}
}

/** `reason` is a few words of the error's cause, and `hint` is a few words of the fix that it suggests. */
export const fails = (code: ErrorCode, reason: string, hint = '') => new Failure(code, reason, hint);
export const unsafeSql = (reason: string, hint?: string) => fails('unsafe-sql', reason, hint);
export const unsafeText = (reason: string, hint?: string) => fails('unsafe-text', reason, hint);

/** Expects `call` to throw the error if `expected` is a `Failure`, and otherwise to return `expected`. */
export function expectResult(call: () => unknown, expected: unknown): void {
  if (expected instanceof Failure) {
    const { code, reason, hint } = errorOf(call);
    expect({ code, reason, hint }).toEqual({
      code: expected.code,
      reason: expect.stringContaining(expected.reason),
      hint: expect.stringContaining(expected.hint),
    });
  } else expect(call()).toEqual(expected);
}

export type Case = readonly [template: string, expected: string | Failure, options?: Options];

/** Declares a test for each row. A row's options override `shared`, which overrides `RUN`. */
export function cases(
  rows: readonly Case[],
  shared: Options = {},
  call: (source: string, options: never) => string = render,
): void {
  for (const [template, expected, options] of rows) {
    test(`${JSON.stringify(template)} ${typeof expected === 'string' ? 'gives its text' : `fails with ${expected.code}`}`, () =>
      expectResult(() => call(template, { ...RUN, ...shared, ...options } as never), expected));
  }
}
