// One parameter of the `define` option: its default, and the rules that its values must follow.

import {
  badOption,
  badValue,
  clip,
  Fault,
  listOf,
  oneOf,
  optionHint,
  orNothing,
  quote,
  toFault,
  UNKNOWN,
} from '../core/errors/index.js';
import { isNumeric } from '../core/evaluate/numerals.js';
import { Result } from '../core/evaluate/result.js';
import { type Definition, isTemplate, Scope } from '../core/evaluate/scope.js';
import { NO_OPTIONS } from '../core/options/check.js';
import type { Options, ParamRules, ParamType } from '../core/options/types.js';
import { isProgramTemplate } from '../core/template/program.js';
import { parseTimeText } from '../core/time/time-text.js';
import {
  CONSTANT,
  checkKeys,
  compareDecimals,
  convertTimeObject,
  DATA,
  DEFAULTED,
  DEFINED_DATE,
  DEFINED_TEXT,
  Decimal,
  exactNumber,
  isSecretDefinition,
  isValidDate,
  isWordForDate,
  numberText,
  parseTextList,
  QuotedName,
  REUSED,
  SAMPLE,
  splitAtCommas,
} from '../core/values/index.js';
import { type Compiler, DateDefault, parseMacroBody, TemplateDefault } from './defaults.js';
import { type Convert, normalizeDate, toDateLike, toDateOfDefault } from './given-dates.js';
import { TYPES } from './param-types.js';

const TYPE_NAMES = Object.keys(TYPES) as ParamType[];
const NULL = new Result(null, CONSTANT);

const isScalar = (value: unknown) => ['string', 'number', 'bigint', 'boolean'].includes(typeof value);
const areScalars = (value: unknown) => Array.isArray(value) && value.every(isScalar);
const isLimit = (value: unknown) => Number.isFinite(value) || typeof value === 'bigint';
const isFlag = (value: unknown) => typeof value === 'boolean';

/** For each key of a definition: a test of its value, and an example for the hint. */
const KEYS: Readonly<Record<keyof ParamRules, readonly [(value: unknown) => boolean, example: string]>> = {
  type: [(value) => typeof value === 'string', "'number'"],
  value: [(value) => isScalar(value) || areScalars(value), "'500'"],
  list: [isFlag, 'true'],
  oneOf: [(value) => areScalars(value) && (value as unknown[]).length > 0, "['id', 'total']"],
  min: [isLimit, '1'],
  max: [isLimit, '100'],
  optional: [isFlag, 'true'],
  secret: [isFlag, 'true'],
  description: [(value) => typeof value === 'string', "'The region to load'"],
};

export const DEFINITION_KEYS = Object.keys(KEYS);

/** Checks a definition and returns it as an object without undefined keys. `'x'` becomes `{ value: 'x' }`. */
export function normalizeDefinition(definition: unknown): ParamRules {
  const rules = typeof definition === 'string' ? { value: definition } : definition;
  checkKeys(rules, DEFINITION_KEYS, 'A definition that is not text');
  const entries = Object.entries(rules).filter(([, value]) => value !== undefined);
  for (const [key, value] of entries) {
    const [isValid, example] = KEYS[key as keyof ParamRules];
    if (!isValid(value)) throw badOption(`Its ${key} has the wrong form.`, `Give it as in ${key}: ${example}.`);
  }
  return Object.fromEntries(entries);
}

/** Returns the stated type. Without one, a parameter that has a default is a date, and any other is text. */
export const typeOf = ({ type, value }: ParamRules) => type?.toLowerCase() ?? (value === undefined ? 'text' : 'date');

function checkName(name: string, { language }: Compiler): void {
  // The error below is clearer than a syntax error.
  const body = orNothing(() => parseMacroBody(name, language));
  if ((body?.kind === 'parameter' || body?.kind === 'time') && body.name === name) return;
  const hint = 'Use letters, digits, _, . and -, and nothing that reads as a date format.';
  throw badOption('No macro could refer to that name.', hint);
}

const textOf = (value: unknown) => (Number.isFinite(value) ? numberText(value as number) : String(value));
/** Returns the same key for values that are equal, such as 2 and 2.0. */
function keyOf(value: unknown): unknown {
  if (value instanceof QuotedName) return value.parts.join('.');
  if (isValidDate(value)) return value.toISOString();
  return value instanceof Decimal ? exactNumber(value.text.replace(/\.?0+$/, '')) : value;
}

