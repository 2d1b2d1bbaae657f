// Calls of encoders, such as `url(name)`, and of the application's functions, and the limit on what calls return.

import {
  badOption,
  Fault,
  hostFault,
  optionHint,
  quote,
  rethrowAs,
  suggest,
  UNKNOWN,
  Unresolved,
} from '../errors/index.js';
import { CALENDAR_FUNCTION_HINTS, TIME_FUNCTIONS } from '../syntax/macro/time-functions.js';
import { convertTimeObject, DATA, ENCODERS, Encoded, encode, encoderNamed, isRecord, own } from '../values/index.js';
import type { Builtins } from './builtins.js';
import { checkNotRepeated, originOf, Result, valueForCaller } from './result.js';
import type { Evaluate, Scope } from './scope.js';

/** The approximate memory that one list item takes, in characters. */
const ITEM_CHARACTERS = 32;

/** Counts the size of a text or a list against the render's limit. */
export function countResultSize(value: unknown, { usage }: Scope): void {
  if (typeof value === 'string') usage.countCharacters(value.length);
  else if (Array.isArray(value)) usage.countCharacters(value.length * ITEM_CHARACTERS);
}

/** Returns a function from the option `functions`. `A.b` is the key "A.b" or, failing that, method `b` of `A`. */
export function hostFunction(name: string, scope: Scope): ((args: unknown[]) => unknown) | undefined {
  const functions = scope.option('functions');
  const dot = name.indexOf('.');
  const holder = dot < 0 || own(functions, name) ? functions : own(functions, name.slice(0, dot));
  const found = isRecord(holder) ? own(holder, holder === functions ? name : name.slice(dot + 1)) : undefined;
  if (found === undefined) return undefined;
  if (typeof found === 'function') return (args) => Reflect.apply(found, holder, args);
  throw badOption(`${quote(name)} among the functions is not a function.`, 'Values go inside params.');
}

export function unknownFunction(name: string, scope: Scope, builtins: Builtins): Fault {
  const ours = [...TIME_FUNCTIONS, ...Object.keys(CALENDAR_FUNCTION_HINTS), ...ENCODERS, ...builtins.functions.keys()];
  const known = [...ours, ...scope.usage.keysToSuggest(scope.option('functions'))];
  const reason = `There is no function ${quote(name)}`;
  if (TIME_FUNCTIONS.includes(name))
    return new Fault('unknown-name', `${reason} in #{…}.`, `Write it as a macro of its own: $<${name}(…)>.`);
  return new Fault('unknown-name', `${reason}.`, suggest(name, known, `${optionHint('addFunction')}.`));
}

export function unknownProperty(name: string, { functions }: Builtins): Fault {
  const hint = suggest(name, functions.keys(), 'See the list of built-ins in the manual.');
  return new Fault('unknown-name', `There is no built-in ${quote(name)}.`, hint);
}

/** Links a call of a function from the option `functions` or, failing that, of an encoder. */
export function linkFunctionCall(name: string, args: Evaluate[], builtins: Builtins, mayBeForeign: boolean): Evaluate {
  const encoder = encoderNamed(name);
  const isBuiltinObject = () => [...builtins.functions.keys()].some((key) => key.startsWith(`${name.split('.')[0]}.`));
  const why = mayBeForeign && !isBuiltinObject() ? 'foreign' : 'missing';
  return (scope) => {
    const call = hostFunction(name, scope);
    const evaluateArgs = () => args.map((arg) => arg(scope));
    if (call) return callHostFunction(name, call, evaluateArgs(), scope);
    if (!encoder) throw new Unresolved(why, () => unknownFunction(name, scope, builtins));
    const [arg, ...more] = evaluateArgs();
    if (!arg || more.length > 0)
      throw new Fault('syntax', `${encoder}(…) takes one value.`, `Write it as in $<${encoder}(name)>.`);
    const encoded = encode(encoder, arg.value, scope);
    if (encoded instanceof Encoded) checkNotRepeated(arg, scope);
    if ('text' in encoded) countResultSize(encoded.text, scope);
    return arg.with(encoded);
  };
}

/** Calls a function from the option `functions`. A dry run never runs the calling application's code. */
function callHostFunction(name: string, call: (args: unknown[]) => unknown, args: Result[], scope: Scope): Result {
  if (scope.mode !== 'real') throw UNKNOWN;
  const asFault = (cause: unknown) => hostFault('value', `The function ${quote(name)}`, cause);
  const value = rethrowAs(asFault, () => convertTimeObject(call(args.map(valueForCaller))));
  return new Result(value ?? null, originOf(args) | DATA);
}
