import { PGlite } from '@electric-sql/pglite';
import { PGlite as PGlite18 } from 'pglite-18';
import { type Connection, type Engine, only } from './engine.js';

let emptyDatabase: Promise<Blob> | undefined;

async function dumpEmptyDatabase(): Promise<Blob> {
  const db = await PGlite.create();
  const dump = await db.dumpDataDir('none');
  await db.close();
  return dump;
}

/** Opens a new, empty database. `initdb` takes seconds, so each worker runs it once and copies the result. */
export async function openPglite(): Promise<PGlite> {
  emptyDatabase ??= dumpEmptyDatabase();
  return PGlite.create({ loadDataDir: await emptyDatabase });
}

function connectionTo(db: Pick<PGlite, 'query' | 'exec' | 'close'>): Connection {
  return {
    async query(text, values) {
      const { fields, rows } = values
        ? await db.query(text, values, { rowMode: 'array' })
        : only(await db.exec(text, { rowMode: 'array' }));
      return { columns: fields.map(({ name }) => name), rows: rows as unknown[][] };
    },
    close: () => db.close(),
  };
}

export const pglite: Engine = {
  name: 'PGlite',
  dialect: 'postgres',
  isAvailable: true,
  binds: true,
  open: async () => connectionTo(await openPglite()),
};

/** Stands in for Redshift, whose rule for a backslash in a string it shares. PostgreSQL 19 dropped the setting. */
export const pgliteWithoutStandardStrings: Engine = {
  name: 'PGlite without standard strings',
  dialect: 'redshift',
  isAvailable: true,
  binds: true,
  async open() {
    const db = await PGlite18.create();
    await db.exec('set standard_conforming_strings = off');
    return connectionTo(db);
  },
};
