// The ranges of each run, under keys that are the same from run to run.

import { Cache } from '../cache.js';
import { piecesOf } from '../run/result.js';
import { type Hole, ownHoleOf, wayTo } from '../template/hole.js';
import type { Macro } from '../template/linked.js';
import type { HoleStamp } from '../template/stamps.js';
import { TIME } from '../values/index.js';
import { plansOf, type RangePlan, type Sheet } from './ranges.js';

type KeyedPlan = readonly [key: string, plan: RangePlan];

/** A macro in a block counts as the block, so that branches which take turns make one range. */
function anchorOf(hole: Hole): Macro {
  let { macro } = ownHoleOf(hole);
  while (macro.under) macro = macro.under;
  return macro;
}

export class Plans {
  private readonly ids = new WeakMap<object, number>();
  private nextId = 0;
  private readonly known = new Cache<string, readonly KeyedPlan[]>(1_000_000);

  of(sheets: readonly Sheet[], stamps: readonly HoleStamp[]): readonly KeyedPlan[] {
    const signature = this.signatureOf(sheets, stamps);
    return (
      this.known.get(signature) ??
      this.known.set(signature, this.keyed(plansOf(sheets, stamps), stamps), signature.length)
    );
  }

  private idOf(thing: object): number {
    if (!this.ids.has(thing)) this.ids.set(thing, this.nextId++);
    return this.ids.get(thing) as number;
  }

  /** The same for runs whose stamps stand alike, and whose other values are the same. */
  private signatureOf(sheets: readonly Sheet[], stamps: readonly HoleStamp[]): string {
    let signature = '';
    for (const { draft } of sheets) {
      signature += `${this.idOf(draft.layout)}|`;
      for (const { result, text, macro } of draft.holes)
        signature += result.origin & TIME ? `${this.idOf(macro)},` : `${text}\0`;
    }
    for (const { shape, index, after, time } of stamps)
      signature += `${index}${shape.coarsest}${shape.finest}${shape.tail}${after}${time.start}`;
    return signature;
  }

  /** The items of a loop have one macro, and so one key. */
  private keyed(plans: readonly RangePlan[], stamps: readonly HoleStamp[]): KeyedPlan[] {
    const macrosByKind = new Map<string, Macro[]>();
    return plans.map((plan) => {
      const { hole, result } = stamps[plan.stamps[0] as number] as HoleStamp;
      const [, ...tags] = wayTo(hole);
      const kind =
        [anchorOf(hole), ...tags.map(({ macro }) => macro)].map((macro) => this.idOf(macro)).join() + plan.subject;
      const macros = [...new Set([...(macrosByKind.get(kind) ?? []), hole.macro])];
      macrosByKind.set(kind, macros);
      // One parameter may spell several periods.
      const part = Array.isArray(hole.result.value) ? 0 : piecesOf(hole.result).indexOf(result);
      return [`${kind} ${macros.indexOf(hole.macro)} ${part}`, plan];
    });
  }
}
