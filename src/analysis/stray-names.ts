// Finds a given parameter such as `dya`, which was meant for the defined `day` and would leave it at its default.

import { badValue, type Fault, isSlipOf, quote } from '../core/errors/index.js';
import type { Options, Params } from '../core/options/types.js';
import { own } from '../core/values/index.js';

/**
 * Returns a fault for each given name that nothing reads, and that is a near miss of a defined name that was not given.
 * A name is skipped if a `value` fault in `reported` quotes it, as a render's fault for the wrong letter case does.
 */
export function findStrayNames(
  { params, define }: Options,
  listNamesRead: () => readonly string[],
  reported: readonly Pick<Fault, 'code' | 'reason'>[],
): Fault[] {
  const isGiven = (name: string) => own(params as Params | undefined, name) !== undefined;
  const defined = Object.keys(define ?? {});
  return Object.keys(params ?? {}).flatMap((name) => {
    const meant = defined.find((other) => !isGiven(other) && isSlipOf(name, other));
    if (meant === undefined || !isGiven(name) || defined.includes(name)) return [];
    if (listNamesRead().some((read) => read === name || read.startsWith(`${name}.`))) return [];
    if (reported.some(({ code, reason }) => code === 'value' && reason.includes(quote(name)))) return [];
    return badValue(
      `Nothing reads the parameter ${quote(name)}, and ${quote(meant)} was not given.`,
      `Did you mean ${quote(meant)}? If they are two parameters, define both.`,
    );
  });
}
