// The functions that give times: dateformat, timestamp, unixtime, datetime, dates and fiscal, with their steps.

import { badSyntax, quote, suggestOneOf, withFocus } from '../../errors/index.js';
import type { FiscalPart } from '../../time/fiscal.js';
import { checkPattern } from '../../time/pattern/mistakes.js';
import { parsePattern } from '../../time/pattern/pattern.js';
import { periodNamedBy } from '../../time/pattern/period.js';
import { checkBucket } from '../../time/series.js';
import { PERIOD_NAMES, type Period, UNIT_NAMES, type Unit, unitNamed } from '../../time/units.js';
import { zoneNamed } from '../../time/zone.js';
import { newList, newObject } from '../../util/allocation.js';
import { stickyUnicode } from '../../util/regex.js';
import type { Parser } from '../grammar.js';
import type { DatesNode, EdgeStep, Expression, Step, TimeNode, ZoneStep } from '../nodes.js';
import type { Tokenizer } from '../tokenizer.js';
import { parsePatternArgument } from './java-pattern.js';
import { parseAmount } from './offsets.js';

const INSTANT_OUTPUTS = { timestamp: 'milliseconds', unixtime: 'seconds', datetime: 'date' } as const;
export const TIME_FUNCTIONS: readonly string[] = ['dateformat', ...Object.keys(INSTANT_OUTPUTS)];

export const STEP_FUNCTIONS = ['startOf', 'endOf', 'workday', 'zone', 'from'];
const CALLED_WORD = stickyUnicode`\p{L}\w*\s*\(`;
const ZONE = /[\w/:+-]+(?: ?[+-][\d:]+)?/y;
const EXAMPLE = 'dateformat(yyyy-MM-dd, -1, DAY)';
const SHIFT_HINT = 'A shift is an amount and a unit, as in -1, DAY. A pattern with a comma goes in double quotes.';
const STEPS_HINT = `Separate the steps with commas and close the parenthesis, as in ${EXAMPLE}.`;

type StartAndSteps = Pick<TimeNode, 'from' | 'steps'>;

/**
 * Parses the argument of `from(…)`, which is a whole macro body. The caller supplies this rule to avoid an import
 * cycle.
 */
type BodyRule = () => Expression;

export function parseUnit(tokens: Tokenizer, names: readonly string[]): Unit {
  tokens.want(names);
  const token = tokens.take('word', 'unit');
  if (!token) throw tokens.unexpected('a unit', suggestOneOf('', names));
  const word = token.text;
  const unit = unitNamed(word);
  if (unit && (names === UNIT_NAMES || names.includes(unit.toUpperCase()))) return unit;
  const notAUnit = `${quote(word)} is not a unit${unit ? ' here' : ''}.`;
  const reason = unit === 'workday' ? 'A workday has no start or end of its own.' : notAUnit;
  throw badSyntax(reason, suggestOneOf(word, names)).near(token.span);
}

/** zone := name | macro, perhaps in quotes */
function parseZone(parser: Parser): ZoneStep {
  const { tokens } = parser;
  const quoteMark = ["'", '"'].find((candidate) => tokens.eat(candidate));
  const start = tokens.start();
  tokens.want('zone');
  const value = parser.innerMacro();
  if (!value && !tokens.scan(ZONE, 'zone'))
    throw tokens.unexpected('a time zone', 'Write one, as in zone(UTC) or zone(${tz}).');
  const span = tokens.spanFrom(start);
  const name = tokens.source.slice(start, span.end);
  if (quoteMark) tokens.expect(quoteMark, 'Close the quote.');
  if (value) return { kind: 'zone', name, value };
  withFocus(span, () => zoneNamed(name));
  return { kind: 'zone', name };
}

/** shift := amount ',' unit */
function parseShift(parser: Parser): Step {
  const amount = parseAmount(parser);
  if (!parser.tokens.eat(',')) throw parser.tokens.unexpected('"," and a unit', SHIFT_HINT);
  return newObject({ kind: 'shift', amount, unit: parseUnit(parser.tokens, UNIT_NAMES) });
}

