// Reads printed times back from text, for `match`. Reading only proposes a time: the text matches if printing that
// time gives the same text.

import { badPattern } from '../core/errors/index.js';
import type { Output } from '../core/syntax/nodes.js';
import { formatterFor } from '../core/time/pattern/format.js';
import { type Field, parsePattern } from '../core/time/pattern/pattern.js';
import { isVague } from '../core/time/pattern/period.js';
import {
  buildWallTime,
  digitRangeOf,
  type FieldValues,
  patternSourceOf,
  readGroups,
} from '../core/time/pattern/read.js';
import { DAY_MS, isInRange, SECOND_MS } from '../core/time/wall.js';
import { endOfGap, isRepeated, toInstant, type Zone } from '../core/time/zone.js';

type TimeValues = FieldValues & { readonly epochMs?: number };

/** Finds, reads and prints the text of one time macro. */
export interface TimeReader {
  /** A regular expression for the text, with `groupCount` capturing groups. */
  readonly source: string;
  readonly groupCount: number;
  /** True at each end where the number of digits varies, so that an adjacent digit could be read as part of the time. */
  readonly isOpenAt: readonly [start: boolean, end: boolean];
  /** Returns the values in `groups`, which starts with the captures of `source`. */
  read(groups: readonly string[]): TimeValues;
  print(epochMs: number): string;
}

const variesInWidth = (field: Field | undefined) => !!field && digitRangeOf(field)?.[0] !== digitRangeOf(field)?.[1];

export const UNREADABLE = 'This time cannot be read back from its text.';

export const AMBIGUOUS_DIGITS = badPattern(
  'A field of varying width touches other digits, so a text could be read as two dates.',
  'Pad the fields, as in yyyyMMdd.',
);

export function createTimeReader(output: Output, zone: Zone): TimeReader {
  if (output.kind === 'milliseconds' || output.kind === 'seconds') {
    const [unitMs, source] = output.kind === 'seconds' ? [SECOND_MS, '(\\d{9,10})'] : [1, '(\\d{12,13})'];
    return {
      source,
      groupCount: 1,
      read: ([digits]) => ({ epochMs: Number(digits) * unitMs }),
      isOpenAt: [true, true],
      print: (epochMs) => String(Math.floor(epochMs / unitMs)),
    };
  }
  const hint = 'Print a date, a week of the year, a calendar quarter or an epoch time.';
  if (output.kind !== 'format' && output.kind !== 'date') throw badPattern(UNREADABLE, hint);
  const pattern = parsePattern(output.kind === 'format' ? output.pattern : 'yyyy-MM-dd HH:mm:ss');
  if (isVague(pattern)) throw badPattern(UNREADABLE, hint);
  const { prefix, fields, text } = pattern;
  const touches = (index: number) => fields[index]?.suffix === '' && index < fields.length - 1;
  if (fields.some((field, index) => touches(index) && variesInWidth(field) && variesInWidth(fields[index + 1])))
    throw AMBIGUOUS_DIGITS;
  const print = formatterFor(text);
  return {
    source: patternSourceOf(pattern),
    groupCount: fields.length,
    read: (groups) => readGroups(pattern, groups),
    isOpenAt: [prefix === '' && variesInWidth(fields[0]), fields.at(-1)?.suffix === '' && variesInWidth(fields.at(-1))],
    print: (epochMs) => print(zone, epochMs),
  };
}

/** Returns the instants that the values can mean: none for a date that does not exist, and two in a repeated hour. */
export function instantsOf(values: TimeValues, zone: Zone): number[] {
  if (values.epochMs !== undefined) return [values.epochMs];
  // A week-based year without a week is read as its first week.
  const firstWeek = values.y === undefined && values.w === undefined && (values.R === undefined ? { w: 1 } : { I: 1 });
  const wallMs = buildWallTime({ ...firstWeek, ...values });
  if (wallMs === undefined || !isInRange(wallMs)) return [];
  const epochMs = toInstant(zone, wallMs, endOfGap);
  return isRepeated(zone, epochMs) ? [epochMs, wallMs - zone.offsetMsAt(epochMs + DAY_MS)] : [epochMs];
}
