// The facts that describe an SQL dialect. The scanner and the writers use these facts, and never test a dialect's name.

import type { Zone } from '../../core/time/zone.js';
import type { SqlBan } from '../refusals.js';
import type { Escaping, Quoting } from './quotings.js';

/** The parts from which a dialect writes a Date. */
export interface Timestamp {
  /** `yyyy-MM-dd HH:mm:ss`, with a fraction unless that is zero. */
  readonly wall: string;
  /** As in `+08:00`. */
  readonly offset: string;
  readonly time: Date;
  readonly zone: Zone;
}

export interface Dialect {
  // How the database reads SQL
  /** The kinds of string and quoted name, by opening quote. */
  readonly quotings: Readonly<Record<string, Quoting>> & { readonly "'": Escaping };
  /** The kinds of string that have a prefix, by lower-case prefix and opening quote, such as `e'`. */
  readonly prefixed: Readonly<Record<string, Quoting>>;
  /** Whether a string can choose its delimiter, as in Oracle's `q'[…]'`. */
  readonly hasAlternativeQuotes?: true;
  /**
   * Sticky: the white space that joins two literals into one string, as in PostgreSQL's `'a'` followed by `'b'` on the
   * next line. The second literal has the same escape rules as the first.
   */
  readonly continuation?: RegExp;
  /** Sticky: the tag that opens a dollar-quoted body. */
  readonly dollarTag?: RegExp;
  /** Sticky: a whole comment to the end of its line. */
  readonly lineComment: RegExp;
  /** Sticky: the opener that starts a comment inside a comment, where they nest. */
  readonly nestedComment?: RegExp;
  /** Sticky: the opener of a comment whose content is run as SQL. */
  readonly runnableComment?: RegExp;
  /** Whether the inside of a hint is read as SQL, with its own strings and comments. */
  readonly hintsAreSql?: true;

  /** True if `||` means `or` and `&&` means `and`, as in MySQL. */
  readonly pipesAreOr?: true;

  // What is uncertain, because engines or versions disagree or it is undocumented
  /** Matches a comment that engines end at different places. */
  readonly disputedComment?: RegExp;
  /** Sticky, at any token: text after which engines may read the rest differently. */
  readonly doubtful?: RegExp;
  /** A quick test: `doubtful` is tried at every token only if the text matches this pattern. */
  readonly doubtfulMark?: RegExp;
  /** True if some engines have no dollar quotes, so that no value is allowed inside them. */
  readonly doubtsBodies?: true;

  // What the database's client, or a first pass of the engine, does to the text
  /** Text that the client acts on, such as `&name`. A value must not contain it, nor form it with adjacent text. */
  readonly substitutes?: SqlBan;
  /**
   * For an engine that can lose track of quotes. After a string or comment that matches `after`, values must not match
   * `pattern`. For example, after a block comment with a quote in it, DuckDB replaces Unicode spaces in strings.
   */
  readonly misreads?: SqlBan & { readonly after: RegExp };
  /**
   * Sticky, at a backslash or where a statement starts: a client command that ends at the end of its line, such as
   * psql's `\set` or SQLite's `.import`.
   */
  readonly lineCommand?: RegExp;
  /**
   * Sticky: a client command in which a value may contain any character but a line break, such as psql's `\copy`. The
   * match may include continuation lines.
   */
  readonly plainLineCommand?: RegExp;
  /** True if a `!` command takes its whole line. Otherwise a semicolon ends it. */
  readonly shellTakesLine?: true;
  /** Sticky: the start of a command that is followed by rows of data if it has `from stdin`. */
  readonly copyCommand?: RegExp;
  /** Sticky: a command that is not parsed as SQL, such as `set key=…` or `add jar …`. Group 1 is a setting's key. */
  readonly rawCommand?: RegExp;
  /**
   * Present if `set` defines variables. `set key=…` defines `${key}` with `anyPrefix`, and only `${hiveconf:key}` with
   * `byPrefix`.
   */
  readonly variables?: 'anyPrefix' | 'byPrefix';

  // How values are written
  /** True for the dialect of the SQL guard, which only checks text that will be pasted unchanged. */
  readonly isPasted?: true;
  /** The opening quote that `identifier` writes. Its entry in `quotings` must have an `escape`. */
  readonly nameQuote: string;
  /** Statements that a different parser reads, with different quoting rules, as in Athena. `start` is sticky. */
  readonly ddl?: { readonly start: RegExp; readonly nameQuote: string; readonly ban: SqlBan };
  /** The literals for false and true. Without them, a boolean is refused. */
  readonly booleans: readonly [string, string] | undefined;
  /** How a list is written in `any(…)` or `all(…)`, where those take an array. `text` is the form `'{1,2}'`. */
  readonly arrays?: 'text' | 'refused';
  /** Sticky, at a macro: matches if the macro is in an unquoted path, such as `@stage/dt=▮`. */
  readonly stagePath?: RegExp;
  /** A Date's text inside a string. */
  readonly dateText: (date: Timestamp) => string;
  /** Whether that text has an offset, and so names an instant. */
  readonly datesHaveOffset?: true;
  /** Writes a Date as a typed literal, for engines where a plain string is not enough. */
  readonly dateLiteral?: (date: Timestamp, text: string) => string;
  /** The first and last year that a Date can have. */
  readonly years?: readonly [number, number];
  /** The type keyword whose literal takes no offset, such as BigQuery's `datetime`. */
  readonly wallTimeType?: string;
  /** True if `dateLiteral` includes a time zone although `dateText` has no offset. */
  readonly literalsHaveZone?: true;
  /** True if a cast of a timestamp to a date uses a zone that the job does not set, which is UTC by default. */
  readonly castsInOwnZone?: true;
  readonly like: {
    readonly wildcards: string;
    /** The escape character of a pattern with no `escape` clause. */
    readonly escape?: string;
    /** True if doubling the escape character does not reliably match that character. */
    readonly cannotEscapeItself?: true;
  };

  /** How values are sent as bind parameters. Without this, every value is written inline. */
  readonly placeholders?: {
    readonly write: (position: number) => string;
    /** The limit on bind parameters. Further values are written inline. */
    readonly most: number;
    /** Sticky: a placeholder that is written in the template. */
    readonly own: RegExp;
    /** Matches the first word of a statement that accepts placeholders. */
    readonly statements: RegExp;
    /**
     * True if a driver may substitute the values into the text itself, at every `?`, even inside a string. If the text
     * contains another `?`, all values are then written inline.
     */
    readonly arePasted?: true;
    /** True if the engine may be unable to infer the type of a placeholder in a select list. */
    readonly notInSelectList?: true;
    /** Finds an operator that needs a literal after it. */
    readonly notAfter?: RegExp;
  };
}
