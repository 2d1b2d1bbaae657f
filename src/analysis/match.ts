// Implements `match`: finds the period that a text, such as a partition's path, was rendered for.

import { badOption, badPattern, isUnknown, orNothing, quote, Unresolved } from '../core/errors/index.js';
import { unknownParameter } from '../core/evaluate/names.js';
import { type TimeOrigin, textPartsOf } from '../core/evaluate/result.js';
import { Scope } from '../core/evaluate/scope.js';
import type { Match, Options } from '../core/options/types.js';
import { findSplitFaults } from '../core/split-dates/faults.js';
import { isSameMoves, movesOf } from '../core/split-dates/find-splits.js';
import { findPrintedTimes, type MacroTime } from '../core/split-dates/macro-times.js';
import { findWholeDates, type PrintedTime } from '../core/split-dates/printed-time.js';
import { atMacro, type EvaluatedMacro, keptText, typedValue } from '../core/template/evaluated-macro.js';
import { Expander } from '../core/template/expand.js';
import type { LinkedMacro } from '../core/template/linked.js';
import { textsOf } from '../core/template/outline.js';
import type { Program } from '../core/template/program.js';
import { parsePattern } from '../core/time/pattern/pattern.js';
import { datePartsOf } from '../core/time/pattern/period.js';
import { memoize } from '../core/util/cache.js';
import { escapeRegExp } from '../core/util/regex.js';
import { Encoded, isValidDate, SAMPLE, TIME, toText, WINDOW, zoneFor } from '../core/values/index.js';
import { BUILTINS, definitionsOf } from '../language.js';
import type { Interval } from './intervals.js';
import { faultAt } from './job.js';
import { findCoarsestRounding, lengthOf, linkPeriods, linkSteps, spanOf } from './match-period.js';
import { AMBIGUOUS_DIGITS, createTimeReader, instantsOf, type TimeReader, UNREADABLE } from './match-reader.js';

/** Returns the placeholder value of a captured parameter. It consists of letters, so every guard accepts it. */
const placeholderOf = (index: number) => `\u{13cf}${'\u{13a0}'.repeat(index)}\u{13cf}`;
const PLACEHOLDER = /\u13cf(\u13a0*)\u13cf/;

const notOnePeriod = (reason: string) =>
  badPattern(reason, 'To be matched, a template must print one date, with its year.');

const INDIRECT_WINDOW = badPattern(
  'This time comes from the window through another date, so the end of its period is not known.',
  'Start it from the window itself, as in $<dateformat(yyyyMMdd, from(window.start))>.',
);

/** Throws if the macro's value depends on which run it is. */
function checkSameInEveryRun(macro: EvaluatedMacro): EvaluatedMacro {
  if (isUnknown(macro.value))
    throw faultAt(notOnePeriod('This depends on the time, or on a function of yours.'), macro);
  typedValue(macro);
  return macro;
}

/** Expands a template, and throws if a tag such as `if` could give different results in different runs. */
class MatchExpander extends Expander {
  protected override evaluateInTag(linked: LinkedMacro, scope: Scope): EvaluatedMacro {
    return checkSameInEveryRun(super.evaluateInTag(linked, scope));
  }
}

const shiftsOf = ({ time }: PrintedTime) => movesOf(time).filter(({ kind }) => kind === 'shift');

/** Returns the average length of the period that a time stands for. */
const periodLengthOf = (time: TimeOrigin, scope: Scope) =>
  Math.max(fieldLengthOf(time, scope), findCoarsestRounding(time, scope)?.lengthMs ?? 0);

function fieldLengthOf({ output }: TimeOrigin, scope: Scope): number {
  const level = output.kind === 'format' ? datePartsOf(parsePattern(output.pattern)).at(-1)?.[1] : 'second';
  return level ? lengthOf(level, scope) : Infinity;
}

/**
 * Returns the indexes of the parts of the date that names the shortest period, largest part first. Throws if another
 * time in the template has a different start, zone or shift.
 */
