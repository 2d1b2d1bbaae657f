// Parses each result with a real parser. A value that passes a guard must come back unchanged, in the same structure.
// Where one kind of text is inside another, the outer parser passes the inner text to the next parser.
import { execFileSync } from 'node:child_process';
import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parse as parseConnection } from 'pg-connection-string';
import { SaxesParser } from 'saxes';
import { parse as parseToml } from 'smol-toml';
import { type GuardName, type Options, renderConfig } from 'timemacro';
import { afterAll, describe, expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { openBridge } from '../support/engines/bridge.js';
import { openPglite } from '../support/engines/pglite.js';
import { passing, VALUES } from '../support/places.js';

const MARK = 'zq';

/** A kind of text. In a shape, `▮` is where a value or an inner text goes. */
interface Reader {
  readonly guard: GuardName | undefined;
  readonly shapes: readonly string[];
  /** Shapes that can hold another text. */
  readonly holders?: readonly string[];
  readonly encoded?: readonly string[];
  readonly read: (texts: readonly string[]) => unknown[] | Promise<unknown[]>;
  /** What the reader makes of a value's text. */
  readonly decode?: (value: string) => string;
}

const one = (read: (text: string) => unknown) => (texts: readonly string[]) =>
  texts.map((text) => {
    try {
      return read(text);
    } catch (error) {
      return `${text} is not read: ${error}`;
    }
  });

/** Numbers are read as the text that they print as, so that one which has changed shows. */
const asText = (_: unknown, value: unknown) =>
  typeof value === 'number' || typeof value === 'bigint' ? String(value) : value;
const yaml = (version: '1.1' | '1.2'): Reader => ({
  guard: 'yaml',
  shapes: [
    ...['a: ▮\nz: 1', 'a: x▮y', 'a: ▮ y', 'a: &n ▮', '- ▮\n- a: ▮ # note', '▮: 1', 'a: x\n  ▮\nz: 1'],
    ...['[▮, z]', '{a: ▮, z: 1}', '{▮: 1}', 'a: "▮"', "a: '▮'", 'a: |-\n  ▮y\nz: 1', 'a: >-\n  x\n  ▮y', 'a: 1 # ▮'],
  ],
  holders: ['a: ▮\nz: 1', 'a: |-\n  ▮\nz: 1'],
  encoded: ['a: $<json(v)>\nz: [$<json(v)>]'],
  read: one((text) => parseYaml(text, asText, { version, logLevel: 'error' })),
});

function readXml(text: string): unknown {
  const events: unknown[] = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => events.push(name, { ...attributes }));
  for (const event of ['text', 'cdata'] as const) parser.on(event, (content: string) => events.push(content));
  parser.write(text).close();
  return events;
}

function readUrl(text: string): unknown {
  const { username, password, host, pathname, searchParams, hash } = new URL(text);
  return [...[username, password, pathname].map(decodeURIComponent), host, [...searchParams], hash];
}

/** Bash runs only `printf`, in a function that prints each argument. */
function readShell(lines: readonly string[]): unknown[] {
  const script = `show() { printf '%s\\1' "$@"; }\n${lines.map((line) => `${line}\nprintf '\\0'`).join('\n')}`;
  const output = execFileSync('bash', { input: script, encoding: 'utf8' });
  return output.split('\0', lines.length).map((words) => words.split('\x01'));
}

const db = await openPglite();
afterAll(() => db.close());

async function readSql(texts: readonly string[]): Promise<unknown[]> {
  const results = [];
  for (const text of texts) results.push((await db.exec(text, { rowMode: 'array' })).map(({ rows }) => rows));
  return results;
}

const CLASSPATH = process.env.TIMEMACRO_CONFIG_CLASSPATH;
const java = CLASSPATH ? await openBridge('java', ['-cp', CLASSPATH], 'ConfigBridge.java') : undefined;
afterAll(() => java?.close());

const inJava = (format: string) => async (texts: readonly string[]) => {
  const results = [];
  for (const text of texts) results.push((await java?.query(text, [format]))?.rows[0]?.[0]);
  return results;
};

