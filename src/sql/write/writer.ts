// One value on its way into one place, with the checks that hold for every kind of value.

import { isOverridden } from '../../core/evaluate/time.js';
import type { EvaluatedMacro } from '../../core/template/evaluated-macro.js';
import type { Ban } from '../../core/template/neighbours.js';
import { DATA, joinTexts } from '../../core/values/index.js';
import type { Dialect } from '../dialects/facts.js';
import type { Escaping, Quoting } from '../dialects/quotings.js';
import { type Refusal, refuse } from '../refusals.js';
import type { Place, Script } from '../scan/script.js';
import { bansAt } from './enclosures.js';
import { takesPlaceholder } from './placeholders.js';

/** Stands in the text for a bound value. No template or value can hold one. */
export const BOUND = '\0';

export const BAD_CHARACTER: Ban<Refusal> = { pattern: /\0|\p{Surrogate}/u, refusal: 'badCharacter' };
const BEYOND_ASCII = /[^\0-\x7f]/;

export class MacroWriter {
  readonly dialect: Dialect;
  readonly outline: string;

  /** @param bound Where it is given, text that a placeholder can carry is added to it, and `BOUND` is written instead. */
  constructor(
    { dialect, outline }: Script,
    readonly place: Place,
    readonly macro: EvaluatedMacro,
    private readonly bound?: string[],
  ) {
    this.dialect = dialect;
    this.outline = outline;
  }

  /** Whether the value is the template's own, a constant or a time, and not a parameter's. */
  get isOwn(): boolean {
    const { linked, scope, result } = this.macro;
    const { body } = linked.node;
    if ('name' in body && body.kind !== 'call' && scope.isLocal(body.name ?? '')) return !(result.origin & DATA);
    return body.kind === 'literal' || body.kind === 'dates' || (body.kind === 'time' && !isOverridden(body, scope));
  }

  /** The template's character at this distance from the macro. */
  beside(distance: number): string {
    return this.outline.charAt(this.place.offset + distance);
  }

  /** Whether its word touches a `-` or a `/`, as a piece of a date does. */
  get isBesideSign(): boolean {
    const { start, end } = this.place.token;
    return /[-/]/.test(this.outline.charAt(start - 1) + this.outline.charAt(end));
  }

  refuse(refusal: Refusal): never {
    throw refuse(refusal, this.macro.linked.written);
  }

  allowed(text: string, ban: Ban<Refusal> | undefined): string {
    if (ban?.pattern.test(text)) this.refuse(ban.refusal);
    return text;
  }

  /** The text as it stands between such quotes, unless no escape makes it safe here. */
  escaped(text: string, quoting: Escaping): string {
    for (const ban of [BAD_CHARACTER, quoting.refuses, ...bansAt(this.place, quoting, this.outline)])
      this.allowed(text, ban);
    return this.allowed(quoting.escape(text), this.dialect.substitutes);
  }

  /** Whether the text needs a prefix that the string lacks. */
  isTooWide(text: string, { widePrefix }: Quoting): boolean {
    return widePrefix !== undefined && BEYOND_ASCII.test(text);
  }

  /** A whole string, with its quotes, or the mark of a bound value. */
  string(text: string, mayBind = true, quote = "'"): string {
    const quoting = this.dialect.quotings[quote] as Escaping;
    const escaped = this.escaped(text, quoting);
    if (mayBind && this.binds(text)) return BOUND;
    return `${this.isTooWide(text, quoting) ? quoting.widePrefix : ''}${quote}${escaped}${quote}`;
  }

  binds(text: string): boolean {
    const { bound, dialect } = this;
    if (
      !bound ||
      this.isOwn ||
      bound.length >= (dialect.placeholders?.most ?? 0) ||
      !takesPlaceholder(this.place, this.outline, dialect)
    )
      return false;
    bound.push(text);
    return true;
  }

  quotedName(parts: readonly string[]): string {
    const { ddl } = this.dialect;
    const name = ddl && this.place.bans.includes(ddl.ban) ? ddl.name : this.dialect.name;
    return joinTexts(parts, '.', (part) => (name.open ?? name.close) + this.escaped(part, name) + name.close);
  }
}
