// cyctime expressions: a format and then any offsets, such as `yyyy-mm-1`. The format becomes a Java date pattern.

import { badPattern, checkLimit, clip, Fault } from '../../errors/index.js';
import { unicode } from '../../util/regex.js';
import { type NamedTimes, type Parser, printedAs, type StepsAndOutput } from '../grammar.js';
import type { Expression, FormatRefusal } from '../nodes.js';
import { Tokenizer } from '../tokenizer.js';
import {
  ambiguityHint,
  findOffsetsStart,
  isFraction,
  type Offset,
  parseOffsets,
  refuseMisplacedOffset,
  refuseTwoWholeOffsets,
  shiftsOf,
  textOf,
} from './offsets.js';

// The messages for invalid formats. Such a format may also be a parameter's name, so the AST stores only a
// `FormatRefusal` code, and the fault is thrown later if there is no such parameter.
const REFUSALS: Readonly<Record<FormatRefusal, readonly [reason: string, hint: string]>> = {
  minutesAlone: [
    'Minutes and seconds alone are not a format.',
    'Write $<dateformat(mm)> for the minute, or $<dateformat(ss)> for the second.',
  ],
  twelveHours: ['hh12 is not a field here.', 'Write hh for 24 hours, or use $<dateformat(hh a)>.'],
  repeatedField: [
    'The format has the same field twice in a row.',
    'The fields are yyyy yy mm dd hh mi ss. For names and milliseconds, use $<dateformat(…)>.',
  ],
  timeInBusinessDate: [
    'The business date has no time of day, so ${…} takes no time field or fraction.',
    'For a time of day, start from the clock, as in $[yyyymmddhh24-1/24].',
  ],
};

export class FormatFault extends Fault {
  constructor(readonly refusal: FormatRefusal) {
    super('pattern', ...REFUSALS[refusal]);
  }
}

const JAVA_FIELDS = {
  yyyy: 'yyyy',
  yy: 'yy',
  mm: 'MM',
  dd: 'dd',
  hh24: 'HH',
  hh12: 'hh',
  hh: 'HH',
  mi: 'mm',
  ss: 'ss',
};

type FieldName = keyof typeof JAVA_FIELDS;

export interface Format {
  /** The format as written in the template. */
  readonly text: string;
  /** The fields in lower case. An `mm` that means the minute, as in `hh:mm`, is listed as `mi`. */
  readonly fields: readonly FieldName[];
  /** The literal text after each field. */
  readonly suffixes: readonly string[];
}

export const FIELD = new RegExp(Object.keys(JAVA_FIELDS).join('|'), 'iy');
const SEPARATORS = /[-/:._ T年月日时分秒]*/y;
const SEPARATORS_AND_DIGITS = /[-/:._ T年月日时分秒\d]*/y;

/**
 * Given the literal text after a format's last field, returns the part that belongs to the format: everything up to the
 * last digit or Chinese unit. For example, it keeps `01` in `yyyymm01`, and `日` in `dd日`.
 */
const lastSuffix = (run: string) => /^.*[年月日时分秒\d]/.exec(run)?.[0] ?? '';

const isHour = (field: FieldName | undefined) => field?.startsWith('hh') === true;
const isYear = (field: FieldName | undefined) => field?.startsWith('yy') === true;
export const isDateField = (field: FieldName) => isYear(field) || field === 'mm' || field === 'dd';

/**
 * Returns the format at the current offset, without any offsets that follow it. Consumes nothing, because the text may
 * still turn out to be a name.
 */
export function lookAtFormat(tokens: Tokenizer, takesOffsets = true): Format | undefined {
  const start = tokens.start();
  const fields: FieldName[] = [];
  const suffixes: string[] = [];
  let end = start;
  for (let field = tokens.lookAt(FIELD); field !== undefined; ) {
    fields.push(field.toLowerCase() as FieldName);
    end += field.length;
    const run = tokens.lookAt(isYear(fields[0]) ? SEPARATORS_AND_DIGITS : SEPARATORS, end) ?? '';
    field = tokens.lookAt(FIELD, end + run.length);
    const suffix = field === undefined ? lastSuffix(takesOffsets ? run.slice(0, findOffsetsStart(run)) : run) : run;
    suffixes.push(suffix);
    end += suffix.length;
    checkLimit('pattern', end - start);
  }
  if (fields.length === 0) return undefined;
  const isMinute = (index: number) =>
    isHour(fields[index - 1]) || fields[index + 1] === 'ss' || /\d:$/.test(suffixes[index - 1] ?? '');
  const meant = fields.map((field, index) => (field === 'mm' && isMinute(index) ? 'mi' : field));
  return { text: tokens.source.slice(start, end), fields: meant, suffixes };
}

