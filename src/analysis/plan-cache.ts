// Caches the range plans of a simulation's runs, and gives each plan a key that identifies its range in every run.

import { textPartsOf } from '../core/evaluate/result.js';
import type { MacroTime } from '../core/split-dates/macro-times.js';
import { type EvaluatedMacro, includeChainOf, macroOutsideFragments } from '../core/template/evaluated-macro.js';
import type { LinkedMacro } from '../core/template/linked.js';
import { Cache } from '../core/util/cache.js';
import { TIME } from '../core/values/index.js';
import type { JobTimes } from './job.js';
import { findRangePlans, type RangePlan } from './ranges.js';

type KeyedPlan = readonly [key: string, plan: RangePlan];

/** Returns the outermost tag around a macro, or the macro itself, so that the branches of a block form one range. */
function anchorOf(macro: EvaluatedMacro): LinkedMacro {
  let { linked } = macroOutsideFragments(macro);
  while (linked.lastCondition) linked = linked.lastCondition;
  return linked;
}

export class RangePlanCache {
  private readonly ids = new WeakMap<object, number>();
  private nextId = 0;
  private readonly known = new Cache<string, readonly KeyedPlan[]>(1_000_000);

  get(times: JobTimes): readonly KeyedPlan[] {
    const signature = this.signatureOf(times);
    return this.known.get(signature) ?? this.known.set(signature, this.findKeyedPlans(times), signature.length);
  }

  private idOf(thing: object): number {
    if (!this.ids.has(thing)) this.ids.set(thing, this.nextId++);
    return this.ids.get(thing) as number;
  }

  /** Returns a cache key that is equal for runs that differ only in the times that they print. */
  private signatureOf({ drafts, printedTimes }: JobTimes): string {
    let signature = '';
    for (const draft of drafts.filter((each) => each !== undefined)) {
      signature += `${this.idOf(draft.layout)}|`;
      for (const { result, text, linked } of draft.macros)
        signature += result.origin & TIME ? `${this.idOf(linked)},` : `${text}\0`;
    }
    for (const { shape, index, after, time } of printedTimes)
      signature += `${index}${shape.coarsest}${shape.finest}${shape.tail}${after}${time.start}`;
    return signature;
  }

  /** Finds the plans of a run, each with its key. The iterations of a loop share a macro, and so share a key. */
  private findKeyedPlans(times: JobTimes): KeyedPlan[] {
    const macrosByKind = new Map<string, LinkedMacro[]>();
    return findRangePlans(times).map((plan) => {
      const { macro, result } = times.printedTimes[plan.printedTimes[0] as number] as MacroTime;
      const [, ...tags] = includeChainOf(macro);
      const kind =
        [anchorOf(macro), ...tags.map(({ linked }) => linked)].map((linked) => this.idOf(linked)).join() + plan.subject;
      const linkedMacros = [...new Set([...(macrosByKind.get(kind) ?? []), macro.linked])];
      macrosByKind.set(kind, linkedMacros);
      // One parameter may print several periods, and each is a separate range.
      const part = Array.isArray(macro.result.value) ? 0 : textPartsOf(macro.result).indexOf(result);
      return [`${kind} ${linkedMacros.indexOf(macro.linked)} ${part}`, plan];
    });
  }
}
