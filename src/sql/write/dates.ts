// A Date, as text in a string or as a literal.

import { isRepeated, toWall } from '../../core/time/instant.js';
import { formatOffset } from '../../core/time/offset.js';
import { formatInstant } from '../../core/time/pattern/format.js';
import { fieldsOf } from '../../core/time/wall.js';
import { WINDOW, zoneFor } from '../../core/values/index.js';
import type { Timestamp } from '../dialects/facts.js';
import { wordSet } from '../scan/keywords.js';
import type { Place } from '../scan/script.js';
import type { MacroWriter } from './writer.js';

/** The author has typed the literal already. */
const TYPES = wordSet('date datetime timestamp timestamptz timestamp_ntz timestamp_ltz zone');

function timestampOf(writer: MacroWriter, date: Date, namesInstant: boolean | undefined): Timestamp {
  const { scope, result } = writer.macro;
  const [zone, epochMs] = [zoneFor(date, scope), date.getTime()];
  // Two windows would then share an hour's rows, or neither would have them.
  if (result.origin & WINDOW && !namesInstant && isRepeated(zone, epochMs)) writer.refuse('repeatedHour');
  const [first, last] = writer.dialect.years ?? [1, 9999];
  const { year } = fieldsOf(toWall(zone, epochMs));
  if (year < first || year > last) writer.refuse('dateOutOfRange');
  return { wall: formatInstant(zone, epochMs), offset: formatOffset(zone.offsetMsAt(epochMs)), epochMs, zone };
}

export function dateText(writer: MacroWriter, date: Date): string {
  const { dialect, place } = writer;
  if (place.role.previous === dialect.wallTimeType) return timestampOf(writer, date, false).wall;
  return dialect.dateText(timestampOf(writer, date, dialect.datesHaveOffset));
}

export function dateLiteral(writer: MacroWriter, date: Date): string {
  const { dialect, place } = writer;
  if (!dialect.dateLiteral || TYPES.has(place.role.previous)) return `'${dateText(writer, date)}'`;
  const timestamp = timestampOf(writer, date, dialect.datesHaveOffset ?? dialect.literalsHaveZone);
  return dialect.dateLiteral(timestamp, dialect.dateText(timestamp));
}

/** Whether a Date that fills this string is compared, and so must be typed: as text it would be compared as text. */
export function isCompared({ role, next, token }: Place, outline: string): boolean {
  const { expects, previous, clause, statement } = role;
  if (expects !== 'comparand' || /like|regexp|glob/.test(previous) || clause === 'partition' || clause === 'properties')
    return false;
  const isPartOfMore = next?.kind === 'quoted' || role.next === ':' || role.next === '|';
  const isSetting = statement.command !== undefined || (statement.verb === 'set' && clause === 'filter');
  return !isPartOfMore && !isSetting && !/\w/.test(outline.charAt(token.start - 1));
}
