// Apache DolphinScheduler's built-in parameters.

import { badPattern, badSyntax, quote, suggestOneOf } from '../core/errors/index.js';
import { type Flavor, type NamedTimes, type Parser, printedAs, type StepsAndOutput } from '../core/syntax/grammar.js';
import { ANGLE_FORM, bracesForm } from '../core/syntax/macro/body.js';
import { parsePatternArgument, takePattern } from '../core/syntax/macro/java-pattern.js';
import {
  findOffsetsStart,
  parseAmount,
  parseOffsets,
  refuseMisplacedOffset,
  refuseTwoWholeOffsets,
  shiftsOf,
} from '../core/syntax/macro/offsets.js';
import type { Amount, Expression, Step } from '../core/syntax/nodes.js';
import { checkPattern } from '../core/time/pattern/mistakes.js';
import { hasLetter } from '../core/time/pattern/pattern.js';
import { stickyUnicode } from '../core/util/regex.js';
import { bracketsForm, closeVendorCall, DAY_BEFORE, OBJECT_NAMES, parseNamedTime } from './shared-syntax.js';

const NAMED_TIMES: NamedTimes = {
  'system.biz.date': printedAs('yyyyMMdd', [DAY_BEFORE]),
  'system.biz.curdate': printedAs('yyyyMMdd'),
  'system.datetime': printedAs('yyyyMMddHHmmss'),
};

/** A function that takes a pattern and possibly a number `n`, such as `month_begin(yyyyMMdd, 1)`. */
interface DayFunction {
  readonly n: 'required' | 'optional' | 'none';
  readonly steps: (n: Amount) => Step[];
}

/** Moves to the first or last day of the period. `counts` says whether `n` adds days or whole periods. */
const dayOf = (edge: 'first' | 'last', period: 'week' | 'month', counts: 'daysOn' | 'periodsOn'): DayFunction => ({
  n: 'optional',
  steps: (n) => [{ kind: 'dayOf', edge, period, periodsOn: 0, daysOn: 0, [counts]: n }],
});

const DAY_FUNCTIONS: Readonly<Record<string, DayFunction>> = {
  add_months: { n: 'required', steps: (amount) => [{ kind: 'shift', amount, unit: 'month' }] },
  this_day: { n: 'none', steps: () => [] },
  last_day: { n: 'none', steps: () => [DAY_BEFORE] },
  month_begin: dayOf('first', 'month', 'daysOn'),
  month_end: dayOf('last', 'month', 'daysOn'),
  week_begin: dayOf('first', 'week', 'daysOn'),
  week_end: dayOf('last', 'week', 'daysOn'),
  month_first_day: dayOf('first', 'month', 'periodsOn'),
  month_last_day: dayOf('last', 'month', 'periodsOn'),
  week_first_day: dayOf('first', 'week', 'periodsOn'),
  week_last_day: dayOf('last', 'week', 'periodsOn'),
};

const FUNCTIONS = [...Object.keys(DAY_FUNCTIONS), 'year_week', 'timestamp'];
const CALL = new RegExp(String.raw`\s*(${FUNCTIONS.join('|')})\s*\(`, 'iy');

/**
 * The ways in which a date pattern can start after `$[`. Nearly every letter is a date field, so these are narrow
 * enough to exclude JSON paths and shell arithmetic, such as `$[last]`, `$[a+b]`, `$[sum+1]` and `$[m*60]`.
 */
const PATTERN_STARTS = [
  // A year, or two fields.
  /\s*(yy|YY|(MM|dd|DD|HH|hh|mm){2})/y,
  // A whole word of fields, one of them doubled.
  /\s*(?=[a-zA-Z])(?=\w{0,40}?(mi|([MdDHhmsSEwQLRIuk])\2))(mi|[yMdDHhmsSEwQLRIukT\d_]){1,40}(?!\w)/y,
  // Short fields that run to an offset or the closer, as in M/d-1.
  /\s*([yMdDHEwWQFu]|h(?=:))([-/:., 年月日时分秒]{1,3}[yMdHmsEwQa]{1,4}){0,9}[年月日时分秒]?\s*(\]|[+-]\s*(\d|\$[<{]))/y,
  /\s*[hms]\s*\]/y,
];

const FOURTEEN_DIGITS = /^(yyyy|\d{4})(MM|\d\d)(dd|\d\d)(HH|\d\d)(mm|\d\d)(ss|\d\d)$/;

interface PatternAndSteps {
  readonly pattern: string;
  readonly steps: Step[];
}

/** Parses a function's pattern argument, and rejects an offset in it. */
function parseFixedPattern({ tokens }: Parser, name: string): string {
  const pattern = parsePatternArgument(tokens, `${name}(yyyyMMdd)`);
  refuseMisplacedOffset(pattern);
  return pattern;
}

