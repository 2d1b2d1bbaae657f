// What expanding a template gives: its texts, and each macro with its value in one render.

import {
  addFocus,
  amended,
  brand,
  clip,
  type Failure,
  type Fault,
  rethrowAs,
  rewriting,
  Unresolved,
} from '../errors/index.js';
import { Result } from '../evaluate/result.js';
import type { Scope } from '../evaluate/scope.js';
import { CONSTANT, checkValue, type Encoder, KIND, nullFault, type Origin, PARTIAL_DATE } from '../values/index.js';
import type { IncludedFile, LinkedLeaf, LinkedMacro } from './linked.js';

/** Returns a hint that suggests replacing the macro `written` with `corrected`, which is shown at `%` in `sentence`. */
export function suggestMacroRewrite(written: string, corrected: string, sentence: string) {
  const text = sentence.replace('%', () => clip(corrected));
  return rewriting(text, written, corrected);
}

/**
 * Wraps a macro's body in an encoder: `${q}` becomes `${url(q)}`. The delimiters stay, as date formats depend on them.
 */
export function encodedMacro(written: string, encoder: Encoder): string {
  const [, opener, body = '', closer] = /^(\$<|[$#]\{)(.*)(.)$/s.exec(written) ?? [];
  // A URL is inside the shell word or the XML that holds it, so `url` goes inside their encoder.
  const [, outer, inner] = (encoder === 'url' && /^(shell|xml)\((.*)\)$/s.exec(body.trim())) || [];
  const encoded = outer ? `${outer}(url(${inner}))` : `${encoder}(${body.trim()})`;
  return opener ? opener + encoded + closer : `$<${encoder}(${written})>`;
}

/** The character that represents a macro in an outline, which is the expanded text before values are written. */
export const MACRO_MARK = '\0';

/**
 * One macro's value and output text in one render. It is a class for speed: after a large template, V8 would allocate
 * object literals in its old generation.
 */
export class EvaluatedMacro {
  /** The value of `result`, or an `Unresolved` if the macro has no value. */
  value: unknown;
  /**
   * The output text. Until the macro is written, this is the placeholder `1`, so that checks of the text around an
   * earlier macro see a harmless value here.
   */
  text = '1';
  /** True if `text` also replaces the quotes around the macro. */
  takesQuotes = false;

  constructor(
    readonly linked: LinkedMacro,
    readonly scope: Scope,
    readonly result: Result,
    /** The innermost fragment or include that contains the macro. */
    readonly region: Region | undefined,
  ) {
    this.value = result.value;
  }
}

/** The range of an expansion that one fragment, loop or include produced. `from` and `to` are indexes of its nodes. */
export interface Region {
  readonly kind: 'fragment' | 'loop' | 'include';
  readonly macro: EvaluatedMacro;
  /** The separator between a loop's items. */
  readonly join?: string | undefined;
  readonly file?: IncludedFile | undefined;
  readonly from: number;
  to: number;
  readonly firstMacro: number;
}

function deferOrThrow(thrown: unknown, linked: LinkedMacro, scope: Scope, region: Region | undefined): Unresolved {
  const failure = addFocus(thrown, linked.node.body.span);
  if (failure instanceof Unresolved) return failure;
  // Two cases store the error and do not throw it yet. A dry run collects all errors. In a render, a macro such as
  // `${name}` may turn out to be a variable of the shell or SQL script, and then it is not an error.
  if (scope.mode === 'real' && (failure.code === 'limit' || linked.node.variable === undefined))
    throw withSourceLocation(failure, { linked, region });
  return new Unresolved('missing', () => failure);
}

export function evaluateMacro(linked: LinkedMacro, scope: Scope, region?: Region): EvaluatedMacro {
  let result: Result;
  try {
    result = linked.evaluate(scope);
  } catch (thrown) {
    result = new Result(deferOrThrow(thrown, linked, scope, region), CONSTANT);
  }
  return new EvaluatedMacro(linked, scope, result, region);
}

/** Returns true if the macro is written in the template or in an included file, and not in a fragment. */
export const isOutsideFragment = ({ region }: EvaluatedMacro) => region?.kind !== 'fragment';

/** Returns the macro itself or, if it is in a fragment, the outermost macro that inserted the fragment. */
export const macroOutsideFragments = (macro: EvaluatedMacro): EvaluatedMacro =>
  isOutsideFragment(macro) ? macro : macroOutsideFragments((macro.region as Region).macro);

/** Returns the macro, followed by each include tag or fragment macro that leads to it, innermost first. */
export const includeChainOf = (macro: EvaluatedMacro): EvaluatedMacro[] =>
  macro.region ? [macro, ...includeChainOf(macro.region.macro)] : [macro];

/** Converts an error that is located in the text of `region` to an error that is located in the top-level template. */
export function locateInTemplate(fault: Fault, region: Region | undefined): Fault {
  if (!region) return fault;
  const { file, macro } = region;
  const tag = macro.linked.node.span;
  const outer = file ? fault.through({ file: file.path, source: file.source, tag }) : fault.withoutLocation().at(tag);
  return locateInTemplate(outer, macro.region);
}

/** Adds a macro's position to an error. An error inside a fragment points to the macro that inserted the fragment. */
export function withSourceLocation(thrown: unknown, macro: Pick<EvaluatedMacro, 'linked' | 'region'>): Failure {
  const { linked, region } = macro;
  const locate = (fault: Fault) =>
    region?.kind === 'fragment' ? fault.within(`the fragment's ${clip(linked.written)}`) : fault.at(linked.node.span);
  return amended(thrown, (fault) => locateInTemplate(locate(fault), region));
}

/** Runs `body`, and adds the macro's position to any error that it throws. */
export function atMacro<Outcome>(macro: EvaluatedMacro, body: () => Outcome): Outcome {
  return rethrowAs((thrown) => withSourceLocation(thrown, macro), body);
}

/** Returns the source text of a macro that has no value, if it may be another tool's macro. Otherwise throws. */
export function keptText({ linked }: EvaluatedMacro, value: Unresolved): string {
  if (value.why === 'foreign') return linked.written;
  throw value.why === 'missing' ? value.fault() : value;
}

/** Returns a macro's value without converting it to text, for a condition or a template that is one macro. */
export function typedValue(macro: EvaluatedMacro): unknown {
  const { value } = macro;
  return atMacro(macro, () => (value instanceof Unresolved ? keptText(macro, value) : checkValue(value)));
}

/** Throws for a null value. The hint shows a fallback date, as null is most often the maximum of an empty table. */
export function refuseNull({ linked: { node, written } }: EvaluatedMacro, advice?: string): never {
  const opening = node.body.kind === 'parameter' ? `\${${clip(node.body.name)}` : `${written[0]}{…`;
  throw nullFault(`${opening} ?? '1970-01-01'}`, advice);
}

/** A template after its tags have been applied: a flat list of texts and macros, and the value of each macro. */
export interface Expansion {
  readonly nodes: readonly LinkedLeaf[];
  readonly macros: readonly EvaluatedMacro[];
  /** The fragments, includes and joined loops, in the order in which they start. */
  readonly regions: readonly Region[];
  /** `SECRET` if a tag or a fragment used a secret, such as to choose a branch. */
  readonly secrecy?: Origin;
}

/** A SQL template that is given as a parameter. Its values are checked and escaped where the fragment is inserted. */
export class Fragment {
  readonly [KIND] = 'a SQL fragment';

  /**
   * @param expand Returns the fragment's expansion, given the macro that inserts it.
   * @param join The separator, if the fragment is a list of items. It then follows the rules of a loop.
   */
  constructor(
    readonly expand: (macro: EvaluatedMacro) => Expansion,
    readonly join?: string,
  ) {}
}

brand(Fragment, 'Fragment');

export const isFragment = (value: unknown): value is Fragment => typeof value === 'object' && value instanceof Fragment;

/** Returns true if any macro prints a date without its year. */
export const hasPartialDate = ({ macros }: Expansion) => macros.some(({ result }) => result.origin & PARTIAL_DATE);
