// Real databases behind one small interface. Those outside this process join where a script in .ci sets their variable.
import { chdb } from './engines/chdb.js';
import { clickhouse } from './engines/clickhouse.js';
import { duckdb } from './engines/duckdb.js';
import type { Engine } from './engines/engine.js';
import { h2 } from './engines/h2.js';
import { hiveParser } from './engines/hive.js';
import { mariadb } from './engines/mariadb.js';
import { pglite, pgliteWithoutStandardStrings } from './engines/pglite.js';
import { psql } from './engines/psql.js';
import { spark } from './engines/spark.js';
import { sparkSqlClient } from './engines/spark-sql.js';
import { sqlite } from './engines/sqlite.js';
import { trino } from './engines/trino.js';

export type { Connection, Engine, Result } from './engines/engine.js';
export { connectMariadb, MARIADB_SOCKET } from './engines/mariadb.js';

export const ENGINES: readonly Engine[] = [
  pglite,
  sqlite,
  mariadb,
  spark,
  duckdb,
  pgliteWithoutStandardStrings,
  psql,
  clickhouse,
  chdb,
  trino,
  hiveParser,
  sparkSqlClient,
  h2,
];