/** edge := (amount ',')? unit */
function parseEdge(parser: Parser, kind: EdgeStep['kind']): EdgeStep {
  const { tokens } = parser;
  const size = tokens.lookAt(/[+-]?\d|\$|[\w.]+\s*,/y, tokens.start()) === undefined ? undefined : parseAmount(parser);
  if (size !== undefined) tokens.expect(',', 'Give a size and a unit, as in startOf(15, MINUTE).');
  const period = parseUnit(tokens, PERIOD_NAMES) as Period;
  if (typeof size === 'number') checkBucket(size, period, 'syntax');
  return size === undefined ? { kind, period } : { kind, period, size };
}

function parseStepCall(parser: Parser, word: string, start: number): Step {
  const span = { start, end: start + word.length };
  const kind = STEP_FUNCTIONS.find((name) => name.toLowerCase() === word.toLowerCase());
  if (kind === 'startOf' || kind === 'endOf') return parseEdge(parser, kind);
  if (kind === 'zone') return parseZone(parser);
  if (kind === 'workday') {
    const amount = parseAmount(parser);
    if (amount !== 0) return { kind, amount };
    throw badSyntax('A month has no working day 0.', 'The first is workday(1), and the last workday(-1).');
  }
  if (kind === 'from') throw badSyntax('Only the first step can be from(…).', 'Move it before the others.').near(span);
  throw badSyntax(`${quote(word)} is not a step.`, suggestOneOf(word, STEP_FUNCTIONS)).near(span);
}

/**
 * steps := ('from(' body ')' | step) (',' step)*
 * step := shift | ('startOf(' | 'endOf(') edge ')' | 'workday(' amount ')' | 'zone(' zone ')'
 */
function parseSteps(parser: Parser, body: BodyRule): StartAndSteps {
  const { tokens } = parser;
  let from: Expression | null = null;
  const steps = newList<Step>();
  do {
    const start = tokens.start();
    tokens.want('step');
    const word = tokens.takeCall(CALLED_WORD);
    let step: Step | undefined;
    if (word === undefined) step = parseShift(parser);
    else if (word.toLowerCase() === 'from' && from === null && steps.length === 0) from = tokens.nested(body);
    else step = parseStepCall(parser, word, start);
    if (word !== undefined) tokens.expect(')', `Close the parenthesis of ${word}(…), which takes one argument.`);
    if (step) steps.push(Object.assign(step, { span: tokens.spanFrom(start) }));
  } while (tokens.eat(','));
  return { from, steps };
}

/** moreSteps := (',' steps)? ')' */
function parseMoreSteps(parser: Parser, body: BodyRule, hint = STEPS_HINT): StartAndSteps {
  const startAndSteps = parser.tokens.eat(',') ? parseSteps(parser, body) : { from: null, steps: [] };
  parser.tokens.expect(')', hint);
  return startAndSteps;
}

/** dateformat := pattern moreSteps */
function parseDateformat(parser: Parser, body: BodyRule): StartAndSteps & { pattern: string } {
  const start = parser.tokens.start();
  const pattern = parsePatternArgument(parser.tokens, EXAMPLE);
  const span = parser.tokens.spanFrom(start);
  const { from, steps } = parseMoreSteps(parser, body);
  withFocus(span, () => checkPattern(pattern));
  return { from, steps, pattern };
}