/** Splits text at its commas. Items in quotes, as in `'eu','uk'`, lose the quotes and may hold commas. */
function splitList(text: string): string[] {
  const quoted = /^\s*['"]/.test(text) ? parseTextList(text, true) : undefined;
  if (quoted) return quoted.map((item) => item.text);
  return splitAtCommas(text).flatMap((item) => item.trim() || []);
}

function itemsOf(list: Result): readonly Result[] {
  const { value, origin, time, parts } = list;
  const asResult = (item: unknown) => new Result(convertTimeObject(item), origin);
  if (Array.isArray(value)) return parts ?? Array.from(value, asResult);
  return typeof value === 'string' && !time ? splitList(value).map(asResult) : [list];
}

export class DefinedParameter implements Definition {
  readonly isSecret: boolean | undefined;
  /** The default, which may be a template. */
  readonly value: unknown;
  /** The values of `oneOf`, as text. */
  readonly choices: readonly string[] | undefined;
  /** The keys of those values, unless they are dates, whose keys depend on the zone. */
  private readonly choiceKeys: ReadonlySet<unknown> | undefined;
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
    checkName(name, compiler);
    this.isSecret = rules.secret;
    this.type = oneOf(typeOf(rules), TYPE_NAMES, 'a type');
    if (Array.isArray(value) && !list) throw badOption('Its value is a list.', 'Add list: true.');
    const written = Array.isArray(value) ? value.map(textOf) : value === undefined ? value : textOf(value);
    const template = typeof written === 'string' ? this.compileDefault(written, options) : undefined;
    this.convert = TYPES[this.type].convert ?? this.dateConverterFor(template, written);
    this.choices = rules.oneOf?.map(textOf);
    if ((rules.min ?? rules.max) !== undefined && this.type !== 'number' && this.type !== 'integer')
      throw badOption('Only a number has a min or a max.', "Add type: 'number' or type: 'integer'.");
    if ((rules.min ?? -Infinity) > (rules.max ?? Infinity)) throw badOption('Its min is above its max.', 'Swap them.');
    try {
      const scope = new Scope(NO_OPTIONS, NO_OPTIONS, 'anyRun');
      const keys = this.choices?.map((choice) => keyOf(this.convertItem(new Result(choice, DATA), scope).value));
      this.choiceKeys = keys && this.type !== 'date' ? new Set(keys) : undefined;
      const isKept = written === undefined || (this.type === 'date' && !list && !keys);
      this.value = template ?? (isKept ? written : this.conform(new Result(written, DATA), scope).value);
    } catch (thrown) {
      const { reason, hint } = toFault(thrown);
      throw badOption(reason.replace(`The parameter ${quote(name)}`, 'Each value in the definition'), hint);
    }
  }

  resolve(given: Result | undefined, scope: Scope): Result {
    const isGiven = given && !this.isNoValue(given.value);
    const result = isGiven ? this.conform(given, scope) : this.defaultIn(scope, !given);
    const typed = this.type === 'date' ? DEFINED_DATE : this.type === 'text' ? DEFINED_TEXT : CONSTANT;
    return result.with(result.value, isGiven || this.value === undefined ? typed : typed | DEFAULTED);
  }

  reads(name: string): boolean {
    return isProgramTemplate(this.value) && this.value.program.reads(name);
  }

  private defaultIn(scope: Scope, isLeftOut: boolean): Result {
    const { value, rules, name } = this;
    const miscased = isLeftOut ? scope.findMiscasedName(name) : undefined;
    if (miscased !== undefined) {
      const hint = `Did you mean ${quote(name)}? Letter case counts.`;
      throw badValue(`The parameter ${quote(miscased)} is given, but nothing reads it.`, hint);
    }
    if (scope.mode === 'blind' || (scope.hasNoClock && value === undefined)) return this.sample();
    if (value instanceof DateDefault)
      return this.conform(value.isPlain ? value.evaluate(scope) : scope.resultOf(value, name), scope, true);
    if (isTemplate(value)) return this.conform(scope.resultOf(value, name), scope);
    if (value !== undefined) return new Result(value, rules.list ? DATA | REUSED : DATA);
    if (rules.optional) return NULL;
    const hint = `${optionHint('addParam')}. If it may be left out, give its definition a value or optional: true.`;
    const fault = new Fault('unknown-name', `The parameter ${quote(name)} is required, and has no value.`, hint);
    throw scope.missingInputFailure(fault);
  }

  private compileDefault(text: string, options: Options): DateDefault | TemplateDefault | undefined {
    const { type, rules } = this;
    if (type === 'expression' || type === 'sql')
      return new TemplateDefault(text, options, type === 'sql', this.compiler);
    if (/\$[<{]/.test(text)) throw badOption(`A ${type} value cannot hold \${ or $<.`, "Give type: 'expression'.");
    const isConstant = (rules.list ? splitList(text) : [text]).every((item) => parseTimeText(item) !== undefined);
    return type === 'date' && !isConstant ? new DateDefault(text, rules.list === true, this.compiler) : undefined;
  }

  private dateConverterFor(template: unknown, written: string | string[] | undefined): Convert {
    const convert =
      template instanceof DateDefault
        ? toDateOfDefault(template.body, this.compiler.language.builtins)
        : toDateLike(typeof written === 'string' ? written : written?.[0]);
    const isStated = this.rules.type !== undefined;
    // Without a stated type, a word such as `latest` is kept, and so is a value that is neither text nor a number.
    const mayBeDate = (value: unknown) => (typeof value === 'string' ? !isWordForDate(value) : isNumeric(value));
    return (value, scope) => convert(normalizeDate(value), scope) ?? (isStated || mayBeDate(value) ? undefined : value);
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
    const { min, max } = this.rules;
    const sample = min ?? (max !== undefined && max < 1 ? max : TYPES[this.type].sample);
    if (sample === undefined || this.choices || (this.value !== undefined && /text|date/.test(this.type)))
      throw UNKNOWN;
    return new Result(this.rules.list ? [sample, sample] : sample, DATA | SAMPLE);
  }

  /** Converts and checks a value or a list. `isConverted` is for a default, which already has the right form. */
  private conform(result: Result, scope: Scope, isConverted = false): Result {
    const { value, origin } = result;
    const needsNoCheck = origin & SAMPLE || (isConverted && !this.choices);
    if (value === null || (needsNoCheck && !this.rules.list)) return result;
    if (!this.rules.list) return this.checkItem(result, scope);
    const items = needsNoCheck ? itemsOf(result) : itemsOf(result).map((item) => this.checkItem(item, scope));
    const values = items.map((item) => item.value);
    if (needsNoCheck || new Set(values.map(keyOf)).size === values.length)
      return new Result(values, origin, undefined, items);
    throw this.ruleFault('must not have an item twice', 'Give each item once, since a repeat would double its rows.');
  }

  private convertItem(item: Result, scope: Scope): Result {
    const { list, min, max } = this.rules;
    const converted = item.value === null || item.value === undefined ? undefined : this.convert(item.value, scope);
    const { value, time } = converted instanceof Result ? converted : { value: converted, time: undefined };
    if (value === undefined) {
      const { what, hint } = TYPES[this.type];
      throw this.ruleFault(`must be ${list ? `a list whose every item is ${what}` : what}`, hint);
    }
    const isPast = (limit: number | bigint | undefined, side: number) =>
      limit !== undefined && compareDecimals(textOf(value), textOf(limit)) === side;
    if (isPast(min, -1)) throw this.ruleFault(`must be at least ${min}`, 'Give a larger number.');
    if (isPast(max, 1)) throw this.ruleFault(`must be at most ${max}`, 'Give a smaller number.');
    // A value that needs no change keeps what is known about it, such as the steps that led to a date.
    return value === item.value && (item.time || !time) ? item : new Result(value, item.origin, time);
  }

  private checkItem(given: Result, scope: Scope): Result {
    const { choices, choiceKeys } = this;
    const item = this.convertItem(given, scope);
    if (!choices) return item;
    const key = keyOf(item.value);
    const isChoice = (choice: string) => keyOf(this.convertItem(new Result(choice, DATA), scope).value) === key;
    if (choiceKeys ? choiceKeys.has(key) : choices.some(isChoice)) return item;
    const listed = isSecretDefinition(this.name, this.rules) ? 'one of those' : clip(listOf(choices, 'or'));
    throw this.ruleFault('must be among the values of its oneOf', `Give ${listed}.`);
  }

  private ruleFault(rule: string, hint: string): Fault {
    return badValue(`The parameter ${quote(this.name)} ${rule}.`, hint);
  }
}
