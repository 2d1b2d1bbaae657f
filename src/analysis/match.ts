// Implements `match`: finds the period that a text, such as a partition's path, was rendered for.
import { badOption, Fault, isUnknown, orNothing, quote, Unresolved } from '../core/errors/index.js';
import { unknownParameter } from '../core/evaluate/names.js';
import { type TimeOrigin, textPartsOf } from '../core/evaluate/result.js';
import { Scope } from '../core/evaluate/scope.js';
import type { Match, Options } from '../core/options/types.js';
import { findSplitFaults } from '../core/split-dates/faults.js';
import { isSameMoves, movesOf } from '../core/split-dates/find-splits.js';
import { findPrintedTimes, type MacroTime } from '../core/split-dates/macro-times.js';
import {
  instantsBetween,
  intervalOfChain,
  lastEdgeOf,
  periodAround,
  readTrailingDigits,
  type TrailingDigits,
} from '../core/split-dates/printed-interval.js';
import { findWholeDates, type PrintedTime } from '../core/split-dates/printed-time.js';
import {
  atMacro,
  type EvaluatedMacro,
  keptText,
  typedValue,
  withSourceLocation,
} from '../core/template/evaluated-macro.js';
import { Expander } from '../core/template/expand.js';
import type { LinkedMacro } from '../core/template/linked.js';
import { textsOf } from '../core/template/outline.js';
import type { Program } from '../core/template/program.js';
import { toInstantNear, toWall } from '../core/time/zone.js';
import { escapeRegExp } from '../core/util/regex.js';
import { Encoded, isValidDate, SAMPLE, TIME, toText, zoneFor } from '../core/values/index.js';
import { BUILTINS, definitionsOf } from '../language.js';
import { copyOptions } from '../options.js';
import type { Interval } from './intervals.js';
import { AMBIGUOUS_DIGITS, createTimeReader, instantsOf, type TimeReader } from './match-reader.js';

/** Returns the placeholder value of a captured parameter. It consists of letters, so every guard accepts it. */
const placeholderOf = (index: number) => `\u{13cf}${'\u{13a0}'.repeat(index)}\u{13cf}`;
const PLACEHOLDER = /\u13cf(\u13a0*)\u13cf/;

const notOnePeriod = (reason: string) =>
  new Fault('pattern', reason, 'To be matched, a template must print one date, with its year.');

/** Throws if the macro's value depends on which run it is. */
function checkSameInEveryRun(macro: EvaluatedMacro): EvaluatedMacro {
  if (isUnknown(macro.value))
    throw withSourceLocation(notOnePeriod('This depends on the time, or on a function of yours.'), macro);
  typedValue(macro);
  return macro;
}

/** Expands a template, and throws if a tag such as `if` could give different results in different runs. */
class MatchExpander extends Expander {
  protected override evaluateInTag(linked: LinkedMacro, scope: Scope): EvaluatedMacro {
    return checkSameInEveryRun(super.evaluateInTag(linked, scope));
  }
}

const shiftsOf = ({ time }: PrintedTime) => movesOf(time).filter(({ kind }) => kind !== 'startOf' && kind !== 'endOf');

/**
 * Returns the indexes of the parts of the date that names the shortest period, largest part first. Throws if another
 * time in the template has a different start, zone or shift.
 */
function findFinestDate(printedTimes: readonly MacroTime[], scope: Scope): readonly number[] {
  const [split] = findSplitFaults(printedTimes, true);
  if (split) throw withSourceLocation(split[1], split[0].macro);
  const lengthOf = (chain: readonly number[]) => {
    const { start, end } = periodAround(0, (printedTimes[chain.at(-1) as number] as PrintedTime).shape.finest, scope);
    return end - start;
  };
  const [chain] = findWholeDates(printedTimes).sort((a, b) => lengthOf(a) - lengthOf(b));
  if (!chain) throw notOnePeriod('The template spells no period.');
  const isAlike = (printed: PrintedTime, other: PrintedTime) =>
    printed.time.start === other.time.start &&
    printed.time.zone === other.time.zone &&
    isSameMoves(shiftsOf(printed), shiftsOf(other));
  const unrelated = printedTimes.find(
    (printed, index) =>
      !chain.includes(index) && !chain.some((each) => isAlike(printed, printedTimes[each] as PrintedTime)),
  );
  if (unrelated)
    throw withSourceLocation(notOnePeriod('The template has two times with different shifts.'), unrelated.macro);
  return chain;
}