const JAVA_READERS: Record<string, Reader> = {
  Properties: {
    guard: 'properties',
    shapes: ['a=▮\nz=1', 'a : x▮', 'a ▮', 'a = x,\\\n  x▮\nz=1', '▮=1', '# ▮\nz=1'],
    holders: ['a=▮\nz=1'],
    read: inJava('properties'),
  },
  HOCON: {
    guard: 'hocon',
    shapes: ['a = ▮\nz = 1', "a = '▮'", 'a { b: x▮y, z: [▮] }', 'a = "▮"', 'a = """x▮"""', '"▮" = 1', 'a = 1 // ▮'],
    holders: ['a = """▮"""', 'a = "▮"'],
    encoded: ['a = $<json(v)>'],
    read: inJava('hocon'),
  },
};

const READERS = {
  ...(java ? JAVA_READERS : {}),
  'YAML 1.1': yaml('1.1'),
  'YAML 1.2': yaml('1.2'),
  JSON: {
    guard: undefined,
    shapes: ['{"a": "▮", "z": 1}', '{"▮": ["x▮"]}'],
    holders: ['{"a": "▮", "z": 1}'],
    encoded: ['{"a": $<json(v)>}'],
    read: one(JSON.parse),
  },
  TOML: {
    guard: 'toml',
    shapes: [
      'a = "▮"\nz = 1',
      "a = '▮'",
      'a = """x▮"""',
      "a = '''x▮'''",
      'a = {b = ["▮"]}',
      '[x▮]\na = 1',
      'a = 1 # ▮',
    ],
    holders: ['a = """▮ """'],
    encoded: ['a = $<json(v)>\nz = [$<json(v)>]'],
    read: one((text) => structuredClone(parseToml(text))),
  },
  XML: {
    guard: undefined,
    shapes: ['<a>x▮</a>', '<a b="▮" c="1"/>', "<a b='▮'/>", '<a><!--▮--></a>'],
    holders: ['<a>▮</a>', '<a><![CDATA[▮]]></a>'],
    encoded: ['<a b="$<xml(v)>">x$<xml(v)></a>'],
    read: one(readXml),
    decode: (value) => value.replaceAll('&amp;', '&'),
  },
  URL: {
    guard: undefined,
    shapes: ['https://a.test/p?q=▮&z=1', 'https://a.test/p/x▮/z?z=1', 'https://x▮:▮@a.test/p', '${web}/p?q=▮'],
    encoded: ['https://u:$<url(v)>@a.test/x$<url(v)>?q=$<url(v)>'],
    read: one(readUrl),
  },
  "pg's connection string": {
    guard: undefined,
    shapes: [
      'postgres://u:x▮@db/shop',
      'postgres://x▮:p@db/shop',
      'postgres://db/x▮',
      'postgres://db/shop?application_name=x▮',
    ],
    encoded: ['postgres://u:x$<url(v)>@db/shop'],
    read: one((text) => ({ ...parseConnection(text) })),
    decode: (value) => value.replace(/%40|%2e/g, decodeURIComponent),
  },
  bash: {
    guard: 'shell',
    shapes: [
      ...['show ▮', 'show "▮"', "show '▮'", 'show "$(printf %s ▮)"', 'show "x`printf %s ▮`"', 'x=▮; show "$x"'],
      ...['show "$(case a in a) printf %s "▮";; esac)"', 'IFS= read -r x <<E\nx▮\nE\nshow "$x"', 'show 1 # ▮'],
    ],
    holders: ['show "▮"'],
    encoded: ['show $<shell(v)> "x"$<shell(v)>'],
    read: readShell,
  },
  PostgreSQL: { guard: undefined, shapes: ["select '▮', 42 /* ▮ */ from (select 1) t"], read: readSql },
} satisfies Record<string, Reader>;

/** `value` with `text` in place of each mark, in its keys too. */
function filled(value: unknown, text: string): unknown {
  return JSON.parse(JSON.stringify(value).replaceAll(MARK, () => JSON.stringify(text).slice(1, -1)));
}

const params = { web: 'https://a.test' };
const withMark = (template: string) =>
  template
    .replace(/\$\{v\}|\$<(?:xml|url|shell)\(v\)>/g, MARK)
    .replaceAll('$<json(v)>', `"${MARK}"`)
    .replace('${web}', params.web);

