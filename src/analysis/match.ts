// From a text, such as a partition's path, back to the period that it names.
import { badOption, Fault, isUnknown, orNothing, quote, Unresolved } from '../errors/index.js';
import { unknownParameter } from '../evaluate/names.js';
import { escapeRegExp, instantsOf, type Readable, readableOf, UNCLEAR } from '../periods/reading.js';
import { instantsBetween, lastEdgeOf, periodAround, periodOf, type Tail, tailOf } from '../periods/spell.js';
import { isSameMoves, movesOf } from '../periods/split.js';
import { type Stamp, spellingsOf } from '../periods/stamps.js';
import { definitionsOf } from '../prepare/definitions.js';
import { copyOptions } from '../run/options.js';
import { piecesOf, type TimeOrigin } from '../run/result.js';
import { Scope } from '../run/scope.js';
import type { Match, Options } from '../run/types.js';
import type { Expansion } from '../template/expansion.js';
import { atHole, type Hole, keptText, placed, typedValue, variableName } from '../template/hole.js';
import { textsOf } from '../template/outline.js';
import type { Program } from '../template/program.js';
import { splitFaults } from '../template/splits.js';
import { type HoleStamp, stampsOf } from '../template/stamps.js';
import { toInstantNear, toWall } from '../time/instant.js';
import { Encoded, isValidDate, SAMPLE, TIME, toText, zoneFor } from '../values/index.js';
import type { Stretch } from './coverage.js';

/** Stands for the value of a parameter that is to be read from the text. It is made of letters, which any guard passes. */
const markOf = (index: number) => `\u{13cf}${'\u{13a0}'.repeat(index)}\u{13cf}`;
const MARK = /\u13cf(\u13a0*)\u13cf/;

const notOnePeriod = (reason: string) =>
  new Fault('pattern', reason, 'To be matched, a template must print one date, with its year.');

/** Any run's expansion, which must not depend on which run it is. */
function expansionOf(program: Program, scope: Scope): Expansion {
  const decided = (hole: Hole) => {
    if (isUnknown(hole.value)) throw placed(notOnePeriod('This depends on the time, or on a function of yours.'), hole);
    return typedValue(hole);
  };
  const expansion = program.expand(scope, {
    choose: ({ branches }, inner, test) => {
      const branch = branches.find(({ condition }) => !condition || decided(test(condition, inner)));
      return branch && [branch, inner];
    },
    enter: ({ branches: [body] }, inner) => body && [body, inner],
    note: decided,
    fail: (failure) => {
      throw failure;
    },
  });
  for (const hole of expansion.holes) decided(hole);
  return expansion;
}

const shiftsOfStamp = ({ time }: Stamp) => movesOf(time).filter(({ kind }) => kind !== 'startOf' && kind !== 'endOf');

/** The chain that spells the finest period. All the other times must be of the same run of steps. */
function finestChain(stamps: readonly HoleStamp[], scope: Scope): readonly number[] {
  const [split] = splitFaults(stamps, true);
  if (split) throw placed(split[1], split[0].hole);
  const lengthOf = (chain: readonly number[]) => {
    const { start, end } = periodAround(0, (stamps[chain.at(-1) as number] as Stamp).shape.finest, scope);
    return end - start;
  };
  const [chain] = spellingsOf(stamps).sort((a, b) => lengthOf(a) - lengthOf(b));
  if (!chain) throw notOnePeriod('The template spells no period.');
  const isAlike = (stamp: Stamp, other: Stamp) =>
    stamp.time.start === other.time.start &&
    stamp.time.zone === other.time.zone &&
    isSameMoves(shiftsOfStamp(stamp), shiftsOfStamp(other));
  const stray = stamps.find(
    (stamp, index) => !chain.includes(index) && !chain.some((each) => isAlike(stamp, stamps[each] as Stamp)),
  );
  if (stray) throw placed(notOnePeriod('The template has two times with different shifts.'), stray.hole);
  return chain;
}

