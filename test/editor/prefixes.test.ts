import fc from 'fast-check';
import { check, type Options } from 'timemacro';
import { analyze, type Diagnostic } from 'timemacro/editor';
import { expect, test } from 'vitest';
import { findCompletions } from '../../src/editor/complete.js';
import { RUN } from '../support/run.js';

const MACROS = [
  ...[
    '${s}',
    '$<q>',
    '${regoin}',
    '${list}',
    "${gone ?? 'x'}",
    '$<url(q)>',
    '$<like(s)>',
    '#{q}',
    '!{q}',
    '${hivevar:regoin}',
  ],
  ...[
    '$<yyyy-mm-dd>',
    '$<yyyymmdd-1>',
    '$<mi>',
    '$<window.strat>',
    '$<dates(yyyyMMdd, window, DAY)>',
    '$<fiscal(YAER)>',
  ],
  ...[
    '$<dateformat(YYYY-MM-dd, -n, DAI)>',
    "$<dateformat('yyyy-MM-ddTHH', startof(WEEK), zone(Asia/Shanghi))>",
    '$<datefromat(yyyy-MM)>',
  ],
  ...[
    '#{DateUtil.format(Job.planTme, "yyyy-mm-dd")}',
    '#{n > 1 ? "a${s}\\n" : list[0]}',
    '#{StringUtil.trimm(s)}',
    '$<timestamp(endOff(DAY))>',
  ],
  ...['$[yyyyMMdd-1]', '$[add_months(yyyymmdd,-1)]', '$[YYYY-MM-dd]', '$bizdate', '${system.biz.date}', '{{ ds }}'],
  ...['$<if not empty s>', '$<elseif n gt 1>', '$<else>', '$<endif>'],
];
const STARTS = ['', 'select a from t where b = ', 'https://a.test/', '/in/', '{"a": ', '#!/bin/sh\necho ', 'k: '];
const TEXTS = [' ', "'", '"', '/', '?k=', ' in (', ')', '\r\n', ' -- ', '$$', ' from ', '_', '\\', '😀'];
const TARGETS: Options[] = [
  {},
  ...(['sql', 'url', 'path', 'json', 'shell', 'yaml', 'hocon', 'none'] as const).map((guard) => ({ guard })),
  ...(['postgres', 'mysql', 'spark', 'oracle'] as const).map((dialect) => ({ dialect })),
];
const SHARED = {
  ...RUN,
  schedule: '0 2 * * *',
  params: { s: 'a', q: `a "b' & c`, n: 2, list: ['x', 'y'], region: 'eu' },
};

const piece = fc.oneof(fc.constantFrom(...MACROS), fc.constantFrom(...TEXTS));
const template = fc
  .tuple(fc.constantFrom(...STARTS), fc.array(piece, { minLength: 1, maxLength: 5 }))
  .map(([start, pieces]) => start + pieces.join(''));

let fixesTried = 0;

function checkFix(source: string, options: Options, { fix, span, reason }: Diagnostic): void {
  if (!fix || !span) return;
  fixesTried++;
  const mended = source.slice(0, fix.span.start) + fix.text + source.slice(fix.span.end);
  const [from, to] = [Math.min(span.start, fix.span.start), fix.span.start + fix.text.length];
  const stays = (other: Diagnostic) =>
    other.reason === reason && other.span && other.span.start >= from && other.span.start < to;
  expect(analyze(mended, options).diagnostics.filter(stays), mended).toEqual([]);
}

function checkPrefix(source: string, options: Options): void {
  const { tokens, diagnostics } = analyze(source, options);
  const bounds = [0, ...tokens.flatMap(({ span }) => [span.start, span.end]), source.length];
  expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
  const found = diagnostics.map(({ code, reason, span }) => JSON.stringify([code, reason, span]));
  const wanted = check(source, options).map(({ code, reason, focus }) => JSON.stringify([code, reason, focus]));
  expect(found).toEqual(expect.arrayContaining(wanted));
  for (const diagnostic of diagnostics) checkFix(source, options, diagnostic);
  expect(
    findCompletions(source, source.length, options).every(({ span }) => span.start >= 0 && span.end === source.length),
  ).toBe(true);
}

test.each([undefined, 'dataworks', 'dolphinscheduler'] as const)(
  'every prefix, in the flavor %s and each target',
  (flavor) => {
    fixesTried = 0;
    for (const target of TARGETS) {
      // Many templates start alike, and a prefix needs checking only once.
      const passed = { error: new Set<string>(), keep: new Set<string>() };
      const property = fc.property(template, fc.constantFrom('error', 'keep'), (source, onUnknown) => {
        for (let end = 0; end <= source.length; end++) {
          const prefix = source.slice(0, end);
          if (!passed[onUnknown].has(prefix)) checkPrefix(prefix, { ...SHARED, ...target, flavor, onUnknown });
          passed[onUnknown].add(prefix);
        }
      });
      fc.assert(property, { numRuns: 25 });
    }
    expect(fixesTried).toBeGreaterThan(100);
  },
);
