import { extname } from 'node:path';
import { counted, listOf } from '../core/errors/index.js';
import { groupBy } from '../core/util/lists.js';
import { Checker, fileError } from '../project/checking.js';
import { asJson, type Command, ignoreClosedPipe, print, TEMPLATES } from './command.js';
import { asAnnotation, asLine, FINDING_FORMATS, findingOf } from './findings.js';
import { filesOf, readInputs } from './inputs.js';

/** What was checked and what was not, so that a clean result is never taken for more than it is. */
function summaryOf(checked: number, passedOver: readonly string[], untried: ReadonlySet<string>): string {
  const kinds = [...groupBy(passedOver, (file) => extname(file).toLowerCase() || 'with no extension')].sort(
    ([, a], [, b]) => b.length - a.length,
  );
  const names = [...untried].sort();
  return [
    `Checked ${counted(checked, 'file')}.`,
    ...(kinds.length > 0
      ? [
          `Passed over ${listOf(
            kinds.map(([kind, files]) => `${files.length} ${kind}`),
            'and',
          )}.`,
        ]
      : []),
    ...(names.length > 0 ? [`Not tried, having no value or definition: ${names.join(', ')}.`] : []),
  ].join(' ');
}

export const checkCommand: Command = {
  summary: 'Print every fault, without running anything',
  operands: TEMPLATES,
  example: 'sql/ --dialect postgres --format github',
  formats: FINDING_FORMATS,
  async run(request) {
    const [jobs, checker] = [filesOf(request, true), new Checker()];
    const inputs = await readInputs(request, jobs, (file, { message }) => checker.report(fileError(file, message)));
    for (const input of inputs) checker.add(input);
    const findings = checker.errors.map(findingOf);
    const { format } = request;
    const report =
      format === 'json'
        ? asJson(findings)
        : findings.map((each) => (format === 'github' ? asAnnotation(each) : asLine(each))).join('');
    // A reader that stops early, as head does, does not make the faults go away.
    await print(report).catch(ignoreClosedPipe);
    process.stderr.write(`${summaryOf(inputs.length, jobs.passedOver, checker.untried)}\n`);
    return findings.length === 0 ? 0 : 1;
  },
};
