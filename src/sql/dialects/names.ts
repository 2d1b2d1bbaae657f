import { badOption, listOf, quote } from '../../core/errors/index.js';
import type { DialectName } from '../../core/options/types.js';
import { DIALECTS } from './index.js';

export const DIALECT_NAMES = Object.keys(DIALECTS) as DialectName[];

/** Other names for each dialect, used in hints. Edit distance would mislead: `mssql` is one letter from `mysql`. */
const OTHER_NAMES: Partial<Record<DialectName, string>> = {
  postgres: 'postgresql pg pgsql psql pglite',
  mysql: 'mariadb tidb',
  sqlite: 'sqlite3',
  spark: 'sparksql pyspark databricks',
  hive: 'hiveql hql',
  maxcompute: 'odps',
  trino: 'presto prestodb prestosql',
  bigquery: 'bq googlesql',
  sqlserver: 'mssql tsql transactsql azuresql synapse',
  oracle: 'plsql oracledb',
  doris: 'starrocks selectdb',
};

export function dialectNamed(written: string | undefined): DialectName {
  if (DIALECT_NAMES.includes(written as DialectName)) return written as DialectName;
  const all = `Use ${listOf(DIALECT_NAMES, 'or')}.`;
  if (written === undefined) throw badOption('SQL needs a dialect.', all);
  const word = written.toLowerCase().replace(/[\s_-]/g, '');
  const row = DIALECT_NAMES.find((name) => name === word || OTHER_NAMES[name]?.split(' ').includes(word));
  const hint = row ? `Did you mean "${row}"?` : `${all} The last is for an engine with no row.`;
  throw badOption(`${quote(written)} is not a dialect.`, hint);
}
