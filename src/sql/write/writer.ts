// Writes one macro's value at its place, with the checks that apply to every kind of value.

import { isOverridden } from '../../core/evaluate/time.js';
import type { EvaluatedMacro } from '../../core/template/evaluated-macro.js';
import { matchesAt } from '../../core/util/regex.js';
import { DATA, joinTexts } from '../../core/values/index.js';
import type { Dialect } from '../dialects/facts.js';
import type { Escaping, Quoting } from '../dialects/quotings.js';
import { type Refusal, refuse, type SqlBan } from '../refusals.js';
import { wordSet } from '../scan/keywords.js';
import type { Body, Place, Script } from '../scan/script.js';

// The text that a value must not contain inside a dollar-quoted body or a `/*!` comment.
const IN_BODY: SqlBan = { pattern: /[$'"`\\]/, refusal: 'inDollarBody' };
const IN_RUNNABLE_COMMENT: SqlBan = { pattern: /\*\/|\/\*|^[*/]|[*/]$|^$/, refusal: 'inRunnableComment' };
const STARTS_TAG: SqlBan = { pattern: /\$[\w\x80-\uffff]*$/, refusal: 'endsBody' };

/** Returns true if the body is SQL or PL/pgSQL, and so has the same quoting rules as the text around it. */
function isRoutine({ role }: Body): boolean {
  const { verb, language } = role.statement;
  if (language === undefined) return verb === 'do';
  return (language === 'sql' || language === 'plpgsql') && (verb === 'do' || role.previous === 'as');
}

/** Returns true if the string is probably dynamic SQL, which would need a second level of escaping. */
const isDynamicSql = ({ token, role }: Place) => role.previous === 'execute' || token.holdsQuote;

function bansInBodies(place: Place, quoting: Quoting, outline: string): SqlBan[] {
  const { bodies, offset } = place;
  if (quoting.isName || !bodies.every(isRoutine) || isDynamicSql(place)) return [IN_BODY];
  const tags = new RegExp(bodies.map(({ tag }) => tag.replaceAll('$', '\\$')).join('|'));
  const goesOn = /[\w\0\x80-\uffff]/.test(outline.charAt(offset + 1));
  return [{ pattern: tags, refusal: 'endsBody' }, ...(goesOn ? [STARTS_TAG] : [])];
}

/** Returns the bans on text that is written in these quotes at this place. */
function bansAt(place: Place, quoting: Quoting, outline: string): readonly SqlBan[] {
  if (place.token.within === 'runnableComment') return [...place.bans, IN_RUNNABLE_COMMENT];
  return place.bodies.length === 0 ? place.bans : [...place.bans, ...bansInBodies(place, quoting, outline)];
}

/** A result that has its own rules for where it may stand, as an interpolation of the `sql` tag has. */
export interface PlacedResult {
  /** Returns the value to write at the writer's place, or throws. */
  valueAt(writer: MacroWriter): unknown;
}

/** Marks the position of a bind parameter in the output. No template or value can contain this character. */
export const BOUND = '\0';

export const BAD_CHARACTER: SqlBan = { pattern: /\0|\p{Surrogate}/u, refusal: 'badCharacter' };
/**
 * The refusals that adding quotes would fix. In an unquoted stage path such as `@stage/dt=▮`, they are replaced by
 * `inStagePath`, because their usual hints would quote only part of the path.
 */
const NEEDS_QUOTES = wordSet(
  'bareText bareWord bareCode bareDate unquotedDate leadingZero notAWord notAName notANumber notASetting formsKeyword',
);
const BEYOND_ASCII = /[^\0-\x7f]/;

export class MacroWriter {
  readonly dialect: Dialect;
  readonly outline: string;

  /** @param bound If given, collects the values that can be bind parameters. `BOUND` is written in their place. */
  constructor(
    { dialect, outline }: Script,
    readonly place: Place,
    readonly macro: EvaluatedMacro,
    private readonly bound?: string[],
  ) {
    this.dialect = dialect;
    this.outline = outline;
  }

  /** True if the value is a constant or a time from the template, and does not come from a parameter. */
  get isFromTemplate(): boolean {
    const { linked, scope, result } = this.macro;
    const { body } = linked.node;
    if ('name' in body && body.kind !== 'call' && scope.isLocal(body.name ?? '')) return !(result.origin & DATA);
    return body.kind === 'literal' || body.kind === 'dates' || (body.kind === 'time' && !isOverridden(body, scope));
  }

  /** Returns the outline's character at this distance from the macro. */
  beside(distance: number): string {
    return this.outline.charAt(this.place.offset + distance);
  }

  /** True if the macro's word touches a `-` or a `/`, as part of a date does. */
  get isBesideSign(): boolean {
    const { start, end } = this.place.token;
    return /[-/]/.test(this.outline.charAt(start - 1) + this.outline.charAt(end));
  }

  refuse(refusal: Refusal): never {
    const { dialect, outline, place } = this;
    const isInPath =
      place.token.kind === 'word' && dialect.stagePath && matchesAt(dialect.stagePath, outline, place.offset);
    throw refuse(isInPath && NEEDS_QUOTES.has(refusal) ? 'inStagePath' : refusal, this.macro.linked.written);
  }

  /** Returns the text, or throws if it matches the ban. */
  checkText(text: string, ban: SqlBan | undefined): string {
    if (ban?.pattern.test(text)) this.refuse(ban.refusal);
    return text;
  }

  /** Returns the text escaped for these quotes. Throws if no escape makes it safe here. */
  escape(text: string, quoting: Escaping): string {
    for (const ban of [BAD_CHARACTER, quoting.refuses, ...bansAt(this.place, quoting, this.outline)])
      this.checkText(text, ban);
    return this.checkText(quoting.escape(text), this.dialect.substitutes);
  }

  /** Returns true if the text is not ASCII and the string needs a prefix for that, as in `N'…'`. */
  needsWidePrefix(text: string, { widePrefix }: Quoting): boolean {
    return widePrefix !== undefined && BEYOND_ASCII.test(text);
  }

  /** Returns a string literal with its quotes, or `BOUND` if the text becomes a bind parameter. */
  writeString(text: string, mayBind = true, quote = "'"): string {
    const quoting = this.dialect.quotings[quote] as Escaping;
    this.checkText(this.checkText(text, quoting.refuses), this.dialect.substitutes);
    if (mayBind && this.tryBind(text)) return BOUND;
    return `${this.needsWidePrefix(text, quoting) ? quoting.widePrefix : ''}${quote}${this.escape(text, quoting)}${quote}`;
  }

  /** Adds the text to the bind parameters if a placeholder works here, and returns whether it did. */
  tryBind(text: string): boolean {
    const { bound, dialect } = this;
    if (!bound || !this.place.takesPlaceholder || this.isFromTemplate) return false;
    if (bound.length >= (dialect.placeholders?.most ?? 0)) return false;
    bound.push(this.checkText(text, BAD_CHARACTER));
    return true;
  }

  writeQuotedName(parts: readonly string[]): string {
    const { ddl, quotings } = this.dialect;
    const { nameQuote } = ddl && this.place.bans.includes(ddl.ban) ? ddl : this.dialect;
    const quoting = quotings[nameQuote] as Escaping;
    return joinTexts(parts, '.', (part) => nameQuote + this.escape(part, quoting) + quoting.close);
  }
}
