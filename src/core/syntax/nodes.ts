// The AST: inert, readonly, JSON-safe data. Every node has a `kind` and a `span`.
import type { Span } from '../errors/index.js';
import type { FiscalPart } from '../time/fiscal.js';
import type { Period, Unit } from '../time/units.js';

export type Delimiter = '$<' | '${' | '#{' | '$[' | '!{';
export type FlavorName = 'dataworks' | 'dolphinscheduler';

/** How a template's text is read. These are fixed when it is parsed. */
export interface Syntax {
  readonly flavor: FlavorName | null;
  readonly delimiters: readonly Delimiter[];
  readonly onUnknown: 'error' | 'keep';
  /** Whether other tools' macros, such as `{{ ds }}`, are faults rather than text. */
  readonly refusesStrays: boolean;
}

interface Node<Kind extends string> {
  readonly kind: Kind;
  readonly span: Span;
}

/** The root that `parse` returns. */
export interface TemplateNode extends Node<'template'> {
  readonly source: string;
  readonly syntax: Syntax;
  readonly parts: readonly Part[];
}

export type Part = TextNode | MacroNode | BlockNode | LoopNode | IncludeNode;

/** `$<for item, index in list join ','>` up to its `$<endfor>`. */
export interface LoopNode extends Node<'loop'> {
  /** The tag that opens it. */
  readonly tag: Span;
  readonly item: string;
  readonly index: string | null;
  readonly list: Expression;
  readonly join: string | null;
  readonly parts: readonly Part[];
  /** What follows its `$<else>`. */
  readonly otherwise: readonly Part[] | null;
}

/** `$<include 'name' with a = 1>` */
export interface IncludeNode extends Node<'include'> {
  /** Null where the tag did not parse, and reading went on. `parse` never gives that. */
  readonly name: string | null;
  readonly names: readonly { readonly name: string; readonly value: Expression }[];
  /** The line break that it took with its line, or empty text. */
  readonly lineBreak: string;
}

/** `$<if …>` up to its `$<endif>`. */
export interface BlockNode extends Node<'block'> {
  readonly branches: readonly Branch[];
}

export interface Branch {
  /** The tag that opens it. */
  readonly span: Span;
  /** Null for `$<else>`. */
  readonly condition: Expression | null;
  readonly parts: readonly Part[];
}

export interface TextNode extends Node<'text'> {
  readonly text: string;
}

export interface MacroNode extends Node<'macro'> {
  readonly body: Expression;
  /** Under `onUnknown: 'keep'`: it may be another tool's, and stays as written if it names something unknown. */
  readonly keepIfUnknown: boolean;
  /** Whether its scheduler binds it, so that in SQL its text is a string even without quotes. */
  readonly bindsText?: true;
  /** The name, if the macro is exactly `${name}` or `$name`. Shells and SQL engines write their variables that way. */
  readonly variable?: string;
  /** The macro as written, if it may have to stay in the output: with `keepIfUnknown` or `variable`. */
  readonly text?: string;
}

export type Expression =
  | LiteralNode
  | NumberNode
  | JoinNode
  | ParameterNode
  | OperandNode
  | TimeNode
  | DatesNode
  | FallbackNode
  | CallNode
  | PropertyNode
  | AccessNode
  | UnaryNode
  | OperationNode
  | ConditionalNode
  | FaultyNode;

/** Stands for what did not parse, where reading goes on past a fault. `parse` never gives one. */
export type FaultyNode = Node<'faulty'>;

export interface LiteralNode extends Node<'literal'> {
  readonly value: string | boolean | null;
  /** True for the `b` of `a.b`, which may be part of a parameter's name, unlike the `b` of `a["b"]`. */
  readonly followsDot?: true;
}

/** Kept as typed, since JSON has no exact 19-digit number and `7.0` is not `7`. */
export interface NumberNode extends Node<'number'> {
  readonly text: string;
}

/** A string with macros inside. */
export interface JoinNode extends Node<'join'> {
  readonly parts: readonly Expression[];
}

/** Why a name made of date fields is no format. */
export type FormatRefusal = 'minutesAlone' | 'twelveHours' | 'repeatedField' | 'timeInBusinessDate';

export interface ParameterNode extends Node<'parameter'> {
  readonly name: string;
  /** For a name such as `mi`, which is a faulty format unless there is such a parameter. */
  readonly refusal?: FormatRefusal;
}