function findFinestDate(printedTimes: readonly MacroTime[], scope: Scope): readonly number[] {
  const [split] = findSplitFaults(printedTimes, true);
  if (split) throw faultAt(split[1], split[0].macro);
  const lengthOfChain = (chain: readonly number[]) =>
    periodLengthOf((printedTimes[chain.at(-1) as number] as PrintedTime).time, scope);
  const [chain] = findWholeDates(printedTimes).sort((a, b) => lengthOfChain(a) - lengthOfChain(b));
  if (!chain) throw notOnePeriod('The template prints no complete date.');
  const isAlike = (printed: PrintedTime, other: PrintedTime) =>
    printed.time.start === other.time.start &&
    printed.time.zone === other.time.zone &&
    isSameMoves(shiftsOf(printed), shiftsOf(other));
  const unrelated = printedTimes.find(
    (printed, index) =>
      !chain.includes(index) && !chain.some((each) => isAlike(printed, printedTimes[each] as PrintedTime)),
  );
  if (unrelated) throw faultAt(notOnePeriod('The template has two times with different shifts.'), unrelated.macro);
  return chain;
}

interface TimeInPattern {
  readonly printed: MacroTime | undefined;
  readonly time: TimeOrigin;
  readonly reader: TimeReader;
  /** The number of the capturing group for the whole time. The groups for its fields come next. */
  readonly group: number;
  /** Applies the time's steps to a run's start time. Shifts are left out unless the main date has a rounding step. */
  readonly applySteps: (startMs: number) => number;
}

export class Matcher {
  private readonly pattern: RegExp;
  private readonly times: TimeInPattern[] = [];
  private readonly groups = new Map<string, number>();
  private readonly chain: readonly TimeInPattern[];
  private readonly findPeriods: ReturnType<typeof linkPeriods>;
  private readonly hasRounding: boolean;
  /** Returns the matcher for the captured values, joined by slashes, or null if the template refuses those values. */
  private readonly withValues: (values: string) => Matcher | null;
  private source = '';
  private groupCount = 0;
  private segmentHasCapture = false;
  /** True if `source` ends in a capture or a number of varying width, which could take a digit of what follows. */
  private isOpen = false;

  private readonly scope: Scope;

  constructor(
    program: Program,
    options: Options,
    defaults: Options,
    private readonly capture: readonly string[],
  ) {
    const withParams = (params: object) => ({ ...options, params: { ...options.params, ...params } });
    const placeholders = Object.fromEntries(capture.map((name, index) => [name, placeholderOf(index)]));
    const definitions = [...(definitionsOf(options, defaults) ?? [])].filter(([name]) => !capture.includes(name));
    // Throws now if the time zone is missing or invalid.
    new Scope(options, defaults).zone();
    // Any window will do, since the expansion gives only the format and the steps of each time.
    const scope = new Scope({ ...withParams(placeholders), window: {} }, defaults, 'anyRun', new Map(definitions));
    this.scope = scope;
    const createWith = (values: string) =>
      new Matcher(program, withParams(this.paramsOf(values.split('/'))), defaults, []);
    this.withValues = memoize(20_000, (values) => orNothing(() => createWith(values)) ?? null);
    const expansion = new MatchExpander(program.expandRules).add(program.nodes, scope);
    expansion.macros.forEach(checkSameInEveryRun);
    const texts = textsOf(expansion.nodes);
    const layout = { write: () => '', textChecks: [] };
    const printedTimes = findPrintedTimes({ ...expansion, texts, layout }).map((each) => ({ ...each, group: this }));
    const chain = findFinestDate(printedTimes, scope);
    const finest = printedTimes[chain.at(-1) as number] as MacroTime;
    if (finest.origin & WINDOW && !finest.time.start?.startsWith('window.'))
      throw faultAt(INDIRECT_WINDOW, finest.macro);
    this.findPeriods = linkPeriods(finest, scope, options, defaults);
    this.hasRounding = findCoarsestRounding(finest.time, scope) !== undefined;
    for (const [index, macro] of expansion.macros.entries()) {
      this.addText(texts[index] as string);
      atMacro(macro, () => this.addMacro(macro, printedTimes));
    }
    this.addText(texts.at(-1) as string);
    const missing = capture.find((name) => !this.groups.has(name));
    if (missing !== undefined)
      throw badOption(
        `The template does not print ${quote(missing)} as it is.`,
        'Capture only a parameter that is printed unchanged.',
      );
    this.pattern = new RegExp(`^${this.source}${this.source.endsWith('/') ? '' : '$'}`);
    this.chain = chain.flatMap((index) => this.times.find(({ printed }) => printed === printedTimes[index]) ?? []);
    const periodMs = periodLengthOf(finest.time, scope);
    if (this.chain.some(({ time }) => periodLengthOf(time, scope) > Math.max(fieldLengthOf(time, scope), periodMs)))
      throw notOnePeriod('One part of the date is rounded to a longer period than the rest.');
    if (this.times.some(({ time }) => periodLengthOf(time, scope) < periodMs))
      throw notOnePeriod('The template prints a field without the larger fields, such as a day without its month.');
  }

