export type { TestRow } from './testing/rows.js';
export type { LoadError, PeriodCount } from './testing/verdict.js';
export { type LoadTest, type Mishap, verifyLoad } from './testing/verify-load.js';
