import { afterEach, expect, test, vi } from 'vitest';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

test("fake timers that a host's tests install before the import change no result", async () => {
  vi.stubEnv('TZ', 'America/New_York');
  vi.useFakeTimers({ now: 1709251200000 });
  const { render } = await import('timemacro');
  const source =
    '$<datetime(-1, MONTH)>|$<datetime(startOf(QUARTER))>|$<datetime(startOf(WEEK))>|$<dateformat(RRRR-II, 3, DAY)> $<dateformat(D W, 3, DAY)>';
  expect(render('$<dateformat(dd HH z, -1, MONTH)>', { timeZone: 'Europe/Berlin' })).toBe('01 01 GMT+1');
  expect(render(source, { timeZone: 'UTC' })).toBe(
    '2024-02-01 00:00:00|2024-01-01 00:00:00|2024-02-26 00:00:00|2024-10 64 2',
  );
});
