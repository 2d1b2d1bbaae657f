// Finds cron expressions whose weekdays are numbers that Quartz and Spring read differently.

import { badOption, type Fault, quote } from '../core/errors/index.js';
import type { CronSchedule, Options } from '../core/options/types.js';
import { isTable } from '../core/values/index.js';
import { splitFields } from '../schedules/cron.js';
import { CRON_FIELDS } from '../schedules/cron-fields.js';
import { isStepSchedule } from '../schedules/options.js';

/** Replaces each weekday's number with its name, where Sunday has the number `sunday`. */
const nameWeekdays = (field: string, sunday: number) =>
  field.replace(/(?<![#/\d])\d+/g, (digits) => CRON_FIELDS.unixWeekday.names[(Number(digits) - sunday) % 7] ?? digits);

/** Returns a fault for each such expression, unless a scheduler or a flavor is given. The options must be valid. */
export function findAmbiguousWeekdays({ schedule, flavor }: Options): Fault[] {
  if (!schedule || flavor || isStepSchedule(schedule)) return [];
  const { cron, scheduler } = (isTable(schedule) ? schedule : { cron: schedule }) as CronSchedule;
  return (scheduler ? [] : [cron].flat()).flatMap((expression) => {
    const { hasSeconds, weekday } = splitFields(expression.trim());
    const [quartz, spring] = [nameWeekdays(weekday, 1), nameWeekdays(weekday, 0)];
    if (!hasSeconds || quartz === spring) return [];
    return badOption(
      `The schedule ${quote(expression)} has the number of a weekday, which Quartz and Spring count differently.`,
      `Give the scheduler quartz for ${quartz}, or spring for ${spring}.`,
    );
  });
}
