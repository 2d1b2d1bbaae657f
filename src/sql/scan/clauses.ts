// Tracks the statement, clause and brackets that each token is in, and what SQL expects next.

import { matchesAt } from '../../core/util/regex.js';
import { type Clause, type Expectation, meaningIn, wordSet } from './keywords.js';
import type { ClientCommand } from './lexer.js';
import type { SqlToken } from './tokens.js';

/** Facts about a whole statement. Some are known only after its last token. */
export class Statement {
  start = 0;
  /** The statement's first word. */
  verb = '';
  /**
   * True if the statement has `group by`, `distinct` or a similar clause. An expression may then have to be identical
   * in two places, and two placeholders are not identical even if their values are equal.
   */
  repeats = false;
  /** The word after `language`. */
  language: string | undefined = undefined;
  command: RawCommand | undefined = undefined;
}

/** A command that the client does not parse as SQL. The span covers `1` in `set a=1`, or `x.jar` in `add jar x.jar`. */
export interface RawCommand {
  /** The key of a `set`, as written. */
  readonly key: string | undefined;
  readonly start: number;
  end: number;
  hasBrackets: boolean;
}

/** The facts that the inside of brackets inherits from the SQL around them. */
type Context = Pick<Role, 'binds' | 'pattern'>;

/** The part that a token plays in its statement. */
export class Role {
  next = '';
  /** Whether the token is a whole item of a list, as `b` is in `order by a, b`. */
  isItem = false;

  constructor(
    readonly statement: Statement,
    readonly expects: Expectation,
    readonly clause: Clause,
    readonly previous: string,
    /** The token before `previous`. */
    readonly earlier: string,
    /** Whether the token follows `interval` and an amount, as `day` does in `interval 1 day`. */
    readonly mayBeUnit: boolean,
    /** Whether a placeholder is sure to work here. */
    readonly binds: 'always' | 'unlessRepeated' | 'never',
    /** The enclosing LIKE pattern, with the token after its `escape` keyword. */
    readonly pattern: { escape: SqlToken | undefined } | undefined,
  ) {}
}

/** The state of one level of brackets. */
class Frame {
  /** The last keyword at this level. */
  keyword = '';
  awaitsFrom = false;
  awaitsAnd = false;
  pattern: Context['pattern'] = undefined;

  constructor(
    public clause: Clause,
    readonly outer: Context,
  ) {}
}

/** Matches at the end of a comparison operator, such as `<=`, but not at the end of `->`. */
const COMPARISON = /(?<=(?<![-=<>@#:|&~*+/%^!])(?:==?|<=?|>=?|<>|!=|<=>))/y;
const MAY_HOLD_SUBQUERY = wordSet('none from other');
const ENDS_PATTERN = wordSet('and or xor then when else end as , from where group order having');
/** Clauses that allow a placeholder if the enclosing clause does. */
const BINDS_AS_OUTSIDE = wordSet('filter values list row array brackets');
const OUTERMOST: Context = { binds: 'always', pattern: undefined };
const NEVER_BINDS: Context = { binds: 'never', pattern: undefined };

export class ClauseReader {
  statement = new Statement();
  private expects: Expectation = 'statement';
  private previous = '';
  private earlier = '';
  private frame = new Frame('none', OUTERMOST);
  private frames: Frame[] = [];

  constructor(private readonly outline: string) {}

  /** Returns the role of the next token to be added. */
  role(): Role {
    const { statement, expects, previous, earlier } = this;
    const { binds, pattern } = this.context();
    const { clause, keyword } = this.frame;
    const mayBeUnit = keyword === 'interval' && expects === 'afterValue';
    return new Role(statement, expects, clause, previous, earlier, mayBeUnit, binds, pattern);
  }

  /** Advances past a token that is not a comment. Optimizer hints are ignored. */
  add(token: SqlToken, command: ClientCommand | undefined): void {
    const { kind, text } = token;
    if (kind === 'hint' || token.within === 'hint') return;
    const { statement, frame, previous } = this;
    if (this.expects === 'statement' || statement.verb === '(' || command?.start === token.start) {
      const { key, rawStart } = command ?? {};
      statement.verb = text;
      statement.start = token.start;
      if (rawStart !== undefined) statement.command = { key, start: rawStart, end: rawStart, hasBrackets: false };
    }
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
      this.statement = new Statement();
      this.frame = new Frame('none', OUTERMOST);
      this.frames = [];
      return 'statement';
    }
    const isComparison = (text === '=' || text === '<' || text === '>') && matchesAt(COMPARISON, this.outline, end);
    return isComparison ? 'comparand' : 'value';
  }

  private open(inner: Clause): Expectation {
    const { statement, frame } = this;
    // A subquery does not inherit the enclosing clause. MariaDB loses bind parameters in a derived table's rows.
    const isSubquery = inner === 'brackets' && MAY_HOLD_SUBQUERY.has(frame.clause);
    const isDerivedRow = inner === 'row' && this.frames.length > 0;
    const outer = isDerivedRow ? NEVER_BINDS : isSubquery ? frame.outer : this.context();
    this.frames.push(frame);
    this.frame = new Frame(inner, outer);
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
