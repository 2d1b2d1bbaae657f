// Writes rendered files into a folder. Each file is replaced by an atomic rename, so it is never missing or partial.

import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { counted, orNothing } from '../core/errors/index.js';
import { holdsSecret } from '../core/values/index.js';
import { UsageError } from '../project/files.js';
import { isInside, OUTPUT_MARKER } from '../project/paths.js';
import type { Source } from '../project/source.js';

interface Output {
  readonly target: string;
  readonly text: string;
  readonly mode: number;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Returns an id that is the same for all names of a file, including links and names in another letter case. */
function identityOf(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  const { dev, ino } = statSync(path, { bigint: true });
  return `${dev}:${ino}`;
}

/** Returns a function that gives an input's path in `out`, and throws if writing there could destroy a file in `read`. */
function createTargetFinder(out: string, read: readonly string[]): (source: Source) => string {
  const identities = new Set(read.map(identityOf));
  return ({ name, facts }) => {
    if (facts.path === undefined) throw new UsageError(`--out takes files, and ${name} has no path to write it under.`);
    if (!isInside('.', name))
      throw new UsageError(`${name} is outside the current folder, so it has no place in --out.`);
    const target = join(out, relative('.', name));
    const identity = identityOf(target);
    if (identity && identities.has(identity))
      throw new UsageError(`--out would overwrite the input ${target}. Give another folder.`);
    if (identity && !statSync(target).isFile()) throw new UsageError(`Cannot write ${target}, since it is not a file.`);
    return target;
  };
}

function outputOf(source: Source, text: string, target: string): Output {
  // Keep the input's permissions, so that a script stays executable and a private file stays private.
  const allowed = holdsSecret(text) || source.printsSecret() ? 0o700 : 0o777;
  const mode = statSync(source.name).mode & allowed & (existsSync(target) ? statSync(target).mode : allowed);
  return { target, text, mode };
}

const temporaryPathOf = (target: string) => join(dirname(target), `.${basename(target)}.${process.pid}.timemacro`);

/** Removes the temporary files that a killed process left behind. */
function removeAbandonedFiles(folder: string): void {
  for (const name of readdirSync(folder)) {
    const pid = Number(/^\..*\.(\d+)\.timemacro$/.exec(name)?.[1]);
    if (pid > 0 && !orNothing(() => process.kill(pid, 0))) rmSync(join(folder, name), { force: true });
  }
}

function replaceAll(out: string, outputs: readonly Output[]): void {
  const made: string[] = [];
  let replaced = 0;
  try {
    for (const { target, text, mode } of outputs) {
      made.push(mkdirSync(dirname(target), { recursive: true }) ?? temporaryPathOf(target));
      // The mode, less the umask, applies only to a new file.
      rmSync(temporaryPathOf(target), { force: true });
      writeFileSync(temporaryPathOf(target), text, { mode });
    }
    for (const { target } of outputs) {
      renameSync(temporaryPathOf(target), target);
      replaced++;
    }
  } catch (error) {
    for (const path of replaced === 0 ? made : outputs.map(({ target }) => temporaryPathOf(target)))
      rmSync(path, { recursive: true, force: true });
    const state = replaced === 0 ? 'which is left as it was' : `after ${counted(replaced, 'file')}`;
    throw new UsageError(`Cannot write to ${out}, ${state}: ${(error as Error).message}`);
  }
  for (const folder of new Set(outputs.map(({ target }) => dirname(target)))) removeAbandonedFiles(folder);
}

/**
 * Writes all the files, and removes the old output of the skipped inputs. A signal such as SIGINT is delayed until
 * that is done. `read` lists the files that must not be touched.
 */
export async function writeAll(
  out: string,
  texts: ReadonlyMap<Source, string>,
  skipped: readonly Source[],
  read: readonly string[],
): Promise<void> {
  const targetOf = createTargetFinder(out, read);
  const outputs = [...texts].map(([source, text]) => outputOf(source, text, targetOf(source)));
  const stale = skipped.map(targetOf);
  // Write the marker file only into a new or empty folder. A folder with other files may hold templates, which the
  // marker would exclude from searches. Hidden files such as .gitkeep do not count.
  const entries = existsSync(out) ? orNothing(() => readdirSync(out, { withFileTypes: true })) : [];
  if (entries?.every((entry) => entry.isFile() && entry.name.startsWith('.')))
    outputs.unshift({ target: join(out, OUTPUT_MARKER), text: '', mode: 0o666 });
  let received: NodeJS.Signals | undefined;
  const note = (signal: NodeJS.Signals) => {
    received = signal;
  };
  for (const signal of SIGNALS) process.on(signal, note);
  try {
    replaceAll(out, outputs);
    for (const target of stale) rmSync(target, { force: true });
  } finally {
    // Node runs signal handlers only from the event loop, so wait briefly for any signal that arrived during the
    // writes.
    await pause(5);
    for (const signal of SIGNALS) process.off(signal, note);
    if (received) process.kill(process.pid, received);
  }
}
