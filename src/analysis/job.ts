// A job is the set of templates that run together: a single template, or all the strings of a config.

import { type Fault, toFault } from '../core/errors/index.js';
import { findSplitFaults } from '../core/split-dates/faults.js';
import { findPrintedTimes, type MacroTime } from '../core/split-dates/macro-times.js';
import { type EvaluatedMacro, hasPartialDate, withSourceLocation } from '../core/template/evaluated-macro.js';
import type { TemplateReadOptions } from '../core/template/program-cache.js';
import type { Draft } from '../core/template/target.js';

/** Returns a fault that is located at a macro. */
export const faultAt = (fault: Fault, macro: EvaluatedMacro) => toFault(withSourceLocation(fault, macro));

export interface JobTemplate {
  readonly source: string;
  readonly readOptions: TemplateReadOptions;
  /** True if a template that is a single macro keeps the type of its value, and is not converted to text. */
  readonly isTyped?: boolean;
  /** For a string in a config, the path of the object that contains it. Times in one object may form one date. */
  readonly object?: string | undefined;
}

/** A fault, with the index of the template that it is in. */
export type JobFault = readonly [template: number, fault: Fault];

/** The times that one run of a job prints. */
export interface JobTimes {
  /** The draft (the expanded template) of each template, or undefined if the template failed. */
  readonly drafts: readonly (Draft | undefined)[];
  readonly printedTimes: readonly MacroTime[];
  /** For each printed time, the index of its template. */
  readonly templates: readonly number[];
}

type JobObjects = readonly Pick<JobTemplate, 'object'>[];

export function findJobTimes(job: JobObjects, drafts: JobTimes['drafts']): JobTimes {
  const [printedTimes, templates]: [MacroTime[], number[]] = [[], []];
  for (const [template, draft] of drafts.entries()) {
    for (const printed of draft ? findPrintedTimes(draft, job[template]?.object) : []) {
      printedTimes.push(printed);
      templates.push(template);
    }
  }
  return { drafts, printedTimes, templates };
}

/**
 * Returns the faults of dates that are split across the strings of a config, as in `{ month: '$<yyyymm>', day:
 * '$<dd-1>' }`. With `always`, a date is reported even if it is right in this run.
 */
export function findSplitDatesAcross(job: JobObjects, drafts: JobTimes['drafts'], always: boolean): JobFault[] {
  if (drafts.length < 2 || !drafts.some((draft) => draft && hasPartialDate(draft))) return [];
  const { printedTimes, templates } = findJobTimes(job, drafts);
  const templateOf = (printed: MacroTime) => templates[printedTimes.indexOf(printed)] as number;
  return findSplitFaults(printedTimes, always).map(([time, fault]) => [templateOf(time), faultAt(fault, time.macro)]);
}
