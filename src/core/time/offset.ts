import { MINUTE_MS, SECOND_MS } from './wall.js';

const OFFSET = /^([+-])(\d{1,2})(?::?([0-5]\d)(?::([0-5]\d))?)?$/;
const LARGEST_OFFSET_MS = 18 * 60 * MINUTE_MS;

/** Returns the milliseconds east of UTC for `+08:00`, `+0800`, `+08`, `+8`, `+08:05:43` or `Z`. */
export function parseOffset(text: string): number | undefined {
  if (text === 'Z' || text === 'z') return 0;
  const [, sign, hours, minutes = 0, seconds = 0] = OFFSET.exec(text) ?? [];
  const sizeMs = (Number(hours) * 60 + Number(minutes)) * MINUTE_MS + Number(seconds) * SECOND_MS;
  if (!(sizeMs <= LARGEST_OFFSET_MS)) return undefined;
  return sign === '-' ? 0 - sizeMs : sizeMs;
}

/** Formats an offset as `+08:00`. Seconds are added if there are any, as in the local mean time `+08:05:43`. */
export function formatOffset(offsetMs: number): string {
  const size = Math.abs(offsetMs) / SECOND_MS;
  const parts = [Math.floor(size / 3_600), Math.floor(size / 60) % 60, ...(size % 60 === 0 ? [] : [size % 60])];
  return (offsetMs < 0 ? '-' : '+') + parts.map((part) => String(part).padStart(2, '0')).join(':');
}
