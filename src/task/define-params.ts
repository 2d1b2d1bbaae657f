import { TextTemplate } from '../api/text.js';
import { badOption, Fault, guarded, quote, toFault, toMacroError } from '../errors/index.js';
import { textTarget } from '../guards/target.js';
import { checkOptions, NO_OPTIONS, oneOf, syntaxOf } from '../run/options.js';
import type { Options, Template } from '../run/types.js';
import { FormatFault } from '../syntax/macro/format-refusals.js';
import { TIME_FUNCTIONS } from '../syntax/macro/time-functions.js';
import type { Expression, TimeNode } from '../syntax/nodes.js';
import { parseText } from '../syntax/scanner.js';
import { Program } from '../template/program.js';
import { parseTimeText } from '../time/time-text.js';
import {
  asBoolean,
  checkKeys,
  DECIMAL,
  exactNumber,
  type Identifier,
  isTable,
  numberText,
  QuotedName,
} from '../values/index.js';
import { DefinedTemplate } from './defined-templates.js';

export type ParamType = 'date' | 'text' | 'number' | 'boolean' | 'expression' | 'sql' | 'identifier';

/** Text alone is a `date`. */
export type ParamDefinition =
  string | { readonly type?: ParamType; readonly value: string | number | bigint | boolean };

export type DefinedParam = string | number | bigint | boolean | Template | Identifier;

const isTemplateType = (type: ParamType) => type === 'expression' || type === 'sql';
const OPENER = /\$[<{]/;
const TIME_CALL = new RegExp(String.raw`^\$<\s*(${TIME_FUNCTIONS.join('|')})\s*\(`, 'i');
const STANDARD_SYNTAX = syntaxOf(NO_OPTIONS);

/** The body of a source that is one macro and nothing else. */
function onlyMacro(source: string): Expression | undefined {
  const [part, ...rest] = parseText(source, STANDARD_SYNTAX).parts;
  return part?.kind === 'macro' && rest.length === 0 ? part.body : undefined;
}

const NOT_A_DATE = badOption(
  'The value is not a date.',
  "Write a format such as yyyy-mm-dd-1 or a real date such as 2017-10-16. For other text, give type: 'text'.",
);

/** A value that is no time macro may be a secret, so no fault quotes it. */
function parseDate(source: string): TimeNode {
  try {
    const body = onlyMacro(source);
    if (body?.kind === 'time') return body;
    if (body?.kind === 'parameter' && body.refusal) throw new FormatFault(body.refusal);
  } catch (thrown) {
    const { code, reason, hint } = toFault(thrown);
    if (code === 'pattern' || TIME_CALL.test(source)) throw new Fault(code, reason, hint);
  }
  throw NOT_A_DATE;
}

function defineDate(value: string): DefinedParam {
  if (parseTimeText(value) !== undefined) return value;
  const source = `$<${value}>`;
  // Without its name, a format such as dd is never read as a parameter.
  const { name: _, shiftedName: __, ...time } = parseDate(source);
  const span = { start: 0, end: source.length };
  const macro = { kind: 'macro', body: time, keepIfUnknown: false, span } as const;
  return new TextTemplate(
    new Program({ kind: 'template', source, syntax: STANDARD_SYNTAX, parts: [macro], span }, textTarget({})),
    NO_OPTIONS,
  );
}

const TYPES: Readonly<Record<ParamType, (value: string, options: Options) => DefinedParam>> = {
  date: defineDate,
  text: (value) => value,
  number: (value) => {
    const text = value.trim().replace(/^\+(?=\d)/, '');
    if (DECIMAL.test(text)) return exactNumber(text);
    throw badOption('The value is not a number.', 'Write plain digits, as in 500 or -1.5.');
  },
  boolean: (value) => {
    const truth = asBoolean(value);
    if (truth !== undefined) return truth;
    throw badOption('The value is not a boolean.', 'Write true or false.');
  },
  expression: (value, options) => new DefinedTemplate(value, options, false),
  sql: (value, options) => new DefinedTemplate(value, options, true),
  identifier: (value) => {
    const parts = value.trim().split('.');
    if (parts.includes('')) throw badOption('The name has an empty part.', 'Write it as in ods.orders.');
    return new QuotedName(parts);
  },
};

function isReadableName(name: string): boolean {
  try {
    const body = onlyMacro(`$<${name}>`);
    return (body?.kind === 'parameter' || body?.kind === 'time') && body.name === name;
  } catch {
    return false;
  }
}

function checkName(name: string): void {
  if (isReadableName(name)) return;
  const hint = 'Use letters, digits, _, . and -, and nothing that reads as a date format.';
  throw badOption('No macro could refer to that name.', hint);
}

function readDefinition(definition: unknown): { type: ParamType; text: string } {
  const full = typeof definition === 'string' ? { value: definition } : definition;
  checkKeys(full, ['type', 'value'], 'A definition that is not text');
  const { type: written = 'date', value } = full;
  const type = oneOf(String(written).toLowerCase(), Object.keys(TYPES) as ParamType[], 'a type');
  if (!['string', 'number', 'bigint', 'boolean'].includes(typeof value)) {
    throw badOption('The definition has no value.', "Give it as text, as in { type: 'number', value: '500' }.");
  }
  const text = Number.isFinite(value) ? numberText(value as number) : String(value);
  if (!isTemplateType(type) && OPENER.test(text)) {
    const hint = "Write a date without delimiters, as in yyyy-mm-1. For a template, give type: 'expression'.";
    throw badOption(`A ${type} value cannot hold \${ or $<.`, hint);
  }
  return { type, text };
}

function define(name: string, definition: unknown, options: Options): DefinedParam {
  let source = '';
  try {
    checkName(name);
    const { type, text } = readDefinition(definition);
    if (isTemplateType(type)) source = text;
    return TYPES[type](text, options);
  } catch (thrown) {
    throw toMacroError(toFault(thrown).within(`the parameter ${quote(name)}`), source);
  }
}

/**
 * Checks a task's parameters and gives an ordinary `params` object. `options` supply the syntax, such as `flavor`, of
 * those of type `expression` and `sql`.
 *
 * @example defineParams({ month: 'yyyy-mm-1', batch: { type: 'number', value: '500' } })
 */
export function defineParams<Name extends string>(
  definitions: Readonly<Record<Name, ParamDefinition>>,
  options: Options = NO_OPTIONS,
): Record<Name, DefinedParam> {
  return guarded('', () => {
    checkOptions(options);
    if (!isTable(definitions))
      throw badOption('The definitions must be an object.', "Give them as in { month: 'yyyy-mm-1' }.");
    const entries = Object.entries(definitions).map(([name, definition]) => [name, define(name, definition, options)]);
    return Object.fromEntries(entries);
  });
}
