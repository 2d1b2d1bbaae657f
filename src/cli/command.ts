import { formatterFor } from '../core/time/pattern/format.js';
import type { Zone } from '../core/time/zone.js';
import type { Workspace } from '../project/workspace.js';
import type { Flags } from './flags.js';

export interface Request {
  readonly paths: readonly string[];
  readonly flags: Flags;
  readonly workspace: Workspace;
  /** One of the command's `formats`. */
  readonly format: string;
}

export interface Command {
  readonly summary: string;
  readonly operands: string;
  readonly example: string;
  /** The default is first. */
  readonly formats: readonly [string, ...string[]];
  /** Resolves to the exit status. */
  run(request: Request): Promise<number>;
}

export const TEMPLATES = '[FILE | FOLDER | GLOB | -]...';

/** Resolves once the text is taken, so that a long backfill never runs ahead of its reader. */
export function print(text: string): Promise<void> {
  return new Promise((resolve, reject) => process.stdout.write(text, (error) => (error ? reject(error) : resolve())));
}

export function ignoreClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE') throw error;
}

export const asJson = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** ISO 8601 with the zone's offset, which suits `--at`. */
export function isoText(epochMs: number, zone: Zone): string {
  return formatterFor(`yyyy-MM-dd'T'HH:mm:ss${epochMs % 1000 ? '.SSS' : ''}XXX`)(zone, epochMs);
}
