// Every place, kind of value and enclosure: the text arrives in one piece, or is refused.
import { bindSql, check, type DialectName, identifier, renderSql } from 'timemacro';
import { describe, expect, test } from 'vitest';
import { cases, RUN, unsafeSql } from '../support/run.js';

/** Each way for text to reach SQL between quotes of some kind. */
const ROUTES: Record<string, readonly [template: string, value: (text: string) => unknown]> = {
  'a string': ["'${v}'", String],
  'part of a string': ["'a ${v} z'", String],
  'a quoted name': ['NAME', String],
  'a string in its own quotes': ['${v}', (text) => `'${text.replaceAll("'", "''")}'`],
  'an item of an array': ['a in (${v})', (text) => ['x', text]],
  'an item of a list as text': ['a in (${v})', (text) => `'x','${text.replaceAll("'", "''")}'`],
  'a cell of a row': ['a in (${v})', (text) => [[1, text]]],
  'literal(…)': ['$<literal(v)>', String],
  'like(…)': ["a like '$<like(v)>' escape '!'", String],
  'an identifier': ['${v}', (text) => identifier('a', text)],
  'an identifier in a list': ['a in (${v})', (text) => [identifier(text)]],
  'an identifier between dots': ['a.${v}.c', identifier],
  'identifier(…)': ['$<identifier(v)>', String],
};

/** What lies around the place, and the texts that must not pass there. */
const ENCLOSURES: readonly (readonly [DialectName, string, readonly string[]])[] = [
  ['postgres', 'select @', ['\0', '\ud83d']],
  ['postgres', 'select $$ @ $$', ['a$$', "'", '"', '`', '\\', '$']],
  ['postgres', 'do $b$ @ $b$', ['a$b$c']],
  ['postgres', 'do $b$ create function f() as $c$ @ $c$ language sql $b$', ['a$b$c', 'a$c$c']],
  ['postgres', '\\copy (select @) to x', ['a\nb', 'a\rb']],
  ['mysql', 'select /*! @ */', ['a*/b', 'a/*b', '*', '/a']],
  ['sqlserver', 'select @', ['$(a)', 'a\\\nb']],
  ['oracle', 'select @', ['&a']],
  ['ansi', 'select @', ['\\']],
];

describe.each(ENCLOSURES)('%s: %s', (dialect, enclosure, banned) => {
  test.each(Object.entries(ROUTES))('%s', (_, [place, value]) => {
    const template = enclosure.replace('@', () =>
      place.replace('NAME', () => (dialect === 'mysql' ? '`${v}`' : '"${v}"')),
    );
    const optionsFor = (text: string) => ({ dialect, params: { v: value(text) } });
    expect(renderSql(template, optionsFor('ok text'))).toContain('ok text');
    for (const text of banned) {
      expect(
        check(template, optionsFor(text)).map(({ code }) => code),
        text,
      ).toEqual(['unsafe-sql']);
      expect(() => bindSql(template, optionsFor(text))).toThrow();
    }
  });
});

describe('a macro that is kept cannot change the SQL after it', () =>
  cases(
    [
      ["${f('a')} '${f(\"a\")}'", "${f('a')} '${f(\"a\")}'"],
      ...["'${f('a')}'", '${f("it\'s")}', "${f('`')}", "${f('\\')}", "${f('--')}", "${f('/*')}", "${f('*/')}"].map(
        (template) => [template, unsafeSql('kept as written')] as const,
      ),
      ["'\\${a}'", unsafeSql('unfinished backslash')],
      ["${a}'x'", unsafeSql('touches a quote')],
    ],
    { dialect: 'mysql', onUnknown: 'keep' },
    renderSql,
  ));

describe('binding', () => {
  const bound = (template: string, dialect: DialectName = 'postgres') =>
    bindSql(template.replaceAll('@', "'${v}'"), { ...RUN, dialect, params: { v: 'x', list: ['x'] } }).values.length;

  test.each([
    'insert into t values (@)',
    'insert into t select @',
    'update t set a = @',
    'delete from t where a = @',
    'with s as (select @) select 1',
    '(select @);',
    'select 1 from (select 1 where a = @) s',
    'select 1 from a join b on c = @',
    'select 1 where (@ = a)',
    'select 1 where a like @ group by b',
    'select 1 where a in ${list}',
    'select 1 where a = any(array[${list}])',
    'select 1 where a = $<literal(v)>',
    'select 1 having a = @',
    'select case when a then @ end',
    'select 1 limit (select 1 where a = @)',
    'insert into t values (1) on conflict (a) do update set b = @',
    'select 1 where a = @ "b"',
  ])('binds in %s', (template) => expect(bound(template)).toBe(1));

  test.each([
    'select f(@)',
    'select 1 where f(a = @)',
    'select 1 where f((select 1 where a = @))',
    'select a = @ group by 1',
    'select distinct a = @',
    'select (select 1 where a = @) group by 1',
    'select 1 group by a = @',
    'select 1 order by a = @',
    'select 1 group by a having a = @',
    'select 1 where @ is null',
    'select 1 where @ in (a)',
    'select 1 where @ between a and b',
    'select 1 where a = @::int',
    'select 1 where a = (@)',
    'select 1 where (a, b) in ((@, 1))',
    'select 1 from (values (@)) v',
    'insert into t values (1) on conflict (a) where b = @ do nothing',
    'select 1 where a like@',
    "select 1 where a = '${'x'}'",
    'select 1 where a = $$ b = @ $$',
    'merge into t using s on a = @',
    'select 1 limit 1 + @',
  ])('does not in %s', (template) => expect(bound(template)).toBe(0));

  test.each([
    "select '?' where a = @",
    'select 1 where a = @ -- why?',
    "select 1 where a = @ and b = 'x${v}?'",
    'select /*! 1 = @ */',
    'select 1 where a -> @',
  ])('does not for mysql in %s', (template) => expect(bound(template, 'mysql')).toBe(0));

  test('does not for ansi in a select list', () => expect(bound('select @', 'ansi')).toBe(0));

  test('binds for doris only in a query', () =>
    expect([bound('select 1 where a = @', 'doris'), bound('delete from t where a = @', 'doris')]).toEqual([1, 0]));
});
