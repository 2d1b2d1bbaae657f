// Times and their labels, worked out by the library itself.
import { type Options, render, type Time, type TimeSpan } from 'timemacro';

export const HOUR_MS = 3_600_000;

/** The times of one zone. */
export class Times {
  constructor(private readonly timeZone: string | undefined) {}

  print(time: Time, pattern: string, steps = ''): string {
    return render(`$<dateformat(${pattern}${steps})>`, {
      timeZone: this.timeZone,
      clock: typeof time === 'number' ? new Date(time) : time,
    });
  }

  epochOf(clock: Options['clock'], steps = ''): number {
    return Number(render(`$<timestamp(${steps})>`, { timeZone: this.timeZone, clock }));
  }

  offsetAt(epochMs: number): string {
    return this.print(epochMs, 'XXX').replace('Z', '+00:00');
  }

  /** The time of day, with its offset where the clocks show it twice. */
  clockAt(epochMs: number): string {
    const clock = this.print(epochMs, epochMs % 60_000 ? 'HH:mm:ss' : 'HH:mm');
    const isRepeated = [-2, -1, -0.5, 0.5, 1, 2].some(
      (hours) => this.print(epochMs + hours * HOUR_MS, 'HH:mm') === clock.slice(0, 5),
    );
    return isRepeated ? clock + this.offsetAt(epochMs) : clock;
  }

  /** As the field for the planned time takes it. */
  textOf(epochMs: number): string {
    return `${this.print(epochMs, 'yyyy-MM-dd')} ${this.clockAt(epochMs)}`;
  }

  /** The pattern of a day that tells these times apart. */
  dayPattern(first: number, last: number): string {
    return this.print(first, 'yyyy') === this.print(last, 'yyyy') ? 'EEE d MMM' : 'EEE d MMM yyyy';
  }

  /** Whole days are told by their dates alone. */
  spanText({ start, end }: TimeSpan, day: string): string {
    const isDays = [start, end].every((time) => this.epochOf(time, 'startOf(DAY)') === +time);
    const [first, last] = [this.print(start, day), this.print(+end - Number(isDays), day)];
    if (isDays) return first === last ? first : `${first} – ${last}`;
    return `${first} ${this.clockAt(+start)} – ${first === last ? '' : `${last} `}${this.clockAt(+end)}`;
  }
}

export function durationOf(ms: number): string {
  if (ms >= 120 * HOUR_MS) return `${Math.round(ms / HOUR_MS / 24)} days`;
  if (ms % HOUR_MS === 0) return `${ms / HOUR_MS} h`;
  if (ms > 2 * HOUR_MS) return `${(ms / HOUR_MS).toFixed(1)} h`;
  return ms % 60_000 === 0 ? `${ms / 60_000} min` : `${ms / 1_000} s`;
}
