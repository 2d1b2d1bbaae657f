// Records the time that one range, such as `dt between … and …`, covers across the runs of a simulation.

import { workdaysOf } from '../core/options/calendar.js';
import type { MacroTime } from '../core/split-dates/macro-times.js';
import type { EvaluatedMacro } from '../core/template/evaluated-macro.js';
import type { LinkedMacro } from '../core/template/linked.js';
import { SECOND_MS } from '../core/time/wall.js';
import type { DaySet } from '../core/time/workdays.js';
import type { Zone } from '../core/time/zone.js';
import { type Interval, IntervalSet, restrictToDays } from './intervals.js';
import type { RangePlan, TimeOperand } from './ranges.js';

/** Returns the source text of the macros. It includes the text between them if that text has no white space. */
function subjectOf(macros: readonly EvaluatedMacro[]): string {
  const [first, last] = [macros[0]?.linked as LinkedMacro, macros.at(-1)?.linked as LinkedMacro];
  const whole = first.file === last.file ? first.file.source.slice(first.node.span.start, last.node.span.end) : '';
  const between = macros.reduce((text, { linked }) => text.replace(linked.written, ''), whole);
  return whole !== '' && !/\s/.test(between) ? whole : macros.map(({ linked }) => linked.written).join(', ');
}

export class RangeTracker {
  readonly subject: string;
  /** The macros of the range, in order. */
  readonly macros: readonly EvaluatedMacro[];
  readonly zone: Zone;
  /**
   * True if the upper bound is an inclusive date, as in `dt <= '2024-03-01'`. The column is then assumed to hold dates.
   */
  readonly takesWholeDays: boolean;
  /** The time that more than one run covers. */
  readonly overlaps = new IntervalSet();
  private readonly covered = new IntervalSet();
  /** The working days, if a macro of the range shifts by working days. */
  private readonly days: DaySet | undefined;

  constructor(
    readonly template: number,
    plan: RangePlan,
    printedTimes: readonly MacroTime[],
  ) {
    const times = plan.printedTimes.map((index) => printedTimes[index] as MacroTime);
    const { time, macro } = times[0] as MacroTime;
    const step = times
      .flatMap((printed) => printed.time.steps)
      .find((each) => each.kind === 'shift' && each.unit === 'workday');
    const isDate = ({ chain, tail }: TimeOperand) =>
      tail.counts.length === 0 && printedTimes[chain.at(-1) as number]?.shape.finest === 'day';
    this.macros = [...new Set(times.map((printed) => printed.macro))];
    this.subject = plan.subject ?? subjectOf(this.macros);
    this.zone = time.zone;
    this.takesWholeDays = plan.bounds.some(
      ({ operand, isLower, isInclusive }) => !isLower && isInclusive && isDate(operand),
    );
    this.days = step && (step.days ?? workdaysOf(macro.scope.option('calendar')));
  }

  /** Returns the time that no run covers. Days off are not gaps for a range that shifts by working days. */
  gaps(): Interval[] {
    return this.days ? restrictToDays(this.covered.gaps(), this.zone, this.days) : this.covered.gaps();
  }

  /**
   * Records the intervals of one run. Returns true if one of them overlaps an earlier run only at its boundary second.
   */
  add(intervals: readonly Interval[]): boolean {
    // Merge the run's intervals first, because an overlap within one run does not count.
    const merged = new IntervalSet();
    for (const interval of intervals) merged.add(interval);
    let touches = false;
    for (const interval of merged.all) {
      for (const overlap of this.covered.add(interval)) {
        this.overlaps.add(overlap);
        touches ||= overlap.end - overlap.start <= SECOND_MS && interval.end - interval.start > 2 * SECOND_MS;
      }
    }
    return touches;
  }
}
