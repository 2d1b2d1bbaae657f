// What a draft's times are read as: ranges in SQL, and in other text the periods that it spells and a window.

import { Unresolved } from '../core/errors/index.js';
import type { MacroTime } from '../core/split-dates/macro-times.js';
import { type Tail, tailOf } from '../core/split-dates/printed-interval.js';
import { chainTo, findParentParts, type PrintedTime, spellingsOf } from '../core/split-dates/printed-time.js';
import { type EvaluatedMacro, MACRO_MARK } from '../core/template/evaluated-macro.js';
import type { Draft } from '../core/template/target.js';
import { parseOffset } from '../core/time/offset.js';
import { groupBy } from '../core/util/lists.js';
import { TIME } from '../core/values/index.js';
import { BOUND_NAMES } from '../schedules/window.js';
import {
  type Comparison,
  comparisonsOf,
  macrosAmong,
  type Phrase,
  splitAt,
  textOfPhrases,
} from '../sql/comparisons.js';
import { sqlAt } from '../sql/layout.js';
import type { Script } from '../sql/scan/script.js';
import { type Bound, BoundReader } from './bounds.js';

/** A chain of stamps, by index, with what follows it. */
export interface Edge {
  readonly chain: readonly number[];
  readonly tail: Tail;
  readonly steps: Bound['steps'];
  /** The offset that its literal text gives it. */
  readonly offsetMs: number | undefined;
}

export interface Limit {
  readonly edge: Edge;
  readonly isLower: boolean;
  readonly isInclusive: boolean;
  readonly comparison: Comparison | undefined;
}

/** It depends on where the stamps stand, and not on their times, so it serves each run that has the same. */
export interface RangePlan {
  /** The columns, or undefined outside SQL. */
  readonly subject: string | undefined;
  readonly isOptional: boolean;
  /** It is each of these periods, or else what lies between the limits. */
  readonly items: readonly Edge[];
  readonly limits: readonly Limit[];
  /** All its stamps, in order. */
  readonly printedTimes: readonly number[];
}

function planOf(
  subject: string | undefined,
  isOptional: boolean,
  items: readonly Edge[],
  limits: readonly Limit[],
): RangePlan {
  const printedTimes = [...items, ...limits.map(({ edge }) => edge)].flatMap(({ chain }) => chain);
  return { subject, isOptional, items, limits, printedTimes: [...new Set(printedTimes)].sort((a, b) => a - b) };
}