/** A macro as an operand in `#{…}`, where numeric text counts as a number. */
export interface OperandNode extends Node<'operand'> {
  readonly body: Expression;
}

/** Every spelling of a time macro, in every flavor: a start, a list of steps and an output. */
export interface TimeNode extends Node<'time'> {
  /** Null for the clock. */
  readonly from: Expression | null;
  readonly steps: readonly Step[];
  readonly output: Output;
  /** A parameter of this name, such as `dd` or `cyctime`, wins over the time. */
  readonly name?: string;
  /** The format before the offsets, where it is such a name. A parameter of that name would not move, and is a fault. */
  readonly shiftedName?: string;
}

/** A whole number, or a quotient of products that has parameters in it and must come to one. */
export type Amount = number | Quotient;

export interface Quotient {
  readonly numerator: readonly (number | Expression)[];
  readonly denominator: readonly (number | Expression)[];
}

/** A step that the spelling only implies, such as the day before in `$bizdate`, has no span. */
interface Written {
  readonly span?: Span;
}

export interface ShiftStep<Count = Amount> extends Written {
  readonly kind: 'shift';
  readonly amount: Count;
  readonly unit: Unit;
}

export interface EdgeStep<Count = Amount> extends Written {
  readonly kind: 'startOf' | 'endOf';
  readonly period: Period;
  /** For a bucket of several, as in `startOf(15, MINUTE)`. */
  readonly size?: Count;
}

export interface ZoneStep {
  readonly kind: 'zone';
  /** As written. */
  readonly name: string;
  /** The macro that gives the name, as in `zone(${tz})`. */
  readonly value?: Expression;
}

export type Step<Count = Amount> = Written &
  (
    | ShiftStep<Count>
    | EdgeStep<Count>
    | ZoneStep
    | {
        /** The same time of day on that working day of the month, from its end if it is negative. */
        readonly kind: 'workday';
        readonly amount: Count;
      }
    | {
        /** The same time of day on the first or last day of a period, `periodsOn` periods and `daysOn` days on. */
        readonly kind: 'dayOf';
        readonly edge: 'first' | 'last';
        readonly period: 'week' | 'month';
        readonly periodsOn: Count;
        readonly daysOn: Count;
      }
  );

export type Output =
  | { readonly kind: 'format'; readonly pattern: string }
  | { readonly kind: 'milliseconds' | 'seconds' | 'date' }
  | { readonly kind: 'fiscal'; readonly part: FiscalPart }
  | { readonly kind: 'yearAndWeek'; readonly firstDay: number; readonly separator: string }
  | {
      /** Epoch seconds of the wall time that `pattern` prints as `yyyyMMddHHmmss`. */
      readonly kind: 'printedSeconds';
      readonly pattern: string;
    };

/** A list with one item for each shift from the clock, or for each period that the window touches. */
export interface DatesNode extends Node<'dates'> {
  readonly pattern: string;
  readonly range: 'window' | { readonly first: Amount; readonly last: Amount };
  readonly unit: Unit;
  readonly zone: string | null;
  readonly zoneValue?: Expression;
}

/** `a ?? b ?? c` */
export interface FallbackNode extends Node<'fallback'> {
  readonly choices: readonly Expression[];
}

/** A built-in such as `DateUtil.format`, or one of the host's `functions`. */
export interface CallNode extends Node<'call'> {
  readonly name: string;
  readonly args: readonly Expression[];
}

/** A built-in that takes no brackets, such as `Job.planTime`. */
export interface PropertyNode extends Node<'property'> {
  readonly name: string;
}

/** `target.key[index]` */
export interface AccessNode extends Node<'access'> {
  readonly target: Expression;
  readonly keys: readonly Expression[];
}

export interface UnaryNode extends Node<'unary'> {
  readonly operator: '-' | '!' | 'empty';
  readonly operand: Expression;
}

export type Operator = '*' | '/' | '%' | '+' | '-' | '<' | '>' | '<=' | '>=' | '==' | '!=' | '&&' | '||';

/** Operators of one precedence, applied left to right. A list and not a tree, so that a long chain is not deep. */
export interface OperationNode extends Node<'operation'> {
  readonly first: Expression;
  readonly rest: readonly { readonly operator: Operator; readonly operand: Expression }[];
}

export interface ConditionalNode extends Node<'conditional'> {
  readonly condition: Expression;
  readonly whenTrue: Expression;
  readonly whenFalse: Expression;
}
