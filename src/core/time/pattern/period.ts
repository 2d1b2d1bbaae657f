import { Fault } from '../../errors/index.js';
import type { Period } from '../units.js';
import { has, literalsOf, type Pattern } from './pattern.js';

interface Level {
  /** Undefined for the millisecond, which is its own start. */
  readonly period: Period | undefined;
  /** The letters that bring a pattern down to this level. */
  readonly letters: string;
  /** Whether the pattern pins this level down, given that it pins the coarser ones. */
  readonly isPinned: (pattern: Pattern) => boolean;
}

const pinsMonth = (pattern: Pattern) => has(pattern, 'y') && has(pattern, 'ML');
const pinsUsWeek = (pattern: Pattern) => has(pattern, 'Y') && has(pattern, 'w');
const pinsIsoWeek = (pattern: Pattern) => has(pattern, 'R') && has(pattern, 'I');
const pinsDay = (pattern: Pattern) =>
  (pinsMonth(pattern) && has(pattern, 'd')) ||
  (has(pattern, 'y') && has(pattern, 'D')) ||
  ((pinsUsWeek(pattern) || pinsIsoWeek(pattern)) && has(pattern, 'Eu'));
const pinsHour = (pattern: Pattern) =>
  pinsDay(pattern) && (has(pattern, 'Hk') || (has(pattern, 'hK') && has(pattern, 'a')));
const pinsMinute = (pattern: Pattern) => pinsHour(pattern) && has(pattern, 'm');
const pinsSecond = (pattern: Pattern) => pinsMinute(pattern) && has(pattern, 's');

/** Finest first. */
const LEVELS: readonly Level[] = [
  { period: undefined, letters: 'S', isPinned: pinsSecond },
  { period: 'second', letters: 's', isPinned: pinsSecond },
  { period: 'minute', letters: 'm', isPinned: pinsMinute },
  { period: 'hour', letters: 'HkKha', isPinned: pinsHour },
  { period: 'day', letters: 'dDEuFW', isPinned: pinsDay },
  { period: 'week', letters: 'I', isPinned: pinsIsoWeek },
  { period: 'us_week', letters: 'w', isPinned: pinsUsWeek },
  { period: 'month', letters: 'ML', isPinned: pinsMonth },
  { period: 'quarter', letters: 'Q', isPinned: (pattern) => has(pattern, 'y') },
  { period: 'year', letters: 'y', isPinned: () => true },
];

/** Literal digits may only spell out the period's own start. */
const START_DIGITS: Partial<Record<Period, RegExp>> = { year: /^(01){0,2}0*$/, month: /^(01)?0*$/ };

/** The period that `timestamp(dateformat(pattern))` starts: the day for `yyyyMMdd`, the hour for `yyyyMMddHH`. */
export function periodNamedBy(pattern: Pattern): Period | undefined {
  const level = LEVELS.find(({ letters }) => has(pattern, letters));
  if (!level?.isPinned(pattern)) {
    const hint = 'Give it the year and every field down to its finest, as in yyyyMMdd, yyyyMMddHH or RRRR-II.';
    throw new Fault('pattern', 'The pattern does not name one period, so it has no timestamp.', hint);
  }
  const allowed = (level.period && START_DIGITS[level.period]) ?? /^0*$/;
  if (!allowed.test(literalsOf(pattern).replace(/\D/g, ''))) {
    const hint = 'Use steps, as in timestamp(endOf(DAY)) or timestamp(startOf(DAY), 1, HOUR).';
    throw new Fault('pattern', "The pattern's literal digits name a time other than the start of its period.", hint);
  }
  return level.period;
}