/** instant := ('dateformat(' dateformat | steps)? ')' */
function parseInstant(parser: Parser, body: BodyRule): StartAndSteps {
  const { tokens } = parser;
  if (tokens.eat(')')) return { from: null, steps: [] };
  if (tokens.scan(/dateformat\s*\(/iy, 'function') === undefined) {
    const startAndSteps = parseSteps(parser, body);
    tokens.expect(')', STEPS_HINT);
    return startAndSteps;
  }
  const { from, steps, pattern } = parseDateformat(parser, body);
  tokens.expect(')', 'Put the steps inside dateformat(…), as in timestamp(dateformat(yyyyMMdd, -1, DAY)).');
  const period = periodNamedBy(parsePattern(pattern));
  return { from, steps: period ? [...steps, { kind: 'startOf', period }] : steps };
}

/** Parses what follows `name(`, where `name` is one of the time functions in lower case. */
export function parseTimeFunction(parser: Parser, name: string, start: number, body: BodyRule): TimeNode {
  if (name === 'dateformat') {
    const { from, steps, pattern } = parseDateformat(parser, body);
    const output = newObject({ kind: 'format', pattern });
    return newObject({ kind: 'time', from, steps, output, span: parser.tokens.spanFrom(start) });
  }
  const output = { kind: INSTANT_OUTPUTS[name as keyof typeof INSTANT_OUTPUTS] };
  return { kind: 'time', ...parseInstant(parser, body), output, span: parser.tokens.spanFrom(start) };
}

/** The usage hint for each function. */
export const CALENDAR_FUNCTION_HINTS = {
  dates: 'Write it as in $<dates(yyyy-MM-dd, -7, -1, DAY)> or $<dates(yyyy-MM-dd, window, DAY)>.',
  fiscal: 'Write it as in $<fiscal(YEAR)> or $<fiscal(QUARTER, -1, FISCAL_QUARTER)>.',
};

/** range := 'window' | amount ',' amount */
function parseRange(parser: Parser): DatesNode['range'] {
  const { tokens } = parser;
  tokens.start();
  tokens.want({ keyword: 'window' });
  if (tokens.scan(/window(?=\s*,\s*[a-z_]*\s*(\)|,\s*(zone\s*\(|[a-z]*$)|$))/iy, 'keyword')) return 'window';
  const first = parseAmount(parser);
  tokens.expect(',', CALENDAR_FUNCTION_HINTS.dates);
  return { first, last: parseAmount(parser) };
}

/** dates := pattern ',' range ',' unit (',' 'zone(' zone ')')? ')' */
export function parseDates(parser: Parser, start: number): DatesNode {
  const { tokens } = parser;
  const patternStart = tokens.start();
  const pattern = parsePatternArgument(tokens, 'dates(yyyy-MM-dd, -7, -1, DAY)');
  withFocus(tokens.spanFrom(patternStart), () => checkPattern(pattern));
  tokens.expect(',', CALENDAR_FUNCTION_HINTS.dates);
  const range = parseRange(parser);
  tokens.expect(',', CALENDAR_FUNCTION_HINTS.dates);
  const unit = parseUnit(tokens, UNIT_NAMES);
  const hasComma = tokens.eat(',');
  if (hasComma) tokens.want({ keyword: 'zone(' });
  const zone = hasComma && tokens.takeCall(/zone\s*\(/iy) ? parseZone(parser) : null;
  if (zone) tokens.expect(')', CALENDAR_FUNCTION_HINTS.dates);
  tokens.expect(')', CALENDAR_FUNCTION_HINTS.dates);
  const zones = { zone: zone?.name ?? null, ...(zone?.value && { zoneValue: zone.value }) };
  return { kind: 'dates', pattern, range, unit, ...zones, span: tokens.spanFrom(start) };
}

/** fiscal := ('YEAR' | 'QUARTER' | 'MONTH' | 'WEEK') moreSteps */
export function parseFiscal(parser: Parser, start: number, body: BodyRule): TimeNode {
  const part = parseUnit(parser.tokens, ['YEAR', 'QUARTER', 'MONTH', 'WEEK']) as FiscalPart;
  const { from, steps } = parseMoreSteps(parser, body, CALENDAR_FUNCTION_HINTS.fiscal);
  return { kind: 'time', from, steps, output: { kind: 'fiscal', part }, span: parser.tokens.spanFrom(start) };
}
