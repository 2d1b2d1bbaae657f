import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Series } from '../../src/core/time/series.js';
import { withLastInterval } from '../../src/schedules/firings.js';

test('a series that caches its last interval gives the same answers as one that does not, in any order', () => {
  const time = fc.integer({ min: 0, max: 12 });
  const questions = fc.array(fc.tuple(fc.constantFrom('floor', 'next'), time), { maxLength: 40, size: 'max' });
  const property = fc.property(fc.uniqueArray(time), questions, (times, asked) => {
    times.sort((a, b) => a - b);
    const plain: Series = {
      floor: (ms) => times.findLast((each) => each <= ms),
      next: (ms) => times.find((each) => each > ms),
    };
    const answers = (series: Series) => asked.map(([side, ms]) => series[side](ms));
    expect(answers(withLastInterval(plain))).toEqual(answers(plain));
  });
  fc.assert(property, { numRuns: 1_000 });
});
