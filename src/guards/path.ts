// A value must not leave its folder, nor drop a level.

import { HOLE, type Hole } from '../template/hole.js';
import { type Group, isTrusted, textOfGroup } from '../template/neighbours.js';
import { holesIn } from '../template/outline.js';
import { type Guard, needsTrust } from './guard.js';

/** A stretch between slashes that has a hole. */
interface Segment extends Group {
  /** Whether a macro at its start opens the whole text, and so is the author's own. */
  readonly isOpener: boolean;
  readonly isLast: boolean;
}

export function segmentsIn(outline: string): Segment[] {
  let next = 0;
  return [...outline.matchAll(/[^\\/]+/g)].flatMap(({ 0: text, index }) => {
    const first = next;
    next += holesIn(text).length;
    const [isOpener, isLast] = [index === 0 && text.startsWith(HOLE), index + text.length === outline.length];
    return next - first > Number(isOpener) ? { outline: text, first, last: next - 1, isOpener, isLast } : [];
  });
}

/** The names that a segment comes to. Of an opening macro, only the end counts, which another value goes on from. */
export function namesIn(segment: Segment, holes: readonly Hole[]): string[] {
  const opener = holes[segment.first] as Hole;
  const skipped = segment.isOpener && !isTrusted(opener) ? opener.text.split(/[\\/]/).length - 1 : 0;
  return textOfGroup(segment, holes).split(/[\\/]/).slice(skipped);
}

export const guardPath: Guard = (passage) => {
  for (const segment of segmentsIn(passage.outline)) {
    passage.watch(segment.last, (hole, holes) => {
      const names = namesIn(segment, holes);
      if (names.includes('..')) {
        const reason = 'The value makes a ".." segment, which leaves the folder.';
        throw needsTrust(reason, hole, 'Give a name inside the folder.');
      }
      if (!segment.isOpener && names.every((name) => name === '' || name === '.')) {
        const reason = 'The value names no folder or file, so the path would lose a level.';
        throw needsTrust(reason, hole, 'Give it a name, or put this part in $<if …>.');
      }
    });
  }
};
