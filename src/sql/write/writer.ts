// Writes one macro's value at its place, with the checks that apply to every kind of value.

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

/** Marks the position of a bind parameter in the output. No template or value can contain this character. */
export const BOUND = '\0';

export const BAD_CHARACTER: Ban<Refusal> = { pattern: /\0|\p{Surrogate}/u, refusal: 'badCharacter' };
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
    throw refuse(refusal, this.macro.linked.written);
  }

  /** Returns the text, or throws if it matches the ban. */
  checkText(text: string, ban: Ban<Refusal> | undefined): string {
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
  isTooWide(text: string, { widePrefix }: Quoting): boolean {
    return widePrefix !== undefined && BEYOND_ASCII.test(text);
  }

  /** Returns a string literal with its quotes, or `BOUND` if the text becomes a bind parameter. */
  writeString(text: string, mayBind = true, quote = "'"): string {
    const quoting = this.dialect.quotings[quote] as Escaping;
    const escaped = this.escape(text, quoting);
    if (mayBind && this.tryBind(text)) return BOUND;
    return `${this.isTooWide(text, quoting) ? quoting.widePrefix : ''}${quote}${escaped}${quote}`;
  }

  /** Adds the text to the bind parameters if a placeholder works here, and returns whether it did. */
  tryBind(text: string): boolean {
    const { bound, dialect } = this;
    if (!bound || this.isFromTemplate || bound.length >= (dialect.placeholders?.most ?? 0)) return false;
    if (!takesPlaceholder(this.place, this.outline, dialect)) return false;
    bound.push(text);
    return true;
  }

  writeQuotedName(parts: readonly string[]): string {
    const { ddl } = this.dialect;
    const name = ddl && this.place.bans.includes(ddl.ban) ? ddl.name : this.dialect.name;
    return joinTexts(parts, '.', (part) => (name.open ?? name.close) + this.escape(part, name) + name.close);
  }
}
