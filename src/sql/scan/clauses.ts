// What SQL expects at each token: one small state that the scanner carries.

import { matchesAt } from '../../core/util/regex.js';
import { type Clause, ENDS_ITEM, type Expectation, meaningIn, type Situation, wordSet } from './keywords.js';
import type { ClientCommand } from './lexer.js';
import type { SqlToken } from './tokens.js';

/** What holds for a whole statement. Some of it is known only at its end. */
export interface Statement {
  start: number;
  /** Its first word. */
  verb: string;
  /** Whether it may repeat an expression that the database must see to be the same, as `group by` does. */
  repeats: boolean;
  /** The word after `language`. */
  language: string | undefined;
  command: RawCommand | undefined;
}

/** A statement whose text the client takes raw. Its span is the text after the `=`, or after its own words. */
export interface RawCommand {
  /** The key of a `set`, as written. */
  readonly key: string | undefined;
  readonly start: number;
  end: number;
  hasBrackets: boolean;
}

/** What brackets take over from their surroundings. */
interface Context {
  /** Whether a placeholder is sure to work here. */
  readonly binds: 'always' | 'unlessRepeated' | 'never';
  /** The LIKE pattern that this is part of, with the token after its `escape`. */
  readonly pattern: { escape: SqlToken | undefined } | undefined;
}

/** The part that a token plays in its statement. */
export interface Role extends Context, Pick<Situation, 'expects' | 'clause' | 'previous'> {
  readonly statement: Statement;
  /** Whether it follows `interval` and an amount. */
  readonly mayBeUnit: boolean;
  next: string;
  /** Whether it is a whole item of its clause or brackets. */
  isItem: boolean;
}

/** Completes a role with the token that follows. */
export function setNext(role: Role, next: SqlToken | undefined): void {
  role.next = next?.text ?? '';
  role.isItem = role.expects === 'item' && (next === undefined || ENDS_ITEM.has(next.text));
}

/** One depth of brackets. */
interface Frame {
  clause: Clause;
  /** The last one at this depth. */
  keyword: string;
  awaitsFrom: boolean;
  awaitsAnd: boolean;
  pattern: Context['pattern'];
  readonly outer: Context;
}

