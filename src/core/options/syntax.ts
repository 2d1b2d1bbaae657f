// The options that decide how a template is parsed: `flavor`, `delimiters` and `onUnknown`.

import { badOption, type Fault, listOf, oneOf, quote } from '../errors/index.js';
import { type Flavors, flavorNamed } from '../syntax/grammar.js';
import type { Delimiter, FlavorName, Syntax } from '../syntax/nodes.js';
import type { Options } from './types.js';

function delimitersOf(flavors: Flavors, flavor: FlavorName | null, chosen: readonly string[] | undefined): Delimiter[] {
  const all = [...new Set(flavorNamed(flavors, flavor).forms.map(({ delimiter }) => delimiter))];
  const unknown = chosen?.find((delimiter) => !all.includes(delimiter as Delimiter));
  if (unknown !== undefined) {
    const reason = `${quote(unknown)} is not a delimiter of the ${flavor ?? 'default'} flavor.`;
    throw badOption(reason, `Choose from ${listOf(all, 'and')}, or set the flavor that has it.`);
  }
  return all.filter((delimiter) => chosen?.includes(delimiter) ?? true);
}

/** Validates the options that affect parsing, and returns them with their defaults filled in. */
export function syntaxOf(flavors: Flavors, options: Options): Syntax {
  const flavor =
    options.flavor === undefined ? null : oneOf(options.flavor, Object.keys(flavors.named) as FlavorName[], 'a flavor');
  return {
    flavor,
    delimiters: delimitersOf(flavors, flavor, options.delimiters),
    onUnknown: oneOf(options.onUnknown ?? 'error', ['error', 'keep'], 'a value of onUnknown'),
    refusesStrays: options.onUnknown !== 'keep' && options.delimiters === undefined,
  };
}

/** Throws if a render's options differ from those that the template was parsed with, as they could not take effect. */
export function checkSameSyntax(flavors: Flavors, syntax: Syntax, { flavor, onUnknown, delimiters }: Options): void {
  if (flavor !== undefined && flavor !== syntax.flavor) throw changedOptionFault('flavor');
  if (onUnknown !== undefined && onUnknown !== syntax.onUnknown) throw changedOptionFault('onUnknown');
  const chosen = delimiters && delimitersOf(flavors, syntax.flavor, delimiters);
  if (chosen && String(chosen) !== String(syntax.delimiters)) throw changedOptionFault('delimiters');
}

export function changedOptionFault(name: string): Fault {
  const reason = `The option ${name} differs from the one that the template was parsed with.`;
  return badOption(reason, 'Give it to compile, compileSql or parse as well.');
}
