// A job is what one file or one call runs: a template, or the strings of a config.

import { type Fault, toFault } from '../errors/index.js';
import type { Treatment } from '../guards/target.js';
import { firstIndex } from '../lists.js';
import { type Draft, hasPiece } from '../template/draft.js';
import { placed } from '../template/hole.js';
import { splitFaults } from '../template/splits.js';
import { type HoleStamp, stampsOf } from '../template/stamps.js';
import type { Sheet } from './ranges.js';

export interface JobTemplate {
  readonly source: string;
  readonly treatment: Treatment;
  /** Whether one that is a single macro keeps its value's type. */
  readonly isTyped?: boolean;
  /** For a config's string: the path of its object, whose times stand together. */
  readonly object?: string | undefined;
}

/** A fault, with the index of the template that it is in. */
export type JobFault = readonly [template: number, fault: Fault];

/** The stamps of all a job's drafts, and which of them each draft has. */
export function stampsOfJob(job: readonly Pick<JobTemplate, 'object'>[], drafts: readonly (Draft | undefined)[]) {
  const stamps: HoleStamp[] = [];
  const sheets: (Sheet & { readonly template: number })[] = [];
  for (const [template, draft] of drafts.entries()) {
    if (!draft) continue;
    const from = stamps.length;
    for (const stamp of stampsOf(draft, job[template]?.object)) stamps.push(stamp);
    sheets.push({ draft, template, from, to: stamps.length });
  }
  const templateAt = (index: number) => sheets[firstIndex(sheets, (each) => each.to > index)]?.template ?? 0;
  return { stamps, sheets, templateAt };
}

/** The dates that are split across a config's strings. */
export function splitsAcross(
  job: readonly Pick<JobTemplate, 'object'>[],
  drafts: readonly (Draft | undefined)[],
  always: boolean,
): JobFault[] {
  if (drafts.length < 2 || !drafts.some((draft) => draft && hasPiece(draft))) return [];
  const { stamps, templateAt } = stampsOfJob(job, drafts);
  return splitFaults(stamps, always).map(([stamp, fault]) => [
    templateAt(stamps.indexOf(stamp)),
    toFault(placed(fault, stamp.hole)),
  ]);
}
