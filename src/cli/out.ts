// Writes rendered files into a folder. Each is replaced by one rename, so none is ever missing or partial.

import { chmodSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { counted, orNothing } from '../core/errors/index.js';
import { isInside } from '../project/paths.js';
import type { Source } from '../project/source.js';
import { UsageError } from '../project/usage.js';

interface Output {
  readonly target: string;
  readonly text: string;
  readonly mode: number;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The same for every name of one file, through links and on a disk that ignores letter case. */
function identityOf(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  const { dev, ino } = statSync(path, { bigint: true });
  return `${dev}:${ino}`;
}

function outputsOf(out: string, texts: ReadonlyMap<Source, string>, dataFiles: readonly string[]): Output[] {
  const read = new Set([...[...texts.keys()].map(({ name }) => name), ...dataFiles].map(identityOf));
  return [...texts].map(([{ name, facts }, text]) => {
    if (facts.path === undefined) throw new UsageError(`--out takes files, and ${name} has no path to write it under.`);
    if (!isInside('.', name))
      throw new UsageError(`${name} is outside the current folder, so it has no place in --out.`);
    const target = join(out, relative('.', name));
    const identity = identityOf(target);
    if (identity && read.has(identity))
      throw new UsageError(`--out would overwrite the input ${target}. Give another folder.`);
    if (identity && !statSync(target).isFile()) throw new UsageError(`Cannot write ${target}, since it is not a file.`);
    // A script stays one that can be run, and a private file private.
    return { target, text, mode: statSync(name).mode & 0o777 };
  });
}

const copyFor = (target: string) => join(dirname(target), `.${basename(target)}.${process.pid}.timemacro`);

/** Removes the copies of a process that was killed outright. */
function removeStrays(folder: string): void {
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
      made.push(mkdirSync(dirname(target), { recursive: true }) ?? copyFor(target));
      writeFileSync(copyFor(target), text, { mode });
      chmodSync(copyFor(target), mode);
    }
    for (const { target } of outputs) {
      renameSync(copyFor(target), target);
      replaced++;
    }
  } catch (error) {
    for (const path of replaced === 0 ? made : outputs.map(({ target }) => copyFor(target)))
      rmSync(path, { recursive: true, force: true });
    const state = replaced === 0 ? 'which is left as it was' : `after ${counted(replaced, 'file')}`;
    throw new UsageError(`Cannot write to ${out}, ${state}: ${(error as Error).message}`);
  }
  for (const folder of new Set(outputs.map(({ target }) => dirname(target)))) removeStrays(folder);
}

/** A signal waits until every file has been replaced. */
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
