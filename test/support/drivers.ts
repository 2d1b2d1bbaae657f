// The clients that the manual's recipes are written for, each on a real server.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PGLiteSocketServer } from '@electric-sql/pglite-socket';
import knex from 'knex';
import { Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';
import { openPglite } from './engines/pglite.js';
import { connectMariadb, MARIADB_SOCKET } from './engines.js';

export async function openDrivers() {
  const host = mkdtempSync(join(tmpdir(), 'timemacro-'));
  const db = await openPglite();
  const server = new PGLiteSocketServer({ db, path: join(host, '.s.PGSQL.5432'), maxConnections: 3 });
  await server.start();
  const connection = { host, port: 5432, user: 'postgres' };
  const clients = {
    pgClient: new pg.Pool(connection),
    kysely: new Kysely({ dialect: new PostgresDialect({ pool: new pg.Pool(connection) }) }),
    knex: knex({ client: 'pg', connection, pool: { min: 0, max: 1 } }),
    mysqlConnection: MARIADB_SOCKET ? await connectMariadb() : undefined,
    knexOnMysql: MARIADB_SOCKET
      ? knex({ client: 'mysql2', connection: { socketPath: MARIADB_SOCKET, user: 'root' } })
      : undefined,
  };
  async function close(): Promise<void> {
    await Promise.all([
      clients.pgClient.end(),
      clients.kysely.destroy(),
      clients.knex.destroy(),
      clients.mysqlConnection?.end(),
      clients.knexOnMysql?.destroy(),
    ]);
    await server.stop();
    await db.close();
    rmSync(host, { recursive: true });
  }
  return { clients, close };
}
