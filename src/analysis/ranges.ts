// Finds the ranges of a job. In SQL, a range is the time to which conditions limit a column, as in `dt >= … and dt <
// …`. In other text, it is a printed period such as `/2024/03/01/`, or a window's start and end.

import { textPartsOf } from '../core/evaluate/result.js';
import type { MacroTime } from '../core/split-dates/macro-times.js';
import { readTrailingDigits, type TrailingDigits } from '../core/split-dates/printed-interval.js';
import { chainTo, findParentParts, findWholeDates, type PrintedTime } from '../core/split-dates/printed-time.js';
import {
  type EvaluatedMacro,
  includeChainOf,
  MACRO_MARK,
  macroOutsideFragments,
} from '../core/template/evaluated-macro.js';
import type { LinkedMacro } from '../core/template/linked.js';
import type { Draft } from '../core/template/target.js';
import { parseOffset } from '../core/time/offset.js';
import { Cache } from '../core/util/cache.js';
import { groupBy } from '../core/util/lists.js';
import { TIME } from '../core/values/index.js';
import { BOUND_NAMES } from '../schedules/window.js';
import { type Comparison, findComparisons, macrosAmong, type Phrase, textOfPhrases } from '../sql/comparisons.js';
import { sqlAt } from '../sql/layout.js';
import type { Script } from '../sql/scan/script.js';
import { BoundReader, type SqlStep, splitSqlList } from './bounds.js';
import type { JobTimes } from './job.js';

/** One date or time in a range: an operand of a comparison, or a date in plain text. */
export interface TimeOperand {
  /** The indexes of the printed times that form the date, from the largest part to the smallest. */
  readonly chain: readonly number[];
  /** The constant text after the last macro, such as ` 00:00:00`. */
  readonly tail: TrailingDigits;
  readonly steps: readonly SqlStep[];
  /** The UTC offset that is written after the macro, as in `'$<yyyy-mm-dd> 00:00:00+08:00'`. */
  readonly offsetMs: number | undefined;
}

/** A lower or an upper bound of a range. */
export interface RangeBound {
  readonly operand: TimeOperand;
  readonly isLower: boolean;
  readonly isInclusive: boolean;
  readonly comparison?: Comparison;
}

/**
 * Describes how to compute a range from the printed times of a run. It refers to the times by index, so runs that
 * differ only in their times share a plan.
 */
export interface RangePlan {
  /** The columns, or undefined outside SQL. */
  readonly subject: string | undefined;
  /** True if the range may be empty on purpose, as under `or` or `not`. */
  readonly isOptional: boolean;
  /** The periods of an `=` or an `in`. If there are none, the range is the time between `bounds`. */
  readonly items: readonly TimeOperand[];
  readonly bounds: readonly RangeBound[];
  /** The indexes of all the printed times in the range, in order. */
  readonly printedTimes: readonly number[];
}

export const normalizeSubject = (subject: string) => subject.toLowerCase().replace(/\s/g, '');

const operandsOf = ({ items, bounds }: Pick<RangePlan, 'items' | 'bounds'>) =>
  items.concat(bounds.map(({ operand }) => operand));

function createPlan(items: readonly TimeOperand[], bounds: readonly RangeBound[], comparison?: Comparison): RangePlan {
  const { subject, isOptional = false } = comparison ?? {};
  const printedTimes = operandsOf({ items, bounds }).flatMap(({ chain }) => chain);
  return { subject, isOptional, items, bounds, printedTimes: [...new Set(printedTimes)].sort((a, b) => a - b) };
}

