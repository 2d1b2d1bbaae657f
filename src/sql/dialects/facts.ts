// What a dialect says of its database. The scanner and the writers read these facts, and have no branch on a name.

import type { Ban } from '../../core/template/neighbours.js';
import type { Zone } from '../../core/time/zone.js';
import type { Refusal } from '../refusals.js';
import type { Escaping, Quoting } from './quotings.js';

/** A Date, as its dialect may write it. */
export interface Timestamp {
  /** `yyyy-MM-dd HH:mm:ss`, with `.SSS` unless that is zero. */
  readonly wall: string;
  /** As in `+08:00`. */
  readonly offset: string;
  readonly epochMs: number;
  readonly zone: Zone;
}

export interface Dialect {
  // How it reads SQL
  /** By opener. */
  readonly quotings: Readonly<Record<string, Quoting>> & { readonly "'": Escaping };
  /** Strings that a prefix changes the reading of, by that prefix in lower case with its opener. */
  readonly prefixed: Readonly<Record<string, Quoting>>;
  /** Whether `q'[…]'` takes its own delimiter, as in Oracle. */
  readonly hasAlternativeQuotes?: true;
  /** Sticky: what lies between two pieces of one string, up to the second's quote. The first piece sets the reading. */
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

  /** Whether `||` and `&&` are `or` and `and`. */
  readonly pipesAreOr?: true;

  // What is not known, because engines or versions disagree or no maker says
  /** Finds a comment whose end is in dispute. */
  readonly disputedComment?: RegExp;
  /** Sticky, at any token: text after which there is no telling how the rest is read. */
  readonly doubtful?: RegExp;
  /** What each match of `doubtful` holds, so that a text without it is not tried at every token. */
  readonly doubtfulMark?: RegExp;
  /** Whether a dollar-quoted body may be no body at all, so that it takes no value. */
  readonly doubtsBodies?: true;

  // What its client, or a first pass of the engine, does to the text
  /** What a value must not hold, nor form with the text beside it. */
  readonly substitutes?: Ban<Refusal>;
  /** What a value must not hold after a string or comment that `after` finds. */
  readonly misreads?: Ban<Refusal> & { readonly after: RegExp };
  /** Whether a backslash starts a command that ends with its line, as in psql. */
  readonly hasBackslashCommands?: true;
  /** Sticky, where a statement starts: another command that ends with its line. */
  readonly lineCommand?: RegExp;
  /** Likewise: a command whose text is taken raw, such as `set key=…` or `add jar …`. Its group is a setting's key. */
  readonly rawCommand?: RegExp;
  /** Where `set` defines a variable: whether a plain `set key=…` answers `${key}` too, or only `${hiveconf:key}`. */
  readonly variables?: 'anyPrefix' | 'byPrefix';

  // How values are written
  /** How `identifier` is written. */
  readonly name: Escaping;
  /** Statements that another parser reads, with names and escapes of its own. `start` is sticky. */
  readonly ddl?: { readonly start: RegExp; readonly name: Escaping; readonly ban: Ban<Refusal> };
  /** False and then true. Without them, a boolean is refused. */
  readonly booleans: readonly [string, string] | undefined;
  /** A Date's text inside a string. */
  readonly dateText: (date: Timestamp) => string;
  /** Whether that text has an offset, and so names an instant. */
  readonly datesHaveOffset?: true;
  /** Its typed literal, where a string would not do. */
  readonly dateLiteral?: (date: Timestamp, text: string) => string;
  /** The first and last year that a Date can have. */
  readonly years?: readonly [number, number];
  /** The word before a literal that takes no offset. */
  readonly wallTimeType?: string;
  /** Whether that literal names an instant although the text does not. */
  readonly literalsHaveZone?: true;
  readonly like: {
    readonly wildcards: string;
    /** The escape character of a pattern with no `escape` clause. */
    readonly escape?: string;
    /** Whether that character cannot be trusted to escape itself. */
    readonly cannotEscapeItself?: true;
  };

  /** How values are bound. Without this, every one is written inline. */
  readonly placeholders?: {
    readonly write: (position: number) => string;
    /** Further values are written inline. */
    readonly most: number;
    /** Sticky: one that the template brings itself. */
    readonly own: RegExp;
    /** Finds the first word of a statement that takes them. */
    readonly statements: RegExp;
    /** Whether a driver may paste values into any `?` that it sees, even in a string. */
    readonly arePasted?: true;
    /** Whether one in a select list may have no type that the engine can tell. */
    readonly notInSelectList?: true;
    /** Finds an operator that needs a literal after it. */
    readonly notAfter?: RegExp;
  };
}
