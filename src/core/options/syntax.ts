// The options that decide how a template is parsed: `flavor`, `delimiters` and `onUnknown`.

import { badOption, type Fault, listOf, oneOf, quote } from '../errors/index.js';
import { type Flavors, flavorNamed } from '../syntax/grammar.js';
import type { Delimiter, FlavorName, Syntax } from '../syntax/nodes.js';
import type { Options } from './types.js';

function delimitersOf(flavors: Flavors, flavor: FlavorName | null, chosen: readonly string[] | undefined): Delimiter[] {
  const all = [...new Set(flavorNamed(flavors, flavor).forms.map(({ delimiter }) => delimiter))];
  const stray = chosen?.find((delimiter) => !all.includes(delimiter as Delimiter));
  if (stray !== undefined) {
    const reason = `${quote(stray)} is not a delimiter of the ${flavor ?? 'default'} flavor.`;
    throw badOption(reason, `Choose from ${listOf(all, 'and')}, or set the flavor that has it.`);
  }
  return all.filter((delimiter) => chosen?.includes(delimiter) ?? true);
}

/** The options that decide how text is parsed. */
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

/** Refuses to render with another syntax than the template was parsed with, since ignoring it gives a wrong date. */
export function checkSameSyntax(flavors: Flavors, syntax: Syntax, { flavor, onUnknown, delimiters }: Options): void {
  if (flavor !== undefined && flavor !== syntax.flavor) throw fixedOption('flavor');
  if (onUnknown !== undefined && onUnknown !== syntax.onUnknown) throw fixedOption('onUnknown');
  if (
    delimiters !== undefined &&
    String(delimitersOf(flavors, syntax.flavor, delimiters)) !== String(syntax.delimiters)
  ) {
    throw fixedOption('delimiters');
  }
}

export function fixedOption(name: string): Fault {
  const reason = `The option ${name} differs from the one that the template was parsed with.`;
  return badOption(reason, 'Give it to compile, compileSql or parse as well.');
}