interface TimeInPattern {
  readonly printed: MacroTime | undefined;
  readonly time: TimeOrigin;
  readonly reader: TimeReader;
  /** The number of the capturing group for the whole time. The groups for its fields come next. */
  readonly group: number;
}

export class Matcher {
  private readonly pattern: RegExp;
  private readonly times: TimeInPattern[] = [];
  private readonly groups = new Map<string, number>();
  private readonly chain: readonly TimeInPattern[];
  private readonly tail: TrailingDigits;
  private source = '';
  private groupCount = 0;
  private segmentHasCapture = false;
  /** True if `source` ends in a capture or a number of varying width, which could take a digit of what follows. */
  private isOpen = false;

  /** @param scope Has a placeholder as the value of each name in `capture`. */
  private constructor(
    program: Program,
    private readonly scope: Scope,
    private readonly capture: readonly string[],
  ) {
    const expansion = new MatchExpander(program.expandRules).add(program.nodes, scope);
    expansion.macros.forEach(checkSameInEveryRun);
    const texts = textsOf(expansion.nodes);
    const layout = { write: () => '', textChecks: [], isForeign: () => false };
    const printedTimes = findPrintedTimes({ ...expansion, texts, layout }).map((printed) => ({
      ...printed,
      group: this,
    }));
    const chain = findFinestDate(printedTimes, scope);
    for (const [index, macro] of expansion.macros.entries()) {
      this.addText(texts[index] as string);
      atMacro(macro, () => this.addMacro(macro, printedTimes));
    }
    this.addText(texts.at(-1) as string);
    const missing = capture.find((name) => !this.groups.has(name));
    if (missing !== undefined)
      throw badOption(
        `The template does not print ${quote(missing)} as it is.`,
        'Capture only a parameter that stands in the text.',
      );
    this.pattern = new RegExp(`^${this.source}${this.source.endsWith('/') ? '' : '$'}`);
    this.chain = chain.map(
      (index) => this.times.find(({ printed }) => printed === printedTimes[index]) as TimeInPattern,
    );
    this.tail = readTrailingDigits(printedTimes[chain.at(-1) as number] as PrintedTime);
  }

  static of(program: Program, options: Options, defaults: Options, capture: readonly string[]): Matcher {
    const params = {
      ...options.params,
      ...Object.fromEntries(capture.map((name, index) => [name, placeholderOf(index)])),
    };
    const definitions = [...(definitionsOf(options, defaults) ?? [])].filter(([name]) => !capture.includes(name));
    // Any window will do, since matching uses only the format and the steps of each time.
    const matchOptions = { ...copyOptions(options), params, window: {} };
    // Throws now if the time zone is missing or invalid.
    new Scope(matchOptions, defaults).zone();
    return new Matcher(program, new Scope(matchOptions, defaults, 'anyRun', new Map(definitions)), capture);
  }

  /** Returns the period and the captured parameters, or null unless printing that period gives the same text. */
  match(text: string): Match | null {
    const found = this.pattern.exec(text);
    if (!found || /(^|\/)\.\.(\/|$)/.test(text.slice(found[0].length))) return null;
    const params = Object.fromEntries([...this.groups].map(([name, group]) => [name, found[group] as string]));
    if (Object.values(params).some((value) => value === '.' || value === '..')) return null;
    const { zone } = (this.chain.at(-1) as TimeInPattern).time;
    const values = this.chain.map(({ group, reader }) => reader.read(found.slice(group + 1)));
    const intervals = instantsOf(Object.assign({}, ...values), zone).flatMap(
      (epochMs) => orNothing(() => this.periodAt(epochMs, found)) ?? [],
    );
    const [first, last] = [intervals[0], intervals.at(-1)];
    return first && last ? { start: new Date(first.start), end: new Date(last.end), params } : null;
  }