/** Sticky, at the end of an operator. */
const COMPARISON = /(?<=(?<![-=<>@#:|&~*+/%^!])(?:==?|<=?|>=?|<>|!=|<=>))/y;
const HAS_QUERY_OF_ITS_OWN = wordSet('none from other');
const ENDS_PATTERN = wordSet('and or xor then when else end as , from where group order having');
/** Clauses in which a placeholder works as it does in their surroundings. */
const BINDS_AS_OUTSIDE = wordSet('filter values list row array brackets');
const OUTERMOST: Context = { binds: 'always', pattern: undefined };

const newStatement = (): Statement => ({ start: 0, verb: '', repeats: false, language: undefined, command: undefined });
const newFrame = (clause: Clause, outer: Context): Frame => ({
  clause,
  keyword: '',
  awaitsFrom: false,
  awaitsAnd: false,
  pattern: undefined,
  outer,
});

export class ClauseReader {
  statement = newStatement();
  previous = '';
  private expects: Expectation = 'statement';
  private earlier = '';
  private frame = newFrame('none', OUTERMOST);
  private frames: Frame[] = [];

  constructor(private readonly outline: string) {}

  /** The role of the token that comes now. */
  role(): Role {
    const { statement, expects, previous } = this;
    const { binds, pattern } = this.context();
    const { clause, keyword } = this.frame;
    const mayBeUnit = keyword === 'interval' && expects === 'afterValue';
    return { statement, expects, clause, previous, mayBeUnit, next: '', isItem: false, binds, pattern };
  }

  /** All that the tokens so far mean for those to come. */
  state(): unknown {
    const { statement, previous, expects, earlier, frame, frames } = this;
    return [{ ...statement, start: 0 }, previous, expects, earlier, frame, frames];
  }

  add(token: SqlToken, command: ClientCommand | undefined): void {
    const { kind, text } = token;
    const { statement, frame, previous } = this;
    if (this.expects === 'statement' || statement.verb === '(' || command?.start === token.start)
      this.begin(token, command);
    if (statement.command && text !== ';') statement.command.end = token.end;
    if (previous === 'language')
      statement.language = this.outline.slice(token.start, token.end).toLowerCase().replaceAll("'", '');
    if (previous === 'escape' && frame.pattern) frame.pattern.escape = token;
    if (frame.pattern && ENDS_PATTERN.has(text)) frame.pattern = undefined;
    this.expects = kind === 'symbol' ? this.afterSymbol(token) : this.afterOperand(token);
    this.earlier = previous;
    this.previous = text;
  }

  private context(): Context {
    const { clause, outer, pattern = outer.pattern } = this.frame;
    if (outer.binds === 'never' || BINDS_AS_OUTSIDE.has(clause)) return { binds: outer.binds, pattern };
    return { binds: clause === 'select' || clause === 'having' ? 'unlessRepeated' : 'never', pattern };
  }

  private begin({ start, text }: SqlToken, command: ClientCommand | undefined): void {
    const { statement } = this;
    const { key, rawStart } = command ?? {};
    statement.verb = text;
    statement.start = start;
    if (rawStart !== undefined) statement.command = { key, start: rawStart, end: rawStart, hasBrackets: false };
  }

  private afterOperand({ text: word, meanings }: SqlToken): Expectation {
    const { frame, statement, expects, previous, earlier } = this;
    const { clause, awaitsFrom, awaitsAnd } = frame;
    const meaning =
      meanings &&
      meaningIn(meanings, { expects, clause, awaitsFrom, awaitsAnd, verb: statement.verb, previous, earlier });
    if (!meaning) return expects === 'name' || expects === 'database' ? 'afterName' : 'afterValue';
    frame.keyword = word;
    frame.clause = meaning.clause ?? clause;
    frame.awaitsFrom = meaning.awaitsFrom ?? awaitsFrom;
    frame.awaitsAnd = meaning.awaitsAnd ?? awaitsAnd;
    statement.repeats ||= word === 'distinct' || meaning.clause === 'by';
    if (word === 'like' || word === 'ilike') frame.pattern = { escape: undefined };
    return meaning.expects;
  }

  private afterSymbol({ text, end }: SqlToken): Expectation {
    if (text === '(' || text === '[') return this.open(text === '[' ? 'array' : this.clauseInBrackets());
    if (text === ',') return this.frame.clause === 'from' ? 'name' : 'item';
    if (text === ')' || text === ']') {
      this.frame = this.frames.pop() ?? this.frame;
      return 'afterValue';
    }
    if (text === ';') {
      this.statement = newStatement();
      this.frame = newFrame('none', OUTERMOST);
      this.frames = [];
      return 'statement';
    }
    const isComparison = (text === '=' || text === '<' || text === '>') && matchesAt(COMPARISON, this.outline, end);
    return isComparison ? 'comparand' : 'value';
  }

  private open(inner: Clause): Expectation {
    const { statement, frame } = this;
    // A subquery has clauses of its own. MariaDB loses the values of a derived table's rows.
    const isSubquery = inner === 'brackets' && HAS_QUERY_OF_ITS_OWN.has(frame.clause);
    const outer: Context =
      inner === 'row' && this.frames.length > 0
        ? { binds: 'never', pattern: undefined }
        : isSubquery
          ? frame.outer
          : this.context();
    this.frames.push(frame);
    this.frame = newFrame(inner, outer);
    if (statement.command) statement.command.hasBrackets = true;
    return 'item';
  }

  private clauseInBrackets(): Clause {
    const { expects, previous, earlier } = this;
    const { clause } = this.frame;
    if (expects === 'list') return 'list';
    if (clause === 'values' && expects === 'item') return 'row';
    if (previous === 'partition') return 'partition';
    if (/^(\w*properties|options|with)$/.test(previous)) return 'properties';
    if (previous === 'by' && /^(partitioned|clustered|sorted)$/.test(earlier)) return 'columns';
    if (expects === 'afterName' && clause === 'none' && /^(into|table|view|exists|with|overwrite)$/.test(earlier))
      return 'columns';
    return expects === 'afterValue' || expects === 'afterName' ? 'call' : 'brackets';
  }
}
