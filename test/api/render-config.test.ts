import { renderConfig } from 'timemacro';
import { expect, test, vi } from 'vitest';
import { errorOf, expectResult, fails, RUN } from '../support/run.js';

test('renders every string against one reading of the clock, and keeps types', () => {
  const clock = vi.fn(RUN.clock);
  const params = { cols: ['id', '${x}'], n: 5, none: null };
  const config = {
    key: ['dt=$<yyyymmdd-1>', { month: '$<mm>', at: '$<timestamp()>' }],
    cols: '${cols}',
    n: '${n}',
    text: ' ${n}',
    none: '${none}',
    on: true,
  };
  const before = structuredClone(config);
  const result = renderConfig(config, { ...RUN, clock, params });
  expect(result).toEqual({
    key: ['dt=20171015', { month: '10', at: 1508115600000 }],
    cols: ['id', '${x}'],
    n: 5,
    text: ' 5',
    none: null,
    on: true,
  });
  expect(result.cols).not.toBe(params.cols);
  expect(config).toEqual(before);
  expect(clock).toHaveBeenCalledTimes(1);
});

test('an error names the path', () => {
  expect(errorOf(() => renderConfig({ reader: { where: ['x', 'a\n${gone}'] } }))).toMatchObject({
    reason: expect.stringContaining('In reader.where[1]:'),
    line: 2,
  });
});

test('a key named __proto__ stays a key', () => {
  expect(JSON.stringify(renderConfig(JSON.parse('{"__proto__": {"a": "$<yyyy>"}}'), RUN))).toBe(
    '{"__proto__":{"a":"2017"}}',
  );
});

test('a config that holds itself is refused', () => {
  const config: Record<string, unknown> = {};
  config.self = config;
  expectResult(() => renderConfig(config), fails('limit', 'more than 64 levels'));
});

test("a config's keys are rendered, and must come out different", () => {
  expect(renderConfig({ 'p_${yyyy}': { '${n}': 1 } }, { ...RUN, params: { n: 5 } })).toEqual({ p_2017: { 5: 1 } });
  expect(errorOf(() => renderConfig({ '${yyyy}': 1, 2017: 2 }, RUN)).reason).toContain('Two keys');
});
