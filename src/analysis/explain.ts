// Implements `explain`, which describes in English what each macro means.

import { clip, listOf, UNKNOWN, Unresolved } from '../core/errors/index.js';
import { builtinParameter } from '../core/evaluate/builtins.js';
import { asFormat } from '../core/evaluate/date-pipeline.js';
import { isGiven } from '../core/evaluate/names.js';
import { originOf, type ResolvedStep, Result, type TimeOrigin } from '../core/evaluate/result.js';
import type { Scope } from '../core/evaluate/scope.js';
import { isOverridden } from '../core/evaluate/time.js';
import type { Explanation } from '../core/options/types.js';
import type { Amount, DatesNode, Expression, Output, ShiftStep } from '../core/syntax/nodes.js';
import { type EvaluatedMacro, evaluateMacro, isOutsideFragment } from '../core/template/evaluated-macro.js';
import { textsOf } from '../core/template/outline.js';
import type { Program } from '../core/template/program.js';
import type { Draft } from '../core/template/target.js';
import { joinOutput, write } from '../core/template/write.js';
import { formatInstant } from '../core/time/pattern/format.js';
import { dayName, LETTERS } from '../core/time/pattern/letters.js';
import { parsePattern } from '../core/time/pattern/pattern.js';
import { type Unit, unitLabel } from '../core/time/units.js';
import type { Zone } from '../core/time/zone.js';
import { isPlainRecord, MASK, SECRET, scalarText, toJson } from '../core/values/index.js';
import { BUILTINS } from '../language.js';
import { PLACEHOLDER } from '../tag/call-site.js';
import { listParameterNames } from './unknown-names.js';

/** Describes an amount such as "2 days". Seconds become whole hours or minutes if possible, so `-1/24` is "1 hour". */
function describeAmount(count: number, unit: Unit): string {
  const size = Math.abs(count);
  if (unit === 'second' && size > 0 && size % 3600 === 0) return describeAmount(size / 3600, 'hour');
  if (unit === 'second' && size > 0 && size % 60 === 0) return describeAmount(size / 60, 'minute');
  return `${size} ${unitLabel(unit)}${size === 1 ? '' : 's'}`;
}

function describeShift(count: number, unit: Unit): string {
  return count === 0 ? '' : `, then ${describeAmount(count, unit)} ${count < 0 ? 'earlier' : 'later'}`;
}

function describeStep(step: ResolvedStep): string {
  switch (step.kind) {
    case 'shift':
      return describeShift(step.amount, step.unit);
    case 'startOf':
    case 'endOf': {
      const period =
        step.size === undefined ? unitLabel(step.period) : `bucket of ${describeAmount(step.size, step.period)}`;
      return `, then the ${step.kind === 'startOf' ? 'start' : 'end'} of that ${period}`;
    }
    case 'zone':
      return `, then in ${step.name}`;
    case 'workday':
      return `, then working day ${Math.abs(step.amount)} ${step.amount < 0 ? 'from the end ' : ''}of that month`;
    case 'dayOf': {
      const edge = `, then the ${step.edge} day of that ${step.period}`;
      return describeShift(step.periodsOn, step.period) + edge + describeShift(step.daysOn, 'day');
    }
  }
}

export function describeOutput(output: Output): string {
  switch (output.kind) {
    case 'format': {
      const labels = parsePattern(output.pattern).fields.map(({ letter }) => LETTERS[letter].label);
      return listOf([...new Set(labels)], 'and');
    }
    case 'milliseconds':
    case 'seconds':
      return `epoch ${output.kind}`;
    case 'date':
      return 'a date and time';
    case 'fiscal':
      return `the number of its fiscal ${output.part}`;
    case 'yearAndWeek':
      return `year and week, with weeks from ${dayName(output.firstDay, 4)}`;
    case 'printedSeconds':
      return `the epoch seconds of ${output.pattern}`;
  }
}

function describeTime({ startMs, steps, output }: TimeOrigin, zone: Zone): string {
  const start = `${formatInstant(zone, new Date(startMs))} in ${zone.name}`;
  const [first, ...later] = steps;
  const leads = first?.kind === 'shift' && first.amount !== 0;
  const lead = leads ? `${describeAmount(first.amount, first.unit)} ${first.amount < 0 ? 'before' : 'after'} ` : '';
  const rest = (leads ? later : steps).map(describeStep);
  return `${lead}${start}${rest.join('')}, as ${describeOutput(output)}`;
}

function describeName(name: string, scope: Scope): string {
  if (scope.isLocal(name)) return `the name ${clip(name)} of a loop or an include`;
  const builtin = isGiven(name, scope) ? undefined : builtinParameter(name, BUILTINS);
  return builtin?.meaning ?? `the parameter ${clip(name)}`;
}

