// The parts of a script that only its client reads: the rows of `copy`, and the commands of SQL*Plus.
import { cases, unsafeSql } from '../support/run.js';
import { PASTED, rules } from './table.js';

const IN_ROWS = unsafeSql('In the rows of copy');
const BARE = unsafeSql('outside quotes');
const ENDS_COMMAND = unsafeSql('end this command at a line break');
const DELETE = "delete from t where id = ${v};\nselect 'done';\n";

rules({
  'the rows of copy are data': [
    ['postgres', `copy t from stdin;\n1\tO'Neil\n\\.\n${DELETE}`, '1 or true', BARE],
    ['postgres', `COPY t (a)\r\nFROM /* rows */ STDIN; -- rows\r\nO'Neil\r\n\\.\r\n${DELETE}`, '1 or true', BARE],
    ['postgres', `\\copy t from stdin csv\n1,O'Neil\n\\.\n${DELETE}`, '1 or true', BARE],
    ['postgres', 'copy t from stdin;\n-- ${v}\t/* ${v}\n\\.', 'a b; c', PASTED],
    ['postgres', "copy t from stdin;\n\\.\nselect '${v}'", 'a,\nb', PASTED],
    ['postgres', "copy t from '/in/a';\nselect '${v}'", 'a,\nb', PASTED],
    [
      'postgres',
      "copy t from stdin;\n$<for x in v>it's\t${x}\n$<endfor>\\.\n",
      ['a', 'b'],
      "copy t from stdin;\nit's\ta\nit's\tb\n\\.\n",
    ],
  ],
  'a value cannot leave its cell': [
    ...[...'\t\\\'",\n\r'].map((mark) => ['postgres', 'copy t from stdin;\n${v}\n\\.', `a${mark}`, IN_ROWS] as const),
    ['postgres', "copy t from stdin (delimiter '|');\n1|${v}\n\\.", 'a|b', IN_ROWS],
    ['postgres', 'copy t from stdin;\n\\${v}\n\\.', '.', unsafeSql('backslash escape')],
    ['postgres', 'copy t from stdin;\n${v}\\.\n\\.', '', unsafeSql('backslash escape')],
    ['postgres', 'copy t from stdin;\nC:\\\\${v}\n\\.', 'in', PASTED],
  ],
  'without an end marker, a value must be safe both as SQL and in a row': [
    ['postgres', `copy t from stdin;\n${DELETE}`, '1 or true', BARE],
    ['postgres', "copy t from stdin;\n'${v}'", '\n\\.\n', IN_ROWS],
  ],
  'a quote in a SQL*Plus command ends with its line': [
    "host echo it's late",
    "HO echo it's late",
    "!echo a; echo it's late",
    "define note = it's",
    "set echo off\nwhenever sqlerror exit\nhost echo it's late",
    "exec refresh_all\nhost echo it's late",
  ].map((line) => ['oracle', `${line}\n${DELETE}host echo that's all\n`, '0 or 1=1', BARE] as const),
  'a value cannot start a SQL*Plus command': [
    ['oracle', "exec log_note('${v}')\n", 'a\nb', ENDS_COMMAND],
    ['oracle', "set serveroutput on\nEXECUTE log_note(1, -\n  '${v}')\n", 'a\nb', ENDS_COMMAND],
    ['oracle', "def note = '${v}'\n", 'a\nb', ENDS_COMMAND],
    ['oracle', 'host echo "${v}"\n', '$HOME', ENDS_COMMAND],
    ['oracle', "select '${v}' from dual;", 'a\n @drop.sql', unsafeSql('client acts on')],
    ['oracle', "select 'a\n${v}' from dual;", '@drop.sql', unsafeSql('client acts on')],
  ],
  'ordinary Oracle text still passes': [
    ['oracle', "exec log_note('${v}')\n", '$5 for ann@example.com in C:\\', PASTED],
    ['oracle', "exec refresh_all\ninsert into t values ('${v}');", 'a\nb', PASTED],
    ['oracle', "update t\nset note = '${v}';", 'a\nb', PASTED],
    ['oracle', "begin null; execute immediate 'x' using '${v}'; host := '${v}'; end;", 'a\nb', PASTED],
  ],
});

// Plain rendering knows the rows of copy too, wherever it finds SQL.
cases(
  [
    [`copy t from stdin;\nO'Neil\n\\.\n${DELETE}`, BARE],
    [`#!/bin/sh\npsql <<'EOF'\ncopy t from stdin;\nO'Neil\n\\.\n${DELETE}EOF\n`, BARE],
    [`#!/bin/sh\npsql <<EOF\ncopy t from stdin;\nO'Neil\n\\.\n${DELETE}EOF\n`, BARE],
    [
      `job:\n  sql: |\n    copy t from stdin;\n    O'Neil\n    \\.\n    ${DELETE.replace('\n', ' ')}`,
      BARE,
      { guard: 'yaml' },
    ],
    ['copy t from stdin;\n${v}\n\\.', 'copy t from stdin;\n1 or true\n\\.'],
    ['copy t from stdin;\n${v}\n\\.', IN_ROWS, { params: { v: 'a\tb' } }],
  ],
  { params: { v: '1 or true' } },
);
