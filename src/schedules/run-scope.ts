// Adjusts the clock to the scheduled time of the run. The window is calculated from the schedule and date macros from
// the clock, so without this the two could describe different runs.

import { Fault } from '../core/errors/index.js';
import { type Definitions, type Mode, Scope } from '../core/evaluate/scope.js';
import { NO_OPTIONS } from '../core/options/check.js';
import { isSystemClock } from '../core/options/clock.js';
import type { CronSchedule, Options } from '../core/options/types.js';
import { endOf } from '../core/time/steps.js';
import { UNITS } from '../core/time/units.js';
import { SECOND_MS } from '../core/time/wall.js';
import { isDayOff, timetableOf } from './timetable.js';
import { WindowCalculator } from './window.js';

const DAY_OFF = 'This is a day off for the schedule, so it has no run.';

class ScheduledScope extends Scope {
  /**
   * A date without a time means the first scheduled time on that day. If the system clock is less than a second before
   * a scheduled time, as when a timer fires early, that scheduled time is used.
   */
  protected override runTimeFor(clockMs: number, isBareDate: boolean): number {
    if (!isBareDate && (!isSystemClock(this.option('clock')) || this.until() === 'clock')) return clockMs;
    const timetable = timetableOf(this);
    const starts = timetable.started ?? timetable;
    const nextMs = starts.next(clockMs - 1) ?? Infinity;
    if (isBareDate) return nextMs <= endOf(this.zone(), clockMs, UNITS.day) ? nextMs : clockMs;
    const earlyMs = nextMs - clockMs;
    return earlyMs < SECOND_MS && earlyMs < clockMs - (starts.floor(clockMs) ?? -Infinity) ? nextMs : clockMs;
  }

  override checkIsRun(): void {
    if (!(this.option('schedule') as CronSchedule).onWorkdays || this.hidesSecrets) return;
    const dependsOnTime = this.hasPlannedTime() || this.nowMs !== undefined;
    if (dependsOnTime && !this.until() && !this.has('window.end') && isDayOff(timetableOf(this), this.now()))
      throw new Fault('empty-window', DAY_OFF, 'Skip it: the next run covers this day.');
  }

  private until() {
    return new WindowCalculator(this).rules.until;
  }
}

/** Returns the scope of one run. */
export function createScope(options: Options, defaults = NO_OPTIONS, mode?: Mode, definitions?: Definitions): Scope {
  const Kind = (options.schedule ?? defaults.schedule) === undefined ? Scope : ScheduledScope;
  return new Kind(options, defaults, mode, definitions);
}
