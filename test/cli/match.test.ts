import { expect, test } from 'vitest';
import { folderOf, refuses } from '../support/cli.js';

const TEMPLATE = ['match', '-e', '/${t}/$<yyyymmdd>/', '--zone', 'UTC'];
const run = (input: string | Buffer, ...flags: string[]) =>
  folderOf().timemacro([...TEMPLATE, '--capture', 't', ...flags], { input: input as string });

test('prints the lines that match, or are old enough, and counts them', () => {
  const input = '\ufeff/a/20240131/x\r\n/a/20240201/\r\n/a/20240230/\r\n';
  expect(run(input)).toEqual({ status: 0, stdout: '/a/20240131/x\n/a/20240201/\n', stderr: '2 of 3 lines matched.\n' });
  const { stdout, stderr } = run(input, '--older-than', '30 days', '--at', '2024-03-02', '--json');
  expect(stderr).toBe('2 of 3 lines matched, with 1 old enough.\n');
  expect(JSON.parse(stdout)).toEqual({
    text: '/a/20240131/x',
    start: '2024-01-31T00:00:00.000Z',
    end: '2024-02-01T00:00:00.000Z',
    params: { t: 'a' },
  });
});

test('refuses an age without a count, as an unset shell variable gives', () => {
  expect(run('/a/20240131/x\n', '--older-than', ' days')).toEqual(refuses(2, 'needs a count'));
});

test('prints nothing for input that has a NUL or is not UTF-8', () => {
  expect(run('/a/20240131/x\0/keep\0')).toEqual(refuses(2, '-print0'));
  expect(run(Buffer.from('/a/20240131/x\n/a/20240131/caf\xe9\n', 'latin1'))).toEqual(refuses(2, 'not UTF-8'));
});

test('suggests --capture for an unknown parameter', () => {
  expect(folderOf().timemacro(TEMPLATE)).toEqual(refuses(1, '--capture'));
});
