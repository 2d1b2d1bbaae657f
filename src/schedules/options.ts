// Checks and reads the options `schedule`, `window` and `order`.

import { badOption, oneOf, optionHint, quote, suggestOneOf } from '../core/errors/index.js';
import type { OptionRules } from '../core/options/check.js';
import { readTime } from '../core/options/clock.js';
import type { Schedule, StepSchedule } from '../core/options/types.js';
import type { ParsedTime } from '../core/time/time-text.js';
import { PERIOD_NAMES, type Period, UNITS, unitNamed } from '../core/time/units.js';
import { checkKeys, isTable } from '../core/values/index.js';
import { parseDuration } from './every.js';
import { SCHEDULER_NAMES } from './firings.js';

const WINDOW_KEYS = ['until', 'lag', 'since', 'lookback', 'align'] as const;

function readLag(lag: unknown): number {
  const { count, unit } = parseDuration(lag, "The window's lag", 0);
  const measure = unit === 'workday' ? undefined : UNITS[unit];
  if (measure && 'sizeMs' in measure) return count * measure.sizeMs;
  const hint = `Write it as in '24 hours'. For whole days, ${optionHint('alignToDay')}.`;
  throw badOption("The window's lag is elapsed time, so its unit is hours at most.", hint);
}

function readSince(since: unknown): ParsedTime {
  if (since !== null && since !== undefined && !(typeof since === 'string' && since.trim() === ''))
    return readTime(since, "The window's since");
  const hint = "For the first run, say where history starts, as in since: watermark ?? '2024-01-01'.";
  throw badOption("The window's since has no value, so all data before this run would be skipped.", hint);
}

function readAlign(align: unknown): Period {
  const word = String(align).trim();
  const unit = unitNamed(word);
  if (unit && unit !== 'workday') return unit;
  throw badOption(`The window cannot be aligned to ${quote(word)}.`, suggestOneOf(word, PERIOD_NAMES));
}

/** Parses the `window` option. Null or undefined means that a key is not set, except for `since`, where it is an error. */
export function readWindow(window: unknown) {
  checkKeys(window, WINDOW_KEYS, 'The option window');
  const read = <Rule>(value: unknown, reader: (value: unknown) => Rule) =>
    value === undefined || value === null ? undefined : reader(value);
  return {
    until: read(window.until, (until) =>
      typeof until === 'string' && /^\s*clock\s*$/i.test(until)
        ? ('clock' as const)
        : readTime(until, "The window's until"),
    ),
    lagMs: read(window.lag, readLag) ?? 0,
    since: 'since' in window ? readSince(window.since) : undefined,
    lookback: read(window.lookback, (lookback) => parseDuration(lookback, "The window's lookback", 0)),
    align: read(window.align, readAlign),
  };
}

const CRON_KEYS = ['cron', 'onWorkdays', 'scheduler'] as const;
const CRON_EXAMPLE = "Give it as in { cron: '30 2 * * *', onWorkdays: true }.";

export const isStepSchedule = (schedule: Schedule | undefined): schedule is StepSchedule =>
  isTable(schedule) && !('cron' in schedule);

function isSchedule(value: unknown): boolean {
  if (typeof value === 'string') return true;
  if (Array.isArray(value)) return value.length > 0 && value.every((each) => typeof each === 'string');
  const isCron = isTable(value) && CRON_KEYS.some((key) => key in value);
  checkKeys(value, isCron ? CRON_KEYS : ['every', 'from'], 'A schedule that is not a cron expression');
  if (!isCron) return true;
  const { cron, onWorkdays = false, scheduler = 'unix' } = value;
  if (isTable(cron) || cron === undefined || !isSchedule(cron))
    throw badOption("The schedule's cron is not an expression or a list of them.", CRON_EXAMPLE);
  schedulerNamed(String(scheduler));
  const isNth = (count: unknown) => Number.isInteger(count) && count !== 0 && Math.abs(count as number) <= 31;
  const isNthList = Array.isArray(onWorkdays) && onWorkdays.length > 0 && onWorkdays.every(isNth);
  if (typeof onWorkdays === 'boolean' || isNthList) return true;
  const hint = 'Give true, or which working days of each month, as in [3, -1].';
  throw badOption("The schedule's onWorkdays has the wrong form.", hint);
}

export const schedulerNamed = (name: string) => oneOf(name.trim().toLowerCase(), SCHEDULER_NAMES, 'a scheduler');

export const SCHEDULE_OPTIONS = {
  schedule: { holds: isSchedule, example: "'30 2 * * 1-5'" },
  window: { holds: (value) => readWindow(value) !== undefined, example: "{ lag: '15 minutes' }" },
  order: { holds: (value) => value === 'oldest' || value === 'newest', example: "'newest'" },
} satisfies OptionRules;
