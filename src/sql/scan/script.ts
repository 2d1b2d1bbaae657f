// Reads an outline (the expanded text with one `MACRO_MARK` in place of each macro) as SQL, and records the place of
// each macro. The examples show a macro as ▮.
import { checkLimit, type Span } from '../../core/errors/index.js';
import { MACRO_MARK } from '../../core/template/evaluated-macro.js';
import { newList } from '../../core/util/allocation.js';
import { endOfMatch, matchesAt } from '../../core/util/regex.js';
import type { Dialect } from '../dialects/facts.js';
import type { Refusal, SqlBan } from '../refusals.js';
import { ClauseReader, type Role, type Statement } from './clauses.js';
import { ENDS_ITEM } from './keywords.js';
import { SqlLexer } from './lexer.js';
import { COPY_ROWS, hasWeakDelimiter, insideOf, type SqlToken } from './tokens.js';

/** The inside of a dollar-quoted body. */
export interface Body extends Span {
  readonly tag: string;
  /** The role of the body in the statement that contains it. */
  readonly role: Role;
}

/** The restrictions on a macro that come from the SQL before it, such as an open `$$` body or a client command. */
type Surroundings = Pick<Place, 'bodies' | 'bans' | 'isInDoubt'>;

/** The position of a macro in the SQL. */
export class Place {
  next: SqlToken | undefined = undefined;
  /** Whether a bind parameter works here. Set when the statement is first written with bind parameters. */
  takesPlaceholder: boolean | undefined = undefined;

  constructor(
    readonly kind:
      | 'comment' // -- ▮
      | 'rows' // the data after `copy t from stdin;`
      | 'quoted' // 'a▮'
      | 'strict' // r'▮', or a hint
      | 'word' // t_▮
      | 'alone', // a = ▮
    /** Why no value can stand here, as in `'C:\▮'`. */
    public hazard: Refusal | undefined,
    readonly offset: number,
    readonly token: SqlToken,
    readonly role: Role,
    /** The enclosing dollar-quoted bodies, outermost first. */
    readonly bodies: readonly Body[],
    readonly bans: readonly SqlBan[],
    readonly isInDoubt: boolean,
  ) {}
}

