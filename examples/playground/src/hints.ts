// The library's hints, in the words of the page's own controls.
import type { Diagnostic, Input } from 'timemacro/editor';

export type Fault = Pick<Diagnostic, 'reason' | 'hint'>;

const NO_FIELD = 'This page cannot give that. Try it in code, or with the command.';

const WORDS: readonly (readonly [RegExp, string])[] = [
  [/set onUnknown to 'keep'/, 'set Unknown names to "Stay as written"'],
  [/set guard to 'none'/, 'set Kind of text to "Unguarded"'],
  [/use renderSql, or give the text's kind and a dialect/, 'choose a Database, and set Kind of text to "SQL"'],
  [/use renderSql(, or give [^.]*| or give a) dialect/, 'choose a Database'],
  [/Set the dialect to/, 'Set Database to'],
  [/check that the dialect/, 'check that Database'],
  [/Set the flavor to '?(\w+)'?/, 'Set Flavor to $1'],
  [/pass a compileSql fragment, or trusted text with raw\(…\)/, 'and you trust it, wrap the name in raw(…)'],
  [/, or build the query from compileSql.*/, '.'],
  [
    /Parse the file first, and render it with renderConfig/,
    'Write that string as a block scalar, or try the SQL on its own',
  ],
  [/^Give one, as in timeZone.*/, "Fill in Zone above. The browser's own is never used."],
  [/^Pass the planned time.*/, 'Fill in Planned time above. For the real time, write now.'],
  [/^Give a Date, epoch/, 'Write now, epoch'],
  [/.*(needs the schedule option|schedule: ').*/, 'Fill in Schedule above, or Since under Window.'],
  [/give \{ every, from \}/, 'write every 2 weeks from 2024-01-01'],
  [/^Leave the parameter out\..*/, 'Leave its field empty.'],
  [/^Give the stored mark.*/, 'Fill in Since under Window.'],
  [/^Skip this run, as windowOf.*/, 'A job would skip this run. Choose a later one, or clear Since under Window.'],
  [/add align: 'DAY'/, 'set Align to DAY'],
  [/dataZone: 'UTC'/, 'Zone of the data as UTC'],
  [/ If not, define it with optional: true\./, ''],
  [/.*(to the options|the \w+ option|the option \w+|forEachRow|Add it to (env|job)).*/, NO_FIELD],
];

const pagesHint = (hint: string) => WORDS.reduce((text, [from, to]) => text.replace(from, to), hint);

export const messageOf = ({ reason, hint }: Fault) => `${reason} ${pagesHint(hint)}`;

/** A parameter that has a field is not misspelt, but empty. Only a built-in's name is still worth suggesting. */
export function forThePage(diagnostic: Diagnostic, empty: readonly Input[]): Diagnostic {
  const { code, reason, hint, fix } = diagnostic;
  const { name } =
    (code === 'unknown-name' && empty.find((input) => reason.includes(`parameter "${input.name}"`))) || {};
  if (name === undefined) return { ...diagnostic, hint: pagesHint(hint) };
  const meant = fix?.text.includes('.') || fix?.text === 'cyctime' ? fix : undefined;
  return {
    ...diagnostic,
    reason: `${name} has no value.`,
    hint: `Fill in ${name} below.${meant ? ` ${hint}` : ''}`,
    fix: meant,
  };
}
