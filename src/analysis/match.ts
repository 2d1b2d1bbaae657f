// From a text, such as a partition's path, back to the period that it names.
import { badOption, Fault, isUnknown, orNothing, quote, Unresolved } from '../core/errors/index.js';
import { unknownParameter } from '../core/evaluate/names.js';
import { piecesOf, type TimeOrigin } from '../core/evaluate/result.js';
import { Scope } from '../core/evaluate/scope.js';
import type { Match, Options } from '../core/options/types.js';
import { splitFaults } from '../core/split-dates/faults.js';
import { isSameMoves, movesOf } from '../core/split-dates/find-splits.js';
import { findPrintedTimes, type MacroTime } from '../core/split-dates/macro-times.js';
import {
  instantsBetween,
  lastEdgeOf,
  periodAround,
  periodOf,
  type Tail,
  tailOf,
} from '../core/split-dates/printed-interval.js';
import { type PrintedTime, spellingsOf } from '../core/split-dates/printed-time.js';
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
import { toInstantNear, toWall } from '../core/time/instant.js';
import { Encoded, isValidDate, SAMPLE, TIME, toText, zoneFor } from '../core/values/index.js';
import { BUILTINS, definitionsOf } from '../language.js';
import { copyOptions } from '../options.js';
import type { Interval } from './intervals.js';
import { escapeRegExp, instantsOf, type Readable, readableOf, UNCLEAR } from './match-reader.js';

/** Stands for the value of a parameter that is to be read from the text. It is made of letters, which any guard passes. */
const markOf = (index: number) => `\u{13cf}${'\u{13a0}'.repeat(index)}\u{13cf}`;
const MARK = /\u13cf(\u13a0*)\u13cf/;

const notOnePeriod = (reason: string) =>
  new Fault('pattern', reason, 'To be matched, a template must print one date, with its year.');

/** Throws if the macro's value depends on which run it is. */
function checkDecided(macro: EvaluatedMacro): EvaluatedMacro {
  if (isUnknown(macro.value))
    throw withSourceLocation(notOnePeriod('This depends on the time, or on a function of yours.'), macro);
  typedValue(macro);
  return macro;
}

/** Expands a template whose tags must come to the same in every run. */
class MatchExpander extends Expander {
  protected override evaluateInTag(linked: LinkedMacro, scope: Scope): EvaluatedMacro {
    return checkDecided(super.evaluateInTag(linked, scope));
  }
}

const shiftsOfStamp = ({ time }: PrintedTime) =>
  movesOf(time).filter(({ kind }) => kind !== 'startOf' && kind !== 'endOf');

/** The chain that spells the finest period. All the other times must be of the same run of steps. */
function finestChain(printedTimes: readonly MacroTime[], scope: Scope): readonly number[] {
  const [split] = splitFaults(printedTimes, true);
  if (split) throw withSourceLocation(split[1], split[0].macro);
  const lengthOf = (chain: readonly number[]) => {
    const { start, end } = periodAround(0, (printedTimes[chain.at(-1) as number] as PrintedTime).shape.finest, scope);
    return end - start;
  };
  const [chain] = spellingsOf(printedTimes).sort((a, b) => lengthOf(a) - lengthOf(b));
  if (!chain) throw notOnePeriod('The template spells no period.');
  const isAlike = (printed: PrintedTime, other: PrintedTime) =>
    printed.time.start === other.time.start &&
    printed.time.zone === other.time.zone &&
    isSameMoves(shiftsOfStamp(printed), shiftsOfStamp(other));
  const stray = printedTimes.find(
    (printed, index) =>
      !chain.includes(index) && !chain.some((each) => isAlike(printed, printedTimes[each] as PrintedTime)),
  );
  if (stray) throw withSourceLocation(notOnePeriod('The template has two times with different shifts.'), stray.macro);
  return chain;
}

interface Printed {
  readonly printed: MacroTime | undefined;
  readonly time: TimeOrigin;
  readonly readable: Readable;
  /** Its group in the regular expression, which those of its fields follow. */
  readonly group: number;
}

export class Matcher {
  private readonly pattern: RegExp;
  private readonly times: Printed[] = [];
  private readonly groups = new Map<string, number>();
  private readonly chain: readonly Printed[];
  private readonly tail: Tail;
  private source = '';
  private groupCount = 0;
  private isSegmentTaken = false;
  /** Whether what came last could take a digit of what comes next. */
  private isOpen = false;

  /** @param scope It has a mark for the value of each name in `capture`. */
  private constructor(
    program: Program,
    private readonly scope: Scope,
    private readonly capture: readonly string[],
  ) {
    const expansion = new MatchExpander(program.expandRules).add(program.nodes, scope);
    expansion.macros.forEach(checkDecided);
    const texts = textsOf(expansion.nodes);
    const layout = { write: () => '', textChecks: [], isForeign: () => false };
    const printedTimes = findPrintedTimes({ ...expansion, texts, layout }).map((printed) => ({
      ...printed,
      group: this,
    }));
    const chain = finestChain(printedTimes, scope);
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
    this.chain = chain.map((index) => this.times.find(({ printed }) => printed === printedTimes[index]) as Printed);
    this.tail = tailOf(printedTimes[chain.at(-1) as number] as PrintedTime);
  }