function createOperand(chain: readonly number[], printedTimes: readonly PrintedTime[], steps: readonly SqlStep[] = []) {
  const tail = readTrailingDigits(printedTimes[chain.at(-1) as number] as PrintedTime);
  const [written] = /^ ?(Z|[+-]\d\d(:?\d\d)?)(?=['"])/.exec(tail.rest) ?? [];
  const offsetMs = written === undefined ? undefined : parseOffset(written.trim());
  return { chain, steps, offsetMs, tail: { ...tail, rest: tail.rest.slice(written?.length) } };
}

/**
 * Finds the ranges of one SQL script. `timesByMacro` maps the index of a macro in the script to the indexes of its
 * printed times. `parentParts` gives the next larger part of each partial date, such as the month for a day.
 */
class SqlRangeFinder {
  constructor(
    private readonly script: Script,
    private readonly reader: BoundReader,
    private readonly timesByMacro: ReadonlyMap<number, readonly number[]>,
    private readonly printedTimes: readonly MacroTime[],
    private readonly parentParts: readonly (number | undefined)[],
  ) {}

  findPlans(): RangePlan[] {
    const limiting = findComparisons(this.script).filter(({ operator }) => operator !== '<>' && operator !== '!=');
    return [...groupBy(limiting, ({ chain }) => chain).values()].flatMap((chain) => {
      const columns = groupBy(chain, ({ subject }) => normalizeSubject(subject));
      const plans = [...columns.values()].flatMap((each) => this.readRange(each) ?? []);
      return this.mergeColumns(plans, chain);
    });
  }

  private timesIn(phrases: readonly Phrase[]): number[] {
    return macrosAmong(this.script, phrases).flatMap((index) => this.timesByMacro.get(index) ?? []);
  }

  /**
   * Reads an operand. Returns one date for a literal that holds only a time, one date for each item of a list macro,
   * and undefined for anything else.
   */
  private readOperand(phrases: readonly Phrase[]): TimeOperand[] | undefined {
    const { printedTimes, script } = this;
    const { literal, steps = [] } = this.reader.read(phrases) ?? {};
    const indexes = literal ? this.timesIn([literal]) : [];
    const depthOf = (index: number) => chainTo(index, this.parentParts).length;
    const last = indexes.toSorted((a, b) => depthOf(a) - depthOf(b)).at(-1);
    if (!literal || last === undefined || macrosAmong(script, [literal]).some((index) => !this.timesByMacro.has(index)))
      return undefined;
    if (Array.isArray(printedTimes[last]?.macro.result.value))
      return indexes.map((index) => createOperand([index], printedTimes, steps));
    const operand = createOperand(chainTo(last, this.parentParts), printedTimes, steps);
    const [before = ''] = textOfPhrases([literal], script.outline).split(MACRO_MARK);
    const [rest = ''] = operand.tail.rest.split(/['"\s),;]/);
    const isOneDate = indexes.every((index) => operand.chain.includes(index));
    return isOneDate && !/\d/.test(before) && !/[\d%]/.test(rest) ? [operand] : undefined;
  }

  /** Returns the range that the comparisons of one column form: a single `=` or `in`, or bounds on both sides. */
  private readRange(comparisons: readonly Comparison[]): RangePlan | undefined {
    const [first] = comparisons as [Comparison];
    if (comparisons.length === 1 && (first.operator === '=' || first.operator === 'in')) {
      const [operand = []] = first.operands;
      const list = first.operator === 'in' && operand.length === 1 ? operand[0]?.inside : undefined;
      const items = (list ? splitSqlList(list) : [operand]).map((each) => this.readOperand(each));
      return items.includes(undefined) ? undefined : createPlan(items.flat() as TimeOperand[], [], first);
    }
    const bounds = comparisons.flatMap((comparison) =>
      comparison.operands.map((phrases, index) => {
        const { operator } = comparison;
        const [operand, other] = operator === '=' || operator === 'in' ? [] : (this.readOperand(phrases) ?? []);
        const isLower = operator === 'between' ? index === 0 : operator.startsWith('>');
        return operand && !other && { operand, isLower, isInclusive: operator !== '<' && operator !== '>', comparison };
      }),
    );
    const hasBothBounds =
      bounds.every(Boolean) && [true, false].every((side) => bounds.some((bound) => bound && bound.isLower === side));
    return hasBothBounds ? createPlan([], bounds as RangeBound[], first) : undefined;
  }

  /**
   * Merges columns that together hold one date, as in `month = '$<yyyymm>' and day = '$<dd>'`, into one range. If the
   * condition on the day was not understood, the month is not reported as a range either.
   */
  private mergeColumns(plans: readonly RangePlan[], chain: readonly Comparison[]): RangePlan[] {
    const shapeAt = (index: number) => (this.printedTimes[index] as PrintedTime).shape;
    const isWhole = ({ chain: [first] }: TimeOperand) => shapeAt(first as number).parents.length === 0;
    const whole = plans.filter((plan) => operandsOf(plan).every(isWhole));
    const read = new Set(whole.flatMap(({ printedTimes }) => printedTimes));
    const unread = chain.flatMap(({ operands }) => this.timesIn(operands.flat())).filter((index) => !read.has(index));
    const largerParts = new Set(whole.flatMap(operandsOf).flatMap((operand) => operand.chain.slice(0, -1)));
    const hasSmallerPart = (index: number) =>
      largerParts.has(index) || unread.some((part) => shapeAt(part).parents.includes(shapeAt(index).finest));
    return whole
      .filter(({ items }) => !items.some((operand) => hasSmallerPart(operand.chain.at(-1) as number)))
      .map((plan) => {
        const parts = whole.filter((other) => other.printedTimes.every((index) => plan.printedTimes.includes(index)));
        return { ...plan, subject: parts.map(({ subject }) => subject).join(', ') };
      });
  }
}

/** Returns true if the time is the window's start or end, as `name` says, with no step except a change of zone. */
export function isBoundOfWindow({ time }: PrintedTime, name: (typeof BOUND_NAMES)[number]): boolean {
  return (time.start === name || time.start === `${name}Date`) && time.steps.every(({ kind }) => kind === 'zone');
}

function findTextPlans(printedTimes: readonly MacroTime[], parentParts: readonly (number | undefined)[]): RangePlan[] {
  const operands = findWholeDates(printedTimes, parentParts)
    .filter(([first]) => !printedTimes[first as number]?.isInSql)
    .map((chain) => createOperand(chain, printedTimes));
  const lastOf = ({ chain }: TimeOperand) => printedTimes[chain.at(-1) as number] as MacroTime;
  const [starts = [], ends = []] = BOUND_NAMES.map((name) =>
    operands.filter((each) => isBoundOfWindow(lastOf(each), name)),
  );
  const windows = starts.slice(0, ends.length).map((start, index) => {
    const lower = { operand: start, isLower: true, isInclusive: true };
    const upper = { operand: ends[index] as TimeOperand, isLower: false, isInclusive: false };
    return createPlan([], [lower, upper]);
  });
  const inWindows = new Set(windows.flatMap((plan) => plan.printedTimes));
  const periods = operands.filter(({ chain }) => !inWindows.has(chain.at(-1) as number));
  const byList = groupBy(periods, (operand) =>
    Array.isArray(lastOf(operand).macro.result.value) ? lastOf(operand).macro : operand,
  );
  return [...windows, ...[...byList.values()].map((items) => createPlan(items, []))];
}

/** Returns the ranges of one run of a job, in the order of their first printed times. */
export function findRangePlans({ drafts, printedTimes, templates }: JobTimes): RangePlan[] {
  const parentParts = findParentParts(printedTimes);
  const inSql = [...printedTimes.keys()].filter((index) => printedTimes[index]?.isInSql);
  const sqlPlans = [...groupBy(inSql, (index) => templates[index] as number)].flatMap(([template, indexes]) => {
    const { layout, macros } = drafts[template] as Draft;
    const placeOf = (index: number) => sqlAt(layout, (printedTimes[index] as MacroTime).index) as [Script, number];
    // A template may contain several SQL scripts, and each script numbers its macros from 0.
    return [...groupBy(indexes, (index) => placeOf(index)[0])].flatMap(([script, inside]) => {
      const first = inside[0] as number;
      const offset = (printedTimes[first] as MacroTime).index - placeOf(first)[1];
      const reader = new BoundReader(script, macros.slice(offset));
      const timesByMacro = groupBy(inside, (index) => placeOf(index)[1]);
      return new SqlRangeFinder(script, reader, timesByMacro, printedTimes, parentParts).findPlans();
    });
  });
  const firstTimeOf = (plan: RangePlan) => plan.printedTimes[0] as number;
  return [...sqlPlans, ...findTextPlans(printedTimes, parentParts)].sort((a, b) => firstTimeOf(a) - firstTimeOf(b));
}

type KeyedPlan = readonly [key: string, plan: RangePlan];

/**
 * Returns the first condition of the outermost `if` block around a macro, or the macro itself if it is in no block.
 * Macros in different branches of one block get the same result, and so are tracked as one range.
 */
function anchorOf(macro: EvaluatedMacro): LinkedMacro {
  let { linked } = macroOutsideFragments(macro);
  while (linked.lastCondition) linked = linked.lastCondition;
  return linked;
}

/** Caches the plans of a simulation's runs, and gives each plan a key that identifies its range in every run. */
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
