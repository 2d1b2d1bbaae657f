// One range, as a simulation follows it from run to run.

import { workdaysOf } from '../run/calendar.js';
import type { Hole } from '../template/hole.js';
import type { Macro } from '../template/linked.js';
import type { HoleStamp } from '../template/stamps.js';
import { SECOND_MS } from '../time/wall.js';
import type { DaySet } from '../time/workdays.js';
import type { Zone } from '../time/zone.js';
import { onlyOn, type Stretch, Stretches } from './coverage.js';
import type { Edge, RangePlan } from './ranges.js';

/** The macros as written, with the text between them where they are one word. */
function subjectOf(holes: readonly Hole[]): string {
  const [first, last] = [holes[0]?.macro as Macro, holes.at(-1)?.macro as Macro];
  const whole = first.file === last.file ? first.file.source.slice(first.node.span.start, last.node.span.end) : '';
  const between = holes.reduce((text, { macro }) => text.replace(macro.written, ''), whole);
  return whole !== '' && !/\s/.test(between) ? whole : holes.map(({ macro }) => macro.written).join(', ');
}

export class Followed {
  readonly subject: string;
  /** Its macros, in order. */
  readonly holes: readonly Hole[];
  readonly zone: Zone;
  /** Whether `<=` closes a date, so that the column is taken to hold whole days. */
  readonly takesWholeDays: boolean;
  /** The time that several runs name. */
  readonly overlaps = new Stretches();
  private readonly named = new Stretches();
  /** The working days, where a bound steps by them. */
  private readonly days: DaySet | undefined;

  constructor(
    readonly template: number,
    plan: RangePlan,
    stamps: readonly HoleStamp[],
  ) {
    const own = plan.stamps.map((index) => stamps[index] as HoleStamp);
    const { time, hole } = own[0] as HoleStamp;
    const step = own
      .flatMap((stamp) => stamp.time.steps)
      .find((each) => each.kind === 'shift' && each.unit === 'workday');
    const isDate = ({ chain, tail }: Edge) =>
      tail.counts.length === 0 && stamps[chain.at(-1) as number]?.shape.finest === 'day';
    this.holes = [...new Set(own.map((stamp) => stamp.hole))];
    this.subject = plan.subject ?? subjectOf(this.holes);
    this.zone = time.zone;
    this.takesWholeDays = plan.limits.some(({ edge, isLower, isInclusive }) => !isLower && isInclusive && isDate(edge));
    this.days = step && (step.days ?? workdaysOf(hole.scope.option('calendar')));
  }

  /** The time that no run names. Days off are no gap for a range that steps by working days. */
  gaps(): Stretch[] {
    return this.days ? onlyOn(this.named.gaps(), this.zone, this.days) : this.named.gaps();
  }

  /** Takes what one run names, and gives whether it shares only its boundary second with another's. */
  add(named: readonly Stretch[]): boolean {
    // One run that names a time twice is no overlap.
    const own = new Stretches();
    for (const stretch of named) own.add(stretch);
    let touches = false;
    for (const stretch of own.all) {
      for (const twice of this.named.add(stretch)) {
        this.overlaps.add(twice);
        touches ||= twice.end - twice.start <= SECOND_MS && stretch.end - stretch.start > 2 * SECOND_MS;
      }
    }
    return touches;
  }
}