  static of(program: Program, options: Options, defaults: Options, capture: readonly string[]): Matcher {
    const params = { ...options.params, ...Object.fromEntries(capture.map((name, index) => [name, markOf(index)])) };
    const definitions = [...(definitionsOf(options, defaults) ?? [])].filter(([name]) => !capture.includes(name));
    // Any window will do, since only the shape of a time counts.
    const own = { ...copyOptions(options), params, window: {} };
    new Scope(own, defaults).zone();
    return new Matcher(program, new Scope(own, defaults, 'anyRun', new Map(definitions)), capture);
  }

  /** Null unless printing the period gives the text back. */
  match(text: string): Match | null {
    const found = this.pattern.exec(text);
    if (!found || /(^|\/)\.\.(\/|$)/.test(text.slice(found[0].length))) return null;
    const params = Object.fromEntries([...this.groups].map(([name, group]) => [name, found[group] as string]));
    if (Object.values(params).some((value) => value === '.' || value === '..')) return null;
    const { zone } = (this.chain.at(-1) as Printed).time;
    const letters = this.chain.flatMap(({ readable }) => readable.letters);
    const fields = this.chain.flatMap(({ group, readable }) =>
      found.slice(group + 1, group + 1 + readable.letters.length),
    );
    const intervals = instantsOf(letters, fields, zone).flatMap(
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
      periodOf(printedTimes, this.tail, true, this.scope) ?? periodOf(printedTimes, this.tail, false, this.scope);
    const intervals =
      period && period.start < period.end
        ? instantsBetween(period, period.start, period, period.end).filter(({ start, end }) => start < end)
        : [];
    // Another time, such as a folder's year, is right if it is that of either end of the period.
    const agrees = (atMs: number | undefined) =>
      atMs !== undefined && this.times.every((each) => this.chain.includes(each) || this.printsAt(each, atMs, found));
    return agrees(epochMs) || agrees(intervals[0]?.start) || agrees((intervals.at(-1)?.end ?? Number.NaN) - 1)
      ? intervals
      : undefined;
  }

  /** Shifts play no part, but a time that ends in the edge of a unit prints only such edges. */
  private printsAt({ time, readable, group, printed }: Printed, epochMs: number, found: RegExpExecArray): boolean {
    const edge = lastEdgeOf(time);
    if (!edge || !printed) return readable.print(epochMs) === found[group];
    const { zone, steps } = time;
    const wallMs = toWall(zone, epochMs);
    const [unit, field] = [
      periodAround(wallMs, edge.period, this.scope, edge.size),
      periodAround(wallMs, printed.shape.finest, this.scope),
    ];
    const isEnd =
      steps.findLast(({ kind }) => kind !== 'zone')?.kind === 'endOf' || ('edge' in edge && edge.edge === 'last');
    const edgeMs = isEnd ? toInstantNear(zone, unit.end, epochMs) - 1 : toInstantNear(zone, unit.start, epochMs);
    return readable.print(unit.end - unit.start > field.end - field.start ? edgeMs : epochMs) === found[group];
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
    for (const part of piecesOf(result)) {
      if (part.time)
        this.addTime(
          part.time,
          printedTimes.find((printed) => printed.result === part && printed.macro === macro),
          part.value,
        );
      else if (part.origin & TIME) throw notOnePeriod('This time cannot be read back from its text.');
      else this.addText(toText(part.value, scope));
    }
  }

  private addTime(given: TimeOrigin, printed: MacroTime | undefined, value: unknown): void {
    const time = isValidDate(value) ? { ...given, zone: zoneFor(value, this.scope) } : given;
    const readable = readableOf(time.output, time.zone);
    if (this.isOpen && readable.isOpenAt[0]) throw UNCLEAR;
    this.times.push({ printed, time, readable, group: ++this.groupCount });
    this.source += `(${readable.source})`;
    this.groupCount += readable.letters.length;
    this.isOpen = readable.isOpenAt[1];
    if (readable.source.includes('/')) this.isSegmentTaken = false;
  }

  /** Its odd pieces are marks. */
  private addText(text: string): void {
    for (const [index, piece] of text.split(MARK).entries()) {
      if (index % 2 === 1) this.addCapture(this.capture[piece.length] as string);
      else if (piece !== '') {
        this.source += escapeRegExp(piece);
        this.isOpen = false;
        this.isSegmentTaken &&= !piece.includes('/');
      }
    }
  }

  private addCapture(name: string): void {
    if (this.isSegmentTaken)
      throw badOption(
        'Two captured parameters stand in one segment, so a text could be read in two ways.',
        'Give one of them a value.',
      );
    if (this.isOpen) throw UNCLEAR;
    const group = this.groups.get(name);
    if (group === undefined) this.groups.set(name, ++this.groupCount);
    this.source += group === undefined ? '([^/]+?)' : `(?:\\${group})`;
    [this.isSegmentTaken, this.isOpen] = [true, true];
  }
}
