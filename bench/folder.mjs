// How long the command takes to check a folder, start-up included.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { medianMs } from './measure.mjs';

const lineOf = (file, line) =>
  line % 10 === 0
    ? `  or (dt = '$<dateformat(yyyy-MM-dd, -${line}, DAY)>' and region = '\${region}')`
    : `  or (amount_${file} > ${line} and state <> 'void') -- rule ${line}`;

export function checkFolderMs(files) {
  const cwd = mkdtempSync(join(tmpdir(), 'timemacro-'));
  const config = { dialect: 'postgres', timeZone: 'UTC', params: { region: 'eu' } };
  writeFileSync(join(cwd, 'timemacro.config.json'), JSON.stringify(config));
  for (let n = 0; n < 10; n++) writeFileSync(join(cwd, `_${n}.sql`), `${lineOf(n, n)}\n`);
  for (let file = 0; file < files; file++) {
    const lines = Array.from({ length: 99 }, (_, line) => lineOf(file, line));
    const shared = Array.from({ length: 10 }, (_, n) => `$<include '_${n}.sql'>`);
    writeFileSync(
      join(cwd, `${file}.sql`),
      ['select * from orders where false', ...lines.slice(10), ...shared].join('\n'),
    );
  }
  const cli = join(process.cwd(), 'dist/cli.js');
  const ms = medianMs(3, () => execFileSync(process.execPath, [cli, 'check', '.'], { cwd, stdio: 'pipe' }));
  rmSync(cwd, { recursive: true });
  return ms;
}
