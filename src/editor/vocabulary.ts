// Lists the words that completion offers at each position in a macro, from the same tables that the parser uses.

import { describeOutput } from '../analysis/explain.js';
import type { Span } from '../core/errors/index.js';
import type { Options, ParamRules } from '../core/options/types.js';
import type { Flavor } from '../core/syntax/grammar.js';
import { CALENDAR_FUNCTION_HINTS, STEP_FUNCTIONS, TIME_FUNCTIONS } from '../core/syntax/macro/time-functions.js';
import type { ExpectedToken } from '../core/syntax/parse-trace.js';
import { formatterFor } from '../core/time/pattern/format.js';
import { LETTERS } from '../core/time/pattern/letters.js';
import { UNITS, type Unit, unitLabel, unitNamed } from '../core/time/units.js';
import { zoneNamed, zoneNames } from '../core/time/zone.js';
import { ENCODERS, own } from '../core/values/index.js';
import { BUILTINS } from '../language.js';
import { DATAARTS_FUNCTIONS, signatureOf } from '../vendors/dataarts/builtins.js';

export type CompletionKind =
  'parameter' | 'function' | 'step' | 'unit' | 'zone' | 'builtin' | 'pattern' | 'keyword' | 'file';

export interface Completion {
  readonly label: string;
  readonly kind: CompletionKind;
  readonly help: string;
  /** The text that replaces `span`: the label and, for a function, its opening parenthesis. */
  readonly text: string;
  /** The word that is being typed, including any part of it after the cursor. */
  readonly span: Span;
}

export type Word = Omit<Completion, 'span'>;

const HELP: Readonly<Record<string, string>> = {
  dateformat: 'A time as text, as in dateformat(yyyy-MM-dd, -1, DAY).',
  timestamp: 'A time as epoch milliseconds, as in timestamp(-1, HOUR).',
  unixtime: 'A time as epoch seconds, as in unixtime(startOf(DAY)).',
  datetime: "A time as a value, which SQL writes in its dialect's own way.",
  ...CALENDAR_FUNCTION_HINTS,
  startOf: 'The first instant of the period, as in startOf(MONTH) or startOf(15, MINUTE).',
  endOf: 'The last millisecond of the period, as in endOf(MONTH).',
  workday: 'That working day of the month, as in workday(3), or workday(-1) for the last.',
  zone: 'Switches to another time zone, as in zone(UTC).',
  from: 'Starts from a value in place of the clock, as in from(window.start).',
  window: "Each period that the run's window touches, as in dates(yyyy-MM-dd, window, DAY).",
  empty: 'Tests whether a value is missing or empty, as in not empty region.',
  not: 'Reverses the condition after it.',
  in: 'Goes before the list.',
  join: "Gives the text between the items, as in join ', '.",
  with: 'Sets names that apply only in the included file, as in with days = 7.',
  url: 'The text, percent-encoded.',
  json: 'One JSON value, with its quotes.',
  xml: 'The text, with special XML characters escaped.',
  shell: 'One single-quoted word for a shell.',
  raw: 'The value, trusted and unchecked.',
  identifier: 'The value as a quoted name in SQL.',
  literal: 'The value as a literal in SQL.',
  like: 'Text that a LIKE pattern matches as it is.',
};

export const TAGS: readonly Word[] = Object.entries({
  'if ': 'Opens a block, as in $<if not empty region>.',
  'elseif ': 'Another condition of the block.',
  else: 'The branch for when no condition holds.',
  endif: 'Closes the block.',
  'for ': "Repeats text for each item of a list, as in $<for r in regions join ', '>.",
  endfor: 'Closes the loop.',
  'include ': "Inserts a file, as in $<include 'valid.sql'>.",
}).map(([text, help]) => ({ label: text.trim(), kind: 'keyword', help, text }));

const USUAL_PATTERNS = [
  'yyyy-MM-dd',
  'yyyyMMdd',
  'yyyy-MM-dd HH:mm:ss',
  'yyyyMMddHH',
  'yyyy-MM',
  "RRRR-'W'II",
  "yyyy-MM-dd'T'HH:mm:ssXXX",
];
const USUAL_FORMATS = ['yyyymmdd', 'yyyymmdd-1', 'yyyy-mm-dd', 'yyyy-mm-dd-1', 'yyyy-mm-1', 'yyyymm'];
const SAMPLE_MS = Date.UTC(2017, 9, 16, 9, 30);