function edgeOf(chain: readonly number[], printedTimes: readonly PrintedTime[], steps: Bound['steps'] = []): Edge {
  const tail = tailOf(printedTimes[chain.at(-1) as number] as PrintedTime);
  const [written] = /^ ?(Z|[+-]\d\d(:?\d\d)?)(?=['"])/.exec(tail.rest) ?? [];
  const offsetMs = written === undefined ? undefined : parseOffset(written.trim());
  return { chain, steps, offsetMs, tail: { ...tail, rest: tail.rest.slice(written?.length) } };
}

/** The ranges of one text of SQL. `holes` are its own, and `indexes` the stamps that each of them has. */
class SqlRanges {
  private readonly bounds: BoundReader;

  constructor(
    private readonly script: Script,
    macros: readonly EvaluatedMacro[],
    private readonly indexes: ReadonlyMap<number, readonly number[]>,
    private readonly printedTimes: readonly MacroTime[],
    private readonly heads: readonly (number | undefined)[],
  ) {
    this.bounds = new BoundReader(
      (phrases) =>
        macrosAmong(script, phrases).some(
          (index) =>
            (macros[index] as EvaluatedMacro).result.origin & TIME || macros[index]?.value instanceof Unresolved,
        ),
      (phrases) => {
        const inside = macrosAmong(script, phrases);
        return textOfPhrases(phrases, script.outline).replaceAll(
          MACRO_MARK,
          () => macros[inside.shift() as number]?.text ?? '',
        );
      },
    );
  }

  plans(): RangePlan[] {
    return [...groupBy(comparisonsOf(this.script), ({ chain }) => chain).values()].flatMap((chain) => {
      const plans = [...groupBy(chain, ({ subject }) => subject.toLowerCase().replace(/\s/g, '')).values()].flatMap(
        (each) => this.planOf(each) ?? [],
      );
      return this.joined(plans, chain);
    });
  }

  private stampsAmong(phrases: readonly Phrase[]): number[] {
    return macrosAmong(this.script, phrases).flatMap((index) => this.indexes.get(index) ?? []);
  }

  /** One for a literal that is a time and nothing else, and one for each item of a list. */
  private edgesOf(phrases: readonly Phrase[]): Edge[] | undefined {
    const { printedTimes, script } = this;
    const { literal, steps = [] } = this.bounds.read(phrases) ?? {};
    const own = literal ? this.stampsAmong([literal]) : [];
    const last = own.toSorted((a, b) => chainTo(a, this.heads).length - chainTo(b, this.heads).length).at(-1);
    if (!literal || last === undefined || macrosAmong(script, [literal]).some((index) => !this.indexes.has(index)))
      return undefined;
    if (Array.isArray(printedTimes[last]?.macro.result.value))
      return own.map((index) => edgeOf([index], printedTimes, steps));
    const edge = edgeOf(chainTo(last, this.heads), printedTimes, steps);
    const [before = ''] = textOfPhrases([literal], script.outline).split(MACRO_MARK);
    const [rest = ''] = edge.tail.rest.split(/['"\s),;]/);
    return own.every((index) => edge.chain.includes(index)) && !/\d/.test(before) && !/[\d%]/.test(rest)
      ? [edge]
      : undefined;
  }

  private planOf(comparisons: readonly Comparison[]): RangePlan | undefined {
    const [first] = comparisons as [Comparison];
    if (comparisons.length === 1 && (first.operator === '=' || first.operator === 'in')) {
      const [operand = []] = first.operands;
      const list = first.operator === 'in' && operand.length === 1 ? operand[0]?.inside : undefined;
      const items = (list ? splitAt(list, ({ text }) => text === ',') : [operand]).map((each) => this.edgesOf(each));
      return items.includes(undefined)
        ? undefined
        : planOf(first.subject, first.isOptional, items.flat() as Edge[], []);
    }
    const limits = comparisons.flatMap((comparison) =>
      comparison.operands.map((operand, index) => {
        const { operator } = comparison;
        const [edge, other] = operator === '=' || operator === 'in' ? [] : (this.edgesOf(operand) ?? []);
        const isLower = operator === 'between' ? index === 0 : operator.startsWith('>');
        return edge && !other && { edge, isLower, isInclusive: operator !== '<' && operator !== '>', comparison };
      }),
    );
    const isWhole =
      limits.every(Boolean) && [true, false].every((side) => limits.some((limit) => limit && limit.isLower === side));
    return isWhole ? planOf(first.subject, first.isOptional, [], limits as Limit[]) : undefined;
  }

  /** Columns that spell one period are one range. A head is none on its own beside a piece that was not understood. */
  private joined(plans: readonly RangePlan[], chain: readonly Comparison[]): RangePlan[] {
    const shapeAt = (index: number) => (this.printedTimes[index] as PrintedTime).shape;
    const edgesIn = ({ items, limits }: RangePlan) => [...items, ...limits.map(({ edge }) => edge)];
    const whole = plans.filter((plan) =>
      edgesIn(plan).every(({ chain: [first] }) => shapeAt(first as number).parents.length === 0),
    );
    const read = new Set(whole.flatMap(({ printedTimes }) => printedTimes));
    const stray = chain
      .flatMap(({ operands }) => this.stampsAmong(operands.flat()))
      .filter((index) => !read.has(index));
    const above = new Set(whole.flatMap(edgesIn).flatMap((edge) => edge.chain.slice(0, -1)));
    const isOpen = (index: number) =>
      above.has(index) || stray.some((piece) => shapeAt(piece).parents.includes(shapeAt(index).finest));
    return whole
      .filter(({ items }) => !items.some((edge) => isOpen(edge.chain.at(-1) as number)))
      .map((plan) => {
        const parts = whole.filter((other) => other.printedTimes.every((index) => plan.printedTimes.includes(index)));
        return { ...plan, subject: parts.map(({ subject }) => subject).join(', ') };
      });
  }
}

/** Whether a stamp prints that bound of the window, unmoved. */
export function isBoundOfWindow({ time }: PrintedTime, name: (typeof BOUND_NAMES)[number]): boolean {
  return time.start === name && time.steps.every(({ kind }) => kind === 'zone');
}

function textPlans(printedTimes: readonly MacroTime[], heads: readonly (number | undefined)[]): RangePlan[] {
  const edges = spellingsOf(printedTimes, heads)
    .filter(([first]) => !printedTimes[first as number]?.isInSql)
    .map((chain) => edgeOf(chain, printedTimes));
  const lastOf = ({ chain }: Edge) => printedTimes[chain.at(-1) as number] as MacroTime;
  const [starts = [], ends = []] = BOUND_NAMES.map((name) =>
    edges.filter((edge) => isBoundOfWindow(lastOf(edge), name)),
  );
  const windows = starts.slice(0, ends.length).map((start, index) =>
    planOf(
      undefined,
      false,
      [],
      [start, ends[index] as Edge].map((edge) => ({
        edge,
        isLower: edge === start,
        isInclusive: edge === start,
        comparison: undefined,
      })),
    ),
  );
  const inWindows = new Set(windows.flatMap((plan) => plan.printedTimes));
  const periods = edges.filter(({ chain }) => !inWindows.has(chain.at(-1) as number));
  const byList = groupBy(periods, (edge) =>
    Array.isArray(lastOf(edge).macro.result.value) ? lastOf(edge).macro : edge,
  );
  return [...windows, ...[...byList.values()].map((items) => planOf(undefined, false, items, []))];
}

/** A draft, with its stamps' place among those of all the drafts of its file. */
export interface IndexedDraft {
  readonly draft: Draft;
  readonly from: number;
  readonly to: number;
}

/** In the order of their first stamps. */
export function plansOf(indexedDrafts: readonly IndexedDraft[], printedTimes: readonly MacroTime[]): RangePlan[] {
  const heads = findParentParts(printedTimes);
  const inSql = indexedDrafts.flatMap(({ draft: { layout, macros }, from, to }) => {
    const own = Array.from({ length: to - from }, (_, index) => from + index).filter(
      (index) => printedTimes[index]?.isInSql,
    );
    const placeOf = (index: number) => sqlAt(layout, (printedTimes[index] as MacroTime).index) as [Script, number];
    return [...groupBy(own, (index) => placeOf(index)[0])].flatMap(([script, inside]) => {
      const first = inside[0] as number;
      const offset = (printedTimes[first] as MacroTime).index - placeOf(first)[1];
      return new SqlRanges(
        script,
        macros.slice(offset),
        groupBy(inside, (index) => placeOf(index)[1]),
        printedTimes,
        heads,
      ).plans();
    });
  });
  return [...inSql, ...textPlans(printedTimes, heads)].sort(
    (a, b) => (a.printedTimes[0] as number) - (b.printedTimes[0] as number),
  );
}
