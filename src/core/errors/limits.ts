// The limits that bound the memory that a template can take. In a reason, `%` is the limit.
import { Fault } from './fault.js';

const limit = (most: number, reason: string, hint = 'Split it into several templates.') => ({ most, reason, hint });
const RENDER_LESS = 'Render less at a time.';

export const LIMITS = {
  source: limit(32_000_000, 'The template is longer than % characters.'),
  text: limit(128_000_000, 'The text would be longer than % characters.', RENDER_LESS),
  nesting: limit(64, 'This nests more than % levels deep.', 'Flatten it, or split it into parts.'),
  made: limit(256_000_000, 'Built-ins have made more than % characters in one render.', RENDER_LESS),
  tokens: limit(600_000, "The template's macros have more than % tokens in all."),
  pattern: limit(1_000, 'The date format is longer than % characters.', 'Split it into macros.'),
  cron: limit(1_000, 'The cron expression is longer than % characters.', 'Use ranges and steps in place of lists.'),
  crons: limit(100, 'The schedule has more than % cron expressions.', 'Merge expressions with the same days.'),
  json: limit(8_000_000, 'The JSON text is longer than % characters.', 'Pass the data as rows or objects.'),
  fragments: limit(1_000_000, 'The fragments come to more than % characters.'),
  items: limit(100_000, 'The loops have more than % items in all.', RENDER_LESS),
  expanded: limit(600_000, 'Loops and includes come to more than % macros and tags.', RENDER_LESS),
  names: limit(1_000, 'An include gives more than % names.', 'Pass them in one object.'),
  alternatives: limit(1_000, 'A block has more than % alternatives.'),
  pieces: limit(1_000_000, 'The text has more than % pieces.', 'Work on a shorter text.'),
  dates: limit(100_000, 'The list would have more than % dates.', 'Use a larger unit, or compare with its two ends.'),
  digits: limit(1_000, 'A number has more than % digits.', 'Keep it as text.'),
  runs: limit(1_000_000, 'The simulation has more than % runs.', 'Take a shorter range.'),
  faults: limit(10_000, 'There are more than % faults.', 'Fix these first.'),
} as const;

export function checkLimit(name: keyof typeof LIMITS, count: number): void {
  const { most, reason, hint } = LIMITS[name];
  if (count > most) throw new Fault('limit', reason.replace('%', most.toLocaleString('en')), hint);
}

/** A quicker `checkLimit('text', …)`, since every text that a render makes is checked. */
export function checkLength(characters: number): void {
  if (characters > LIMITS.text.most) checkLimit('text', characters);
}
