// Writes a Date as text in a string, or as a typed literal.

import { formatOffset } from '../../core/time/offset.js';
import { formatInstant } from '../../core/time/pattern/format.js';
import { fieldsOf } from '../../core/time/wall.js';
import { isRepeated, toWall } from '../../core/time/zone.js';
import { WINDOW, zoneFor } from '../../core/values/index.js';
import type { Timestamp } from '../dialects/facts.js';
import { wordSet } from '../scan/keywords.js';
import type { Place } from '../scan/script.js';
import type { MacroWriter } from './writer.js';

/** After these words, the template already gives the literal a type, as in `timestamp '…'`. */
const TYPES = wordSet('date datetime timestamp timestamptz timestamp_ntz timestamp_ltz zone');

function timestampOf(writer: MacroWriter, date: Date, namesInstant: boolean | undefined): Timestamp {
  const { scope, result } = writer.macro;
  const [zone, epochMs] = [zoneFor(date, scope), date.getTime()];
  // Without an offset, a window's start or end in a repeated hour would make windows overlap or leave a gap.
  if (result.origin & WINDOW && !namesInstant && isRepeated(zone, epochMs)) writer.refuse('repeatedHour');
  const [first, last] = writer.dialect.years ?? [1, 9999];
  const { year } = fieldsOf(toWall(zone, epochMs));
  if (year < first || year > last) writer.refuse('dateOutOfRange');
  return { wall: formatInstant(zone, date), offset: formatOffset(zone.offsetMsAt(epochMs)), time: date, zone };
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

/** Returns true if the string is an operand of a comparison. A Date there needs a type, or it is compared as text. */
export function isCompared({ role, next, token }: Place, outline: string): boolean {
  const { expects, previous, clause, statement } = role;
  if (expects !== 'comparand' || /like|regexp|glob/.test(previous) || clause === 'partition' || clause === 'properties')
    return false;
  const isPartOfMore = next?.kind === 'quoted' || role.next === ':' || role.next === '|';
  const isSetting = statement.command !== undefined || (statement.verb === 'set' && clause === 'filter');
  return !isPartOfMore && !isSetting && !/\w/.test(outline.charAt(token.start - 1));
}
