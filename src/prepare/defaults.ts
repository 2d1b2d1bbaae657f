// The defaults that are templates: a date such as `yyyy-mm-1`, an expression, or a fragment of SQL.

import { amended, badOption, Fault, toFault } from '../errors/index.js';
import { AS_SQL, asText, sqlTarget, textTarget } from '../guards/target.js';
import { AS_PARAMETER } from '../run/members.js';
import { NO_OPTIONS, syntaxOf } from '../run/options.js';
import type { Result } from '../run/result.js';
import type { Scope } from '../run/scope.js';
import type { Options } from '../run/types.js';
import { FormatFault } from '../syntax/macro/format-refusals.js';
import { TIME_FUNCTIONS } from '../syntax/macro/time-functions.js';
import type { DatesNode, Expression, TimeNode } from '../syntax/nodes.js';
import { parseText } from '../syntax/scanner.js';
import { childrenOf } from '../syntax/walk.js';
import type { Macro } from '../template/linked.js';
import { Program, type ProgramTemplate, readProgram } from '../template/program.js';
import { cachedProgram } from './programs.js';

const STANDARD_SYNTAX = syntaxOf(NO_OPTIONS);
const TIME_CALL = new RegExp(String.raw`^\$<\s*(${TIME_FUNCTIONS.join('|')})\s*\(`, 'i');
const NOT_A_DATE = badOption(
  'The value is not a date.',
  "Write a format such as yyyy-mm-dd-1 or a real date such as 2017-10-16. For other text, give type: 'text'.",
);

/** The body of `$<text>`, where that is one macro and nothing else. */
export function bodyOf(text: string): Expression | undefined {
  const [part, ...rest] = parseText(`$<${text}>`, STANDARD_SYNTAX).parts;
  return part?.kind === 'macro' && rest.length === 0 ? part.body : undefined;
}

/** Text that is no time macro may be a secret, so no fault quotes it. */
function parseDate(text: string, isList: boolean): TimeNode | DatesNode {
  try {
    const body = bodyOf(text);
    if (body?.kind === 'dates' && isList) return body;
    if (body?.kind === 'parameter' && body.refusal) throw new FormatFault(body.refusal);
    if (body?.kind === 'time') {
      // Without its name, a format such as dd is never read as a parameter.
      const { name: _, shiftedName: __, ...time } = body;
      return time;
    }
  } catch (thrown) {
    const { code, reason, hint } = toFault(thrown);
    if (code === 'pattern' || TIME_CALL.test(`$<${text}>`)) throw new Fault(code, reason, hint);
  }
  throw NOT_A_DATE;
}

export class DateDefault implements ProgramTemplate {
  readonly body: TimeNode | DatesNode;
  readonly program: Program;
  /** Whether it reads no parameter, and so can be in no cycle. */
  readonly isPlain: boolean;

  constructor(text: string, isList: boolean) {
    this.body = parseDate(text, isList);
    this.isPlain = this.body.kind === 'time' && childrenOf(this.body).length === 0;
    const source = `$<${text}>`;
    const span = { start: 0, end: source.length };
    const parts = [{ kind: 'macro', body: this.body, keepIfUnknown: false, span }] as const;
    this.program = new Program(
      { kind: 'template', source, syntax: STANDARD_SYNTAX, parts, span },
      { target: textTarget({}) },
    );
  }

  [AS_PARAMETER](scope: Scope): Result {
    return this.program.result(scope);
  }

  /** Its faults have no place, since they are not in the template's text. */
  evaluate(scope: Scope): Result {
    try {
      return (this.program.nodes[0] as Macro).evaluate(scope);
    } catch (thrown) {
      throw amended(thrown, (fault) => fault.unplaced());
    }
  }
}

/** One that was given no flavor takes that of each render, so that one macro never gives two dates. */
export class TemplateDefault implements ProgramTemplate {
  readonly program: Program;
  private readonly syntax: Options;

  constructor(
    source: string,
    { flavor, delimiters, onUnknown, dialect = 'postgres' }: Options,
    private readonly isSql: boolean,
  ) {
    this.syntax = { flavor, delimiters, onUnknown };
    // Any dialect will do to find its macros and their faults, and its includes are each render's.
    const target = isSql ? sqlTarget(dialect) : textTarget({});
    this.program = readProgram(
      source,
      { ...syntaxOf(this.syntax), refusesStrays: false },
      { target, includes: () => '' },
    );
  }

  [AS_PARAMETER](scope: Scope): Result {
    const { program, syntax } = this;
    const options = { ...syntax, flavor: syntax.flavor ?? scope.option('flavor'), includes: scope.option('includes') };
    if (!this.isSql) return cachedProgram(program.source, options, asText()).result(scope);
    return cachedProgram(program.source, { ...options, dialect: scope.option('dialect') }, AS_SQL).fragment(scope);
  }
}