async function expectReadBack(
  template: string,
  options: Options,
  read: Reader['read'],
  decode = (value: string) => value,
): Promise<number> {
  const results = passing(template, { ...options, params });
  const [pattern, ...values] = await read([withMark(template), ...results.map(([, text]) => text)]);
  const misread = results
    .map(([value, text], index) => ({ value, text, read: values[index] }))
    .filter(({ value, read }) => !isDeepStrictEqual(read, filled(pattern, decode(value))));
  expect(misread, JSON.stringify(misread.slice(0, 3))).toEqual([]);
  expect(results.length).toBeGreaterThan(20);
  return results.length;
}

describe.each(Object.entries<Reader>(READERS))('%s', (_, { guard, shapes, encoded = [], read, decode }) => {
  test.each(shapes)('%j', async (shape) => {
    expect(await expectReadBack(shape.replaceAll('▮', '${v}'), { guard }, read, decode)).toBeLessThan(VALUES.length);
  });
  test.each(encoded)('%j', async (template) => {
    expect(await expectReadBack(template, { guard }, read)).toBeGreaterThan(VALUES.length * 0.95);
  });
});

describe('one kind of text inside another', () => {
  const inners: [Reader, string][] = [
    [READERS.URL, 'https://a.test/x${v}?q=${v}'],
    [READERS.PostgreSQL, "select 'x${v}', 42 from (select 1) t"],
  ];
  const stringsIn = (value: unknown): string[] =>
    typeof value === 'string' ? [value] : Object.values(value as object).flatMap(stringsIn);

  for (const [name, outer] of Object.entries<Reader>(READERS)) {
    for (const [holder, [inner, text]] of (outer.holders ?? []).flatMap((each) =>
      inners.map((pair) => [each, pair] as const),
    )) {
      const template = holder.replace('▮', () => text);
      const read = async (texts: readonly string[]) => {
        const held = (await outer.read(texts)).map((value) =>
          stringsIn(value).find((each) => /^(http|select)/.test(each)),
        );
        return inner.read(held.map((each) => String(each).trim()));
      };
      const decode = holder.includes('CDATA') ? (value: string) => value.replace(/\r\n?/g, '\n') : outer.decode;
      const dialects = inner === READERS.PostgreSQL ? ([undefined, 'postgres'] as const) : [undefined];
      test.each(dialects)(`${name}: ${JSON.stringify(template)}, with the dialect %s`, async (dialect) => {
        await expectReadBack(template, { guard: outer.guard, dialect }, read, decode);
      });
    }
  }

  test("SQL inside a shell's word, through shell(…)", () =>
    expectReadBack('show "select \'x"$<shell(v)>"\', 42 from (select 1) t"', { guard: 'shell' }, (texts) =>
      readSql(readShell(texts).map((words) => (words as string[])[0] as string)),
    ));
});

test.each([
  'show $((▮ + 0))',
  'show $[▮]',
  'unset a; a[▮]=1; show "${!a[@]}"',
  '[[ $<shell(v)> -ge 0 ]] && show $((▮))',
])('bash takes only the number in %j', (shape) => {
  const results = passing(shape.replace('▮', '${v}'), { guard: 'shell' }).filter(([value]) => !value.startsWith('-'));
  expect(readShell(results.map(([, text]) => text))).toEqual(results.map(([value]) => [String(Number(value)), '']));
  expect(results.length).toBeGreaterThan(2);
});

test.each(['/data/${v}/x', 'rm -r /data/${v}/x', '${base}/${v}/x'])('%s stays below its folder', (template) => {
  for (const [, text] of passing(template, { params: { base: '/data' } }))
    expect(posix.resolve(text.replace('rm -r ', ''))).toMatch(/^\/data\/[^/].*\/x$/s);
});

test("a config's SQL takes every value, with a dialect", async () => {
  const sql = "select '${v}', 42 /* ${v} */ from (select 1) t";
  const texts = VALUES.map((v) => renderConfig({ sql }, { dialect: 'postgres', params: { v } }).sql);
  expect(await readSql(texts)).toEqual(VALUES.map((v) => [[[v, 42]]]));
});
