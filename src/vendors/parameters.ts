// FineDataLink's built-in parameters.

import type { BuiltinParameter } from '../core/evaluate/builtins.js';
import { Result } from '../core/evaluate/result.js';
import type { Scope } from '../core/evaluate/scope.js';
import { DATA } from '../core/values/index.js';
import { findNode } from './dataarts/job.js';

/**
 * Creates the evaluator of a parameter that reads an option. The evaluator returns undefined if the option is not set.
 */
const fromOption = (read: (scope: Scope) => unknown) => (scope: Scope) => {
  const value = read(scope);
  return value === undefined ? undefined : new Result(value, DATA);
};

function rowNumber(scope: Scope): number | undefined {
  const loop = scope.input('loop');
  return loop && loop.offset + 1;
}

export const VENDOR_PARAMETERS: Readonly<Record<string, BuiltinParameter>> = {
  workname: { evaluate: fromOption((scope) => scope.input('job')?.name), meaning: "the job's name", needs: 'needsJob' },
  loopTimes: { evaluate: fromOption(rowNumber), meaning: "the row's number, from 1", needs: 'needsLoop' },
};

const STATUS_SUFFIX = '.opresult';

/**
 * Returns the parameter for a name such as `extract.opresult`, the status of the job's node `extract`, or else
 * undefined.
 */
export function nodeStatusParameter(name: string): BuiltinParameter | undefined {
  if (!name.endsWith(STATUS_SUFFIX)) return undefined;
  const evaluate = fromOption((scope) => {
    const node = findNode(scope, name.slice(0, -STATUS_SUFFIX.length));
    return node && (node.status ?? null);
  });
  return { evaluate, meaning: "the node's status", needs: 'needsJob' };
}
