// The members of DataArts Factory's `Job`, `Loop` and `Env` objects, which read the options of the same names.

import { badOption, badValue, optionHint, Unresolved } from '../../core/errors/index.js';
import { memberOf } from '../../core/evaluate/access.js';
import { asFormat, DatePipeline, dateFrom, shiftBy } from '../../core/evaluate/date-pipeline.js';
import { type ResolvedStep, Result } from '../../core/evaluate/result.js';
import type { Scope } from '../../core/evaluate/scope.js';
import { workdaysOf } from '../../core/options/calendar.js';
import { readTime } from '../../core/options/clock.js';
import type { JobNode, Loop } from '../../core/options/types.js';
import { placeInZone } from '../../core/time/time-text.js';
import type { DaySet } from '../../core/time/workdays.js';
import { checkKeys, DATA, holdsSecret, own, rowsToJson, SECRET, scalarText, toJson } from '../../core/values/index.js';
import { type Argument, method, PATTERN, property, text, unknownName, whole, withTraits } from './declare.js';

/** Returns the job's node with that name, or undefined if there is none. */
export function findNode(scope: Scope, name: string): JobNode | undefined {
  const node = own(scope.input('job')?.nodes, name);
  if (node !== undefined) checkKeys(node, ['status', 'output', 'runningData'], 'A node of the job');
  return node;
}

const NODE: Argument<JobNode> = {
  label: 'node',
  read: (value, scope) => {
    const name = scalarText(value, scope);
    const node = findNode(scope, name);
    if (!node) throw unknownName('node', name, scope.usage.keysToSuggest(scope.input('job')?.nodes), 'addNode');
    return node;
  },
};

const OUTPUT: Argument = { ...NODE, read: (value, scope) => NODE.read(value, scope).output ?? null };

const CALENDAR: Argument<DaySet> = {
  label: 'calendar',
  read: (value, scope) => {
    const [name, calendars] = [scalarText(value, scope), scope.input('calendars')];
    const calendar = own(calendars, name);
    if (!calendar) throw unknownName('calendar', name, scope.usage.keysToSuggest(calendars), 'addCalendar');
    return workdaysOf(calendar);
  },
};

function jobField(name: 'name' | 'projectId' | 'eventData') {
  const fault = () => badOption(`The job has no ${name}.`, `${optionHint('addJob')} { ${name} }.`);
  return property((scope) => scope.input('job')?.[name] ?? new Unresolved('missing', fault));
}

export function startTime(scope: Scope): Result {
  const time = scope.option('job')?.startTime;
  return dateFrom(time === undefined ? time : placeInZone(readTime(time, "The job's startTime"), scope.zone()), scope);
}

function plannedTime(...steps: ResolvedStep[]) {
  return method([PATTERN], ([pattern], scope) => new DatePipeline(steps, asFormat(pattern.text)).fromClock(scope));
}

/** Returns a function that formats the nth working or non-working day before (-1) or after (1) the planned time. */
function nthDay(direction: -1 | 1, kind: 'working' | 'other') {
  return (workdays: DaySet, n: number, pattern: string, scope: Scope): Result => {
    if (n < 0)
      throw badValue(
        'The number of days is negative.',
        'The function name gives the direction; write 1 for the nearest day.',
      );
    const days = kind === 'working' ? workdays : workdays.complement();
    return new DatePipeline([{ ...shiftBy(direction * n, 'workday'), days }], asFormat(pattern)).fromClock(scope);
  };
}

const byDefaultCalendar = (find: ReturnType<typeof nthDay>) =>
  method([whole('n'), PATTERN], ([n, pattern], scope) =>
    find(workdaysOf(scope.option('calendar')), n, pattern.text, scope),
  );

const byNamedCalendar = (find: ReturnType<typeof nthDay>) =>
  method([CALENDAR, whole('n'), PATTERN], ([workdays, n, pattern], scope) => find(workdays, n, pattern.text, scope));

function outputText(output: unknown): string | null {
  if (output === null || typeof output === 'string') return output;
  if (Array.isArray(output)) return rowsToJson(output);
  throw badOption("A node's output must be text or rows.", 'Pass the rows themselves, as in output: result.rows.');
}

function runningDataText({ runningData = null }: JobNode, scope: Scope): string | null {
  if (runningData === null || typeof runningData === 'string') return runningData;
  return toJson(runningData, (date) => scalarText(date, scope));
}

const GET_PARAM = method([text('name')], ([name], scope) => {
  if (!scope.has(name)) scope.input('params');
  const fault = () => unknownName('parameter', name, scope.parameterNames(), 'addParam');
  return scope.parameter(name) ?? new Unresolved('missing', fault);
});

const DATA_MEMBERS = {
  name: jobField('name'),
  projectId: jobField('projectId'),
  eventData: jobField('eventData'),
  getNodeStatus: method([NODE], ([node]) => node.status ?? null),
  getNodeOutput: { ...method([OUTPUT], ([output]) => outputText(output)), isReusable: true },
  getRunningData: method([NODE], ([node], scope) => runningDataText(node, scope)),
} as const;

export const JOB = {
  ...withTraits({ origin: DATA }, DATA_MEMBERS),
  getParam: { ...GET_PARAM, namesParameter: true },
  planTime: property((scope) => dateFrom(undefined, scope)),
  startTime: property(startTime),
  getPlanTime: plannedTime(),
  getYesterday: plannedTime(shiftBy(-1, 'day')),
  getLastHour: plannedTime(shiftBy(-1, 'hour')),
  getPreviousWorkday: byDefaultCalendar(nthDay(-1, 'working')),
  getPreviousNonWorkday: byDefaultCalendar(nthDay(-1, 'other')),
  getCalendarPreviousWorkday: byNamedCalendar(nthDay(-1, 'working')),
  getCalendarPreviousNonWorkday: byNamedCalendar(nthDay(-1, 'other')),
  getCalendarNextWorkday: byNamedCalendar(nthDay(1, 'working')),
  getCalendarNextNonWorkday: byNamedCalendar(nthDay(1, 'other')),
} as const;

function loopOf(scope: Scope): Loop {
  const loop = scope.input('loop');
  if (loop) return loop;
  const hint = `${optionHint('addLoop')}, or add loop: { dataArray, offset }.`;
  throw badOption('Loop is used outside a For Each.', hint);
}

const LOOP_MEMBERS = {
  dataArray: property((scope) => loopOf(scope).dataArray),
  current: property((scope) => memberOf(loopOf(scope).dataArray, loopOf(scope).offset)),
  offset: property((scope) => loopOf(scope).offset),
};

export const LOOP = withTraits({ origin: DATA }, LOOP_MEMBERS);

const GET_VARIABLE = method([text('name')], ([name], scope) => {
  const env = scope.input('env');
  const fault = () => unknownName('variable', name, scope.usage.keysToSuggest(env), 'addVariable');
  const value = own(env, name);
  if (value === undefined) return new Unresolved('missing', fault);
  return scope.markIfSecret(name, new Result(value, scope.hidesSecrets && holdsSecret(value) ? DATA | SECRET : DATA));
});

export const ENV = { get: GET_VARIABLE };
