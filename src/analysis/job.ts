// A job is what one file or one call runs: a template, or the strings of a config.

import { type Fault, toFault } from '../core/errors/index.js';
import { splitFaults } from '../core/split-dates/faults.js';
import { findPrintedTimes, type MacroTime } from '../core/split-dates/macro-times.js';
import { withSourceLocation } from '../core/template/evaluated-macro.js';
import { hasPartialDate } from '../core/template/expansion.js';
import type { TemplateReadOptions } from '../core/template/program-cache.js';
import type { Draft } from '../core/template/target.js';
import { firstIndex } from '../core/util/lists.js';
import type { IndexedDraft } from './ranges.js';

export interface JobTemplate {
  readonly source: string;
  readonly readOptions: TemplateReadOptions;
  /** Whether one that is a single macro keeps its value's type. */
  readonly isTyped?: boolean;
  /** For a config's string: the path of its object, whose times stand together. */
  readonly object?: string | undefined;
}

/** A fault, with the index of the template that it is in. */
export type JobFault = readonly [template: number, fault: Fault];

/** The stamps of all a job's drafts, and which of them each draft has. */
export function printedTimesOfJob(job: readonly Pick<JobTemplate, 'object'>[], drafts: readonly (Draft | undefined)[]) {
  const printedTimes: MacroTime[] = [];
  const indexedDrafts: (IndexedDraft & { readonly template: number })[] = [];
  for (const [template, draft] of drafts.entries()) {
    if (!draft) continue;
    const from = printedTimes.length;
    for (const printed of findPrintedTimes(draft, job[template]?.object)) printedTimes.push(printed);
    indexedDrafts.push({ draft, template, from, to: printedTimes.length });
  }
  const templateAt = (index: number) =>
    indexedDrafts[firstIndex(indexedDrafts, (each) => each.to > index)]?.template ?? 0;
  return { printedTimes, indexedDrafts, templateAt };
}

/** The dates that are split across a config's strings. */
export function splitsAcross(
  job: readonly Pick<JobTemplate, 'object'>[],
  drafts: readonly (Draft | undefined)[],
  always: boolean,
): JobFault[] {
  if (drafts.length < 2 || !drafts.some((draft) => draft && hasPartialDate(draft))) return [];
  const { printedTimes, templateAt } = printedTimesOfJob(job, drafts);
  return splitFaults(printedTimes, always).map(([printed, fault]) => [
    templateAt(printedTimes.indexOf(printed)),
    toFault(withSourceLocation(fault, printed.macro)),
  ]);
}
