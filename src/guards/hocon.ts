// Guards HOCON, which has no single quotes and allows many characters only inside double quotes.

import { type AssignmentSyntax, guardAssignments } from './assignments.js';
import type { Guard } from './guard.js';
import { COMMENT, CONTROL, JSON_STRING } from './scalars.js';

const FORBIDDEN = new RegExp(String.raw`[$"{}[\]:=,+#\x60^?!@*&\\]|\/\/|${CONTROL.source}`, 'u');
const BREAKS = /^\s|\s$|\/\//;

const HOCON: AssignmentSyntax = {
  token:
    /((?:#|\/\/).*)|("""[\s\S]*?"{3,}|"[^"\\\n]*(?:\\.[^"\\\n]*)*")|([^\s"#:=,[\]{}][^\r\n"#:=,[\]{}]*?(?=\/\/|[\r\n"#:=,[\]{}]|$))|[:=,[\]{}\n]/g,
  styles: {
    comment: COMMENT,
    key: {
      bans: FORBIDDEN,
      breaks: /^\s*$|\/\/|^\.|\.\.|\.$|^include\b/,
      takesJson: (value) => typeof value === 'string',
    },
    value: {
      bans: FORBIDDEN,
      breaks: BREAKS,
      misreads: (text) => text === '' || text === 'null',
      takesJson: () => true,
    },
    '"': JSON_STRING,
    '"""': { bans: /"/ },
  },
};

export const guardHocon: Guard = (input) => guardAssignments(input, HOCON);
