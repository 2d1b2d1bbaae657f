// One range, as a simulation follows it from run to run.

import { workdaysOf } from '../core/options/calendar.js';
import type { MacroTime } from '../core/split-dates/macro-times.js';
import type { EvaluatedMacro } from '../core/template/evaluated-macro.js';
import type { LinkedMacro } from '../core/template/linked.js';
import { SECOND_MS } from '../core/time/wall.js';
import type { DaySet } from '../core/time/workdays.js';
import type { Zone } from '../core/time/zone.js';
import { type Interval, IntervalSet, onlyOn } from './intervals.js';
import type { Edge, RangePlan } from './ranges.js';

/** The macros as written, with the text between them where they are one word. */
function subjectOf(macros: readonly EvaluatedMacro[]): string {
  const [first, last] = [macros[0]?.linked as LinkedMacro, macros.at(-1)?.linked as LinkedMacro];
  const whole = first.file === last.file ? first.file.source.slice(first.node.span.start, last.node.span.end) : '';
  const between = macros.reduce((text, { linked }) => text.replace(linked.written, ''), whole);
  return whole !== '' && !/\s/.test(between) ? whole : macros.map(({ linked }) => linked.written).join(', ');
}

export class RangeTracker {
  readonly subject: string;
  /** Its macros, in order. */
  readonly macros: readonly EvaluatedMacro[];
  readonly zone: Zone;
  /** Whether `<=` closes a date, so that the column is taken to hold whole days. */
  readonly takesWholeDays: boolean;
  /** The time that several runs name. */
  readonly overlaps = new IntervalSet();
  private readonly named = new IntervalSet();
  /** The working days, where a bound steps by them. */
  private readonly days: DaySet | undefined;

  constructor(
    readonly template: number,
    plan: RangePlan,
    printedTimes: readonly MacroTime[],
  ) {
    const own = plan.printedTimes.map((index) => printedTimes[index] as MacroTime);
    const { time, macro } = own[0] as MacroTime;
    const step = own
      .flatMap((printed) => printed.time.steps)
      .find((each) => each.kind === 'shift' && each.unit === 'workday');
    const isDate = ({ chain, tail }: Edge) =>
      tail.counts.length === 0 && printedTimes[chain.at(-1) as number]?.shape.finest === 'day';
    this.macros = [...new Set(own.map((printed) => printed.macro))];
    this.subject = plan.subject ?? subjectOf(this.macros);
    this.zone = time.zone;
    this.takesWholeDays = plan.limits.some(({ edge, isLower, isInclusive }) => !isLower && isInclusive && isDate(edge));
    this.days = step && (step.days ?? workdaysOf(macro.scope.option('calendar')));
  }

  /** The time that no run names. Days off are no gap for a range that steps by working days. */
  gaps(): Interval[] {
    return this.days ? onlyOn(this.named.gaps(), this.zone, this.days) : this.named.gaps();
  }

  /** Takes what one run names, and gives whether it shares only its boundary second with another's. */
  add(named: readonly Interval[]): boolean {
    // One run that names a time twice is no overlap.
    const own = new IntervalSet();
    for (const interval of named) own.add(interval);
    let touches = false;
    for (const interval of own.all) {
      for (const twice of this.named.add(interval)) {
        this.overlaps.add(twice);
        touches ||= twice.end - twice.start <= SECOND_MS && interval.end - interval.start > 2 * SECOND_MS;
      }
    }
    return touches;
  }
}