  /** Returns the period and the captured parameters, or null if the template does not print the text. */
  match(text: string): Match | null {
    const found = this.pattern.exec(text);
    if (!found || /(^|\/)\.\.(\/|$)/.test(text.slice(found[0].length))) return null;
    if (this.capture.length === 0) return this.periodOf(found);
    const values = this.capture.map((name) => found[this.groups.get(name) as number] as string);
    if (values.includes('.') || values.includes('..')) return null;
    const period = this.withValues(values.join('/'))?.match(text);
    return period ? { start: period.start, end: period.end, params: this.paramsOf(values) } : null;
  }

  private paramsOf(values: readonly string[]): Record<string, string> {
    return Object.fromEntries(this.capture.map((name, index) => [name, values[index] as string]));
  }

  private periodOf(found: RegExpExecArray): Match | null {
    const { zone } = (this.chain.at(-1) as TimeInPattern).time;
    const parts = this.chain.map(({ group, reader }) => reader.read(found.slice(group + 1)));
    const values = parts.reduce((all, part) => Object.assign(all, part));
    const periods: Interval[] = [];
    for (const epochMs of instantsOf(values, zone))
      periods.push(...(orNothing(() => this.periodsAt(epochMs, found)) ?? []));
    const { start, end } = spanOf(periods);
    return periods.length > 0 ? { start: new Date(start), end: new Date(end), params: {} } : null;
  }

  /** Returns the periods for a time that was read from the text, if a run in them prints every time in the text. */
  private periodsAt(epochMs: number, found: RegExpExecArray): Interval[] {
    const { chain, times } = this;
    if (!chain.every(({ reader, group }) => reader.print(epochMs) === found[group])) return [];
    // A time outside the main date, such as a week folder's year, must match the period's start or end.
    const printsOthers = (startMs: number) =>
      times.every((each) => chain.includes(each) || each.reader.print(each.applySteps(startMs)) === found[each.group]);
    return this.findPeriods(epochMs, printsOthers);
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
      throw notOnePeriod(UNREADABLE);
    for (const part of textPartsOf(result)) {
      const printed = printedTimes.find((each) => each.result === part && each.macro === macro);
      if (part.time && part.origin & TIME) this.addTime(part.time, printed, part.value);
      else if (part.origin & TIME) throw notOnePeriod(UNREADABLE);
      else this.addText(toText(part.value, scope));
    }
  }

  private addTime(given: TimeOrigin, printed: MacroTime | undefined, value: unknown): void {
    const time = isValidDate(value) ? { ...given, zone: zoneFor(value, this.scope) } : given;
    const reader = createTimeReader(time.output, time.zone);
    if (this.isOpen && reader.isOpenAt[0]) throw AMBIGUOUS_DIGITS;
    const steps = time.steps.filter(({ kind }) => this.hasRounding || kind !== 'shift');
    this.times.push({ printed, time, reader, applySteps: linkSteps(steps, this.scope), group: ++this.groupCount });
    this.source += `(${reader.source})`;
    this.groupCount += reader.groupCount;
    this.isOpen = reader.isOpenAt[1];
    if (reader.source.includes('/')) this.segmentHasCapture = false;
  }

  /** Adds literal text to the regular expression, with a capture for each placeholder in the text. */
  private addText(text: string): void {
    for (const [index, part] of (this.capture.length > 0 ? text.split(PLACEHOLDER) : [text]).entries()) {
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
        'Two captured parameters are in one path segment, so a text could be read in two ways.',
        'Give one of them a value.',
      );
    if (this.isOpen) throw AMBIGUOUS_DIGITS;
    const group = this.groups.get(name);
    if (group === undefined) this.groups.set(name, ++this.groupCount);
    this.source += group === undefined ? '([^/]+?)' : `(?:\\${group})`;
    [this.segmentHasCapture, this.isOpen] = [true, true];
  }
}
