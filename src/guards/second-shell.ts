// Guards text that a second shell reads, such as the command of `sh -c` or `ssh`. The first shell removes the quotes of
// `shell(…)`, so the second would split or run a value that is quoted only once.

import { clip, type Fault, type Span } from '../core/errors/index.js';
import { type EvaluatedMacro, encodedMacro } from '../core/template/evaluated-macro.js';
import { Raw, toText } from '../core/values/index.js';
import { kindOfText } from './detect.js';
import { type GuardInput, isEncodedBy, unsafeText, unwrapEncoder } from './guard.js';
import { NOT_IN_QUOTES, NOT_IN_WORD, ShellReader } from './shell-reader.js';

/** Matches `ssh` with its options and its host. The listed options take an argument. */
const SSH = String.raw`ssh(?: +-\w*[bceFiJlLopRD] +\S+| +-(?!\w*[bceFiJlLopRD] )\S+)* +[^-\s]\S*`;
const SHELL = '(?:ba|da|k|z)?sh';
/** The rest of one command, unless it ends in a redirection, whose file name only the first shell reads. */
const ARGUMENTS = String.raw`[^\n;|&]*(?<![<>] *)`;

/** Returns a pattern for the text before a word. A command's name does not count among the words of `echo`. */
const afterCommand = (...commands: string[]) =>
  new RegExp(String.raw`(?<![\w.-])(?:${commands.join('|')})$(?<!\becho [^\n;|&(]*)`);

/** A word with spaces after these is a whole command line. */
const BEFORE_COMMAND_LINE = afterCommand(
  String.raw`(?:${SHELL}|su|runuser|flock)\s(?:[^\n;|&]*\s)?-[a-z]*c\s+`,
  String.raw`(?:ssh|eval)\s${ARGUMENTS}`,
);
/** Any word after these is an argument in a command line, as in `ssh -p 22 host rm ▮`. */
const BEFORE_ARGUMENT = afterCommand(String.raw`(?:${SSH}|eval) +[^-\s]${ARGUMENTS} `);
/** A command that runs its standard input as a script. */
const RUNS_INPUT = String.raw`(?:${SSH}|${SHELL}(?: +-\S+)*|(?:su|runuser) [^\n;|&<>]*) *`;
const BEFORE_SCRIPT = afterCommand(String.raw`${RUNS_INPUT}<<.*\n`, String.raw`cat *<< *\S+ *\| *${RUNS_INPUT}\r?\n`);

const textBefore = ({ outline }: GuardInput, { start }: Span) =>
  outline.slice(Math.max(0, start - 200), start).replace(/\\\r?\n/g, ' ');

/** Returns true if a second shell reads a word, whose text is `text` once its quotes are removed. */
export function isWordReadTwice(input: GuardInput, word: Span, text: string): boolean {
  const before = textBefore(input, word);
  return (
    (BEFORE_ARGUMENT.test(before) || (/\s/.test(text) && BEFORE_COMMAND_LINE.test(before))) &&
    kindOfText(text) !== 'sql'
  );
}

/** Returns true if a here-document is the script of a second shell, as after `ssh host <<EOF`. */
export const isScript = (input: GuardInput, document: Span) => BEFORE_SCRIPT.test(textBefore(input, document));

function secondShellFault(macro: EvaluatedMacro): Fault {
  const { written } = macro.linked;
  const twice = encodedMacro(isEncodedBy(macro, 'shell') ? written : encodedMacro(written, 'shell'), 'shell');
  const hint = `Write ${clip(twice)}, outside all quotes and not in a here-document. For a space, quotes that the second shell sees are enough.`;
  return unsafeText('A second shell reads this text, and would split, drop or run the value.', hint);
}

/** Refuses a value that the second shell would act on. `text` is what that shell reads of `span`. */
export function guardSecondReading(input: GuardInput, span: Span, text: string): void {
  const { macros, words } = new ShellReader(text);
  const wholeWords = new Set(words.filter(({ start, end }) => end - start === 1).map(({ start }) => start));
  for (const [position, index] of input.macrosIn(span).entries()) {
    const { offset = 0, place } = macros[position] ?? {};
    input.checkValue(index, (macro) => {
      const value = unwrapEncoder('shell')(macro);
      if (value instanceof Raw || (place === 'word' && isEncodedBy({ value }, 'shell'))) return;
      const received = toText(value, macro.scope);
      const isDropped = received === '' && wholeWords.has(offset);
      if (isDropped || (place === 'word' ? NOT_IN_WORD : NOT_IN_QUOTES).test(received)) throw secondShellFault(macro);
    });
  }
}
