// Writes each value for the place where its macro stands, or refuses it.

import { Unresolved } from '../../core/errors/index.js';
import { type EvaluatedMacro, keptText } from '../../core/template/evaluated-macro.js';
import { type Ban, groupOf, isTrusted, seamAt, textOfGroup } from '../../core/template/neighbours.js';
import { unicode } from '../../core/util/regex.js';
import { Encoded, Raw, scalarText } from '../../core/values/index.js';
import type { Escaping } from '../dialects/quotings.js';
import type { Refusal } from '../refusals.js';
import type { RawCommand } from '../scan/clauses.js';
import type { Place, Script } from '../scan/script.js';
import type { SqlToken } from '../scan/tokens.js';
import { checkNoDateSpelt, checkNotInDate } from './numbers.js';
import { inQuotes } from './quoted.js';
import { writeUnquotedValue } from './unquoted.js';
import { Variables } from './variables.js';
import { checkWord, inStrictPlace, inWord } from './words.js';
import { BAD_CHARACTER, MacroWriter } from './writer.js';

const SETTING = unicode`^[\p{L}\p{M}\p{Nd}_./:,=@+-]*$`;
const COMMENT_MARK: Ban<Refusal> = { pattern: /--|\/\*/, refusal: 'notASetting' };

/** Whether `text` means what `written` does, so that it can be pasted as it is. */
export function isPasteable(text: string, written: string): boolean {
  const bare = (sql: string) => sql.replace(/[ \t\r\n]/g, '').toLowerCase();
  return bare(text) === bare(written);
}

export class ScriptWriter {
  readonly variables: Variables | undefined;

  /** @param isPasting Whether it only judges text that will be pasted, for a guard. */
  constructor(
    private readonly script: Script,
    private readonly isPasting = false,
  ) {
    const setsAny = script.dialect.variables && script.statements.some(({ command }) => command?.key);
    this.variables = setsAny ? new Variables(script) : undefined;
  }

  write(index: number, macros: readonly EvaluatedMacro[], bound?: string[]): string {
    const { script, variables } = this;
    const macro = macros[index] as EvaluatedMacro;
    const place = script.places[index] as Place;
    if (variables?.isForeign(index, macros)) variables.checkNotGiven(index, macros);
    const writer = new MacroWriter(script, place, macro, bound);
    const { token, role } = place;
    const mayBeInDate = token.kind === 'word' && writer.isBesideSign && !isTrusted(macro) && !role.statement.command;
    if (mayBeInDate) checkNotInDate(writer, macros[index + 1]);
    macro.text = this.textAt(writer, macros);
    if (mayBeInDate) checkNoDateSpelt(writer, index, macros);
    this.checkTogether(writer, index, macros);
    return macro.text;
  }

  private textAt(writer: MacroWriter, macros: readonly EvaluatedMacro[]): string {
    const { place, macro } = writer;
    const value = macro.value instanceof Encoded ? macro.value.text : macro.value;
    if (value instanceof Raw) return writer.allowed(value.text, BAD_CHARACTER);
    if (value instanceof Unresolved && value.why === 'missing') throw value.fault();
    if (place.hazard || place.kind === 'comment') writer.refuse(place.hazard ?? 'inComment');
    if (place.isInDoubt) writer.refuse('inDoubt');
    if (value instanceof Unresolved) return kept(writer, keptText(macro, value));
    const { command } = place.role.statement;
    return command && place.offset >= command.start
      ? this.inCommand(writer, value, command, macros)
      : this.inSql(writer, value);
  }

  private inSql(writer: MacroWriter, value: unknown): string {
    const { place } = writer;
    const { quoting, within } = place.token;
    if (place.kind === 'quoted') return inQuotes(writer, value, quoting as Escaping);
    if (place.kind === 'strict') return inStrictPlace(writer, value, quoting?.close.length === 1 && within !== 'hint');
    return place.kind === 'word' ? inWord(writer, value) : writeUnquotedValue(writer, value, this.isPasting);
  }

  /** The client takes this text raw, and the engine pastes it wherever the script reads the setting back. */
  private inCommand(
    writer: MacroWriter,
    value: unknown,
    command: RawCommand,
    macros: readonly EvaluatedMacro[],
  ): string {
    const { script } = this;
    const readers = this.variables ? this.variables.readersOf(command, macros) : [];
    const isReadIn = (kind: SqlToken['kind']) =>
      readers?.some((index) => script.places[index]?.token.kind === kind) ?? true;
    const isWhole = command.end - command.start === 1;
    const isPlain = writer.place.token.kind === 'word' && typeof value !== 'object';
    const text = isPlain ? scalarText(value, writer.macro.scope) : '';
    if (isPlain && text === '' && isWhole) writer.refuse('emptyValue');
    if (isPlain && !isReadIn('word') && !command.hasBrackets) {
      // After a command, a hyphen would start an option.
      if (SETTING.test(text) && (command.key !== undefined || !text.startsWith('-'))) return text;
      if (!text.startsWith("'")) writer.refuse('notASetting');
    } else if (isPlain && isWhole && readers) {
      const fits = (index: number) =>
        isPasteable(text, this.textAt(new MacroWriter(script, script.places[index] as Place, writer.macro), macros));
      return readers.every(fits) && !/[\r\n]/.test(text) ? text : writer.refuse('escapeInSetting');
    }
    const written = this.inSql(writer, value);
    return written.includes('\\') || (isReadIn('quoted') && /['"`]/.test(written))
      ? writer.refuse('escapeInSetting')
      : written;
  }

  /** Checks what the value forms with its neighbours, once the last of them is written. */
  private checkTogether(writer: MacroWriter, index: number, macros: readonly EvaluatedMacro[]): void {
    const { outline, dialect } = this.script;
    const { token, offset, kind, role } = writer.place;
    const { command } = role.statement;
    const isRaw = command !== undefined && token.kind === 'word' && !command.hasBrackets;
    if (kind === 'word' && !isRaw && this.script.places[index + 1]?.token !== token) {
      checkWord(writer, groupOf(outline.slice(token.start, token.end), index), macros);
    }
    const ban = isRaw ? COMMENT_MARK : token.kind === 'quoted' ? dialect.substitutes : undefined;
    const seam = ban && seamAt(outline, offset, index);
    // What the template's own text holds is the author's.
    if (seam && !ban.pattern.test(seam.outline)) writer.allowed(textOfGroup(seam, macros), ban);
  }
}

/** Kept text goes to the database as it is, so it must leave the SQL around it as the scanner read it. */
function kept(writer: MacroWriter, text: string): string {
  const close = writer.place.token.quoting?.close;
  const unpaired = text.replace(/'[^'"`]*'|"[^'"`]*"/g, '');
  const changesSql =
    (close !== undefined && text.includes(close)) || /['"`]/.test(unpaired) || /\\|--|\/\*|\*\//.test(text);
  return changesSql ? writer.refuse('keptQuote') : text;
}
