import { type MacroError, toMacroError } from '../errors/index.js';
import type { GuardName, Options } from '../run/types.js';
import type { Flags } from './flags.js';
import type { Project } from './project.js';

export interface Request {
  readonly paths: readonly string[];
  readonly flags: Flags;
  readonly project: Project;
  /** One of the command's `formats`. */
  readonly format: string;
}

export interface Source {
  readonly name: string;
  /** Undefined for `-e` and standard input. */
  readonly path: string | undefined;
  readonly text: string;
  /** Undefined where only the text itself can tell. */
  readonly kind: GuardName | 'config' | undefined;
  readonly options: Options;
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

/** A template's error, with the input that it is in. */
export class InputError extends Error {
  readonly status: number;

  constructor(name: string, { code, message }: MacroError) {
    super(`${name}: ${message}`);
    this.status = code === 'empty-window' ? 3 : 1;
  }
}

/** Runs `body`, and names the input in any error. */
export function inInput<Result>({ name, text }: Source, body: () => Result): Result {
  try {
    return body();
  } catch (error) {
    throw new InputError(name, toMacroError(error, text));
  }
}

/** Resolves once the text is taken, so that a long backfill never runs ahead of its reader. */
export function print(text: string): Promise<void> {
  return new Promise((resolve, reject) => process.stdout.write(text, (error) => (error ? reject(error) : resolve())));
}

export function ignoreClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE') throw error;
}

export const asJson = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;
