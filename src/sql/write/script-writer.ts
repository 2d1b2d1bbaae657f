// Writes each value for the place where its macro stands, or refuses it.

import { Unresolved } from '../../core/errors/index.js';
import { type EvaluatedMacro, keptText } from '../../core/template/evaluated-macro.js';
import { adjacentMacrosAt, groupOf, isTrusted, textOfGroup } from '../../core/template/outline.js';
import { unicode } from '../../core/util/regex.js';
import { Encoded, Raw, scalarText } from '../../core/values/index.js';
import type { Escaping } from '../dialects/quotings.js';
import type { SqlBan } from '../refusals.js';
import type { RawCommand } from '../scan/clauses.js';
import type { Place, Script } from '../scan/script.js';
import type { SqlToken } from '../scan/tokens.js';
import { checkWord, writeInStrictPlace, writeInWord } from './names.js';
import { checkNoDateFormed, checkNotInDate } from './numbers.js';
import { writeInQuotes, writeInRows } from './quoted.js';
import { writeUnquotedValue } from './unquoted.js';
import { Variables } from './variables.js';
import { BAD_CHARACTER, MacroWriter, type PlacedResult } from './writer.js';

const SETTING = unicode`^[\p{L}\p{M}\p{Nd}_./:,=@+-]*$`;
const COMMENT_MARK: SqlBan = { pattern: /--|\/\*/, refusal: 'notASetting' };

/** Returns true if `text` equals the SQL in `written` apart from spaces and case, and so can be pasted unchanged. */
export function isPasteable(text: string, written: string): boolean {
  const bare = (sql: string) => sql.replace(/[ \t\r\n]/g, '').toLowerCase();
  return bare(text) === bare(written);
}

export class ScriptWriter {
  readonly variables: Variables | undefined;

  constructor(private readonly script: Script) {
    const setsAny = script.dialect.variables && script.statements.some(({ command }) => command?.key);
    this.variables = setsAny ? new Variables(script) : undefined;
  }

  write(index: number, macros: readonly EvaluatedMacro[], bound?: string[]): string {
    const { script, variables } = this;
    const macro = macros[index] as EvaluatedMacro;
    const place = script.places[index] as Place;
    variables?.checkNotGiven(index, macros);
    const writer = new MacroWriter(script, place, macro, bound);
    const { token, role } = place;
    const mayBeInDate = token.kind === 'word' && writer.isBesideSign && !isTrusted(macro) && !role.statement.command;
    if (mayBeInDate) checkNotInDate(writer, macros[index + 1]);
    macro.text = this.writeAtPlace(writer, macros);
    if (mayBeInDate) checkNoDateFormed(writer, index, macros);
    this.checkWithNeighbours(writer, index, macros);
    return macro.text;
  }

  private writeAtPlace(writer: MacroWriter, macros: readonly EvaluatedMacro[]): string {
    const { place, macro } = writer;
    const value = macro.value instanceof Encoded ? macro.value.text : macro.value;
    if (value instanceof Raw) return writer.checkText(value.text, BAD_CHARACTER);
    if (value instanceof Unresolved && value.why === 'missing') throw value.fault();
    if (place.hazard || place.kind === 'comment') writer.refuse(place.hazard ?? 'inComment');
    if (place.isInDoubt) writer.refuse('inDoubt');
    if (value instanceof Unresolved) return writeKeptText(writer, keptText(macro, value));
    const { command } = place.role.statement;
    const { valueAt } = macro.result as Partial<PlacedResult>;
    const placed = valueAt ? valueAt.call(macro.result, writer) : value;
    if (command && place.offset >= command.start) return this.writeInCommand(writer, placed, macros);
    return this.writeInSql(writer, placed);
  }

  private writeInSql(writer: MacroWriter, value: unknown): string {
    const { place } = writer;
    const { quoting, within } = place.token;
    if (place.kind === 'quoted') return writeInQuotes(writer, value, quoting as Escaping);
    if (place.kind === 'rows') return writeInRows(writer, value);
    if (place.kind === 'strict')
      return writeInStrictPlace(writer, value, quoting?.close.length === 1 && within !== 'hint');
    return place.kind === 'word' ? writeInWord(writer, value) : writeUnquotedValue(writer, value);
  }

  /**
   * Writes a value in a client command such as `set k=▮`. The engine pastes that text wherever the script reads `${k}`.
   */
  private writeInCommand(writer: MacroWriter, value: unknown, macros: readonly EvaluatedMacro[]): string {
    const { script } = this;
    const command = writer.place.role.statement.command as RawCommand;
    const readers = this.variables ? this.variables.readersOf(command, macros) : [];
    const isReadIn = (kind: SqlToken['kind']) =>
      readers?.some((index) => script.places[index]?.token.kind === kind) ?? true;
    const isWhole = command.end - command.start === 1;
    const isPlain = writer.place.token.kind === 'word' && typeof value !== 'object';
    const text = isPlain ? scalarText(value, writer.macro.scope) : '';
    if (isPlain && text === '' && isWhole) writer.refuse('emptyValue');
    if (isPlain && !isReadIn('word') && !command.hasBrackets) {
      // In a command other than `set`, such as `add jar ▮`, a value that starts with a hyphen would be read as an
      // option.
      if (SETTING.test(text) && (command.key !== undefined || !text.startsWith('-'))) return text;
      if (!text.startsWith("'")) writer.refuse('notASetting');
    } else if (isPlain && isWhole && readers) {
      const writerAt = (index: number) => new MacroWriter(script, script.places[index] as Place, writer.macro);
      const fits = (index: number) => isPasteable(text, this.writeAtPlace(writerAt(index), macros));
      return readers.every(fits) && !/[\r\n]/.test(text) ? text : writer.refuse('escapeInSetting');
    }
    const written = this.writeInSql(writer, value);
    const hasEscape = written.includes('\\') || (isReadIn('quoted') && /['"`]/.test(written));
    return hasEscape ? writer.refuse('escapeInSetting') : written;
  }

  /** Checks the text that the value forms with its neighbours, after the last of them is written. */
  private checkWithNeighbours(writer: MacroWriter, index: number, macros: readonly EvaluatedMacro[]): void {
    const { outline, dialect } = this.script;
    const { token, offset, kind, role } = writer.place;
    const { command } = role.statement;
    const isRaw = command !== undefined && token.kind === 'word' && !command.hasBrackets;
    if (kind === 'word' && !isRaw && this.script.places[index + 1]?.token !== token)
      checkWord(writer, groupOf(outline.slice(token.start, token.end), index), macros);
    const ban = isRaw ? COMMENT_MARK : token.kind === 'quoted' ? dialect.substitutes : undefined;
    const seam = ban && adjacentMacrosAt(outline, offset, index);
    // A match in the template's literal text is deliberate, and is allowed.
    if (seam && !ban.pattern.test(seam.outline)) writer.checkText(textOfGroup(seam, macros), ban);
  }
}

/** Returns the text of a macro that is kept as written. Refuses quotes or comment marks that would change later SQL. */
function writeKeptText(writer: MacroWriter, text: string): string {
  const close = writer.place.token.quoting?.close;
  const unpaired = text.replace(/'[^'"`]*'|"[^'"`]*"/g, '');
  const changesSql =
    (close !== undefined && text.includes(close)) || /['"`]/.test(unpaired) || /\\|--|\/\*|\*\//.test(text);
  return changesSql ? writer.refuse('keptQuote') : text;
}
