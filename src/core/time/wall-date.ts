// How date-fns is given wall time: as a Date whose local getters and setters work in UTC. @date-fns/utc does this with
// a subclass, which falls back to the host's zone if it is imported while a test runner's fake timers are on.
import { addMonths } from 'date-fns/addMonths';

const FIELDS = ['FullYear', 'Month', 'Date', 'Day', 'Hours', 'Minutes', 'Seconds', 'Milliseconds'];

const accessors = FIELDS.flatMap((field) =>
  ['get', 'set'].map((verb) => [verb + field, Reflect.get(Date.prototype, `${verb}UTC${field}`)]),
);

const WALL_DATE: object = Object.assign(Object.create(Date.prototype), Object.fromEntries(accessors), {
  getTimezoneOffset: () => 0,
  // date-fns makes each copy with this.
  [Symbol.for('constructDateFrom')]: wallDate,
});

export function wallDate(wallMs: number | Date): Date {
  return Object.setPrototypeOf(new Date(+wallMs), WALL_DATE);
}

/** A day that the month lacks becomes its last. */
export function addWallMonths(wallMs: number, count: number): number {
  return +addMonths(wallDate(wallMs), count);
}
