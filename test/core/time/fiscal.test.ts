import { describe } from 'vitest';
import { at, cases, fails } from '../../support/run.js';

describe('fiscal periods', () => {
  const retail = {
    fiscal: { startMonth: 2, namedBy: 'start', weeks: { pattern: '4-5-4', endDay: 6, end: 'nearest' } },
  } as const;
  const day = (steps: string) => `$<dateformat(yyyy-MM-dd, ${steps})>`;
  const NUMBERS = '$<fiscal(YEAR)> $<fiscal(quarter)> $<fiscal(MONTH)> $<fiscal(WEEK)>';
  cases([
    // The retail year 2023 had 53 weeks, from 2023-01-29 to 2024-02-03.
    [
      `${NUMBERS} ${day('startOf(FISCAL_YEAR)')} ${day('endOf(FISCAL_MONTH)')}`,
      '2023 4 12 53 2023-01-29 2024-02-03',
      { ...retail, ...at('2024-02-01') },
    ],
    [
      `${day('1, FISCAL_YEAR')} ${day('-1, FISCAL_MONTH')} ${day('startOf(FISCAL_WEEK)')}`,
      '2025-02-01 2023-12-28 2024-01-28',
      { ...retail, ...at('2024-02-01') },
    ],
    [`${day('1, FISCAL_QUARTER')} $<fiscal(WEEK, 1, FISCAL_WEEK)>`, '2024-05-05 2', { ...retail, ...at('2024-02-04') }],
    [
      `$<fiscal(YEAR)> $<fiscal(QUARTER)> ${day('-1, FISCAL_QUARTER, startOf(FISCAL_QUARTER)')}`,
      '2018 3 2017-07-01',
      { fiscal: { startMonth: 4, namedBy: 'end' } },
    ],
    ['$<fiscal(YEAR)>', '2017', { fiscal: { startMonth: 1 } }],
    ['$<fiscal(YEAR)>', fails('options', 'number of a fiscal year', 'namedBy'), { fiscal: { startMonth: 4 } }],
    ['$<fiscal(WEEK)>', fails('options', 'no weeks'), { fiscal: { startMonth: 4 } }],
    [day('startOf(FISCAL_YEAR)'), fails('options', 'fiscal calendar')],
    [day('999999999, FISCAL_YEAR'), fails('value', 'outside the years'), retail],
    ['x', fails('options', 'fiscal has the wrong form'), { fiscal: { startMonth: 0 } }],
  ]);
});
