// Creates the errors for split dates, with a suggested rewrite where one is possible.

import { badPattern, clip, Fault, type Rewrite } from '../errors/index.js';
import type { ResolvedStep } from '../evaluate/result.js';
import { isOverridden } from '../evaluate/time.js';
import type { TimeNode } from '../syntax/nodes.js';
import { childrenOf } from '../syntax/walk.js';
import { isOutsideFragment } from '../template/evaluated-macro.js';
import { groupBy } from '../util/lists.js';
import { Raw } from '../values/index.js';
import { findSplits, isSameMoves, movesOf, type Split } from './find-splits.js';
import type { MacroTime } from './macro-times.js';
import { findParentParts, type PrintedTime } from './printed-time.js';

const isRaw = ({ result, macro }: MacroTime) => result.value instanceof Raw || macro.value instanceof Raw;

function formatStep(step: ResolvedStep): string | undefined {
  if (step.kind === 'dayOf') return undefined;
  if (step.kind === 'zone') return `zone(${step.name})`;
  if (step.kind === 'workday') return `workday(${step.amount})`;
  if (step.kind !== 'shift')
    return `${step.kind}(${step.size === undefined ? '' : `${step.size}, `}${step.period.toUpperCase()})`;
  if (step.unit === 'second' && step.amount % 3600 === 0) return `${step.amount / 3600}, HOUR`;
  if (step.unit === 'second' && step.amount % 60 === 0) return `${step.amount / 60}, MINUTE`;
  return `${step.amount}, ${step.unit.toUpperCase()}`;
}

/**
 * Returns the macro's node if a fix can rewrite it: a plain time macro, outside any fragment, whose steps read no
 * parameter.
 */
function rewritableNodeOf({ macro, result }: MacroTime): TimeNode | undefined {
  const { body } = macro.linked.node;
  const isOwn =
    body.kind === 'time' && result === macro.result && !isOverridden(body, macro.scope) && isOutsideFragment(macro);
  return isOwn && childrenOf(body).length === Number(body.from !== null) ? body : undefined;
}

/**
 * Returns the source text of a parent part's macro with `steps` as its steps, or undefined if that cannot be written.
 */
function formatWithSteps(parent: MacroTime, steps: readonly ResolvedStep[]): string | undefined {
  const { from, output } = rewritableNodeOf(parent) ?? {};
  const { source, syntax } = parent.macro.linked.file;
  const isPlainStart = !from || from.kind === 'parameter';
  const texts = [...(from ? [`from(${source.slice(from.span.start, from.span.end)})`] : []), ...steps.map(formatStep)];
  if (!output || !isPlainStart || texts.includes(undefined) || !syntax.delimiters.includes('$<')) return undefined;
  if (output.kind === 'fiscal') return `$<fiscal(${output.part.toUpperCase()}, ${texts.join(', ')})>`;
  if (output.kind !== 'format' || /[,)]/.test(output.pattern)) return undefined;
  return `$<dateformat(${output.pattern}, ${texts.join(', ')})>`;
}

/** Returns the edit that gives the partial date's steps to all its parent parts. */
function suggestRewrite(parents: MacroTime[], partial: MacroTime, extra: Split['extra']): Rewrite | undefined {
  const { file } = partial.macro.linked;
  const nearest = movesOf((parents.at(-1) as MacroTime).time);
  const edits = parents.map((parent) => {
    const steps = isSameMoves(movesOf(parent.time), nearest) ? movesOf(partial.time) : [...parent.time.steps, ...extra];
    const { node, file: parentFile } = parent.macro.linked;
    return { ...node.span, text: parentFile === file ? formatWithSteps(parent, steps) : undefined };
  });
  if (!rewritableNodeOf(partial) || edits.some(({ text }) => text === undefined)) return undefined;
  edits.sort((a, b) => a.start - b.start);
  const [start, end] = [edits[0]?.start ?? 0, edits.at(-1)?.end];
  const to = edits
    .map(({ end: after, text }, index) => text + file.source.slice(after, edits[index + 1]?.start ?? after))
    .join('');
  return { from: file.source.slice(start, end), to, at: start };
}

function createFault({ chain, kind, extra }: Split, printedTimes: readonly MacroTime[], isShared: boolean): Fault {
  const parents = chain.map((index) => printedTimes[index] as MacroTime);
  const partial = parents.pop() as MacroTime;
  const parent = parents.at(-1) as MacroTime;
  const parentText = parent.macro === partial.macro ? 'another part of the macro' : clip(parent.macro.linked.written);
  if (kind === 'impossible') {
    const hint = 'Print the date with one macro, as in $<dateformat(yyyy-MM-dd, -1, MONTH)>.';
    return badPattern(`With ${parentText}, this macro prints a date that does not exist.`, hint);
  }
  if (kind === 'week') {
    const hint = "Print the week with its own year, in one macro: RRRR-'W'II for ISO weeks, or YYYY-ww for US ones.";
    const reason = `This week is printed with the calendar year in ${parentText}, and the two differ around New Year.`;
    return badPattern(reason, hint);
  }
  const reason = `The date is split across macros: this one is shifted differently from ${parentText}, so some runs get a wrong date.`;
  // Giving every part the same steps does not fix a range. `m = '02' and d >= '27'` would still miss early March.
  if (partial.isInRange && partial.word !== parent.word)
    return badPattern(reason, "A range needs whole dates, as in concat(y, m, d) >= '$<yyyymmdd-7>'.");
  const rewrite = isShared ? undefined : suggestRewrite(parents, partial, extra);
  const fix = rewrite
    ? `Write ${rewrite.to.slice(0, 200)} in place of ${clip(rewrite.from)}.`
    : 'Give each part of the date the same steps, or print it with one macro.';
  return new Fault(
    'pattern',
    reason,
    `${fix} If the split is intended, put raw(…) around this macro.`,
    rewrite && { rewrite },
  );
}

/** Returns an error for each date that this run splits or, with `inAnyRun`, that some run would split. */
export function findSplitFaults(all: readonly MacroTime[], inAnyRun: boolean): [MacroTime, Fault][] {
  const printedTimes = all.filter((printed) => !(printed.shape.parents.length > 0 && isRaw(printed)));
  const [first] = printedTimes;
  // Parts that all print the same instant in the same zone cannot disagree, unless one part is a week.
  const isOneTime = ({ time, shape }: PrintedTime) =>
    time.epochMs === first?.time.epochMs && time.zone === first.time.zone && !shape.coarsest.endsWith('week');
  if (!first || (!inAnyRun && printedTimes.every(isOneTime))) return [];
  const splits = findSplits(printedTimes, first.macro.scope, inAnyRun);
  const parents = splits.length > 0 ? findParentParts(printedTimes) : [];
  const partialsByParent = groupBy(parents, (parent) => parent);
  return splits.map((split) => {
    // If two partial dates share a parent part, rewriting that part for one would change the date of the other.
    const isShared = split.chain.slice(0, -1).some((parent) => (partialsByParent.get(parent)?.length ?? 0) > 1);
    return [printedTimes[split.chain.at(-1) as number] as MacroTime, createFault(split, printedTimes, isShared)];
  });
}
