// A template that is one macro, such as a config's `"$<batch>"`, keeps the type of its value and is not turned into text.

import { checkNotRepeated, valueForCaller } from '../evaluate/result.js';
import type { Scope } from '../evaluate/scope.js';
import { Encoded, isForSql, Raw } from '../values/index.js';
import { atMacro, type EvaluatedMacro, typedValue } from './evaluated-macro.js';
import type { Expander } from './expand.js';
import type { Program } from './program.js';
import type { Draft, Layout } from './target.js';
import { write } from './write.js';

/** The layout of a template that is one macro and returns a typed value. It checks the value, and writes no text. */
const TYPED: Layout = {
  write: (index, macros) => {
    typedValue(macros[index] as EvaluatedMacro);
    return '';
  },
  textChecks: [],
};

/** Returns a draft in which a template that is one macro keeps its value's type, unless only SQL can write the value. */
export function typedDraft(program: Program, scope: Scope, expander?: Expander): Draft {
  const draft = program.draft(scope, expander);
  const isTyped = program.onlyMacro && draft.regions.length === 0 && !isForSql(draft.macros[0]?.value);
  const { nodes, macros, regions, texts } = draft;
  return isTyped ? { nodes, macros, regions, texts, layout: TYPED } : draft;
}

/** Returns the value of a custom field or a config string. The library's wrappers, such as `Raw`, become text. */
export function valueOfDraft(draft: Draft, willBePrinted = false): unknown {
  const [macro] = draft.macros;
  if (draft.layout !== TYPED || !macro) return write(draft);
  const value = typedValue(macro);
  if (typeof value !== 'object') return value;
  if (value instanceof Raw || value instanceof Encoded) return value.text;
  if (willBePrinted) atMacro(macro, () => checkNotRepeated(macro.result, macro.scope));
  return willBePrinted ? value : valueForCaller(macro.result);
}
