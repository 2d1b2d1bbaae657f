// `scheduler: 'quartz'` against Quartz itself, where `.ci/quartz` has set its class path.
import { backfill } from 'timemacro';
import { afterAll, expect, test } from 'vitest';
import { zoned } from '../support/clock-changes.js';
import { openBridge } from '../support/engines/bridge.js';

const CLASSPATH = process.env.TIMEMACRO_QUARTZ_CLASSPATH;
const quartz = CLASSPATH ? await openBridge('java', ['-cp', CLASSPATH], 'QuartzBridge.java') : undefined;
afterAll(() => quartz?.close());

const DAY_MS = 86_400_000;
const ZONES = [
  'Europe/Berlin',
  'Europe/London',
  'America/New_York',
  'America/Santiago',
  'America/Havana',
  'Australia/Lord_Howe',
];
const HOURS = ['*', '*/2', '0', '1', '2', '3', '23', '1-3', '0,23'];
const CRONS = ['0', '30', '*/15', '15,50'].flatMap((minute) =>
  HOURS.flatMap((hour) => ['* * ?', '? * SUN'].map((days) => `0 ${minute} ${hour} ${days}`)),
);

test.runIf(quartz).each(ZONES)(
  'it fires as Quartz does across the clock changes of %s',
  async (timeZone) => {
    const differing = [];
    let change = zoned(Date.UTC(2021, 0), timeZone).getTimeZoneTransition('next');
    for (; change && change.year <= 2024; change = change.getTimeZoneTransition('next')) {
      // The search starts outside a repeated hour, where Quartz is erratic.
      const [from, to] = [change.epochMilliseconds - 2 * DAY_MS, change.epochMilliseconds + 2 * DAY_MS];
      for (const schedule of CRONS) {
        const ours = Array.from(backfill({ schedule, timeZone, from, to }), ({ clock }) => Number(clock()));
        const theirs = (await quartz?.query(schedule, [timeZone, String(from), String(to)]))?.rows[0] as number[];
        const only = (a: number[], b: number[]) =>
          a.filter((ms) => !b.includes(ms)).map((ms) => zoned(ms, timeZone).toString());
        if (String(ours) !== String(theirs))
          differing.push({ schedule, ours: only(ours, theirs), theirs: only(theirs, ours) });
      }
    }
    expect(differing, JSON.stringify([differing.length, differing.slice(0, 4)])).toEqual([]);
  },
  120_000,
);