  private periodAt(epochMs: number, found: RegExpExecArray): Interval[] | undefined {
    if (!this.chain.every((each) => this.printsAt(each, epochMs, found))) return undefined;
    const printedTimes = this.chain.map(({ printed, time }) => ({
      ...(printed as PrintedTime),
      time: { ...time, epochMs },
    }));
    const period =
      intervalOfChain(printedTimes, this.tail, true, this.scope) ??
      intervalOfChain(printedTimes, this.tail, false, this.scope);
    const intervals =
      period && period.start < period.end
        ? instantsBetween(period, period.start, period, period.end).filter(({ start, end }) => start < end)
        : [];
    // A time outside the main date, such as a week folder's year, must match the period's start or end.
    const agrees = (atMs: number | undefined) =>
      atMs !== undefined && this.times.every((each) => this.chain.includes(each) || this.printsAt(each, atMs, found));
    return agrees(epochMs) || agrees(intervals[0]?.start) || agrees((intervals.at(-1)?.end ?? Number.NaN) - 1)
      ? intervals
      : undefined;
  }

  /**
   * Returns true if the macro prints the matched text for `epochMs`. Shifts are ignored, but a last step of `startOf`
   * or `endOf` is applied: a macro with `startOf(MONTH)` matches only the first day of a month.
   */
  private printsAt({ time, reader, group, printed }: TimeInPattern, epochMs: number, found: RegExpExecArray): boolean {
    const edge = lastEdgeOf(time);
    if (!edge || !printed) return reader.print(epochMs) === found[group];
    const { zone, steps } = time;
    const wallMs = toWall(zone, epochMs);
    const [unit, field] = [
      periodAround(wallMs, edge.period, this.scope, edge.size),
      periodAround(wallMs, printed.shape.finest, this.scope),
    ];
    const isEnd =
      steps.findLast(({ kind }) => kind !== 'zone')?.kind === 'endOf' || ('edge' in edge && edge.edge === 'last');
    const edgeMs = isEnd ? toInstantNear(zone, unit.end, epochMs) - 1 : toInstantNear(zone, unit.start, epochMs);
    return reader.print(unit.end - unit.start > field.end - field.start ? edgeMs : epochMs) === found[group];
  }

  private addMacro(macro: EvaluatedMacro, printedTimes: readonly MacroTime[]): void {
    const { result, scope, value } = macro;
    if (value instanceof Unresolved || !(result.origin & TIME)) {
      if (result.origin & SAMPLE)
        throw unknownParameter({ name: macro.linked.node.variable ?? macro.linked.written }, scope, BUILTINS);
      this.addText(value instanceof Unresolved ? keptText(macro, value) : toText(value, scope));
      return;
    }
    if (Array.isArray(value) || (value instanceof Encoded && value.text !== toText(value.value, scope)))
      throw notOnePeriod('This time cannot be read back from its text.');
    for (const part of textPartsOf(result)) {
      const printed = printedTimes.find((each) => each.result === part && each.macro === macro);
      if (part.time && part.origin & TIME) this.addTime(part.time, printed, part.value);
      else if (part.origin & TIME) throw notOnePeriod('This time cannot be read back from its text.');
      else this.addText(toText(part.value, scope));
    }
  }

  private addTime(given: TimeOrigin, printed: MacroTime | undefined, value: unknown): void {
    const time = isValidDate(value) ? { ...given, zone: zoneFor(value, this.scope) } : given;
    const reader = createTimeReader(time.output, time.zone);
    if (this.isOpen && reader.isOpenAt[0]) throw AMBIGUOUS_DIGITS;
    this.times.push({ printed, time, reader, group: ++this.groupCount });
    this.source += `(${reader.source})`;
    this.groupCount += reader.groupCount;
    this.isOpen = reader.isOpenAt[1];
    if (reader.source.includes('/')) this.segmentHasCapture = false;
  }

  /** Adds literal text to the regular expression, with a capture for each placeholder in the text. */
  private addText(text: string): void {
    for (const [index, part] of text.split(PLACEHOLDER).entries()) {
      if (index % 2 === 1) this.addCapture(this.capture[part.length] as string);
      else if (part !== '') {
        this.source += escapeRegExp(part);
        this.isOpen = false;
        this.segmentHasCapture &&= !part.includes('/');
      }
    }
  }

  private addCapture(name: string): void {
    if (this.segmentHasCapture)
      throw badOption(
        'Two captured parameters stand in one segment, so a text could be read in two ways.',
        'Give one of them a value.',
      );
    if (this.isOpen) throw AMBIGUOUS_DIGITS;
    const group = this.groups.get(name);
    if (group === undefined) this.groups.set(name, ++this.groupCount);
    this.source += group === undefined ? '([^/]+?)' : `(?:\\${group})`;
    [this.segmentHasCapture, this.isOpen] = [true, true];
  }
}
