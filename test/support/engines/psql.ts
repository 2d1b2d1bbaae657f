import { spawnSync } from 'node:child_process';
import { type Connection, type Engine, expectNoValues, NO_ROWS } from './engine.js';

const PORT = process.env.TIMEMACRO_POSTGRES_PORT;
/** Marks that no value holds, between rows and cells. */
const [ROW, CELL] = ['\x03', '\x04'];

/** Runs a script through the client, which reads each line before the server does. */
export function runPsql(script: string): string {
  const connection = ['-h', '127.0.0.1', '-p', String(PORT), '-U', 'postgres'];
  const format = ['-A', '-R', ROW, '-F', CELL, '-P', 'footer=off'];
  const { status, stdout, stderr } = spawnSync('psql', ['-Xq', '-v', 'ON_ERROR_STOP=1', ...connection, ...format], {
    input: script,
    encoding: 'utf8',
    env: { ...process.env, PGCLIENTENCODING: 'UTF8' },
  });
  if (status !== 0) throw new Error(stderr);
  return stdout;
}

const connection: Connection = {
  async query(text, values) {
    expectNoValues(values);
    const result = runPsql(text);
    if (result === '') return NO_ROWS;
    const [columns = [], ...rows] = result
      .slice(0, -1)
      .split(ROW)
      .map((row) => row.split(CELL));
    return { columns, rows };
  },
  close: async () => {},
};

export const psql: Engine = {
  name: 'psql',
  dialect: 'postgres',
  isAvailable: PORT !== undefined,
  binds: false,
  isSlow: true,
  open: async () => connection,
};
