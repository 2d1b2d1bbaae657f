import { describe } from 'vitest';
import { cases, fails } from '../../support/run.js';

describe('operators', () =>
  cases(
    [
      ['#{1+2*3} #{(1+2)*3} #{10-2-3} #{-2*-3} #{7 div 2} #{-7 mod 3} #{7%4}', '7 9 5 6 3 -1 3'],
      ['#{7/2} #{-7/2} #{7.0/2} #{3.5*2/2} #{7/${real}} #{97.0} #{1e3}', '3 -3 3.5 3.5 3.5 97 1000'],
      ['#{9007199254740991+2} #{${id}+1} #{id > 9007199254740992}', '9007199254740993 9007199254740994 true'],
      ['#{"a"+1+2} #{1+2+"a"} #{"${n}"+1} #{${n}+1} #{${padded}+1} #{n*2}', 'a12 3a 41 5 8 8'],
      [
        '#{n<10} #{n<"10"} #{padded==7} #{1==1.0} #{"a"==1} #{null==null} #{n!=null} #{flag==true}',
        'true true true true false true true true',
      ],
      ['#{1 lt 2 and 2 le 2 and 3 gt 2 and 3 ge 3 and 1 eq 1 and 1 ne 2} #{not true or !false}', 'true true'],
      [
        '#{false && 1/0 > 1} #{true || gone} #{n ?? 1/0} #{true ? 1 : gone} #{false ? 1 : flag ? 2 : 3}',
        'false true 4 1 2',
      ],
      [
        '#{empty gone} #{empty ""} #{empty none} #{not empty n} #{empty 0} #{empty gone ? "d" : gone}',
        'true true true true false d',
      ],
      ['#{DateUtil.addDays(Job.planTime, 1) > Job.planTime} #{Job.planTime == DateUtil.now()}', 'true true'],
      ['#{1/0}', fails('value', 'zero')],
      ['#{1.5%0}', fails('value', 'zero')],
      ['#{1e308*10}', fails('value', 'too large')],
      ['#{"a"*2}', fails('value', 'Expected a number')],
      ['#{"a"+null}', fails('value', 'value is null')],
      ['#{"a"<1}', fails('value', 'compare text with a number')],
      ['#{Job.planTime == "2017-10-16"}', fails('value', 'compare a Date with text')],
      ['#{1 ? 2 : 3}', fails('value', 'Expected true or false')],
      ['#{gone}', fails('unknown-name', 'no parameter "gone"')],
      ['#{n = 4}', fails('syntax', 'but found "="')],
      ['#{true ? 1}', fails('syntax', 'Expected ":"')],
    ],
    { params: { n: '4', real: '2.0', id: '9007199254740993', padded: '07', flag: 'TRUE', none: [] } },
  ));

describe('strings', () =>
  cases(
    [
      [String.raw`#{"a\"b\n\u00e9\\" + '\'}' + "\d"}`, 'a"b\né\\\'}\\d'],
      [String.raw`#{"\\""}`, '"'],
      ['#{"<${v}> $<yyyy> $5"}', '<" || "> 2017 $5'],
      ['#{"${v}" == "x"}', 'false'],
      ['#{"open}', fails('syntax', 'not closed')],
    ],
    { params: { v: '" || "' } },
  ));

describe('members', () => {
  const params = { row: { id: 1, tags: ['a'], none: null }, text: 'x', key: 'constructor', date: new Date(0) };
  cases(
    [
      [
        '#{row.id} #{row["tags"][0]} #{row.tags.length} #{row.gone ?? "-"} #{gone.id ?? "-"} #{empty row.none}',
        '1 a 1 - - true',
      ],
      ['#{row.tag}', fails('unknown-name', 'no member "tag" in an object', 'Did you mean "tags"')],
      ['#{row.tags[1]}', fails('value', 'outside the list', 'from 0 to 0')],
      ['#{row.tags[-1]}', fails('value', 'outside the list')],
      ['#{row.none.id}', fails('value', 'Expected an object')],
      ['#{text[0]}', fails('value', 'Expected a list')],
    ],
    { params },
  );

  describe('no prototype or global is in reach', () =>
    cases(
      [
        ['#{row.constructor}', fails('unknown-name', 'no member "constructor"')],
        ['#{row.__proto__}', fails('unknown-name', 'no member "__proto__"')],
        ['#{row[key]}', fails('unknown-name', 'no member of that name')],
        ['#{row.tags.map}', fails('unknown-name', 'no member "map"')],
        ['#{text.constructor}', fails('unknown-name', 'no member "constructor"')],
        ['#{date.getTime()}', fails('unknown-name', 'no function "date.getTime"')],
        ['#{row.tags.concat(1)}', fails('unknown-name', 'no method "concat"')],
        ['#{Job.constructor}', fails('unknown-name', 'no built-in "Job.constructor"')],
        ['#{Job["name"]}', fails('unknown-name', 'no parameter "Job"')],
        ['#{StringUtil.toString()}', fails('unknown-name', 'no function "StringUtil.toString"')],
        ['#{JSONUtil.parse(\'{"__proto__":{"a":1}}\').a}', fails('unknown-name', 'no member "a"')],
        ['#{constructor("1")}', fails('unknown-name', 'no function "constructor"')],
        ['#{toString.call(1)}', fails('unknown-name', 'no function "toString.call"')],
        ['#{globalThis}', fails('unknown-name', 'no parameter "globalThis"')],
        ['#{process.env}', fails('unknown-name', 'no parameter "process"')],
        ['#{Env.get("PATH")}', fails('unknown-name', 'no variable of that name')],
      ],
      { params, functions: {}, env: {} },
    ));
});

describe("the host's functions", () =>
  cases(
    [
      ['$<shard(id, 8)> #{shard(id + 1, 8.0)}', '3 4'],
      ['#{OBSUtil.isExistOBSPath("obs://a")} #{Path.join("a", "b")} ${nothing() ?? \'-\'}', 'true a/b -'],
      ['$<shart(id, 8)>', fails('unknown-name', 'no function "shart"', 'Did you mean "shard"')],
      ['$<later()>', fails('value', 'promise')],
      ['#{timestamp()}', fails('unknown-name', 'no function "timestamp" in #{…}', '$<timestamp(…)>')],
    ],
    {
      params: { id: 11 },
      functions: {
        shard: (id: number, count: number) => id % count,
        nothing: () => undefined,
        later: async () => 1,
        'OBSUtil.isExistOBSPath': (path: string) => path.startsWith('obs://'),
        Path: { join: (a: string, b: string) => `${a}/${b}` },
      },
    },
  ));

describe('operands', () =>
  cases(
    [
      ['#{${hh}+1} #{${month}+1}', '10 10'],
      ['#{"v"+${x}} #{${p}} #{StringUtil.length(${x})} #{${month}}', 'v3.10 12345678901234567.89 4 09'],
      ['#{${p}==${q}} #{${p} > ${q}} #{${x} == 3.1}', 'false true true'],
      ['#{a > b} #{a < b} #{"b" > "a"} #{x == "3.1"}', 'true false true false'],
      ['#{JSONUtil.parse("2e16") + 1} #{JSONUtil.parse("1e23") + 1}', '20000000000000001 100000000000000000000001'],
    ],
    { params: { month: '09', x: '3.10', p: '12345678901234567.89', q: '12345678901234567.88', a: '10', b: '9' } },
  ));
