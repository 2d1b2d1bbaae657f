// Records the time that one range, such as `dt between … and …`, covers across the runs of a simulation.

import { workdaysOf } from '../core/options/calendar.js';
import type { MacroTime } from '../core/split-dates/macro-times.js';
import type { EvaluatedMacro } from '../core/template/evaluated-macro.js';
import type { LinkedMacro } from '../core/template/linked.js';
import { SECOND_MS } from '../core/time/wall.js';
import type { DaySet } from '../core/time/workdays.js';
import type { Zone } from '../core/time/zone.js';
import { finestFieldOf, type Interval, IntervalSet, restrictToDays } from './intervals.js';
import type { RangePlan } from './ranges.js';

/** Returns the source text of the macros. It includes the text between them if that text has no white space. */
function subjectOf(macros: readonly EvaluatedMacro[]): string {
  const [first, last] = [macros[0]?.linked as LinkedMacro, macros.at(-1)?.linked as LinkedMacro];
  const whole = first.file === last.file ? first.file.source.slice(first.node.span.start, last.node.span.end) : '';
  const between = macros.reduce((text, { linked }) => text.replace(linked.written, ''), whole);
  return whole !== '' && !/\s/.test(between) ? whole : macros.map(({ linked }) => linked.written).join(', ');
}

const totalMs = (intervals: readonly Interval[]) => intervals.reduce((sum, { start, end }) => sum + end - start, 0);

export class RangeTracker {
  readonly subject: string;
  /** The macros of the range, in order. */
  readonly macros: readonly EvaluatedMacro[];
  readonly zone: Zone;
  /** The unit that the column is assumed to hold if both bounds are inclusive, such as `day` for two dates. */
  readonly assumedUnit: string | undefined;
  /** The time that the shortest run covers, and the time that the longest run covers. */
  shortest: readonly Interval[] = [];
  longest: readonly Interval[] = [];
  /** The time that more than one run covers. */
  readonly overlaps = new IntervalSet();
  private readonly covered = new IntervalSet();
  /** The working days, if a macro of the range shifts by working days. */
  private readonly days: DaySet | undefined;
  private hasSeparatePeriods = true;

  constructor(
    readonly template: number,
    plan: RangePlan,
    printedTimes: readonly MacroTime[],
  ) {
    const times = plan.printedTimes.map((index) => printedTimes[index] as MacroTime);
    const { time, macro } = times[0] as MacroTime;
    const steps = times.flatMap((printed) => printed.time.steps);
    const step = steps.find((each) => each.kind === 'shift' && each.unit === 'workday');
    const upper = plan.bounds.every(({ isInclusive }) => isInclusive) && plan.bounds.find(({ isLower }) => !isLower);
    this.macros = [...new Set(times.map((printed) => printed.macro))];
    this.subject = plan.subject ?? subjectOf(this.macros);
    this.zone = time.zone;
    this.assumedUnit = upper ? finestFieldOf(upper.operand, printedTimes) : undefined;
    this.days = step && (step.days ?? workdaysOf(macro.scope.option('calendar')));
  }

  /** True if each run reads a single period that touches no other run's, as a weekly read of a daily snapshot does. */
  get isSample(): boolean {
    return this.hasSeparatePeriods && this.covered.all.length > 1;
  }

  /** Returns the time that no run covers. Days off are not gaps for a range that shifts by working days. */
  gaps(): Interval[] {
    return this.days ? restrictToDays(this.covered.gaps(), this.zone, this.days) : this.covered.gaps();
  }

  /** Records one run. Returns true if it overlaps an earlier run only at its boundary second. */
  add(intervals: readonly Interval[], isSinglePeriod: boolean): boolean {
    // Merge the run's intervals first, because an overlap within one run does not count.
    const merged = new IntervalSet();
    for (const interval of intervals) merged.add(interval);
    if (this.shortest.length === 0 || (intervals.length > 0 && totalMs(merged.all) < totalMs(this.shortest)))
      this.shortest = merged.all;
    if (totalMs(merged.all) > totalMs(this.longest)) this.longest = merged.all;
    const countIfSeparate = this.covered.all.length + merged.all.length;
    let touches = false;
    for (const interval of merged.all) {
      for (const overlap of this.covered.add(interval)) {
        this.overlaps.add(overlap);
        touches ||= overlap.end - overlap.start <= SECOND_MS && interval.end - interval.start > 2 * SECOND_MS;
      }
    }
    this.hasSeparatePeriods &&= isSinglePeriod && this.covered.all.length === countIfSeparate;
    return touches;
  }
}
