// Writes rendered files into a folder: all of them, or none.
import { existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { isInside } from '../project/paths.js';
import { UsageError } from '../project/usage.js';
import type { Source } from './command.js';

interface Output {
  readonly target: string;
  readonly text: string;
  readonly mode: number;
}

/** The same for every name of one file, through links and on a disk that ignores letter case. */
function identityOf(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  const { dev, ino } = statSync(path, { bigint: true });
  return `${dev}:${ino}`;
}

function outputsOf(out: string, texts: ReadonlyMap<Source, string>, dataFiles: readonly string[]): Output[] {
  const read = new Set([...[...texts.keys()].flatMap(({ path }) => path ?? []), ...dataFiles].map(identityOf));
  return [...texts].map(([{ name, path }, text]) => {
    if (path === undefined) throw new UsageError(`--out takes files, and ${name} has no path to write it under.`);
    if (!isInside('.', path))
      throw new UsageError(`${name} is outside the current folder, so it has no place in --out.`);
    const target = join(out, relative('.', path));
    const identity = identityOf(target);
    if (identity && read.has(identity))
      throw new UsageError(`--out would overwrite the input ${target}. Give another folder.`);
    const stats = statSync(identity ? target : path);
    if (!stats.isFile()) throw new UsageError(`Cannot write ${target}, since it is not a file.`);
    // A script stays one that can be run, and a private file private.
    return { target, text, mode: stats.mode };
  });
}

export function writeAll(out: string, texts: ReadonlyMap<Source, string>, dataFiles: readonly string[]): void {
  const outputs = outputsOf(out, texts, dataFiles);
  const beside = (target: string, suffix: string) => `${target}.${process.pid}.${suffix}`;
  const undo: (() => void)[] = [];
  const move = (from: string, to: string) => {
    renameSync(from, to);
    undo.push(() => renameSync(to, from));
  };
  try {
    for (const { target, text, mode } of outputs) {
      const made = mkdirSync(dirname(target), { recursive: true });
      const fresh = beside(target, 'new');
      undo.push(() => existsSync(made ?? fresh) && rmSync(made ?? fresh, { recursive: true }));
      writeFileSync(fresh, text, { mode });
    }
    for (const { target } of outputs) {
      if (existsSync(target)) move(target, beside(target, 'old'));
      move(beside(target, 'new'), target);
    }
  } catch (error) {
    for (const step of undo.reverse()) step();
    throw new UsageError(`Cannot write to ${out}, which is left as it was: ${(error as Error).message}`);
  }
  for (const { target } of outputs) rmSync(beside(target, 'old'), { force: true });
}
