// One parameter of the `define` option: its default, and the rules that its values must follow.

import {
  badOption,
  badValue,
  clip,
  Fault,
  listOf,
  oneOf,
  optionHint,
  quote,
  toFault,
  UNKNOWN,
} from '../core/errors/index.js';
import { Result } from '../core/evaluate/result.js';
import { type Definition, isTemplate, type Scope } from '../core/evaluate/scope.js';
import type { Options, ParamRules, ParamType } from '../core/options/types.js';
import type { Language } from '../core/template/link.js';
import { parseTimeText } from '../core/time/time-text.js';
import {
  CONSTANT,
  checkKeys,
  DATA,
  isSecretName,
  isValidDate,
  numberText,
  QuotedName,
  REUSED,
  SAMPLE,
  splitAtCommas,
} from '../core/values/index.js';
import { type Compiler, DateDefault, parseMacroBody, TemplateDefault } from './defaults.js';
import { inFormat, spelt } from './given-dates.js';
import { type Convert, TYPES } from './param-types.js';

const TYPE_NAMES = Object.keys(TYPES) as ParamType[];
const NULL = new Result(null, CONSTANT);

const isScalar = (value: unknown) => ['string', 'number', 'bigint', 'boolean'].includes(typeof value);
const areScalars = (value: unknown) => Array.isArray(value) && value.every(isScalar);
const isFlag = (value: unknown) => typeof value === 'boolean';

/** For each key of a definition: a test of its value, and an example for the hint. */
const KEYS: Readonly<Record<keyof ParamRules, readonly [(value: unknown) => boolean, example: string]>> = {
  type: [(value) => typeof value === 'string', "'number'"],
  value: [(value) => isScalar(value) || areScalars(value), "'500'"],
  list: [isFlag, 'true'],
  oneOf: [(value) => areScalars(value) && (value as unknown[]).length > 0, "['id', 'total']"],
  optional: [isFlag, 'true'],
  secret: [isFlag, 'true'],
  description: [(value) => typeof value === 'string', "'The region to load'"],
};

/** Checks a definition and returns it as an object without undefined keys. `'x'` becomes `{ value: 'x' }`. */
export function normalizeDefinition(definition: unknown): ParamRules {
  const rules = typeof definition === 'string' ? { value: definition } : definition;
  checkKeys(rules, Object.keys(KEYS), 'A definition that is not text');
  const entries = Object.entries(rules).filter(([, value]) => value !== undefined);
  for (const [key, value] of entries) {
    const [isValid, example] = KEYS[key as keyof ParamRules];
    if (!isValid(value)) throw badOption(`Its ${key} has the wrong form.`, `Give it as in ${key}: ${example}.`);
  }
  return Object.fromEntries(entries);
}

function checkName(name: string, language: Language): void {
  try {
    const body = parseMacroBody(name, language);
    if ((body?.kind === 'parameter' || body?.kind === 'time') && body.name === name) return;
  } catch {
    // The error below is clearer than the syntax error.
  }
  const hint = 'Use letters, digits, _, . and -, and nothing that reads as a date format.';
  throw badOption('No macro could refer to that name.', hint);
}

const textOf = (value: unknown) => (Number.isFinite(value) ? numberText(value as number) : String(value));
const keyOf = (value: unknown) =>
  value instanceof QuotedName ? value.parts.join('.') : isValidDate(value) ? value.getTime() : value;

function itemsOf(value: unknown): readonly unknown[] {
  if (typeof value !== 'string') return Array.isArray(value) ? value : [value];
  return splitAtCommas(value)
    .map((item) => item.trim())
    .filter(Boolean);
}

export class DefinedParameter implements Definition {
  readonly isSecret: boolean | undefined;
  /** The default, which may be a template. */
  readonly value: unknown;
  /** The values of `oneOf`, each under the key that `keyOf` gives for comparing it. */
  readonly choices: ReadonlyMap<unknown, unknown> | undefined;
  private readonly type: ParamType;
  private readonly convert: Convert;

  /** @param options The syntax options for a default that is a template. */
  constructor(
    private readonly name: string,
    readonly rules: ParamRules,
    options: Options,
    private readonly compiler: Compiler,
  ) {
    const { value, list = false } = rules;
    checkName(name, compiler.language);
    this.isSecret = rules.secret;
    this.type = oneOf(rules.type?.toLowerCase() ?? (value === undefined ? 'text' : 'date'), TYPE_NAMES, 'a type');
    if (Array.isArray(value) && !list) throw badOption('Its value is a list.', 'Add list: true.');
    const written = Array.isArray(value) ? value.map(textOf) : value === undefined ? value : textOf(value);
    const template = typeof written === 'string' ? this.compileDefault(written, options) : undefined;
    this.convert = this.converterFor(template, written);
    try {
      const choices = rules.oneOf?.map((choice) => this.checkItem(textOf(choice)));
      this.choices = choices && new Map(choices.map((choice) => [keyOf(choice), choice]));
      const isKept = this.type === 'date' && !list && !choices;
      this.value = template ?? (isKept || written === undefined ? written : this.checkValue(written));
    } catch (thrown) {
      const { reason, hint } = toFault(thrown);
      throw badOption(reason.replace(`The parameter ${quote(name)}`, 'Each of its own values'), hint);
    }
  }