interface Printed {
  readonly stamp: HoleStamp | undefined;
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
    const expansion = expansionOf(program, scope);
    const texts = textsOf(expansion.nodes);
    const layout = { write: () => '', audits: [], isForeign: () => false };
    const stamps = stampsOf({ ...expansion, texts, layout }).map((stamp) => ({ ...stamp, group: this }));
    const chain = finestChain(stamps, scope);
    for (const [index, hole] of expansion.holes.entries()) {
      this.addText(texts[index] as string);
      atHole(hole, () => this.addHole(hole, stamps));
    }
    this.addText(texts.at(-1) as string);
    const missing = capture.find((name) => !this.groups.has(name));
    if (missing !== undefined)
      throw badOption(
        `The template does not print ${quote(missing)} as it is.`,
        'Capture only a parameter that stands in the text.',
      );
    this.pattern = new RegExp(`^${this.source}${this.source.endsWith('/') ? '' : '$'}`);
    this.chain = chain.map((index) => this.times.find(({ stamp }) => stamp === stamps[index]) as Printed);
    this.tail = tailOf(stamps[chain.at(-1) as number] as Stamp);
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
    const stretches = instantsOf(letters, fields, zone).flatMap(
      (epochMs) => orNothing(() => this.periodAt(epochMs, found)) ?? [],
    );
    const [first, last] = [stretches[0], stretches.at(-1)];
    return first && last ? { start: new Date(first.start), end: new Date(last.end), params } : null;
  }

  private periodAt(epochMs: number, found: RegExpExecArray): Stretch[] | undefined {
    if (!this.chain.every((each) => this.printsAt(each, epochMs, found))) return undefined;
    const stamps = this.chain.map(({ stamp, time }) => ({ ...(stamp as Stamp), time: { ...time, epochMs } }));
    const period = periodOf(stamps, this.tail, true, this.scope) ?? periodOf(stamps, this.tail, false, this.scope);
    const stretches =
      period && period.start < period.end
        ? instantsBetween(period, period.start, period, period.end).filter(({ start, end }) => start < end)
        : [];
    // Another time, such as a folder's year, is right if it is that of either end of the period.
    const agrees = (atMs: number | undefined) =>
      atMs !== undefined && this.times.every((each) => this.chain.includes(each) || this.printsAt(each, atMs, found));
    return agrees(epochMs) || agrees(stretches[0]?.start) || agrees((stretches.at(-1)?.end ?? Number.NaN) - 1)
      ? stretches
      : undefined;
  }

  /** Shifts play no part, but a time that ends in the edge of a unit prints only such edges. */
  private printsAt({ time, readable, group, stamp }: Printed, epochMs: number, found: RegExpExecArray): boolean {
    const edge = lastEdgeOf(time);
    if (!edge || !stamp) return readable.print(epochMs) === found[group];
    const { zone, steps } = time;
    const wallMs = toWall(zone, epochMs);
    const [unit, printed] = [
      periodAround(wallMs, edge.period, this.scope, edge.size),
      periodAround(wallMs, stamp.shape.finest, this.scope),
    ];
    const isEnd =
      steps.findLast(({ kind }) => kind !== 'zone')?.kind === 'endOf' || ('edge' in edge && edge.edge === 'last');
    const edgeMs = isEnd ? toInstantNear(zone, unit.end, epochMs) - 1 : toInstantNear(zone, unit.start, epochMs);
    return readable.print(unit.end - unit.start > printed.end - printed.start ? edgeMs : epochMs) === found[group];
  }

  private addHole(hole: Hole, stamps: readonly HoleStamp[]): void {
    const { result, scope, value } = hole;
    if (value instanceof Unresolved || !(result.origin & TIME)) {
      if (result.origin & SAMPLE)
        throw unknownParameter({ name: variableName(hole.macro) ?? hole.macro.written }, scope);
      this.addText(value instanceof Unresolved ? keptText(hole, value) : toText(value, scope));
      return;
    }
    if (Array.isArray(value) || (value instanceof Encoded && value.text !== toText(value.value, scope)))
      throw notOnePeriod('This time cannot be read back from its text.');
    for (const part of piecesOf(result)) {
      if (part.time)
        this.addTime(
          part.time,
          stamps.find((stamp) => stamp.result === part && stamp.hole === hole),
          part.value,
        );
      else if (part.origin & TIME) throw notOnePeriod('This time cannot be read back from its text.');
      else this.addText(toText(part.value, scope));
    }
  }

  private addTime(given: TimeOrigin, stamp: HoleStamp | undefined, value: unknown): void {
    const time = isValidDate(value) ? { ...given, zone: zoneFor(value, this.scope) } : given;
    const readable = readableOf(time.output, time.zone);
    if (this.isOpen && readable.isOpenAt[0]) throw UNCLEAR;
    this.times.push({ stamp, time, readable, group: ++this.groupCount });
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
