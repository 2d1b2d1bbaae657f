// The parameters that need not be given. One that is given wins.

import { orNothing } from '../../errors/index.js';
import { Result } from '../../run/result.js';
import type { Scope } from '../../run/scope.js';
import { boundsOf, boundsToLoad, EMPTY_WINDOW, hasWindow } from '../../run/window.js';
import { CONSTANT, DATA, SAMPLE, WINDOW } from '../../values/index.js';
import { dateFrom } from '../travel.js';
import { findNode } from './job.js';

interface BuiltinParameter {
  /** It gives undefined where the option that it tells of was not given. */
  readonly evaluate: (scope: Scope) => Result | undefined;
  /** What `explain` calls it. */
  readonly meaning: string;
  /** The option that it needs. */
  readonly needs?: string;
  /** Looks over a parameter that is given in its place. */
  readonly checkGiven?: (scope: Scope) => void;
}

/** A parameter in place of a bound need not be a time, nor the other bound be known. */
function checkGiven(scope: Scope): void {
  if (!scope.isTimeless && hasWindow(scope) && orNothing(() => boundsOf(scope))?.isEmpty) throw EMPTY_WINDOW;
}

function bound(side: 'start' | 'end', meaning: string): BuiltinParameter {
  const evaluate = (scope: Scope) => {
    if (!hasWindow(scope)) return undefined;
    const name = `window.${side}`;
    return scope.isTimeless
      ? dateFrom(0, scope, name, WINDOW | SAMPLE)
      : dateFrom(boundsToLoad(scope)[side], scope, name, WINDOW);
  };
  return { evaluate, meaning, needs: 'schedule', checkGiven };
}

/** What an option holds, or undefined where it was not given. */
const fromOption = (read: (scope: Scope) => unknown) => (scope: Scope) => {
  const value = read(scope);
  return value === undefined ? undefined : new Result(value, DATA);
};

export const PARAMETERS: ReadonlyMap<string, BuiltinParameter> = new Map(
  Object.entries<BuiltinParameter>({
    'window.start': bound('start', "the start of the run's window"),
    'window.end': bound('end', "the end of the run's window"),
    workname: { evaluate: fromOption((scope) => scope.input('job')?.name), meaning: "the job's name", needs: 'job' },
    loopTimes: {
      evaluate: fromOption((scope) => {
        const loop = scope.input('loop');
        return loop && loop.offset + 1;
      }),
      meaning: "the row's number, from 1",
      needs: 'loop',
    },
  }),
);

const CONSTANTS = new Map(Object.entries({ null: null, true: true, false: false }));
const STATUS = '.opresult';

export function builtinParameter(name: string): BuiltinParameter | undefined {
  const constant = name.length > 5 ? undefined : CONSTANTS.get(name.toLowerCase());
  if (constant !== undefined) return { evaluate: () => new Result(constant, CONSTANT), meaning: 'a constant' };
  if (!name.endsWith(STATUS)) return PARAMETERS.get(name);
  const evaluate = fromOption((scope) => {
    const node = findNode(scope, name.slice(0, -STATUS.length));
    return node && (node.status ?? null);
  });
  return { evaluate, meaning: "the node's status", needs: 'job' };
}