/** Returns the format as a Java pattern. `hh` says whether a plain `hh` counts 24 or 12 hours in this flavor. */
export function toPattern({ text, fields, suffixes }: Format, hh: 'hh24' | 'hh12'): string {
  refuseMisplacedOffset(text);
  const runs = fields.map((field) => JAVA_FIELDS[field === 'hh' ? hh : field]);
  if (runs.some((run, index) => run[0] === runs[index - 1]?.[0])) throw new FormatFault('repeatedField');
  return runs.map((run, index) => run + suffixes[index]?.replace(/T+/g, "'$&'")).join('');
}

/** Returns the unit of a whole-number offset: the smallest field in the format, but never less than a day. */
export function finestUnit({ fields }: Format): 'year' | 'month' | 'day' {
  if (fields.every(isYear)) return 'year';
  return fields.every((field) => isYear(field) || field === 'mm') ? 'month' : 'day';
}

/** Converts a format and its offsets to steps and an output, by the rules of one flavor. */
export type FormatRule = (parser: Parser, format: Format, offsets: readonly Offset[]) => StepsAndOutput;

const CYCTIME = lookAtFormat(new Tokenizer('yyyy-mm-dd hh:mi:ss', 0)) as Format;
const PLAIN_NAME = unicode`^[\p{L}_]+$`;

export const CYCTIME_NAMES: NamedTimes = { cyctime: printedAs(toPattern(CYCTIME, 'hh24')) };

/** Rejects offsets that look like part of a date. For example, `yyyy-mm-31` would subtract 31 months. */
export function refuseMisleadingOffsets(parser: Parser, format: Format, offsets: readonly Offset[]): void {
  if (offsets.length === 0) return;
  const written = textOf(offsets);
  refuseTwoWholeOffsets(parser, format.text, offsets);
  const isUnspaced = parser.tokens.source.endsWith(format.text + written, parser.tokens.spanFrom(0).end);
  if (/-mm$/i.test(format.text) && format.fields.at(-1) === 'mm' && /^-(2[89]|3[01])$/.test(written) && isUnspaced) {
    const hint = ambiguityHint(parser, format.text, written, `${format.text} - ${written.slice(1)}`);
    throw badPattern('This offset looks like a day of the month, but would count months.', hint);
  }
  if (format.suffixes.some((suffix) => /\d/.test(suffix)) && !format.fields.includes('dd')) {
    const [, fields = '', digits = ''] = /^(\D*[a-z])(.*)$/i.exec(format.text) ?? [];
    const shifted = parser.wrap(clip(fields + written)) + clip(digits);
    const hint = `Write ${shifted} to shift the fields, or $<dateformat(yyyyMMdd, -1, MONTH, endOf(MONTH))> for last month's end.`;
    throw badPattern('An offset cannot move the literal digits of a format.', hint);
  }
}

const readCyctime: FormatRule = (parser, format, offsets) => {
  const { text, fields } = format;
  if (!fields.some((field) => isDateField(field) || isHour(field))) throw new FormatFault('minutesAlone');
  if (fields.includes('hh12')) throw new FormatFault('twelveHours');
  refuseMisleadingOffsets(parser, format, offsets);
  const pattern = toPattern(format, 'hh24');
  if (offsets.length > 0 && !offsets.some(isFraction) && (isHour(fields.at(-1)) || !fields.some(isDateField))) {
    const written = clip(textOf(offsets));
    const days = `$<dateformat(${clip(pattern)}, ${written}, DAY)>`;
    const hint = `Write ${parser.wrap(`${clip(text)}${written}/24`)} for hours, or ${days} for days.`;
    throw badPattern('This offset reads as hours, but would count days.', hint);
  }
  return printedAs(pattern, shiftsOf(offsets, finestUnit(format)));
};

/** time := format offsets, unless the format is only the start of a name such as `dd_list` */
export function parseFormatted(
  parser: Parser,
  read: FormatRule,
  format = lookAtFormat(parser.tokens),
): Expression | undefined {
  const { tokens } = parser;
  if (!format || !/^[-\d]*$/.test(tokens.peek('name')?.slice(format.text.length) ?? '')) return undefined;
  if (/^\d/.test(tokens.source.charAt(tokens.offset + format.text.length))) return undefined;
  const start = tokens.offset;
  tokens.advance(format.text.length, 'pattern');
  const offsets = parseOffsets(parser, format.text);
  const span = tokens.spanFrom(start);
  const isName = PLAIN_NAME.test(format.text);
  const asName = isName && (offsets.length > 0 ? { shiftedName: format.text } : { name: format.text });
  try {
    const { steps, output } = read(parser, format, offsets);
    return { kind: 'time', from: null, steps, output, span, ...asName };
  } catch (thrown) {
    if (!(thrown instanceof FormatFault) || !isName || offsets.length > 0) throw thrown;
    return { kind: 'parameter', name: format.text, refusal: thrown.refusal, span };
  }
}

/** cyctime := ('cyctime' | format) offsets */
export function parseCyctime(parser: Parser): Expression | undefined {
  const { tokens } = parser;
  const word = tokens.lookAt(/cyctime/iy, tokens.start());
  return parseFormatted(parser, readCyctime, word === undefined ? undefined : { ...CYCTIME, text: word });
}
