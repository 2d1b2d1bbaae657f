// Guards shell scripts: a value must stay inside one word, and must not run a command.

import { clip, type Fault, type Span } from '../core/errors/index.js';
import type { Expression } from '../core/syntax/nodes.js';
import { childrenOf } from '../core/syntax/walk.js';
import { type EvaluatedMacro, encodedMacro, MACRO_MARK } from '../core/template/evaluated-macro.js';
import { groupBy } from '../core/util/lists.js';
import { matchesAt } from '../core/util/regex.js';
import { DEFAULTED, toText } from '../core/values/index.js';
import { kindOfKey } from './detect.js';
import {
  type EmbeddedText,
  followsEscape,
  type Guard,
  type GuardInput,
  isEncodedBy,
  needsEncoder,
  needsRewrite,
  unsafeText,
  unwrapEncoder,
  type ValueCheck,
  type VariableTest,
} from './guard.js';
import { guardSecondReading, isScript, isWordReadTwice } from './second-shell.js';
import {
  type HereDocument,
  NOT_IN_QUOTES,
  NOT_IN_WORD,
  type ShellPlace,
  ShellReader,
  type ShellWord,
} from './shell-reader.js';

const REASON = 'The value has a character that the shell would act on.';

function checkArithmetic(outline: string, offset: number, isWord: boolean): ValueCheck {
  // A leading zero means octal, except after `10#` or another digit.
  const pattern = /[\d#]/.test(outline.charAt(offset - 1)) ? /^\d+$/ : /^[-+]?(0?[0-7]|[1-9]\d*)$/;
  return (macro) => {
    if (pattern.test(isWord ? toText(unwrapEncoder('shell')(macro), macro.scope) : macro.text)) return;
    const hint =
      'Give a whole number, without shell(…). For one with a leading zero, such as a month, write 10# before the macro.';
    throw unsafeText('The shell evaluates this as arithmetic, where text can run as code and 08 is octal.', hint);
  };
}

function specialCharacterFault(macro: EvaluatedMacro, place: ShellPlace, isWhole: boolean): Fault {
  const { written } = macro.linked;
  const encoded = encodedMacro(written, 'shell');
  // Options, a pattern or a variable may be meant for the shell to read.
  const mayBeCode = /^-|[*?]|^~|\$[\w{]/.test(macro.text);
  if (place === 'word') {
    const asCode = `If the value is meant to be code, write ${clip(encodedMacro(written, 'raw'))}.`;
    return needsEncoder(REASON, macro, 'shell', mayBeCode ? asCode : undefined);
  }
  if (place !== '"' && place !== "'")
    return unsafeText(REASON, `Assign it first, as in name=${clip(encoded)}, and use $name here.`);
  const [from, to] = isWhole ? [place + written + place, encoded] : [written, place + encoded + place];
  return needsRewrite(REASON, from, to);
}

function checkAt(place: ShellPlace, outline: string, offset: number): ValueCheck {
  if (place === 'arithmetic' || place === 'numberWord') return checkArithmetic(outline, offset, place === 'numberWord');
  const isLiteral = place === "'" || place === 'comment' || place === 'literalDocument';
  const followsName = !isLiteral && matchesAt(/(?<=\$[A-Za-z_]\w{0,200})/y, outline, offset);
  const followsDollarOrEscape = !isLiteral && (outline[offset - 1] === '$' || followsEscape(outline, offset));
  const bans = place === 'word' || place === 'unsure' ? NOT_IN_WORD : NOT_IN_QUOTES;
  const isWhole = outline[offset - 1] === place && outline[offset + 1] === place;
  return (macro) => {
    if (followsDollarOrEscape || (followsName && /^\w/.test(macro.text)))
      throw unsafeText('The value would become part of the variable or the escape before it.', 'Put "" between them.');
    if (!isEncodedBy(macro, 'shell')) {
      if (bans.test(macro.text)) throw specialCharacterFault(macro, place, isWhole);
    } else if (place !== 'word') {
      const hint = 'Assign it to a variable first, outside any quotes.';
      throw unsafeText('shell(…) writes its own quotes, which may mean nothing here.', hint);
    }
  };
}

const decodeDoubleQuoted = (text: string) => text.replace(/\\([$`"\\])|\\\n/g, '$1');

/** Removes the quotes and escapes from a word, as the shell does before it passes the word to a program. */
function unquote(word: string): string {
  return word.replace(
    /'([^']*)'|"([^"\\]*(?:\\.[^"\\]*)*)"|\\(.)/gs,
    (_, single?: string, double?: string, escaped?: string) => single ?? escaped ?? decodeDoubleQuoted(double ?? ''),
  );
}

/** Guards text that a second shell reads: the paths and queries in its words, and then the values themselves. */
function guardInnerCommands(input: GuardInput, span: Span, text: string, embedded: EmbeddedText): void {
  const customGuard: Guard = (inner) => {
    for (const word of new ShellReader(inner.outline).words) guardWordText(inner, word);
  };
  input.guardEmbedded(span, { ...embedded, customGuard });
  guardSecondReading(input, span, text);
}

/** Guards the text that a program receives as one argument, such as a path or a query. */
function guardWordText(input: GuardInput, word: ShellWord): void {
  const text = input.outline.slice(word.start, word.end);
  const [assignment = '', name] = /^([\w.-]+)=/.exec(text) ?? [];
  const value = unquote(text.slice(assignment.length));
  // The name selects a guard only for a quoted value or a lone macro. In `sql_mode=a${b}`, the value is not SQL.
  const key = /["']/.test(text) || value === MACRO_MARK ? (name ?? word.previous.match(/^--.*/)?.[0]) : undefined;
  const byKey = kindOfKey(key ?? '');
  const fallback = byKey ?? (value.includes('/') && !/\s/.test(value) ? 'path' : undefined);
  const span = { start: word.start + assignment.length, end: word.end };
  const embedded = { decode: unquote, received: unwrapEncoder('shell'), fallback };
  input.guardEmbedded(span, embedded);
  if (isWordReadTwice(input, word, value)) guardInnerCommands(input, span, value, embedded);
}

function guardWord(input: GuardInput, word: ShellWord): void {
  guardWordText(input, word);
  const [text, next] = [input.outline.slice(word.start, word.end), input.outline.charAt(word.end)];
  const asDescriptor = 'The shell would read the number as a file descriptor.';
  if (next === '<' || next === '>') input.banText(word, /^\d+$/, asDescriptor, `Put a space before the ${next}.`);
  if (!/^\0+$/.test(text)) return;
  input.checkText(word, (written, macro) => {
    if (word.previous === 'in' && Array.isArray(macro.value)) {
      const hint = "Give each item a word, as in $<for item in list join ' '>${item}$<endfor>.";
      throw unsafeText('The list would be one word with commas, so the loop would run once.', hint);
    }
    const reason = 'The value is empty, so the shell would drop the argument.';
    if (written === '') throw needsEncoder(reason, macro, 'shell', 'To leave the argument out, put it in $<if …>.');
  });
}

function guardDocument(input: GuardInput, document: HereDocument): void {
  const { start, end, endLine, isLiteral } = document;
  const text = input.outline.slice(start, end);
  const decode = isLiteral ? undefined : (inside: string) => inside.replace(/\\([$`\\])|\\\n/g, '$1');
  input.guardEmbedded({ start, end: start + text.trimEnd().length }, { decode });
  if (isScript(input, document)) guardInnerCommands(input, document, decode?.(text) ?? text, { decode });
  const endsDocument = { test: (written: string) => written.trim() === endLine };
  for (const { 0: line, index } of text.matchAll(/.+/g)) {
    const span = { start: start + index, end: start + index + line.length };
    input.banText(span, endsDocument, 'The value would end the here-document.', 'Choose another word to end it.');
  }
}

function mentions(node: Expression, name: string | undefined): boolean {
  if ('name' in node && node.name?.match(/\w+/g)?.includes(name as string)) return true;
  return childrenOf(node).some((child) => mentions(child, name));
}

/**
 * Returns the test for a `${name}` that names a variable of the script. That holds if the script sets the variable
 * without reading it, so `n=1` counts and `n=${n}` does not.
 */
function createVariableTest(input: GuardInput, { setters }: ShellReader): VariableTest {
  const candidates = setters
    .filter(({ name, start, end }) => !new RegExp(`\\$\\{?${name}\\b`).test(input.outline.slice(start, end)))
    .map((setter) => ({ name: setter.name, inside: input.macrosIn(setter) }));
  const known = groupBy(candidates, ({ name }) => name);
  return (index, macros) => {
    const name = (macros[index] as EvaluatedMacro).linked.node.variable;
    const reads = (at: number) => mentions((macros[at] as EvaluatedMacro).linked.node.body, name);
    return name !== undefined && (known.get(name)?.some(({ inside }) => !inside.some(reads)) ?? false);
  };
}

/** Leaves the script's variables as written, and refuses one that the default of a parameter would replace. */
function guardVariables(input: GuardInput, reader: ShellReader): void {
  const isVariable = createVariableTest(input, reader);
  input.setVariableTest((index, macros) => {
    const { linked, scope } = macros[index] as EvaluatedMacro;
    return isVariable(index, macros) && !scope.has(linked.node.variable as string);
  });
  for (const [index, offset] of input.offsets.entries()) {
    input.checkValue(index, ({ linked, result, scope }, macros) => {
      const name = linked.node.variable as string;
      if (!(result.origin & DEFAULTED) || !isVariable(index, macros) || scope.isLocal(name)) return;
      // In `$day_old`, the text after the variable would become part of its name.
      const variable = /[\w\0]/.test(input.outline.charAt(offset + 1)) ? `\${${name}:-}` : `$${name}`;
      const hint = `Write $<${name}> for the parameter, or ${variable} for the script's variable.`;
      throw unsafeText("The script sets this variable, but the macro would print a parameter's default.", hint);
    });
  }
}

export const guardShell: Guard = (input) => {
  const { outline } = input;
  const reader = new ShellReader(outline);
  if (reader.setters.length > 0) guardVariables(input, reader);
  for (const word of reader.words) guardWord(input, word);
  for (const document of reader.documents) guardDocument(input, document);
  for (const [index, { place, offset }] of reader.macros.entries())
    input.checkValue(index, checkAt(place, outline, offset));
};
