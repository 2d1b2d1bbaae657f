// The AST stands alone: spans and the source are only for messages.
import { evaluate, type Options, parse, render, type TemplateNode } from 'timemacro';
import { expect, test } from 'vitest';
import { RUN } from '../../support/run.js';

function withoutPositions(ast: TemplateNode): TemplateNode {
  const zeroed = (key: string, value: unknown) => (key === 'span' || key === 'tag' ? { start: 0, end: 0 } : value);
  return { ...JSON.parse(JSON.stringify(ast), zeroed), source: '' };
}

test.each<[string, string, string, Options]>([
  ['a dotted name is a key first', '#{a.b} #{a["b"]}', 'key member', { params: { 'a.b': 'key', a: { b: 'member' } } }],
  ["a script's own variable stays", '#!/bin/sh\ndd=1; echo ${dd} $<dd>', '#!/bin/sh\ndd=1; echo ${dd} 16', {}],
  [
    'a variable that is set from a parameter is filled',
    '#!/bin/sh\nd=${dd}; dd=$<url(dd)>; echo ${dd}',
    '#!/bin/sh\nd=16; dd=16; echo 16',
    {},
  ],
  ["another tool's macro stays", '${HOME} #{ a.b } $<yyyy>', '${HOME} #{ a.b } 2017', { onUnknown: 'keep' }],
  [
    'loops and conditions',
    "$<for d in dates(dd, -1, 0, DAY) join '+'>$<if d eq '16'>!$<endif>${d}$<endfor>",
    '15+!16',
    {},
  ],
])('with no spans, %s', (_, source, expected, options) => {
  const run = { ...RUN, ...options };
  expect([render(source, run), evaluate(withoutPositions(parse(source, run)), run)]).toEqual([expected, expected]);
});
