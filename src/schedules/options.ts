// Checks the form of the `schedule`, `window` and `order` options.

import { badOption, oneOf } from '../core/errors/index.js';
import type { OptionRules } from '../core/options/check.js';
import type { Schedule, StepSchedule } from '../core/options/types.js';
import { checkKeys, isTable } from '../core/values/index.js';
import { SCHEDULER_NAMES } from './firings.js';
import { readWindow } from './window-rules.js';

const CRON_KEYS = ['cron', 'onWorkdays', 'scheduler'] as const;
const CRON_EXAMPLE = "Give it as in { cron: '30 2 * * *', onWorkdays: true }.";

export const isStepSchedule = (schedule: Schedule | undefined): schedule is StepSchedule =>
  isTable(schedule) && !('cron' in schedule);

function isSchedule(value: unknown): boolean {
  if (typeof value === 'string') return true;
  if (Array.isArray(value)) return value.length > 0 && value.every((each) => typeof each === 'string');
  const isCron = isTable(value) && CRON_KEYS.some((key) => key in value);
  checkKeys(value, isCron ? CRON_KEYS : ['every', 'from'], 'A schedule that is no cron expression');
  if (!isCron) return true;
  const { cron, onWorkdays = false, scheduler = 'unix' } = value;
  if (isTable(cron) || cron === undefined || !isSchedule(cron))
    throw badOption("The schedule's cron is no expression, nor a list of them.", CRON_EXAMPLE);
  schedulerNamed(String(scheduler));
  const isNth = (count: unknown) => Number.isInteger(count) && count !== 0 && Math.abs(count as number) <= 31;
  const isNthList = Array.isArray(onWorkdays) && onWorkdays.length > 0 && onWorkdays.every(isNth);
  if (typeof onWorkdays === 'boolean' || isNthList) return true;
  throw badOption(
    "The schedule's onWorkdays has the wrong form.",
    'Give true, or which working days of each month, as in [3, -1].',
  );
}

export const schedulerNamed = (name: string) => oneOf(name.trim().toLowerCase(), SCHEDULER_NAMES, 'a scheduler');

export const SCHEDULE_OPTIONS = {
  schedule: { holds: isSchedule, example: "'30 2 * * 1-5'" },
  window: { holds: (value) => readWindow(value) !== undefined, example: "{ lag: '15 minutes' }" },
  order: { holds: (value) => value === 'oldest' || value === 'newest', example: "'newest'" },
} satisfies OptionRules;
