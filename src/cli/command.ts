import { buffer } from 'node:stream/consumers';
import { displayWidth } from '../core/errors/index.js';
import type { Scope } from '../core/evaluate/scope.js';
import { digitsBelowMs, nanosOf } from '../core/time/exact-time.js';
import { formatterFor } from '../core/time/pattern/format.js';
import type { Zone } from '../core/time/zone.js';
import { decodeText, UsageError } from '../project/files.js';
import type { Workspace } from '../project/workspace.js';
import { boundsOf } from '../schedules/window.js';
import type { Flags } from './flags.js';

export const STDIN = '<stdin>';

let isTaken = false;

export async function readStdin(): Promise<string> {
  if (isTaken) throw new UsageError('Standard input can be read only once, and - is given twice.');
  isTaken = true;
  return decodeText(await buffer(process.stdin), STDIN);
}

export interface Request {
  readonly paths: readonly string[];
  readonly flags: Flags;
  readonly workspace: Workspace;
  /** One of the command's `formats`. */
  readonly format: string;
}

export interface Command {
  readonly summary: string;
  /** The operands in the usage line. The default is any number of templates. */
  readonly operands?: string;
  readonly example: string;
  /** The output formats. The first is the default. */
  readonly formats: readonly [string, ...string[]];
  /** Resolves to the exit status. */
  run(request: Request): Promise<number>;
}

/** Writes to standard output, and resolves after the write, so that a long backfill waits for a slow reader. */
export function print(text: string): Promise<void> {
  return new Promise((resolve, reject) => process.stdout.write(text, (error) => (error ? reject(error) : resolve())));
}

export function ignoreClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE') throw error;
}

export const asJson = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** Formats a time as ISO 8601 with the zone's offset, which `--at` accepts. */
export function isoText(epochMs: number, zone: Zone, nanos = 0): string {
  const fraction = epochMs % 1000 || nanos ? `.SSS${digitsBelowMs(nanos).replace(/\d/g, 'S')}` : '';
  return formatterFor(`yyyy-MM-dd'T'HH:mm:ss${fraction}XXX`)(zone, epochMs, nanos);
}

export function isoWindow(scope: Scope): { start: string; end: string } {
  const { start, end } = boundsOf(scope);
  return { start: isoText(+start, scope.zone(), nanosOf(start)), end: isoText(+end, scope.zone(), nanosOf(end)) };
}

/** The widest that a column is padded to, so that one long cell does not push the other columns off the screen. */
const WIDEST_PADDING = 60;

export function formatTable(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) =>
    row.map((cell) => cell.replace(/\p{Cc}/gu, (control) => JSON.stringify(control).slice(1, -1))),
  );
  const widthOf = (column: number) => cells.reduce((most, row) => Math.max(most, displayWidth(row[column] ?? '')), 0);
  const widths = (cells[0] ?? []).map((_, column) => Math.min(widthOf(column), WIDEST_PADDING));
  const pad = (cell: string, column: number) =>
    cell + ' '.repeat(Math.max(0, (widths[column] ?? 0) - displayWidth(cell)));
  return cells.map((row) => `${row.map(pad).join('  ').trimEnd()}\n`).join('');
}
