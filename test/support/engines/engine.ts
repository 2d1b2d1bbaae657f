import type { DialectName } from 'timemacro';

export interface Result {
  readonly columns: string[];
  readonly rows: unknown[][];
}

export interface Connection {
  /**
   * Without `values` the text is sent as it is. Throws on an SQL error and on a second statement.
   * A statement that is not a query gives no rows.
   */
  query(text: string, values?: string[]): Promise<Result>;
  close(): Promise<unknown>;
}

export interface Engine {
  readonly name: string;
  readonly dialect: DialectName;
  readonly isAvailable: boolean;
  /** Whether it has placeholders, and so takes `values`. */
  readonly binds: boolean;
  /** It parses but does not execute, so it answers only a `select` of literals. */
  readonly literalsOnly?: true;
  /** It starts a process for each query, and so is given fewer values. */
  readonly isSlow?: true;
  open(): Promise<Connection>;
}

export const NO_ROWS: Result = { columns: [], rows: [] };

export function expectOneStatement(count: number): void {
  if (count !== 1) throw new Error(`The text is ${count} statements`);
}

export function only<Item>(results: Item[]): Item {
  expectOneStatement(results.length);
  return results[0] as Item;
}

export function expectNoValues(values: string[] | undefined): void {
  if (values?.length) throw new Error('This engine has no placeholders');
}

/** Keeps apart the tables of connections that share a server. */
export function uniqueName(): string {
  return `test_${crypto.randomUUID().replaceAll('-', '')}`;
}
