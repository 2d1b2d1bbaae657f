// The phrases with which hints ask for an option, such as "Add it to params". Hints take these phrases from this table,
// so that other tools can find and replace them. For example, the CLI prints "Give it with --param" instead.

const PHRASES = {
  addParam: ['params', 'Add it to params'],
  addParamOrFallback: ['params', 'or give it a fallback'],
  orAddParam: ['params', 'or add it to params'],
  omitParam: [
    'params',
    "Leave the parameter out. To treat empty text as missing, define it with its default, as in day: 'yyyymmdd-1'.",
  ],
  noEnvironment: ['params', 'The environment is never read.'],
  passFragment: ['params', 'pass a compileSql fragment, or trusted text with raw(…)'],
  defineOptional: ['define', ' If not, define it with optional: true.'],
  keepUnknown: ['onUnknown', "set onUnknown to 'keep'"],
  noGuard: ['guard', "set guard to 'none'"],
  setGuard: ['guard', 'name the kind of text in the option guard'],
  sqlGuard: ['guard', "use renderSql, or give the text's kind and a dialect"],
  parseFirst: ['guard', 'Parse the file first, and render it with renderConfig'],
  setFlavor: ['flavor', 'Set the flavor to'],
  delimiters: ['delimiters', 'the delimiters option'],
  addDialect: ['dialect', 'use renderSql, or give renderConfig or the command a dialect'],
  orAddDialect: ['dialect', 'use renderSql or give a dialect'],
  setDialect: ['dialect', 'Set the dialect to'],
  checkDialect: ['dialect', 'check that the dialect'],
  addZone: [
    'timeZone',
    "Give one, as in timeZone: 'Asia/Shanghai' or --zone Asia/Shanghai. The host's zone is never used.",
  ],
  addClock: [
    'clock',
    'Pass the planned time as clock or --at. To use the real time on purpose, pass systemClock or --at now.',
  ],
  addSchedule: ['schedule', "Add schedule: '30 2 * * *' to the options"],
  needsSchedule: ['schedule', 'It is a built-in that needs the schedule option; add that'],
  stepSchedule: ['schedule', 'give { every, from }'],
  addSince: ['window', 'Give the stored watermark as since, or as --since.'],
  orAddSince: ['window', 'or give window: { since: watermark }'],
  skipRun: [
    'window',
    'Skip this run, as windowOf(…).isEmpty tells: it is a retry, a stale rerun or a day off. To redo an old run, give no since.',
  ],
  alignToDay: ['window', "add align: 'DAY'"],
  addFiscal: ['fiscal', 'Add one to the options, as in fiscal:'],
  addIncludes: ['includes', 'Give its text in the option includes'],
  addFunction: ['functions', 'Add it to the functions option'],
  addJob: ['job', 'Add it to the options, as in job:'],
  needsJob: ['job', 'It is a built-in that needs the job option; add that'],
  addNode: ['job', 'Add it to job.nodes'],
  addLoop: ['loop', 'Render with the options that forEachRow yields'],
  needsLoop: ['loop', 'It is a built-in that needs the loop option; add that'],
  addVariable: ['env', 'Add it to env'],
  addCalendar: ['calendars', 'Add it to calendars'],
} as const;

export type OptionPhrase = keyof typeof PHRASES;

/** A part of a hint that asks for an option. */
export interface OptionMention {
  readonly option: (typeof PHRASES)[OptionPhrase][0];
  /** The key of the phrase, such as `addParam`. One option can have several phrases. */
  readonly phrase: OptionPhrase;
  /** The words in the hint. */
  readonly text: string;
}

/** The phrases that hints have used so far. `MacroError` reads this, so that a small bundle need not hold the table. */
const mentions = new Map<OptionPhrase, OptionMention>();

export function optionHint(phrase: OptionPhrase): string {
  const [option, text] = PHRASES[phrase];
  mentions.set(phrase, { option, phrase, text });
  return text;
}

export const optionsMentionedIn = (hint: string) => [...mentions.values()].filter(({ text }) => hint.includes(text));
