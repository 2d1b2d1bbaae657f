// Passes wall time to date-fns, as a Date whose local getters and setters work in UTC. @date-fns/utc does this with a
// subclass, which falls back to the system's zone if it is imported while a test runner's fake timers are on.
import { addMonths } from 'date-fns/addMonths';

const FIELDS = ['FullYear', 'Month', 'Date', 'Day', 'Hours', 'Minutes', 'Seconds', 'Milliseconds'];

const accessors = FIELDS.flatMap((field) =>
  ['get', 'set'].map((verb) => [verb + field, Reflect.get(Date.prototype, `${verb}UTC${field}`)]),
);

const WALL_DATE: object = Object.assign(Object.create(Date.prototype), Object.fromEntries(accessors), {
  getTimezoneOffset: () => 0,
  // date-fns calls this function to copy a Date.
  [Symbol.for('constructDateFrom')]: wallDate,
});

export function wallDate(wallMs: number | Date): Date {
  return Object.setPrototypeOf(new Date(+wallMs), WALL_DATE);
}

/** Adds months to a wall time. A day that the new month lacks becomes its last day, so 31 March - 1 is in February. */
export function addWallMonths(wallMs: number, count: number): number {
  return +addMonths(wallDate(wallMs), count);
}
