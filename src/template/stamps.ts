// The times that a draft prints, and where each stands among the others.

import { Unresolved } from '../errors/index.js';
import { shapeOf } from '../periods/shape.js';
import type { Stamp, Standing } from '../periods/stamps.js';
import { piecesOf, type Result } from '../run/result.js';
import { CONSTANT, type Mutable, TIME } from '../values/index.js';
import type { Draft } from './draft.js';
import { HOLE, type Hole } from './hole.js';

export interface HoleStamp extends Stamp {
  readonly hole: Hole;
  /** That of its hole. */
  readonly index: number;
  /** Its own, which is a part of the hole's where that is a text or a list. */
  readonly result: Result;
  /** Whether it stands in SQL, whose words and chains are not those of plain text. */
  readonly isInSql: boolean;
}

/** Enough for the literal digits of a time of day and its offset. */
const AFTER = 40;

/** The template's own text, among the pieces of a value. */
export const isLiteral = ({ origin, value }: Result) => origin === CONSTANT && typeof value === 'string';

/** @param object For a config's string: what it has in common with the others of its object. */
export function stampsOf({ texts, holes, layout }: Draft, object?: unknown): HoleStamp[] {
  const stamps: Mutable<HoleStamp>[] = [];
  const isOneLine = object !== undefined && !texts.some((text) => /[\r\n]/.test(text));
  let [word, line] = [{}, isOneLine ? object : {}];
  let open: Mutable<HoleStamp> | undefined;
  function pass(text: string): void {
    if (open) open.after = (open.after + text.slice(0, AFTER)).slice(0, AFTER);
    if (text === HOLE) open = undefined;
    if (/\s/.test(text)) word = {};
    if (text.includes('\n') || text.includes('\r')) line = {};
  }
  for (const [index, hole] of holes.entries()) {
    pass(texts[index] as string);
    const hasTime = hole.result.origin & TIME && !(hole.value instanceof Unresolved);
    const items = hasTime && Array.isArray(hole.result.value) ? hole.result.parts : undefined;
    const standing = hasTime ? layout.standingOf?.(index) : undefined;
    for (const result of hasTime ? (items ?? piecesOf(hole.result)) : [hole.result]) {
      const { time, origin } = result;
      pass(hasTime && isLiteral(result) ? (result.value as string) : HOLE);
      const shape = hasTime && time && shapeOf(time.output);
      if (!shape) continue;
      // The items of a list stand alone.
      const own = items ? { word: result, group: undefined } : (standing ?? { word, group: line });
      const { word: inWord, group, owner = '' } = own as Standing;
      const stamp = {
        word: inWord,
        group,
        owner,
        time,
        shape,
        origin,
        after: '',
        hole,
        index,
        result,
        isInSql: standing !== undefined,
      };
      stamps.push(stamp);
      open = items ? undefined : stamp;
    }
  }
  pass(texts.at(-1) as string);
  return stamps;
}