const word = (kind: CompletionKind, label: string, help: string): Word => ({ label, kind, help, text: label });
function call(kind: CompletionKind, label: string, help = own(HELP, label) ?? ''): Word {
  return { label, kind, help, text: `${label}(` };
}

function keyword(text: string): Word {
  const label = text.replace(/\W$/, '');
  return { label, kind: text.endsWith('(') ? 'step' : 'keyword', help: HELP[label] ?? '', text };
}

const parameters = ({ params, define }: Options) =>
  Object.keys({ ...params, ...define }).map((name) =>
    word('parameter', name, (own(define, name) as ParamRules | undefined)?.description ?? 'A parameter.'),
  );

function describeUnit(unit: Unit): string {
  if (unit === 'workday') return 'A working day, by the calendar option.';
  if ('of' in UNITS[unit]) return `A ${unitLabel(unit)}, by the fiscal option.`;
  return 'sizeMs' in UNITS[unit] ? `One ${unit} of elapsed time.` : `A ${unitLabel(unit)} of the calendar.`;
}

/** Returns the names that are valid in both `$<…>` and `#{…}`. */
function listCommonWords(options: Options, { namedTimes }: Flavor): Word[] {
  const customFunctions = Object.entries(options.functions ?? {}).flatMap(([name, value]) =>
    typeof value === 'function' ? name : Object.keys(value).map((member) => `${name}.${member}`),
  );
  return [
    ...parameters(options),
    ...[...BUILTINS.parameters].map(([name, { meaning }]) => word('builtin', name, `Gives ${meaning}.`)),
    ...Object.entries(namedTimes).map(([name, { steps, output }]) =>
      word(
        'builtin',
        name,
        `${steps.length ? 'The business date' : 'The planned time'}, as ${describeOutput(output)}.`,
      ),
    ),
    ...ENCODERS.map((name) => call('function', name)),
    ...customFunctions.map((name) => call('function', name, 'A function of your own.')),
  ];
}

const formats = () =>
  USUAL_FORMATS.map((text) =>
    word('pattern', text, /\d$/.test(text) ? 'A date, minus 1 of its smallest unit.' : 'A date.'),
  );

function patterns(): Word[] {
  const sampleOf = (pattern: string) => `Such as ${formatterFor(pattern)(zoneNamed('+08:00'), SAMPLE_MS)}.`;
  return USUAL_PATTERNS.map((pattern) => word('pattern', pattern, sampleOf(pattern)));
}

/** Returns a completion for each letter that a date pattern may contain. */
const fields = () => Object.entries(LETTERS).map(([letter, { label }]) => word('pattern', letter, `The ${label}.`));

export function wordsInBrackets({ inBrackets }: Flavor): Word[] {
  const { start, functions = [] } = inBrackets ?? {};
  return [
    ...(start === 'format' ? formats() : patterns().filter(({ text }) => text.startsWith('y'))),
    ...functions.map((name) =>
      call('function', name, `The scheduler's ${name.replaceAll('_', ' ')}, with a pattern first.`),
    ),
  ];
}

export function wordsFor(wanted: ExpectedToken, options: Options, flavor: Flavor): Word[] {
  switch (wanted) {
    case 'value':
      return [
        ...[...TIME_FUNCTIONS, ...Object.keys(CALENDAR_FUNCTION_HINTS)].map((name) => call('function', name)),
        ...listCommonWords(options, flavor),
        ...formats(),
      ];
    case 'operand':
      return [
        ...listCommonWords(options, flavor).filter(
          ({ label }) => !(label.includes('.') && Object.hasOwn(flavor.namedTimes, label)),
        ),
        ...[...DATAARTS_FUNCTIONS].map(([name, { args }]) =>
          (args ? call : word)('builtin', name, signatureOf(name, args)),
        ),
        ...['empty ', 'not '].map(keyword),
      ];
    case 'parameter':
      return parameters(options);
    case 'step':
      return STEP_FUNCTIONS.map((name) => call('step', name));
    case 'pattern':
      return [...patterns(), ...fields()];
    case 'zone':
      return zoneNames().map((name) => word('zone', name, 'A time zone.'));
    case 'include':
      return Object.keys(options.includes ?? {}).map((path) => ({
        ...word('file', path, 'A file to include.'),
        text: `'${path}'`,
      }));
    default:
      if ('keyword' in wanted) return [keyword(wanted.keyword)];
      return wanted.map((name) => word('unit', name, describeUnit(unitNamed(name) as Unit)));
  }
}
