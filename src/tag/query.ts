// Tagged queries, and how they are inserted into each other.

import { badOption, badValue, brand, Fault, rethrowAs, toFault, toMacroError } from '../core/errors/index.js';
import type { Scope } from '../core/evaluate/scope.js';
import type { Options } from '../core/options/types.js';
import {
  atMacro,
  EvaluatedMacro,
  type Expansion,
  evaluateMacro,
  Fragment,
  isFragment,
  type Region,
  withSourceLocation,
} from '../core/template/evaluated-macro.js';
import { Expander } from '../core/template/expand.js';
import { type LinkedLeaf, type LinkedNode, LinkedText } from '../core/template/linked.js';
import type { Program } from '../core/template/program.js';
import type { TemplateReadOptions } from '../core/template/program-cache.js';
import { Raw } from '../core/values/index.js';
import { cachedProgram } from '../language.js';
import { DIALECTS, resolveDialectName } from '../sql/dialects/index.js';
import { rulesOfSql } from '../sql/target.js';
import { type CallSite, PLACEHOLDER } from './call-site.js';
import { Joined, resultOfInterpolated } from './interpolation.js';

const expandQuery = (macro: EvaluatedMacro): Expansion => new QueryExpander(macro.scope.base).addTree(macro);

/** The result of the `sql` tag or of `sql.join`. Its values are private fields, so that no log or JSON shows them. */
export class Query extends Fragment {
  readonly source: string;
  readonly #site: CallSite | undefined;
  readonly #values: readonly unknown[];

  /** @param site Undefined for `sql.join`, whose items are the `values`. */
  constructor(site: CallSite | undefined, values: readonly unknown[], join?: string) {
    super(expandQuery, join);
    this.source = site?.source ?? PLACEHOLDER;
    this.#site = site;
    this.#values = values;
  }

  /** Read options that always give this query's values, for a program that is kept or is run many times. */
  get readOptions(): TemplateReadOptions {
    return (this.#site as CallSite).readOptionsWith(() => this.#values);
  }

  /** Returns the program that all queries from this call site share. It must be run inside `withValues`. */
  programFor(options: Options): Program {
    return cachedProgram(this.source, options, (this.#site as CallSite).readOptions);
  }

  withValues<Outcome>(body: () => Outcome): Outcome {
    return (this.#site as CallSite).withValues(this.#values, body);
  }

  /** The items of `sql.join`. */
  get items(): readonly unknown[] {
    return this.#values;
  }

  /** Returns the text of a separator, which may be built from other queries and `raw`, but may hold no value or macro. */
  toSeparator(): string {
    const [first = '', ...rest] = this.source.split(PLACEHOLDER);
    const textOf = (value: unknown) => (value instanceof Query ? value.toSeparator() : (value as Raw).text);
    const isText = this.#site && this.#values.every((value) => value instanceof Query || value instanceof Raw);
    if (isText && !/[$#][<{]/.test(first + rest.join('')))
      return rest.reduce((text, next, index) => text + textOf(this.#values[index]) + next, first);
    throw toMacroError(badValue('A separator cannot hold a value or a macro.', 'Write only SQL, as in sql` and `.'));
  }

  override toString(): never {
    throw toMacroError(
      badOption('A tagged query has no text until it is rendered.', 'Pass it to bindSql or renderSql.'),
    );
  }
}

brand(Query, 'Query');

type Step = LinkedText | EvaluatedMacro;

const isLeaf = (node: LinkedNode): node is LinkedLeaf => node.kind === 'text' || node.kind === 'macro';

/** Expands a tree of tagged queries into one list, so that nothing is copied from level to level. */
class QueryExpander extends Expander {
  private readonly options: Options;

  constructor(private readonly scope: Scope) {
    const dialect = resolveDialectName(scope.option('dialect'));
    super({ takesFragments: true, sql: rulesOfSql(DIALECTS[dialect]) });
    this.options = {
      dialect,
      flavor: scope.option('flavor'),
      delimiters: scope.option('delimiters'),
      onUnknown: scope.option('onUnknown'),
      includes: scope.option('includes'),
    };
  }

  override addMacro(macro: EvaluatedMacro): void {
    if (macro.value instanceof Query) this.addTree(macro, this.openRegionOf(macro));
    else super.addMacro(macro);
  }

  /** Adds the query that is the value of `root`. A stack takes the place of recursion, so queries nest to any depth. */
  addTree(root: EvaluatedMacro, region?: Region): this {
    const stack: (Step | Region)[] = region ? [region] : [];
    this.addQuery(root, stack);
    for (let step = stack.pop(); step; step = stack.pop()) {
      if ('from' in step) step.to = this.nodes.length;
      else if (!('linked' in step)) this.add([step], this.scope);
      else if (!(step.value instanceof Query)) super.addMacro(step);
      else {
        stack.push(this.openRegionOf(step));
        this.addQuery(step, stack);
      }
    }
    return this;
  }

  private openRegionOf(macro: EvaluatedMacro): Region {
    return this.open({ kind: 'fragment', macro, join: (macro.value as Query).join });
  }

  /** Pushes the texts and macros of a query onto the stack. A join, or a query with tags, is added at once. */
  private addQuery(macro: EvaluatedMacro, stack: (Step | Region)[]): void {
    const { scope, region: outer } = this;
    const query = macro.value as Query;
    // An error in any query points to the outermost interpolation, since only its template is shown.
    const region =
      macro.region?.kind === 'fragment'
        ? macro.region
        : ({ kind: 'fragment', macro, from: 0, to: 0, firstMacro: 0 } as const);
    this.size++;
    this.checkSize(macro);
    this.region = region;
    if (query.join !== undefined) this.addJoin(query.items, query.join, macro);
    else {
      const locate = (thrown: unknown) =>
        withSourceLocation(toFault(thrown).withoutLocation().within('the fragment'), macro);
      const { nodes } = rethrowAs(locate, () => query.programFor(this.options));
      query.withValues(() => {
        const evaluate = (leaf: LinkedLeaf) => (leaf.kind === 'text' ? leaf : evaluateMacro(leaf, scope, region));
        if (nodes.every(isLeaf)) for (const step of nodes.map(evaluate).reverse()) stack.push(step);
        else this.add(nodes, scope);
      });
    }
    this.region = outer;
  }

  private addJoin(items: readonly unknown[], separator: string, list: EvaluatedMacro): void {
    const { linked } = list;
    const joinsConditions = /\b(and|or)\b/i.test(separator);
    const addItem = (index: number) => {
      const result = atMacro(list, () => {
        const item = resultOfInterpolated(items[index], `item ${index + 1} of sql.join`, this.scope, Joined);
        if (!joinsConditions || isFragment(item.value) || item.value instanceof Raw) return item;
        const hint = 'Give each condition as a tagged query, and sql`` for none.';
        throw new Fault('unsafe-sql', `Item ${index + 1} of sql.join is a value, and not a condition.`, hint);
      });
      this.addMacro(new EvaluatedMacro(linked, this.scope, result, list.region));
    };
    const join = new LinkedText(separator, linked.node.span, linked.file);
    if (this.addItems(items.length, addItem, join, list)) return;
    atMacro(list, () => {
      const hint = 'Test for that first. For no conditions, use sql`1 = 1` in place of "and", or sql`1 = 0` for "or".';
      throw badValue('sql.join has no item, and its result cannot be empty.', hint);
    });
  }
}
