// The library's hints, in the words of the page's own controls.
import type { Diagnostic, Input } from 'timemacro/editor';

export type Fault = Pick<Diagnostic, 'reason' | 'hint' | 'hintOptions'>;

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
  defineOptional: '',
};

function pagesHint({ hint, hintOptions }: Fault): string {
  if (hintOptions.some(({ option }) => OPTIONS_WITHOUT_FIELD.includes(option))) return NO_FIELD;
  return hintOptions.reduce((own, { phrase, text }) => own.replace(text, WORDS[phrase] ?? text), hint);
}

export const messageOf = (fault: Fault) => `${fault.reason} ${pagesHint(fault)}`;

/** A parameter that has a field is not misspelt, but empty. Only a built-in's name is still worth suggesting. */
export function forThePage(diagnostic: Diagnostic, empty: readonly Input[]): Diagnostic {
  const { code, reason, hint, fix } = diagnostic;
  const { name } =
    (code === 'unknown-name' && empty.find((input) => reason.includes(`parameter "${input.name}"`))) || {};
  if (name === undefined) return { ...diagnostic, hint: pagesHint(diagnostic) };
  const meant = fix?.text.includes('.') || fix?.text === 'cyctime' ? fix : undefined;
  return {
    ...diagnostic,
    reason: `${name} has no value.`,
    hint: `Fill in ${name} below.${meant ? ` ${hint}` : ''}`,
    fix: meant,
  };
}
