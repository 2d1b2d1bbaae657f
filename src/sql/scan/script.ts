// The one reading of an outline as SQL: where each hole stands.
import { checkLimit, type Span } from '../../core/errors/index.js';
import { MACRO_MARK } from '../../core/template/evaluated-macro.js';
import type { Ban } from '../../core/template/neighbours.js';
import { endOfMatch, matchesAt } from '../../core/util/regex.js';
import type { Mutable } from '../../core/values/index.js';
import type { Dialect } from '../dialects/facts.js';
import { canEscape } from '../dialects/quotings.js';
import type { Refusal } from '../refusals.js';
import { ClauseReader, type Role, type Statement, setNext } from './clauses.js';
import { hazardAt } from './hazards.js';
import { type ClientCommand, SqlLexer } from './lexer.js';
import { insideOf, type SqlToken } from './tokens.js';

/** The inside of a dollar-quoted body. */
export interface Body extends Span {
  readonly tag: string;
  /** The statement that it is part of, and the token before it there. */
  readonly statement: Statement;
  readonly previous: string;
}

/** What the text before a place means for it. */
interface Surroundings {
  /** Outermost first. */
  readonly bodies: readonly Body[];
  readonly bans: readonly Ban<Refusal>[];
  readonly isInDoubt: boolean;
}

/** Where a hole stands. */
export interface Place extends Surroundings {
  readonly kind:
    | 'comment' // -- ▮
    | 'quoted' // 'a▮'
    | 'strict' // r'▮', or a hint
    | 'word' // t_▮
    | 'alone'; // a = ▮
  /** Why no value can stand here, as in `'C:\▮'`. */
  readonly hazard: Refusal | undefined;
  readonly offset: number;
  readonly token: SqlToken;
  readonly next: SqlToken | undefined;
  readonly role: Role;
}

