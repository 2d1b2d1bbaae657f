import { extname } from 'node:path';
import { counted, listOf } from '../core/errors/index.js';
import { groupBy } from '../core/util/lists.js';
import { Checker, fileError } from '../project/checking.js';
import type { Jobs } from '../project/jobs.js';
import { asJson, type Command, ignoreClosedPipe, print } from './command.js';
import { FINDING_FORMATS, findingOf, formatFinding } from './findings.js';
import { findRequestedJobs, readInputs } from './inputs.js';

/** Returns a line on what was checked and what was skipped, so that a clean result does not mislead. */
function summaryOf(checked: number, { passedOver, unused }: Jobs, untried: ReadonlySet<string>): string {
  const kinds = [...groupBy(passedOver, (file) => extname(file).toLowerCase() || 'with no extension')]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([kind, files]) => `${files.length} ${kind}`);
  let summary = `Checked ${counted(checked, 'file')}.`;
  if (kinds.length > 0) summary += ` Passed over ${listOf(kinds, 'and')}.`;
  if (unused.length > 0) summary += ` No job includes ${listOf(unused, 'or')}.`;
  if (untried.size > 0) summary += ` Not tried, having no value or definition: ${[...untried].sort().join(', ')}.`;
  return summary;
}

export const checkCommand: Command = {
  summary: 'Print every fault, without running anything',
  example: 'sql/ --dialect postgres --format github',
  formats: FINDING_FORMATS,
  async run(request) {
    const [jobs, checker] = [findRequestedJobs(request, true), new Checker()];
    const inputs = await readInputs(request, jobs, (file, { message }) => checker.report(fileError(file, message)));
    for (const input of inputs) checker.add(input);
    const findings = checker.errors.map(findingOf);
    const { format } = request;
    const report = format === 'json' ? asJson(findings) : findings.map((each) => formatFinding(each, format)).join('');
    // The exit status must still report the errors if the reader, such as `head`, closes the pipe early.
    await print(report).catch(ignoreClosedPipe);
    process.stderr.write(`${summaryOf(inputs.length, jobs, checker.untried)}\n`);
    return findings.length === 0 ? 0 : 1;
  },
};