/** dayCall := pattern (',' amount)? ')' */
function parseDayCall(parser: Parser, name: string): PatternAndSteps {
  const dayFunction = DAY_FUNCTIONS[name];
  if (!dayFunction) {
    const hint = suggestOneOf('', Object.keys(DAY_FUNCTIONS));
    throw badPattern(`${quote(name)} does not print a time for timestamp(…) to read.`, hint);
  }
  const { n, steps } = dayFunction;
  const pattern = parseFixedPattern(parser, name);
  if (n === 'required') parser.tokens.expect(',', `Give a number, as in ${name}(yyyyMMdd, -1).`);
  const amount = n === 'required' || (n === 'optional' && parser.tokens.eat(',')) ? parseAmount(parser) : 0;
  const rest = n === 'none' ? ' alone; for days, write $[yyyyMMdd-1]' : ' and a number';
  closeVendorCall(parser, `${name} takes a pattern${rest}.`);
  checkPattern(pattern);
  return { pattern, steps: steps(amount) };
}

/** shifted := pattern offsets */
function parseShifted(parser: Parser, place: 'argument' | 'bracketBody'): PatternAndSteps {
  const { tokens } = parser;
  const { text, isQuoted } = takePattern(tokens, place);
  const length = isQuoted ? text.length : findOffsetsStart(text);
  tokens.offset -= text.length - length;
  const pattern = text.slice(0, length).trimEnd();
  const offsets = parseOffsets(parser, pattern);
  if (!tokens.sees(place === 'argument' ? ')' : ']')) {
    const fault = tokens.unexpected('the end of the pattern', 'Close any quote in it, and then the bracket.');
    tokens.offset -= length;
    throw fault;
  }
  refuseMisplacedOffset(pattern);
  if (!hasLetter(checkPattern(pattern), 'dDEuHkKhms')) refuseTwoWholeOffsets(parser, pattern, offsets);
  return { pattern, steps: shiftsOf(offsets, 'day') };
}

/** timestamp := (name '(' dayCall | shifted) ')' */
function parseTimestamp(parser: Parser): StepsAndOutput {
  const name = parser.tokens.takeCall(CALL)?.toLowerCase();
  const { pattern, steps } = name ? parseDayCall(parser, name) : parseShifted(parser, 'argument');
  closeVendorCall(parser, 'timestamp takes one expression.');
  if (!FOURTEEN_DIGITS.test(pattern.replaceAll("'", ''))) {
    const hint = 'Write all fourteen digits, as in timestamp(yyyyMMddHHmmss) or timestamp(yyyyMMdd000000).';
    throw badPattern('The argument of timestamp(…) must print as yyyyMMddHHmmss.', hint);
  }
  return { steps, output: { kind: 'printedSeconds', pattern } };
}

/** yearWeek := pattern (',' amount)? ')' */
function parseYearWeek(parser: Parser): StepsAndOutput {
  const pattern = parseFixedPattern(parser, 'year_week');
  const firstDay = parser.tokens.eat(',') ? parseAmount(parser) : 1;
  closeVendorCall(parser, 'year_week takes a pattern and the first day of the week.');
  if (typeof firstDay !== 'number' || firstDay < 1 || firstDay > 7) {
    throw badSyntax('The first day of the week must be from 1 to 7.', 'Write 1 for Monday, or 7 for Sunday.');
  }
  return { steps: [], output: { kind: 'yearAndWeek', firstDay, separator: pattern.includes('-') ? '-' : '' } };
}

/** clockTime := 'timestamp(' timestamp | 'year_week(' yearWeek | name '(' dayCall | shifted */
function parseClockTime(parser: Parser): StepsAndOutput {
  const name = parser.tokens.takeCall(CALL)?.toLowerCase();
  if (name === 'timestamp') return parseTimestamp(parser);
  if (name === 'year_week') return parseYearWeek(parser);
  const { pattern, steps } = name ? parseDayCall(parser, name) : parseShifted(parser, 'bracketBody');
  return printedAs(pattern, steps);
}

/** Matches a date pattern that cannot be the name of a parameter, such as `yyyy/MM/dd`. */
const PATTERN_IN_BRACES = /yyyy[\w-]{0,20}(\/| H)[\w/:. +-]{1,40}(?=\})/y;

function parseTimeInBraces(parser: Parser): Expression | undefined {
  const pattern = parser.tokens.lookAt(PATTERN_IN_BRACES, parser.tokens.start());
  if (pattern) throw badSyntax('In this flavor, a date goes in square brackets.', `Write $[${pattern}].`);
  return parseNamedTime(parser, NAMED_TIMES, '$[yyyyMMdd-2]');
}

const BRACES = bracesForm(parseTimeInBraces, Object.keys(NAMED_TIMES));

export const DOLPHINSCHEDULER: Flavor = {
  forms: [
    ANGLE_FORM,
    // ${setValue(k=…)} is not a macro. A task prints it to pass a value back to the scheduler.
    { ...BRACES, onlyBefore: [/(?!\s*setValue\s*\()/y], bindsText: true },
    { ...BRACES, delimiter: '!{', opener: '!{', onlyBefore: [stickyUnicode`\s*[\p{L}_][\p{L}\p{N}_.-]*\s*[}?(]`] },
    bracketsForm([CALL, ...PATTERN_STARTS], parseClockTime),
  ],
  namedTimes: NAMED_TIMES,
  objects: OBJECT_NAMES,
  inBrackets: { start: 'pattern', functions: FUNCTIONS },
};
