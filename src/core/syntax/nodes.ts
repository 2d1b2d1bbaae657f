// The AST. Nodes are plain, readonly data that can be stored as JSON. Every node has a `kind` and a `span`.
import type { Span } from '../errors/index.js';
import type { FiscalPart } from '../time/fiscal.js';
import type { Period, Unit } from '../time/units.js';

export type Delimiter = '$<' | '${' | '#{' | '$[' | '!{';
export type FlavorName = 'dataworks' | 'dolphinscheduler';

/** The settings with which a template was parsed. They cannot change after parsing. */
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
  /** The span of the opening tag. */
  readonly tag: Span;
  readonly item: string;
  readonly index: string | null;
  readonly list: Expression;
  readonly join: string | null;
  readonly parts: readonly Part[];
  /** The parts after the loop's `$<else>`, or null if it has no `$<else>`. */
  readonly otherwise: readonly Part[] | null;
}

/** `$<include 'name' with a = 1>` */
export interface IncludeNode extends Node<'include'> {
  /** Null if the tag did not parse and parsing continued. `parse` never returns null here. */
  readonly name: string | null;
  readonly names: readonly { readonly name: string; readonly value: Expression }[];
  /** The line break that was removed with the tag's line, or an empty string. */
  readonly lineBreak: string;
}

/** `$<if …>` up to its `$<endif>`. */
export interface BlockNode extends Node<'block'> {
  readonly branches: readonly Branch[];
}

export interface Branch {
  /** The span of the opening tag. */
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
  /**
   * True if, under `onUnknown: 'keep'`, the macro may be another tool's. It then stays as written if a name in it is
   * unknown.
   */
  readonly keepIfUnknown: boolean;
  /** True if the scheduler passes the value as a bound SQL parameter, so that text is a string even without quotes. */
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
  | InterpolationNode
  | FaultyNode;

/** An interpolated value in a query of the `sql` tag. `index` counts from 0. `parse` never returns this node. */
export interface InterpolationNode extends Node<'interpolation'> {
  readonly index: number;
}

/**
 * A placeholder for source that did not parse, used when parsing continues after a fault. `parse` never returns one.
 */
export type FaultyNode = Node<'faulty'>;

export interface LiteralNode extends Node<'literal'> {
  readonly value: string | boolean | null;
  /** True for the `b` of `a.b`, which may be part of a parameter's name, unlike the `b` of `a["b"]`. */
  readonly followsDot?: true;
}

/** A number, kept as text because JSON cannot hold a 19-digit number exactly or tell `7.0` from `7`. */
export interface NumberNode extends Node<'number'> {
  readonly text: string;
}

/** A string with macros inside. */
export interface JoinNode extends Node<'join'> {
  readonly parts: readonly Expression[];
}

/** The reason why a name made of date fields, such as `mi`, is not a valid format. */
export type FormatRefusal = 'minutesAlone' | 'twelveHours' | 'repeatedField' | 'timeInBusinessDate';

export interface ParameterNode extends Node<'parameter'> {
  readonly name: string;
  /** Set for a name such as `mi`, which is reported as an invalid format unless a parameter has that name. */
  readonly refusal?: FormatRefusal;
  /**
   * True if the macro's opener is neither `$<` nor `#{`, as in `${name}`. A given parameter then replaces a built-in of
   * the same name, even if `define` does not list the name.
   */
  readonly isInBraces?: true;
}

/** A macro as an operand in `#{…}`, where numeric text counts as a number. */
export interface OperandNode extends Node<'operand'> {
  readonly body: Expression;
}

/** A time macro of any flavor: a starting time, a list of steps and an output. */
export interface TimeNode extends Node<'time'> {
  /** The starting time, or null to start from the clock. */
  readonly from: Expression | null;
  readonly steps: readonly Step[];
  readonly output: Output;
  /**
   * The macro's text, if that is also a valid name, such as `dd` or `cyctime`. A parameter of this name overrides the
   * time.
   */
  readonly name?: string;
  /**
   * The format, if it is a valid name and has offsets, as in `dd-1`. A parameter of this name is a fault, because the
   * offsets would not apply to the parameter.
   */
  readonly shiftedName?: string;
  /** As in a `ParameterNode`. */
  readonly isInBraces?: true;
}

/** A whole number, or a quotient that contains parameters and must evaluate to a whole number. */
export type Amount = number | Quotient;

export interface Quotient {
  readonly numerator: readonly (number | Expression)[];
  readonly denominator: readonly (number | Expression)[];
}

/** The source position of a step. An implied step, such as the one-day shift in `$bizdate`, has no span. */
interface StepSpan {
  readonly span?: Span;
}

export interface ShiftStep<Count = Amount> extends StepSpan {
  readonly kind: 'shift';
  readonly amount: Count;
  readonly unit: Unit;
}

export interface EdgeStep<Count = Amount> extends StepSpan {
  readonly kind: 'startOf' | 'endOf';
  readonly period: Period;
  /** The number of units in one period, such as the 15 in `startOf(15, MINUTE)`. */
  readonly size?: Count;
}

export interface ZoneStep {
  readonly kind: 'zone';
  /** The zone's name as written in the template. */
  readonly name: string;
  /** The macro that gives the name, as in `zone(${tz})`. */
  readonly value?: Expression;
}

export type Step<Count = Amount> = StepSpan &
  (
    | ShiftStep<Count>
    | EdgeStep<Count>
    | ZoneStep
    | {
        /**
         * Moves to the nth working day of the month, at the same time of day. A negative n counts from the month's end.
         */
        readonly kind: 'workday';
        readonly amount: Count;
      }
    | {
        /**
         * Moves `periodsOn` periods ahead, to the first or last day of that period, and then `daysOn` days ahead. The
         * time of day is kept.
         */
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
      /** The epoch seconds of the local time that `pattern` prints in the form `yyyyMMddHHmmss`. */
      readonly kind: 'printedSeconds';
      readonly pattern: string;
    };

/** `dates(…)`: a list with one date for each shift from the clock, or for each period that overlaps the window. */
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

/** A call of a built-in such as `DateUtil.format`, or of a function in the `functions` option. */
export interface CallNode extends Node<'call'> {
  readonly name: string;
  readonly args: readonly Expression[];
}

/** A built-in that takes no parentheses, such as `Job.planTime`. */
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

/**
 * Operators of equal precedence, applied left to right. They form a list, so that a long chain does not nest deeply.
 */
export interface OperationNode extends Node<'operation'> {
  readonly first: Expression;
  readonly rest: readonly { readonly operator: Operator; readonly operand: Expression }[];
}

export interface ConditionalNode extends Node<'conditional'> {
  readonly condition: Expression;
  readonly whenTrue: Expression;
  readonly whenFalse: Expression;
}
