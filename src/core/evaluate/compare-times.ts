// Two dates compare as times, however each is spelt. As text, 20240315 would come after 2024-06-01.
import { instantOf, type ParsedTime, parseTimeText } from '../time/time-text.js';
import { isValidDate, type Zoned } from '../values/index.js';

/** A month stands for its first day. Digits alone are a date only in the years that jobs run in, and otherwise an id. */
const MONTH = /^\s*((?:19|2[01])\d\d)(?:[-/](\d\d?)|(\d\d))\s*$/;
const ID = /^\s*(?!19|2[01]|9999)\d+\s*$/;

function readingOf(value: unknown): ParsedTime | undefined {
  if (isValidDate(value)) return value.getTime();
  const text = Number.isInteger(value) ? String(value) : value;
  return typeof text === 'string' && !ID.test(text) ? parseTimeText(text.replace(MONTH, '$1-$2$3-01')) : undefined;
}

/** What a fraction of a second has past its milliseconds. */
const finerPart = (value: unknown) =>
  Number(`0.${typeof value === 'string' ? (/:\d\d[.,]\d{3}(\d+)/.exec(value)?.[1] ?? 0) : 0}`);

/** Below zero where `left` is earlier, and undefined unless both are times. Two plain numbers are numbers. */
export function orderInTime(left: unknown, right: unknown, render: Zoned): number | undefined {
  const a = typeof left === 'number' && typeof right === 'number' ? undefined : readingOf(left);
  const b = a === undefined ? undefined : readingOf(right);
  if (a === undefined || b === undefined) return undefined;
  const instant = (reading: ParsedTime) => (typeof reading === 'number' ? reading : instantOf(reading, render.zone()));
  const gapMs = typeof a === 'object' && typeof b === 'object' ? a.wallMs - b.wallMs : instant(a) - instant(b);
  return gapMs || finerPart(left) - finerPart(right);
}
