// Checks and parses the `window` option.

import { badOption, quote, suggestOneOf } from '../core/errors/index.js';
import { readTime } from '../core/options/clock.js';
import type { WindowOptions } from '../core/options/types.js';
import type { ParsedTime } from '../core/time/time-text.js';
import { PERIOD_NAMES, type Period, UNITS, unitNamed } from '../core/time/units.js';
import { checkKeys } from '../core/values/index.js';
import { type Duration, parseEvery } from './every.js';

export interface WindowRules {
  readonly until: ParsedTime | 'clock' | undefined;
  readonly lagMs: number;
  readonly since: ParsedTime | undefined;
  readonly lookback: Duration | undefined;
  readonly align: Period | undefined;
}

const WINDOW_KEYS = ['until', 'lag', 'since', 'lookback', 'align'] as const;

function readLag(lag: unknown): number {
  const { count, unit } = parseEvery(lag, "The window's lag", 0);
  const measure = unit === 'workday' ? undefined : UNITS[unit];
  if (measure && 'sizeMs' in measure) return count * measure.sizeMs;
  throw badOption(
    "The window's lag is elapsed time, so its unit is hours at most.",
    "Write it as in '24 hours'. For whole days, add align: 'DAY'.",
  );
}

function readSince(since: unknown): ParsedTime {
  if (since !== null && !(typeof since === 'string' && since.trim() === ''))
    return readTime(since, "The window's since");
  const hint = "For the first run, say where history starts, as in since: mark ?? '2024-01-01'.";
  throw badOption("The window's since has no value, so all before this run would be skipped.", hint);
}

function readAlign(align: unknown): Period {
  const word = String(align).trim();
  const unit = unitNamed(word);
  if (unit && unit !== 'workday') return unit;
  throw badOption(`The window cannot be aligned to ${quote(word)}.`, suggestOneOf(word, PERIOD_NAMES));
}

/** Parses the `window` option. Null means that a key is not set, except for `since`, where it is an error. */
export function readWindow(window: unknown): WindowRules {
  checkKeys(window, WINDOW_KEYS, 'The option window');
  const read = <Rule>(value: unknown, reader: (value: unknown) => Rule) =>
    value === undefined || value === null ? undefined : reader(value);
  return {
    until: read(window.until, (until) =>
      typeof until === 'string' && /^\s*clock\s*$/i.test(until) ? 'clock' : readTime(until, "The window's until"),
    ),
    lagMs: read(window.lag, readLag) ?? 0,
    since: window.since === undefined ? undefined : readSince(window.since),
    lookback: read(window.lookback, (lookback) => parseEvery(lookback, "The window's lookback", 0)),
    align: read(window.align, readAlign),
  };
}

/** Merges `window` options key by key. A later value replaces an earlier one. */
export function mergeWindows(...windows: (WindowOptions | undefined)[]): WindowOptions {
  return Object.fromEntries(
    windows.flatMap((window) => Object.entries(window ?? {})).filter(([, value]) => value !== undefined),
  );
}
