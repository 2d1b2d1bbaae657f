// cyctime expressions: a format and then any offsets, such as `yyyy-mm-1`.

import { clip, Fault } from '../../errors/index.js';
import { unicode } from '../../util/regex.js';
import type { NamedTimes, Parser, StepsAndOutput } from '../grammar.js';
import type { Expression } from '../nodes.js';
import { Tokenizer } from '../tokenizer.js';
import { type Format, FormatFault, finestUnit, isDate, isHour, lookAtFormat, toPattern } from './cyctime-format.js';
import { ambiguousOffsetFault, isFraction, type Offset, parseOffsets, shiftsOf, textOf } from './offsets.js';

/** Converts a format and its offsets to steps and an output, by the rules of one flavor. */
export type FormatRule = (parser: Parser, format: Format, offsets: readonly Offset[]) => StepsAndOutput;

const CYCTIME = lookAtFormat(new Tokenizer('yyyy-mm-dd hh:mi:ss', 0)) as Format;
const PLAIN_NAME = unicode`^[\p{L}_]+$`;

export const CYCTIME_NAMES: NamedTimes = {
  cyctime: { steps: [], output: { kind: 'format', pattern: toPattern(CYCTIME, 'hh24') } },
};

/** Rejects offsets that look like part of a date. For example, `yyyy-mm-31` would subtract 31 months. */
export function refuseMisleadingOffsets(parser: Parser, format: Format, offsets: readonly Offset[]): void {
  if (offsets.length === 0) return;
  const written = textOf(offsets);
  const wholes = offsets.filter((offset) => !isFraction(offset));
  if (wholes.length > 1) {
    throw ambiguousOffsetFault('Two whole offsets read as a date.', parser, format.text, written, `${format.text}-N`);
  }
  const isUnspaced = parser.tokens.source.endsWith(format.text + written, parser.tokens.spanFrom(0).end);
  if (/-mm$/i.test(format.text) && format.fields.at(-1) === 'mm' && /^-(2[89]|3[01])$/.test(written) && isUnspaced) {
    const spaced = `${format.text} - ${written.slice(1)}`;
    throw ambiguousOffsetFault(
      'This reads as a day of the month, but would count months.',
      parser,
      format.text,
      written,
      spaced,
    );
  }
  if (format.suffixes.some((suffix) => /\d/.test(suffix)) && !format.fields.includes('dd')) {
    const [, fields = '', digits = ''] = /^(\D*[a-z])(.*)$/i.exec(format.text) ?? [];
    const shifted = parser.wrap(clip(fields + written)) + clip(digits);
    const hint = `Write ${shifted} to shift the fields, or $<dateformat(yyyyMMdd, -1, MONTH, endOf(MONTH))> for last month's end.`;
    throw new Fault('pattern', 'An offset cannot move the literal digits of a format.', hint);
  }
}

const readCyctime: FormatRule = (parser, format, offsets) => {
  const { text, fields } = format;
  if (!fields.some((field) => isDate(field) || isHour(field))) throw new FormatFault('minutesAlone');
  if (fields.includes('hh12')) throw new FormatFault('twelveHours');
  refuseMisleadingOffsets(parser, format, offsets);
  const pattern = toPattern(format, 'hh24');
  if (offsets.length > 0 && !offsets.some(isFraction) && (isHour(fields.at(-1)) || !fields.some(isDate))) {
    const written = clip(textOf(offsets));
    const days = `$<dateformat(${clip(pattern)}, ${written}, DAY)>`;
    const hint = `Write ${parser.wrap(`${clip(text)}${written}/24`)} for hours, or ${days} for days.`;
    throw new Fault('pattern', 'This offset reads as hours, but would count days.', hint);
  }
  return { steps: shiftsOf(offsets, finestUnit(format)), output: { kind: 'format', pattern } };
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
    return { kind: 'time', from: null, ...read(parser, format, offsets), ...asName, span };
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
