// The format of a cyctime expression, such as `yyyy-mm-dd hh:mi`, and its translation to a Java date pattern.

import { checkLimit, Fault } from '../../errors/index.js';
import type { FormatRefusal } from '../nodes.js';
import type { Tokenizer } from '../tokenizer.js';
import { findOffsetsStart, refuseMisplacedOffset } from './offsets.js';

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
 * Returns the part of the text after the last field that belongs to the format. It ends in a digit or a Chinese unit.
 */
const lastSuffix = (run: string) => /^.*[年月日时分秒\d]/.exec(run)?.[0] ?? '';

export const isHour = (field: FieldName | undefined) => field?.startsWith('hh') === true;
const isYear = (field: FieldName | undefined) => field?.startsWith('yy') === true;
export const isDate = (field: FieldName) => isYear(field) || field === 'mm' || field === 'dd';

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
