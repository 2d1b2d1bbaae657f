// The library's hints, in the words of the page's own controls.
import type { Diagnostic, Input } from 'timemacro/editor';
import { labelOf, type SettingName } from './settings.js';

type Fault = Pick<Diagnostic, 'reason' | 'hint' | 'hintOptions'>;

const NO_FIELD = 'This page cannot give that. Try it in code, or with the command.';

type Phrase = Diagnostic['hintOptions'][number]['phrase'];

const OPTIONS_WITHOUT_FIELD = ['fiscal', 'includes', 'functions', 'job', 'loop', 'env', 'calendars'];

const WORDS: Partial<Record<Phrase, string>> = {
  keepUnknown: 'set Unknown names to "Stay as written"',
  noGuard: 'set Kind of text to "Unguarded"',
  sqlGuard: 'choose a Database, and set Kind of text to "SQL"',
  addDialect: 'choose a Database',
  orAddDialect: 'choose a Database',
  setDialect: 'Set Database to',
  checkDialect: 'check that Database',
  setFlavor: 'Set Flavor to',
  passFragment: 'and you trust it, wrap the name in raw(…)',
  parseFirst: 'Write that string as a block scalar, or try the SQL on its own',
  addZone: "Fill in Zone above. The browser's own is never used.",
  addClock: 'Fill in Planned time above. For the real time, write now.',
  addSchedule: 'Fill in Schedule above',
  needsSchedule: 'Fill in Schedule above',
  orAddSince: 'or Since under Window',
  orAddParam: 'or Since under Window',
  stepSchedule: 'write every 2 weeks from 2024-01-01',
  omitParam: 'Leave its field empty.',
  addSince: 'Fill in Since under Window.',
  skipRun: 'A job would skip this run. Choose a later one, or clear Since under Window.',
  alignToDay: 'set Align to DAY',
  setGuard: 'choose another Kind of text',
  defineOptional: '',
};

function pagesHint({ hint, hintOptions }: Fault): string {
  if (hintOptions.some(({ option }) => OPTIONS_WITHOUT_FIELD.includes(option))) return NO_FIELD;
  return hintOptions.reduce((own, { phrase, text }) => own.replace(text, WORDS[phrase] ?? text), hint);
}

export const messageOf = (fault: Fault) => `${fault.reason} ${pagesHint(fault)}`;

/** The library's message for a time that it cannot read speaks of options and JavaScript values. */
export function fieldMessageOf(name: SettingName, fault: Fault): string {
  if (!fault.reason.endsWith('is not a valid time.')) return messageOf(fault);
  const example = name === 'schedule' ? 'every 2 weeks from 2024-01-01 02:00' : '2024-03-31 02:30';
  return `${labelOf(name)} needs a valid time, as in ${example}.`;
}

/** A parameter that has a field is not misspelt, but empty. Only a built-in's name is still worth suggesting. */
export function forThePage(diagnostic: Diagnostic, empty: readonly Input[]): Diagnostic {
  const { code, reason, hint, fix } = diagnostic;
  // The field of `${hiveconf:day}` is `day`.
  const written = code === 'unknown-name' ? /parameter "(?:(?:hivevar|hiveconf|var):)?(.*?)"/i.exec(reason)?.[1] : '';
  const name = empty.find((input) => input.name === written)?.name;
  if (name === undefined) return { ...diagnostic, hint: pagesHint(diagnostic) };
  const meant = fix?.text.includes('.') || fix?.text === 'cyctime' ? fix : undefined;
  return {
    ...diagnostic,
    reason: `${name} has no value.`,
    hint: `Fill in ${name} below.${meant ? ` ${hint}` : ''}`,
    fix: meant,
  };
}
