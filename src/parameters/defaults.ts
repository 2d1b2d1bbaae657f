// Parameter defaults that are templates: a date such as `yyyy-mm-1`, an expression, or a fragment of SQL.

import { amended, badOption, Fault, toFault } from '../core/errors/index.js';
import type { Result } from '../core/evaluate/result.js';
import type { Scope } from '../core/evaluate/scope.js';
import { NO_OPTIONS } from '../core/options/check.js';
import { syntaxOf } from '../core/options/syntax.js';
import type { Options } from '../core/options/types.js';
import { FormatFault } from '../core/syntax/macro/cyctime.js';
import { TIME_FUNCTIONS } from '../core/syntax/macro/time-functions.js';
import type { DatesNode, Expression, TimeNode } from '../core/syntax/nodes.js';
import { parseText } from '../core/syntax/scanner.js';
import { childrenOf } from '../core/syntax/walk.js';
import type { Language } from '../core/template/link.js';
import type { LinkedMacro } from '../core/template/linked.js';
import { Program, type ProgramTemplate, readProgram } from '../core/template/program.js';
import { AS_SQL, asText, type Compile } from '../core/template/program-cache.js';
import { AS_PARAMETER } from '../core/values/index.js';

/** Compiles templates with all the features, which this folder does not import. */
export interface Compiler {
  readonly language: Language;
  readonly compileProgram: Compile;
  readonly cachedProgram: Compile;
}

const TIME_CALL = new RegExp(String.raw`^\$<\s*(${TIME_FUNCTIONS.join('|')})\s*\(`, 'i');
const OTHER_MACRO = /\$\[|[#!]\{|\$(bizdate|bizmonth|cyctime|gmtdate)\b/;

/** Parses `$<text>` and returns the body of the macro. Returns undefined unless the text is exactly one macro. */
export function parseMacroBody(text: string, { flavors }: Language): Expression | undefined {
  const [part, ...rest] = parseText(`$<${text}>`, syntaxOf(flavors, NO_OPTIONS), flavors).parts;
  return part?.kind === 'macro' && rest.length === 0 ? part.body : undefined;
}

/** Compiles a default such as `yyyymmdd-1`. Other text may be a secret, so the error for it does not quote it. */
function compileDate(text: string, isList: boolean, { language, compileProgram }: Compiler): Program {
  try {
    const body = parseMacroBody(text, language);
    if (body?.kind === 'parameter' && body.refusal) throw new FormatFault(body.refusal);
    if (body?.kind === 'time' || (body?.kind === 'dates' && isList))
      return compileProgram(`$<${text}>`, NO_OPTIONS, asText());
  } catch (thrown) {
    const { code, reason, hint } = toFault(thrown);
    if (code === 'pattern' || TIME_CALL.test(`$<${text}>`)) throw new Fault(code, reason, hint);
  }
  if (OTHER_MACRO.test(text))
    throw badOption('The value holds a macro.', "Give type: 'expression', and the macro's flavor if it has one.");
  const hint =
    "Write a format such as yyyy-mm-dd-1 or a real date such as 2017-10-16. For other text, give type: 'text'.";
  throw badOption('The value is not a date.', hint);
}

export class DateDefault implements ProgramTemplate {
  readonly body: TimeNode | DatesNode;
  readonly program: Program;
  /** Whether the default reads no parameter, and so cannot be part of a cycle. */
  readonly isPlain: boolean;

  constructor(text: string, isList: boolean, compiler: Compiler) {
    const { source, syntax, target, onlyMacro } = compileDate(text, isList, compiler);
    const { node } = onlyMacro as LinkedMacro;
    // Drop the name, so that a format such as `dd` is never looked up as a parameter.
    const { name: _, shiftedName: __, ...body } = node.body as TimeNode;
    this.body = body;
    this.isPlain = body.kind === 'time' && childrenOf(body).length === 0;
    const tree = { kind: 'template', source, syntax, parts: [{ ...node, body }], span: node.span } as const;
    this.program = new Program(tree, { language: compiler.language, target });
  }

  [AS_PARAMETER](scope: Scope): Result {
    return this.program.result(scope);
  }

  /** Evaluates the default. Its errors have no position, since the default is not part of the template text. */
  evaluate(scope: Scope): Result {
    try {
      return (this.program.nodes[0] as LinkedMacro).evaluate(scope);
    } catch (thrown) {
      throw amended(thrown, (fault) => fault.withoutLocation());
    }
  }
}

/**
 * A default of type `expression` or `sql`. If it was defined without a flavor, it uses the flavor of each render, so
 * that a macro gives the same date in the default as in the template.
 */
export class TemplateDefault implements ProgramTemplate {
  readonly program: Program;
  private readonly syntax: Options;

  constructor(
    source: string,
    { flavor, delimiters, onUnknown, dialect = 'postgres' }: Options,
    private readonly isSql: boolean,
    private readonly compiler: Compiler,
  ) {
    this.syntax = { flavor, delimiters, onUnknown };
    // This first read only finds macros and syntax errors, so any dialect will do. Each render supplies the includes.
    const { language, compileProgram } = compiler;
    const { target } = compileProgram('', { dialect }, isSql ? AS_SQL : asText());
    const syntax = { ...syntaxOf(language.flavors, this.syntax), refusesStrays: false };
    this.program = readProgram(source, syntax, { language, target, includes: () => '' });
  }

  [AS_PARAMETER](scope: Scope): Result {
    const { program, syntax } = this;
    const { cachedProgram } = this.compiler;
    const options = { ...syntax, flavor: syntax.flavor ?? scope.option('flavor'), includes: scope.option('includes') };
    if (!this.isSql) return cachedProgram(program.source, options, asText()).result(scope);
    return cachedProgram(program.source, { ...options, dialect: scope.option('dialect') }, AS_SQL).fragment(scope);
  }
}
