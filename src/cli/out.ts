// Writes rendered files into a folder. Each file is replaced by an atomic rename, so it is never missing or partial.

import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { counted, orNothing } from '../core/errors/index.js';
import { holdsSecret } from '../core/values/index.js';
import { UsageError } from '../project/files.js';
import { isInside } from '../project/paths.js';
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

function outputsOf(out: string, texts: ReadonlyMap<Source, string>, dataFiles: readonly string[]): Output[] {
  const read = new Set([...[...texts.keys()].map(({ name }) => name), ...dataFiles].map(identityOf));
  return [...texts].map(([source, text]) => {
    const { name, facts } = source;
    if (facts.path === undefined) throw new UsageError(`--out takes files, and ${name} has no path to write it under.`);
    if (!isInside('.', name))
      throw new UsageError(`${name} is outside the current folder, so it has no place in --out.`);
    const target = join(out, relative('.', name));
    const identity = identityOf(target);
    if (identity && read.has(identity))
      throw new UsageError(`--out would overwrite the input ${target}. Give another folder.`);
    if (identity && !statSync(target).isFile()) throw new UsageError(`Cannot write ${target}, since it is not a file.`);
    // Keep the input's permissions, so that a script stays executable and a private file stays private.
    const allowed = holdsSecret(text) || source.printsSecret() ? 0o700 : 0o777;
    return { target, text, mode: statSync(name).mode & allowed & (identity ? statSync(target).mode : allowed) };
  });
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

/** Writes all the files. A signal such as SIGINT is delayed until every file has been replaced. */
export async function writeAll(
  out: string,
  texts: ReadonlyMap<Source, string>,
  dataFiles: readonly string[],
): Promise<void> {
  const outputs = outputsOf(out, texts, dataFiles);
  let received: NodeJS.Signals | undefined;
  const note = (signal: NodeJS.Signals) => {
    received = signal;
  };
  for (const signal of SIGNALS) process.on(signal, note);
  try {
    replaceAll(out, outputs);
  } finally {
    // Node delivers a signal only when it is idle.
    await pause(5);
    for (const signal of SIGNALS) process.off(signal, note);
    if (received) process.kill(process.pid, received);
  }
}