const OPENS_PLACEHOLDER = new Uint8Array(128).map((_, code) => Number('?:@#$'.includes(String.fromCharCode(code))));
const ON_COPY_LINE: Ban<Refusal> = { pattern: /[\r\n]/, refusal: 'onCommandLine' };
const ON_COMMAND_LINE: Ban<Refusal> = { pattern: /[\r\n\\`$]/, refusal: 'onCommandLine' };

function kindOfPlace({ kind, within, quoting, text }: SqlToken): Place['kind'] {
  if (kind === 'comment') return kind;
  if (within === 'hint' || kind === 'hint') return 'strict';
  if (quoting) return canEscape(quoting) ? 'quoted' : 'strict';
  return text === MACRO_MARK ? 'alone' : 'word';
}

/** Whether the hole is all that its quotes hold. */
export const fillsQuotes = ({ token }: Place) => token.isClosed && token.end - token.start === 3;

export class Script {
  /** One for each hole, in order. */
  readonly places: Place[] = [];
  /** Those outside every body. */
  readonly statements: Statement[] = [];
  readonly comments: Span[] = [];
  /** The first placeholder that the template brings itself. */
  ownPlaceholder: Span | undefined = undefined;
  private nextMacro: number;
  /** Whether the last statement that had a hole is one of the dialect's `ddl`. */
  private ddl: { readonly start: number; readonly holds: boolean } | undefined = undefined;

  constructor(
    readonly outline: string,
    readonly dialect: Dialect,
  ) {
    this.nextMacro = this.holeFrom(0);
    this.read({ bodies: [], bans: [], isInDoubt: false });
  }

  private holeFrom(offset: number): number {
    const found = this.outline.indexOf(MACRO_MARK, offset);
    return found < 0 ? this.outline.length : found;
  }

  /** Reads the whole outline, or the innermost of the bodies that lie one inside another. */
  private read(outer: Surroundings): void {
    const { outline, dialect } = this;
    const { bodies } = outer;
    checkLimit('nesting', bodies.length);
    const lexer = new SqlLexer(outline, dialect, bodies.at(-1));
    const clauses = new ClauseReader(outline);
    const { misreads } = dialect;
    let { bans } = outer;
    let previous: SqlToken | undefined;
    /** The places of `previous`, which wait for the token after it. */
    let waiting: ((next: SqlToken | undefined) => void) | undefined;

    for (let token = lexer.next(); token; token = lexer.next()) {
      const { kind, text, start, end } = token;
      if (misreads && kind !== 'word' && kind !== 'symbol' && !bans.includes(misreads)) {
        if (misreads.after.test(outline.slice(start, end))) bans = [...bans, misreads];
      }
      if (kind === 'comment') this.comments.push(token);
      else {
        waiting?.(token);
        waiting = undefined;
      }
      if (this.nextMacro < end) {
        const isInDoubt = lexer.isInDoubt || outer.isInDoubt;
        const around = { bodies, bans: this.bansAt(bans, lexer.command, clauses.statement), isInDoubt };
        if (kind === 'body') {
          const body = { ...insideOf(token), tag: text, statement: clauses.statement, previous: clauses.previous };
          this.read({ ...around, bodies: [...bodies, body] });
        } else if (kind === 'comment') this.addPlaces(token, around, clauses.role(), previous, lexer)(undefined);
        else waiting = this.addPlaces(token, around, clauses.role(), previous, lexer);
      }
      if (kind === 'comment') continue;
      if (bodies.length === 0) this.note(token, clauses.statement);
      if (token.within !== 'hint' && kind !== 'hint') clauses.add(token, lexer.command);
      previous = token;
    }
    waiting?.(undefined);
  }

  /** Adds a place for each hole in the token. It gives the function that finishes them, once the next token is known. */
  private addPlaces(
    token: SqlToken,
    { bodies, bans, isInDoubt }: Surroundings,
    role: Role,
    previous: SqlToken | undefined,
    { escapedMacros }: SqlLexer,
  ): (next: SqlToken | undefined) => void {
    const { outline, dialect } = this;
    const kind = kindOfPlace(token);
    const added: Mutable<Place>[] = [];
    for (let offset = this.nextMacro; offset < token.end; offset = this.nextMacro) {
      const hazard = escapedMacros?.has(offset) ? 'afterBackslash' : undefined;
      added.push({ kind, hazard, offset, token, next: undefined, role, bodies, bans, isInDoubt });
      this.places.push(added.at(-1) as Place);
      this.nextMacro = this.holeFrom(offset + 1);
    }
    return (next) => {
      setNext(role, next);
      for (const place of added) {
        place.next = next;
        place.hazard ??= hazardAt(place.offset, { outline, dialect, previous, token, next, body: bodies[0] });
      }
    };
  }

  /** A client reads its command up to the line's end, even where that is in a string. */
  private bansAt(bans: Surroundings['bans'], command: ClientCommand | undefined, { start }: Statement) {
    const { outline, dialect } = this;
    const { ddl } = dialect;
    if (ddl && this.ddl?.start !== start) this.ddl = { start, holds: matchesAt(ddl.start, outline, start) };
    if (ddl && this.ddl?.holds) return [...bans, ddl.ban];
    if (!command?.isLine) return bans;
    return [...bans, matchesAt(/\\copy\b/iy, outline, command.start) ? ON_COPY_LINE : ON_COMMAND_LINE];
  }

  /** Takes in what a token outside every body tells of the whole. */
  private note({ text, start }: SqlToken, statement: Statement): void {
    const { statements } = this;
    if (statements[statements.length - 1] !== statement && text !== ';') statements.push(statement);
    if (this.ownPlaceholder || !OPENS_PLACEHOLDER[this.outline.charCodeAt(start)]) return;
    const own = this.dialect.placeholders?.own;
    const end = own && endOfMatch(own, this.outline, start);
    if (end !== undefined) this.ownPlaceholder = { start, end };
  }
}