const OPENS_PLACEHOLDER = new Uint8Array(128).map((_, code) => Number('?:@#$'.includes(String.fromCharCode(code))));
const ON_PLAIN_LINE: SqlBan = { pattern: /[\r\n]/, refusal: 'onCommandLine' };
const MAYBE_IN_ROWS: SqlBan = { pattern: /[\t\r\n\\]/, refusal: 'inRows' };
const ON_COMMAND_LINE: SqlBan = { pattern: /[\r\n\\`$]/, refusal: 'onCommandLine' };

function kindOfPlace({ kind, within, quoting, text }: SqlToken): Place['kind'] {
  if (kind === 'comment') return text === COPY_ROWS ? 'rows' : kind;
  if (within === 'hint' || kind === 'hint') return 'strict';
  if (quoting) return quoting.escape ? 'quoted' : 'strict';
  return text === MACRO_MARK ? 'alone' : 'word';
}

/** Returns true if the macro is the only content of its quotes, as in `'▮'`. */
export const fillsQuotes = ({ token }: Place) => token.isClosed && token.end - token.start === 3;

/** Matches at a macro that could complete an escape in the rows of `copy`, or leave the end marker alone on a line. */
const BESIDE_ROW_ESCAPE = /(?<=(?<!\\)(?:\\\\)*\\(?:\.|x[\da-f]?|[0-7]{0,2}))|\0\\\./iy;

/** Returns the reason why any value could change how the SQL beside the macro is read, if there is one. */
function findHazard(place: Place, previous: SqlToken | undefined, { outline, dialect }: Script): Refusal | undefined {
  const { offset, token, bodies } = place;
  const body = bodies[0];
  if (token.kind === 'comment')
    return token.text === COPY_ROWS && matchesAt(BESIDE_ROW_ESCAPE, outline, offset) ? 'afterBackslash' : undefined;
  if (token.quoting && hasWeakDelimiter(token.quoting, outline, token.start)) return 'besideQuote';
  if (body && dialect.doubtsBodies) return 'inDoubt';
  if (body && couldFormTag(offset, body, outline)) return 'besideDollar';
  if (token.kind === 'quoted') return token.isClosed || body ? undefined : 'unclosedQuote';
  if (token.kind !== 'word') return undefined;
  if (touchesQuote(place, previous, outline)) return 'besideQuote';
  if (dialect.dollarTag && touchesDollar(place)) return 'besideDollar';
  return token.text === MACRO_MARK && followsSpecialString(previous, dialect) ? 'continuesString' : undefined;
}

/** Returns true if a value could complete a tag such as `$a$`, which ends a dollar-quoted body even inside a string. */
function couldFormTag(offset: number, body: Span, outline: string): boolean {
  let before = offset - 1;
  while (before >= body.start && matchesAt(/[\w\x80-\uffff]/y, outline, before)) before--;
  return (before >= body.start && outline[before] === '$') || (offset + 1 < body.end && outline[offset + 1] === '$');
}

/**
 * Returns true if the word touches a quote, as in `${x}'a'`, where a value could become a prefix. A dot between is
 * safe.
 */
function touchesQuote({ token, next }: Place, previous: SqlToken | undefined, outline: string): boolean {
  if (previous?.kind === 'quoted' && previous.end === token.start && outline[token.start] !== '.') return true;
  if (next?.start !== token.end || outline[token.end - 1] === '.') return false;
  return next.kind === 'quoted' ? next.quoting?.close !== ']' : matchesAt(/&['"]/y, outline, token.end);
}

/** Returns true if the word has or touches a `$`, other than in the middle of a name such as `v$session`. */
function touchesDollar({ token: { text, end }, next }: Place): boolean {
  if (next?.kind === 'body' && next.start === end) return true;
  return text.includes('$') && (text.includes('.') || !/^[a-z_]/.test(text));
}

/** Returns true after a string such as `E'…'`. A literal on the next line would continue it, with backslash escapes. */
function followsSpecialString(previous: SqlToken | undefined, dialect: Dialect): boolean {
  if (!dialect.continuation || !previous?.quoting) return false;
  return !previous.quoting.isName && previous.quoting !== dialect.quotings["'"];
}

export class Script {
  /** One place for each macro, in order. */
  readonly places = newList<Place>();
  /** The statements that are outside all dollar-quoted bodies. */
  readonly statements = newList<Statement>();
  readonly comments = newList<Span>();
  /** The first placeholder, such as `?`, that is written in the template. */
  ownPlaceholder: Span | undefined = undefined;
  private nextMacro: number;
  /** Caches whether the last statement with a macro matches the dialect's `ddl`. */
  private ddl: { readonly start: number; readonly holds: boolean } | undefined = undefined;

  constructor(
    readonly outline: string,
    readonly dialect: Dialect,
  ) {
    this.nextMacro = this.findMacroFrom(0);
    this.read({ bodies: [], bans: [], isInDoubt: false });
  }

  private findMacroFrom(offset: number): number {
    const found = this.outline.indexOf(MACRO_MARK, offset);
    return found < 0 ? this.outline.length : found;
  }

  /** Reads the innermost body of `outer`, or the whole outline if there is no body. */
  private read(outer: Surroundings): void {
    const { outline, dialect } = this;
    const { bodies } = outer;
    checkLimit('nesting', bodies.length);
    const lexer = new SqlLexer(outline, dialect, bodies.at(-1));
    const clauses = new ClauseReader(outline);
    const { misreads } = dialect;
    let { bans } = outer;
    let previous: SqlToken | undefined;
    /** Completes the places in `previous`, once the next token is known. */
    let waiting: ((next: SqlToken | undefined) => void) | undefined;

    for (let token = lexer.next(); token; token = lexer.next()) {
      const { kind, text, start, end } = token;
      const mayMislead = misreads && kind !== 'word' && kind !== 'symbol' && !bans.includes(misreads);
      if (mayMislead && misreads.after.test(outline.slice(start, end))) bans = [...bans, misreads];
      if (kind === 'comment') this.comments.push(token);
      else {
        waiting?.(token);
        waiting = undefined;
      }
      if (this.nextMacro < end) {
        const isInDoubt = lexer.isInDoubt || outer.isInDoubt;
        const around = { bodies, bans: this.bansAt(bans, lexer, clauses.statement), isInDoubt };
        const role = clauses.role();
        if (kind === 'body') this.read({ ...around, bodies: [...bodies, { ...insideOf(token), tag: text, role }] });
        else if (kind === 'comment') this.addPlaces(token, around, role, previous, lexer)(undefined);
        else waiting = this.addPlaces(token, around, role, previous, lexer);
      }
      if (kind === 'comment') continue;
      if (bodies.length === 0) this.recordTopLevel(token, clauses.statement);
      clauses.add(token, lexer.command);
      previous = token;
    }
    waiting?.(undefined);
  }

  /** Adds a place for each macro in the token. Returns a function that completes those places with the next token. */
  private addPlaces(
    token: SqlToken,
    { bodies, bans, isInDoubt }: Surroundings,
    role: Role,
    previous: SqlToken | undefined,
    { escapedMacros }: SqlLexer,
  ): (next: SqlToken | undefined) => void {
    const kind = kindOfPlace(token);
    const added: Place[] = [];
    for (let offset = this.nextMacro; offset < token.end; offset = this.nextMacro) {
      const hazard = escapedMacros?.has(offset) ? 'afterBackslash' : undefined;
      added.push(new Place(kind, hazard, offset, token, role, bodies, bans, isInDoubt));
      this.places.push(added.at(-1) as Place);
      this.nextMacro = this.findMacroFrom(offset + 1);
    }
    return (next) => {
      role.next = next?.text ?? '';
      role.isItem = role.expects === 'item' && (next === undefined || ENDS_ITEM.has(next.text));
      for (const place of added) {
        place.next = next;
        place.hazard ??= findHazard(place, previous, this);
      }
    };
  }

  /** Adds the bans of a DDL statement or a client command. A line break ends such a command even inside a string. */
  private bansAt(bans: Surroundings['bans'], { command, mayBeInRows }: SqlLexer, { start }: Statement) {
    const { outline, dialect } = this;
    const { ddl, plainLineCommand } = dialect;
    if (ddl && this.ddl?.start !== start) this.ddl = { start, holds: matchesAt(ddl.start, outline, start) };
    if (ddl && this.ddl?.holds) return [...bans, ddl.ban];
    if (!command?.isLine) return mayBeInRows ? [...bans, MAYBE_IN_ROWS] : bans;
    const isPlain = plainLineCommand && matchesAt(plainLineCommand, outline, command.start);
    return [...bans, isPlain ? ON_PLAIN_LINE : ON_COMMAND_LINE];
  }

  /** Records the statement of a top-level token, and whether the token is the template's first placeholder. */
  private recordTopLevel({ text, start }: SqlToken, statement: Statement): void {
    const { statements } = this;
    if (statements[statements.length - 1] !== statement && text !== ';') statements.push(statement);
    if (this.ownPlaceholder || !OPENS_PLACEHOLDER[this.outline.charCodeAt(start)]) return;
    const own = this.dialect.placeholders?.own;
    const end = own && endOfMatch(own, this.outline, start);
    if (end !== undefined) this.ownPlaceholder = { start, end };
  }
}
