// The faults of dates that are split across macros, with their fix.

import { clip, Fault, type Rewrite } from '../errors/index.js';
import type { Move } from '../evaluate/result.js';
import { isOverridden } from '../evaluate/time.js';
import type { TimeNode } from '../syntax/nodes.js';
import { childrenOf } from '../syntax/walk.js';
import { isOutsideFragment } from '../template/evaluated-macro.js';
import { Raw } from '../values/index.js';
import { isSameMoves, movesOf, type Split, splitsAmong } from './find-splits.js';
import type { MacroTime } from './macro-times.js';
import { findParentParts, type PrintedTime } from './printed-time.js';

const isRaw = ({ result, macro }: MacroTime) => result.value instanceof Raw || macro.value instanceof Raw;

function stepText(step: Move): string | undefined {
  if (step.kind === 'dayOf') return undefined;
  if (step.kind === 'zone') return `zone(${step.name})`;
  if (step.kind === 'workday') return `workday(${step.amount})`;
  if (step.kind !== 'shift')
    return `${step.kind}(${step.size === undefined ? '' : `${step.size}, `}${step.period.toUpperCase()})`;
  if (step.unit === 'second' && step.amount % 3600 === 0) return `${step.amount / 3600}, HOUR`;
  return step.unit === 'second' && step.amount % 60 === 0
    ? `${step.amount / 60}, MINUTE`
    : `${step.amount}, ${step.unit.toUpperCase()}`;
}

/** A time macro that is written here, and whose steps read no parameter. */
function ownNodeOf({ macro, result }: MacroTime): TimeNode | undefined {
  const { body } = macro.linked.node;
  const isOwn =
    body.kind === 'time' && result === macro.result && !isOverridden(body, macro.scope) && isOutsideFragment(macro);
  return isOwn && childrenOf(body).length === Number(body.from !== null) ? body : undefined;
}

/** The head's macro, with `steps` in place of its own. */
function withSteps(head: MacroTime, steps: readonly Move[]): string | undefined {
  const { from, output } = ownNodeOf(head) ?? {};
  const { source, syntax } = head.macro.linked.file;
  const isPlainStart = !from || from.kind === 'parameter';
  const texts = [...(from ? [`from(${source.slice(from.span.start, from.span.end)})`] : []), ...steps.map(stepText)];
  if (!output || !isPlainStart || texts.includes(undefined) || !syntax.delimiters.includes('$<')) return undefined;
  if (output.kind === 'fiscal') return `$<fiscal(${output.part.toUpperCase()}, ${texts.join(', ')})>`;
  return output.kind === 'format' && !/[,)]/.test(output.pattern)
    ? `$<dateformat(${output.pattern}, ${texts.join(', ')})>`
    : undefined;
}

/** Gives the piece's steps to every head above it. */
function fixOf(heads: readonly MacroTime[], piece: MacroTime, extra: readonly Move[]): Rewrite | undefined {
  const { file } = piece.macro.linked;
  const nearest = movesOf((heads.at(-1) as MacroTime).time);
  const edits = heads.map((head) => {
    const steps = isSameMoves(movesOf(head.time), nearest) ? movesOf(piece.time) : [...head.time.steps, ...extra];
    return {
      ...head.macro.linked.node.span,
      text: head.macro.linked.file === file ? withSteps(head, steps) : undefined,
    };
  });
  if (!ownNodeOf(piece) || edits.some(({ text }) => text === undefined)) return undefined;
  edits.sort((a, b) => a.start - b.start);
  const [start, end] = [edits[0]?.start ?? 0, edits.at(-1)?.end];
  const to = edits
    .map(({ end: after, text }, index) => text + file.source.slice(after, edits[index + 1]?.start ?? after))
    .join('');
  return { from: file.source.slice(start, end), to, at: start };
}

function faultOf({ chain, kind, extra }: Split, printedTimes: readonly MacroTime[], isShared: boolean): Fault {
  const heads = chain.map((index) => printedTimes[index] as MacroTime);
  const piece = heads.pop() as MacroTime;
  const head = heads.at(-1) as MacroTime;
  const above = head.macro === piece.macro ? 'another part of it' : clip(head.macro.linked.written);
  if (kind === 'impossible')
    return new Fault(
      'pattern',
      `With ${above}, this spells a date that does not exist.`,
      'Print the date with one macro, as in $<dateformat(yyyy-MM-dd, -1, MONTH)>.',
    );
  if (kind === 'week') {
    const hint = "Print the week with its own year, in one macro: RRRR-'W'II for ISO weeks, or YYYY-ww for US ones.";
    return new Fault(
      'pattern',
      `This week stands beside the calendar's year in ${above}, and the two differ around New Year.`,
      hint,
    );
  }
  const reason = `The date is split across macros: this one moves on and ${above} stays, so some runs get a date that is far off.`;
  const ifMeant = 'If that is meant, put raw(…) around this one.';
  const rewrite = isShared ? undefined : fixOf(heads, piece, extra);
  if (!rewrite)
    return new Fault(
      'pattern',
      reason,
      `Give each part of the date the same steps, or print it with one macro. ${ifMeant}`,
    );
  const hint = `Write ${rewrite.to.slice(0, 200)} in place of ${clip(rewrite.from)}. ${ifMeant}`;
  return new Fault('pattern', reason, hint, { rewrite });
}

/** With `always`, those that any run would have. */
export function splitFaults(all: readonly MacroTime[], always: boolean): [MacroTime, Fault][] {
  const printedTimes = all.filter((printed) => !(printed.shape.parents.length > 0 && isRaw(printed)));
  const [first] = printedTimes;
  // Pieces of one and the same time fit, unless one is a week.
  const isOneTime = ({ time, shape }: PrintedTime) =>
    time.epochMs === first?.time.epochMs && time.zone === first.time.zone && !shape.coarsest.endsWith('week');
  if (!first || (!always && printedTimes.every(isOneTime))) return [];
  const splits = splitsAmong(printedTimes, first.macro.scope, always);
  const heads = splits.length > 0 ? findParentParts(printedTimes) : [];
  const pieces = new Map<number | undefined, number>();
  for (const head of heads) pieces.set(head, (pieces.get(head) ?? 0) + 1);
  return splits.map((split) => {
    // A fix would change the other piece's date.
    const isShared = split.chain.slice(0, -1).some((head) => (pieces.get(head) ?? 0) > 1);
    return [printedTimes[split.chain.at(-1) as number] as MacroTime, faultOf(split, printedTimes, isShared)];
  });
}
