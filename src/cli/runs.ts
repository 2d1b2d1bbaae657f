import { existsSync } from 'node:fs';
import { createCallScope } from '../language.js';
import { UsageError } from '../project/files.js';
import { type Command, isoText, isoWindow, print } from './command.js';
import { findRequestedJobs } from './inputs.js';
import { runsInRange } from './range.js';

/** The column width, which fits a time with its offset. Rows are streamed, so they cannot be measured first. */
const WIDTH = 25;

function row(cells: readonly string[]): string {
  const padded = cells.map((cell) => cell.padEnd(WIDTH));
  return `${padded.join('  ').trimEnd()}\n`;
}

export const runsCommand: Command = {
  summary: "Print a schedule's runs in a range, with their windows",
  operands: '[FILE] (--from TIME --to TIME | --since TIME --until TIME)',
  example: "--schedule '30 2 * * 1-5' --zone Europe/Berlin --from 2024-03-28 --to 2024-04-02",
  formats: ['table', 'json', 'jsonl'],
  async run(request) {
    const { paths, flags, workspace, format } = request;
    const { files } = findRequestedJobs(request);
    const missing = files.find((file) => !existsSync(file));
    if (missing) throw new UsageError(`There is no file ${missing}.`);
    const options = (paths.length === 0 ? [undefined] : files).map((file) => workspace.mergeLayersFor(file).options);
    const runs = runsInRange(flags, options);
    if (format === 'table') await print(row(['Run', 'Window from', 'Up to']));
    for (const run of runs) {
      const scope = createCallScope(run);
      const [at, window] = [isoText(scope.now(), scope.zone()), isoWindow(scope)];
      await print(format === 'table' ? row([at, window.start, window.end]) : `${JSON.stringify({ at, window })}\n`);
    }
    return 0;
  },
};