function describeDates({ range, unit, pattern }: DatesNode, items: readonly Result[] = []): string {
  const amountOf = (amount: Amount, item: Result | undefined) =>
    typeof amount === 'number' ? amount : (item?.time?.steps.at(-1) as ShiftStep<number> | undefined)?.amount;
  const describeEach = (which: string) => `each ${unitLabel(unit)} ${which}, as ${describeOutput(asFormat(pattern))}`;
  if (range === 'window') return describeEach("that the run's window touches");
  const [first, last] = [amountOf(range.first, items[0]), amountOf(range.last, items.at(-1))];
  return describeEach(`from ${first} to ${last}, counted from the clock`);
}

/** Describes an expression. `result` is its value, or undefined if the value of this node is not available. */
function describe(node: Expression, scope: Scope, result?: Result): string {
  switch (node.kind) {
    case 'time':
      if (isOverridden(node, scope)) return describeName(node.name, scope);
      return result?.time ? describeTime(result.time, scope.zone()) : 'a time';
    case 'dates':
      return result ? describeDates(node, result.parts) : 'a list of dates';
    case 'parameter':
      return describeName(node.name, scope);
    case 'fallback': {
      if (!result) return 'the result of the expression';
      const { choice } = result;
      const taken = new Result(result.value, result.origin, result.time, result.parts);
      return (choice ? 'the fallback: ' : '') + describe(choice ?? (node.choices[0] as Expression), scope, taken);
    }
    case 'literal':
    case 'number':
      return 'a constant';
    case 'call':
      return `the result of ${clip(node.name)}(…)`;
    case 'property':
      return `the built-in ${node.name}`;
    case 'access':
      return `a part of ${describe(node.target, scope)}`;
    default:
      return 'the result of the expression';
  }
}

export function explainMacro({ linked, scope, result, value, text, region }: EvaluatedMacro): Explanation {
  const { node, written } = linked;
  const row = { text: written, ...(region?.file && { file: region.file.path }), span: { ...node.span } };
  const hidden = written.includes(PLACEHOLDER) ? 'an interpolated value' : 'a secret';
  if (result.origin & SECRET) return { ...row, value: MASK, meaning: `${hidden}, or made from one` };
  const meaning = value instanceof Unresolved ? 'not ours, so kept as written' : describe(node.body, scope, result);
  return { ...row, value: text, meaning };
}

/**
 * Returns a description of a macro that this run did not evaluate, such as one in a skipped `if` branch. A date macro
 * is described with the clock of this run.
 */
export function describeSkippedMacro({ linked, scope }: EvaluatedMacro, run: Scope): string {
  const { body } = linked.node;
  const isLocal = listParameterNames(body).some((name) => scope.isLocal(name));
  const macro = isLocal ? undefined : evaluateMacro(linked, run);
  return macro && !(macro.value instanceof Unresolved) ? explainMacro(macro).meaning : describe(body, scope);
}

/**
 * Returns the macros of a written draft, in order. An SQL fragment counts as one macro with the fragment's whole text,
 * and its value is unknown if a dry run could not write a macro inside it.
 */
export function writtenMacros({ nodes, macros, regions }: Draft): EvaluatedMacro[] {
  const fragments = regions
    .filter(({ kind, macro }) => kind === 'fragment' && isOutsideFragment(macro))
    .map(({ macro, from, to, firstMacro }): [number, EvaluatedMacro] => {
      const texts = textsOf(nodes.slice(from, to));
      const inside = macros.slice(firstMacro, firstMacro + texts.length - 1);
      const value = inside.some((each) => each.value === UNKNOWN) ? UNKNOWN : macro.value;
      const result = macro.result.with(macro.value, originOf(inside.map((each) => each.result)) & SECRET);
      return [firstMacro, { ...macro, result, value, text: joinOutput(texts, inside) }];
    });
  const outside = [...macros.entries()].filter(([, macro]) => isOutsideFragment(macro));
  return [...fragments, ...outside].sort(([a], [b]) => a - b).map(([, macro]) => macro);
}

/**
 * Renders the template and returns its macros, with secrets hidden. With `isTyped`, a template that is a single macro
 * may give an object, an array or null, whose text is then JSON.
 */
export function renderForExplain(program: Program, scope: Scope, isTyped = false): EvaluatedMacro[] {
  scope.hidesSecrets = true;
  const draft = program.draft(scope);
  const [only] = isTyped && program.onlyMacro ? draft.macros : [];
  if (only && (only.value === null || Array.isArray(only.value) || isPlainRecord(only.value)))
    return [{ ...only, text: toJson(only.value, (date) => scalarText(date, scope)) }];
  write(draft);
  return writtenMacros(draft);
}
