// Alibaba DataWorks scheduling parameters, which DataArts Factory offers as its "simple variable set".

import { badPattern, clip } from '../core/errors/index.js';
import { expressionForm } from '../core/syntax/expression.js';
import { type Flavor, type NamedTimes, type Parser, printedAs, type StepsAndOutput } from '../core/syntax/grammar.js';
import { ANGLE_FORM, bracesForm, namedTime } from '../core/syntax/macro/body.js';
import {
  FIELD,
  type Format,
  FormatFault,
  type FormatRule,
  finestUnit,
  isDateField,
  lookAtFormat,
  parseFormatted,
  refuseMisleadingOffsets,
  toPattern,
} from '../core/syntax/macro/cyctime.js';
import { isFraction, parseAmount, parseOffsets, shiftsOf, textOf } from '../core/syntax/macro/offsets.js';
import type { Expression } from '../core/syntax/nodes.js';
import type { Lexeme } from '../core/syntax/tokenizer.js';
import { bracketsForm, closeVendorCall, DAY_BEFORE, OBJECT_NAMES, parseNamedTime } from './shared-syntax.js';

const BIZDATE = printedAs('yyyyMMdd', [DAY_BEFORE]);
const CYCTIME = printedAs('yyyyMMddHHmmss');
const NAMED_TIMES: NamedTimes = {
  bizdate: BIZDATE,
  bizmonth: printedAs('yyyyMM', [{ kind: 'shift', amount: -1, unit: 'month' }]),
  cyctime: CYCTIME,
  gmtdate: printedAs('yyyyMMdd'),
  'bdp.system.bizdate': BIZDATE,
  'bdp.system.cyctime': CYCTIME,
};
/** The names that may follow a bare `$`, as in `$bizdate`. The ids are ordinary parameters. */
const BARE_TIME = /(bizdate|bizmonth|cyctime|gmtdate)(?!\w)/y;
const BARE_ID = /(jobid|nodeid|taskid|job_id|instance_id)(?!\w)/y;
/** Matches a whole word of date fields, so that shell arithmetic such as `$[min+1]` is not read as a macro. */
const WORD_OF_FIELDS = new RegExp(String.raw`\s*(${FIELD.source})([_T]?(${FIELD.source})){0,9}(?![a-z_])`, 'iy');

/** Reads `${format±N}`, which starts from the business date: one day before the clock. */
const readBusinessDate: FormatRule = (parser, format, offsets) => {
  if (!format.fields.every(isDateField) || offsets.some(isFraction)) throw new FormatFault('timeInBusinessDate');
  refuseMisleadingOffsets(parser, format, offsets);
  const pattern = toPattern(format, 'hh12');
  const [shift] = shiftsOf(offsets, finestUnit(format));
  // Combine both day shifts into one, in case the day in between is one that the time zone skipped.
  if (shift?.unit === 'day' && typeof shift.amount === 'number') {
    return printedAs(pattern, [{ ...shift, amount: shift.amount - 1 }]);
  }
  return printedAs(pattern, shift ? [DAY_BEFORE, shift] : [DAY_BEFORE]);
};

function parseBusinessDate(parser: Parser): Expression | undefined {
  return parseNamedTime(parser, NAMED_TIMES, '$[yyyymmdd-2]') ?? parseFormatted(parser, readBusinessDate);
}

/** word := a time or an id, after a bare `$` */
function parseBareWord({ tokens }: Parser): Expression {
  const word = tokens.take('asciiWord') as Lexeme;
  const time = namedTime(NAMED_TIMES, word);
  if (!time) return { kind: 'parameter', name: word.text, span: word.span };
  if (tokens.lookAt(/[+-]\d/y)) {
    const hint = `Write $[yyyymmdd-2] to shift, or \${${word.text}} before the digits to print them.`;
    throw badPattern(`$${word.text} takes no offset.`, hint);
  }
  return time;
}

function takeFormat({ tokens }: Parser, takesOffsets: boolean): Format {
  const format = lookAtFormat(tokens, takesOffsets);
  if (!format) throw tokens.unexpected('a date format', 'Write one, as in $[add_months(yyyymmdd, -1)].');
  tokens.advance(format.text.length, 'pattern');
  if (tokens.lookAt(/[a-z]/iy)) {
    const hint = 'The fields are yyyy yy mm dd hh24 hh12 mi ss. For others, use $<dateformat(…)>.';
    throw badPattern(`The format has an unknown field after ${clip(format.text)}.`, hint);
  }
  if (/HH(?!24|12)/.test(format.text)) {
    const hint = `Write ${clip(format.text.replace(/HH(?!24|12)/, 'hh24'))}, or hh12 if you mean it.`;
    throw badPattern('In DataWorks HH counts to 12, as hh does.', hint);
  }
  if (format.fields.includes('hh') && format.fields.includes('dd')) {
    const hint = 'Write hh24, or hh12 if you mean it.';
    throw badPattern('In DataWorks hh counts to 12, so a day would have each hour twice.', hint);
  }
  return format;
}

/** addMonths := format ',' amount ')' */
function parseAddMonths(parser: Parser): StepsAndOutput {
  const { tokens } = parser;
  const format = takeFormat(parser, false);
  tokens.expect(',', 'Give the number of months, as in $[add_months(yyyymmdd, -1)].');
  const amount = parseAmount(parser);
  closeVendorCall(parser, 'add_months takes a format and a number of months.');
  return printedAs(toPattern(format, 'hh12'), [{ kind: 'shift', amount, unit: 'month' }]);
}

/** shifted := format offsets */
function parseShifted(parser: Parser): StepsAndOutput {
  const format = takeFormat(parser, true);
  const offsets = parseOffsets(parser, format.text);
  if (!format.fields.includes('dd') && !offsets.every(isFraction)) {
    const [text, written] = [clip(format.text), clip(textOf(offsets))];
    const hint = `Write $[add_months(${text}, N)] for months, or $[${text}${written}/24] for hours.`;
    throw badPattern('In $[…] a whole offset counts days, and this format has no day.', hint);
  }
  const steps = shiftsOf(offsets, 'day');
  return printedAs(toPattern(format, 'hh12'), steps);
}

/** clockTime := 'add_months(' addMonths | shifted */
function parseClockTime(parser: Parser): StepsAndOutput {
  return parser.tokens.scan(/add_months\s*\(/iy, 'function') ? parseAddMonths(parser) : parseShifted(parser);
}

export const DATAWORKS: Flavor = {
  forms: [
    ANGLE_FORM,
    bracesForm(parseBusinessDate, Object.keys(NAMED_TIMES)),
    expressionForm(OBJECT_NAMES),
    bracketsForm([/\s*(add_months\s*\(|yyyy)/iy, WORD_OF_FIELDS], parseClockTime),
    {
      delimiter: '${',
      opener: '$',
      closer: '',
      onlyBefore: [BARE_TIME, BARE_ID],
      notForeignBefore: BARE_TIME,
      body: parseBareWord,
    },
  ],
  namedTimes: NAMED_TIMES,
  objects: OBJECT_NAMES,
  inBrackets: { start: 'format', functions: ['add_months'] },
};
