// The ranges of each run, under keys that are the same from run to run.

import { piecesOf } from '../core/evaluate/result.js';
import type { MacroTime } from '../core/split-dates/macro-times.js';
import { type EvaluatedMacro, includeChainOf, macroOutsideFragments } from '../core/template/evaluated-macro.js';
import type { LinkedMacro } from '../core/template/linked.js';
import { Cache } from '../core/util/cache.js';
import { TIME } from '../core/values/index.js';
import { type IndexedDraft, plansOf, type RangePlan } from './ranges.js';

type KeyedPlan = readonly [key: string, plan: RangePlan];

/** A macro in a block counts as the block, so that branches which take turns make one range. */
function anchorOf(macro: EvaluatedMacro): LinkedMacro {
  let { linked } = macroOutsideFragments(macro);
  while (linked.under) linked = linked.under;
  return linked;
}

export class Plans {
  private readonly ids = new WeakMap<object, number>();
  private nextId = 0;
  private readonly known = new Cache<string, readonly KeyedPlan[]>(1_000_000);

  of(indexedDrafts: readonly IndexedDraft[], printedTimes: readonly MacroTime[]): readonly KeyedPlan[] {
    const signature = this.signatureOf(indexedDrafts, printedTimes);
    return (
      this.known.get(signature) ??
      this.known.set(signature, this.keyed(plansOf(indexedDrafts, printedTimes), printedTimes), signature.length)
    );
  }

  private idOf(thing: object): number {
    if (!this.ids.has(thing)) this.ids.set(thing, this.nextId++);
    return this.ids.get(thing) as number;
  }

  /** The same for runs whose stamps stand alike, and whose other values are the same. */
  private signatureOf(indexedDrafts: readonly IndexedDraft[], printedTimes: readonly MacroTime[]): string {
    let signature = '';
    for (const { draft } of indexedDrafts) {
      signature += `${this.idOf(draft.layout)}|`;
      for (const { result, text, linked } of draft.macros)
        signature += result.origin & TIME ? `${this.idOf(linked)},` : `${text}\0`;
    }
    for (const { shape, index, after, time } of printedTimes)
      signature += `${index}${shape.coarsest}${shape.finest}${shape.tail}${after}${time.start}`;
    return signature;
  }

  /** The items of a loop have one macro, and so one key. */
  private keyed(plans: readonly RangePlan[], printedTimes: readonly MacroTime[]): KeyedPlan[] {
    const macrosByKind = new Map<string, LinkedMacro[]>();
    return plans.map((plan) => {
      const { macro, result } = printedTimes[plan.printedTimes[0] as number] as MacroTime;
      const [, ...tags] = includeChainOf(macro);
      const kind =
        [anchorOf(macro), ...tags.map(({ linked }) => linked)].map((linked) => this.idOf(linked)).join() + plan.subject;
      const linkedMacros = [...new Set([...(macrosByKind.get(kind) ?? []), macro.linked])];
      macrosByKind.set(kind, linkedMacros);
      // One parameter may spell several periods.
      const part = Array.isArray(macro.result.value) ? 0 : piecesOf(macro.result).indexOf(result);
      return [`${kind} ${linkedMacros.indexOf(macro.linked)} ${part}`, plan];
    });
  }
}
