// Writing: each hole gets its text, or is refused.

import { checkLength, type Failure, toFault, UNKNOWN } from '../errors/index.js';
import { CONSTANT, concat, PIECE } from '../values/index.js';
import type { Draft } from './draft.js';
import type { Watcher } from './expand.js';
import { type Hole, placed } from './hole.js';
import { splitFaults } from './splits.js';
import { stampsOf } from './stamps.js';

function audit(draft: Draft, watcher: Watcher | undefined): void {
  for (const check of draft.layout.audits) {
    try {
      check(draft);
    } catch (thrown) {
      if (!watcher) throw thrown;
      watcher.fail(toFault(thrown));
    }
  }
}

function fail(failure: Failure, hole: Hole, watcher: Watcher | undefined): void {
  if (!watcher) throw failure;
  watcher.fail(failure, hole);
  hole.value = UNKNOWN;
  hole.text = '1';
}

export function write(draft: Draft, watcher?: Watcher, bound?: string[]): string {
  const { texts, holes, layout } = draft;
  if (layout.audits.length > 0) audit(draft, watcher);
  let length = 0;
  let origin = CONSTANT;
  for (let index = 0; index < holes.length; index++) {
    const hole = holes[index] as Hole;
    origin |= hole.result.origin;
    try {
      hole.takesQuotes = false;
      hole.text = layout.write(index, holes, bound);
      length += hole.text.length;
      checkLength(length);
    } catch (thrown) {
      fail(placed(thrown, hole), hole, watcher);
      length = 0;
    }
  }
  if (origin & PIECE)
    for (const [{ hole }, fault] of splitFaults(stampsOf(draft), false)) fail(placed(fault, hole), hole, watcher);
  return joined(texts, holes);
}

/** The whole text, once the holes are written. */
export function joined(texts: readonly string[], holes: readonly Hole[]): string {
  let text = '';
  let before = texts[0] as string;
  for (let index = 0; index < holes.length; index++) {
    const hole = holes[index] as Hole;
    const after = texts[index + 1] as string;
    text += (hole.takesQuotes ? before.slice(0, -1) : before) + hole.text;
    before = hole.takesQuotes ? after.slice(1) : after;
  }
  return concat(text, before);
}