  resolve(given: Result | undefined, scope: Scope): Result {
    if (given && !this.isNoValue(given.value)) return this.conform(given, scope);
    const { value, rules, name } = this;
    if (scope.mode === 'blind' || (scope.isTimeless && value === undefined)) return this.sample();
    if (value instanceof DateDefault)
      return this.conform(value.isPlain ? value.evaluate(scope) : scope.resultOf(value, name), scope, true);
    if (isTemplate(value)) return this.conform(scope.resultOf(value, name), scope);
    if (value !== undefined) return new Result(value, rules.list ? DATA | REUSED : DATA);
    if (rules.optional) return NULL;
    const hint = `${optionHint('addParam')}. If it may be left out, give its definition a value or optional: true.`;
    throw scope.missingInputFailure(
      new Fault('unknown-name', `The parameter ${quote(name)} is required, and has no value.`, hint),
    );
  }

  private compileDefault(text: string, options: Options): DateDefault | TemplateDefault | undefined {
    const { type, rules } = this;
    if (type === 'expression' || type === 'sql')
      return new TemplateDefault(text, options, type === 'sql', this.compiler);
    if (/\$[<{]/.test(text)) {
      const hint = "Write a date without delimiters, as in yyyy-mm-1. For a template, give type: 'expression'.";
      throw badOption(`A ${type} value cannot hold \${ or $<.`, hint);
    }
    const isConstant = (rules.list ? itemsOf(text) : [text]).every(
      (item) => parseTimeText(item as string) !== undefined,
    );
    return type === 'date' && !isConstant ? new DateDefault(text, rules.list === true, this.compiler) : undefined;
  }

  private converterFor(
    template: DateDefault | TemplateDefault | undefined,
    written: string | string[] | undefined,
  ): Convert {
    if (this.type !== 'date') return TYPES[this.type].convert;
    const body = template instanceof DateDefault ? template.body : undefined;
    const { builtins } = this.compiler.language;
    let print: Convert | undefined;
    if (body?.kind === 'dates') print = inFormat(body.pattern, [], builtins);
    else if (body?.output.kind === 'format') print = inFormat(body.output.pattern, body.steps, builtins);
    // If the definition states no type, a value that is not a date is passed through.
    if (this.rules.type === undefined) return (value, scope) => print?.(value, scope) ?? value;
    return print ?? ((value) => spelt(value, body ? undefined : written?.toString()));
  }

  private isNoValue(value: unknown): boolean {
    if (typeof value !== 'string') return value === null;
    if (this.rules.list) return !/[^\s,]/.test(value);
    return this.type !== 'text' && value.trim() === '' && TYPES[this.type].sample !== undefined;
  }

  /**
   * Returns a sample value for a dry run, or throws `UNKNOWN` if no sample can stand for every value. A text parameter
   * with a default has no sample, since it usually holds a number or a list.
   */
  private sample(): Result {
    const { sample } = TYPES[this.type];
    if (sample === undefined || this.choices || (this.value !== undefined && /text|date/.test(this.type)))
      throw UNKNOWN;
    return new Result(this.rules.list ? [sample, sample] : sample, DATA | SAMPLE);
  }

  /** Converts and checks a result. A value that needs no change keeps its metadata, such as the date that it prints. */
  private conform(result: Result, scope: Scope, isConverted = false): Result {
    const { value: given, origin } = result;
    const needsNoCheck = origin & SAMPLE || given === null || (isConverted && !this.choices);
    const value = needsNoCheck ? given : this.checkValue(given, scope);
    if (!this.rules.list || given === null) return value === given ? result : new Result(value, origin);
    const items = Array.isArray(value) ? value : [value];
    const parts = (Array.isArray(given) ? result.parts : [result]) ?? [];
    const areKept = parts.length === items.length && parts.every((part, index) => part.value === items[index]);
    return new Result(items, origin, undefined, areKept ? parts : undefined);
  }

  private checkValue(value: unknown, scope?: Scope): unknown {
    if (!this.rules.list) return this.checkItem(value, scope);
    const items = itemsOf(value).map((item) => this.checkItem(item, scope));
    if (new Set(items.map(keyOf)).size === items.length) return items;
    throw this.ruleFault('must not have an item twice', 'Give each item once, since a repeat would double its rows.');
  }

  private checkItem(given: unknown, scope?: Scope): unknown {
    const { choices, type, rules } = this;
    const value = given === null || given === undefined ? undefined : this.convert(given, scope);
    if (value === undefined) {
      const { what, hint } = TYPES[type];
      throw this.ruleFault(`must be ${rules.list ? `a list whose every item is ${what}` : what}`, hint);
    }
    if (!choices || choices.has(keyOf(value))) return value;
    const listed =
      (this.isSecret ?? isSecretName(this.name)) ? 'one of those' : clip(listOf([...choices.keys()].map(String), 'or'));
    throw this.ruleFault('must be among the values of its oneOf', `Give ${listed}.`);
  }

  private ruleFault(rule: string, hint: string): Fault {
    return badValue(`The parameter ${quote(this.name)} ${rule}.`, hint);
  }
}
