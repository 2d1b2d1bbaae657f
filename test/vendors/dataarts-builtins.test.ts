import { describe } from 'vitest';
import { at, type Case, cases, fails } from '../support/run.js';

describe('Job', () => {
  const nodes = {
    count: { status: 'success', output: '[["2"]]', runningData: { jobIds: ['a', 'b'] } },
    rows: {
      output: [
        { id: 9007199254740993n, max: null },
        { max: 1.5, id: 'a"' },
      ],
    },
    silent: {},
    dated: { output: [{ max: new Date(0) }] },
    numbered: { output: [{ name: 'a', 1: 1 }] },
  };
  cases(
    [
      ['#{Job.name} #{Job.projectId} #{Job.eventData} #{Job.getParam("a b")}', 'daily p1 {} x'],
      [
        '#{Job.planTime}|#{Job.startTime}|#{DateUtil.now()}',
        '2017-10-16 09:00:00|2017-10-16 09:02:00|2017-10-16 09:02:00',
      ],
      ['#{Job.getPlanTime("dd HH")}|#{Job.getYesterday("dd HH")}|#{Job.getLastHour("dd HH")}', '16 09|15 09|16 08'],
      ['#{Job.getNodeStatus("count")} #{Job.getRunningData("count")}', 'success {"jobIds":["a","b"]}'],
      [
        String.raw`#{StringUtil.split(StringUtil.split(StringUtil.split(Job.getNodeOutput("count"),"]")[0],"[")[0],"\\"")[0]}`,
        '2',
      ],
      ['#{Job.getNodeOutput("rows")}', '[[9007199254740993,null],["a\\"",1.5]]'],
      ['#{Job.getNodeOutput("silent") ?? "-"} #{Job.getParam("gone") ?? "-"}', '- -'],
      ['#{Job.getPreviousWorkday(2, "MMdd")} #{Job.getPreviousNonWorkday(3, "MMdd")}', '1012 1008'],
      ['#{Job.getCalendarNextWorkday("cn", 1, "MMdd")} #{Job.getCalendarNextNonWorkday("cn", 2, "MMdd")}', '1018 1021'],
      [
        '#{Job.getCalendarPreviousWorkday("cn", 1, "MMdd")} #{Job.getCalendarPreviousNonWorkday("cn", 1, "MMdd")}',
        '1015 1014',
      ],
      ['#{Job.getNodeOutput("dated")}', fails('value', 'holds a Date', 'as text')],
      ['#{Job.getNodeOutput("numbered")}', fails('value', 'named by a number')],
      ['#{Job.getNodeOutput("cuont") ?? 1}', fails('unknown-name', 'no node of that name', 'Did you mean "count"')],
      ['#{Job.getCalendarNextWorkday("us", 1, "MMdd")}', fails('unknown-name', 'no calendar of that name')],
      ['#{Job.getPreviousWorkday(-1, "MMdd")}', fails('value', 'days is negative')],
      ['#{Job.getYesterday("YYYY-MM-dd")}', fails('pattern', 'Y is the year of the week', 'Write yyyy-MM-dd')],
      ['#{Job.getYesterday()}', fails('syntax', 'wrong number of arguments', 'Job.getYesterday(pattern)')],
      ['#{Job.planTime()}', fails('syntax', 'takes no parentheses')],
      ['#{Job.plantime}', fails('unknown-name', 'no built-in "Job.plantime"', 'Did you mean "Job.planTime"')],
      ['#{Job.name}', fails('options', 'job has no name'), { job: {} }],
    ],
    {
      job: { name: 'daily', projectId: 'p1', eventData: '{}', startTime: '2017-10-16 09:02', nodes },
      params: { 'a b': 'x' },
      calendars: { cn: { holidays: ['2017-10-17'], workdays: ['2017-10-15'] } },
    },
  );
});

describe('Loop and Env', () =>
  cases([
    [
      '#{Loop.current[1]} #{Loop.dataArray[0][0]} #{Loop.offset}',
      'd a 1',
      {
        loop: {
          dataArray: [
            ['a', 'b'],
            ['c', 'd'],
          ],
          offset: 1,
        },
      },
    ],
    ['#{Loop.current}', fails('options', 'outside a For Each', 'forEachRow')],
    ['#{Env.get("bucket")} #{Env.get("gone") ?? "-"}', 'ods -', { env: { bucket: 'ods' } }],
  ]));

describe('DateUtil', () => {
  const parses = (text: string, pattern: string, expected: Case[1]): Case => [
    `#{DateUtil.parseDate("${text}", "${pattern}")}`,
    expected,
  ];
  cases([
    ['#{DateUtil.format(DateUtil.addMonths(Job.planTime, -1), "MMdd")}', '0229', at('2024-03-31')],
    [
      '#{DateUtil.addDays(Job.planTime, 1)}|#{DateUtil.addHours(Job.planTime, 24)}',
      '2024-03-10 09:00:00|2024-03-10 10:00:00',
      at('2024-03-09 09:00', 'America/New_York'),
    ],
    ['#{DateUtil.addMinutes("2017-10-16", "-1")}', '2017-10-15 23:59:00'],
    ...Object.entries({ getYear: '2017', getQuarter: '4', getMonth: '10', getDay: '16', getTime: '1508115600000' }).map(
      ([name, text]): Case => [`#{DateUtil.${name}(Job.planTime)}`, text],
    ),
    ['#{DateUtil.addHours(Job.planTime, 99999999)}', fails('value', 'outside the years')],
    parses('2024-1-7 9:05:03:123', 'yyyy-MM-dd HH:mm:ss', '2024-01-07 09:05:03'),
    parses('20240107090503', 'yyyyMMdd', '2024-01-07 00:00:00'),
    parses('sun, 7 JANUARY 24 12:30 am', 'EEE, d MMM yy h:mm a', '2024-01-07 00:30:00'),
    parses('99.060', 'yy.DDD', '1999-03-01 00:00:00'),
    parses('2024-01-07T01:00:00.120Z', "yyyy-MM-dd'T'HH:mm:ss.SSSXXX", '2024-01-07 09:00:00.120'),
    parses('2023-02-30', 'yyyy-MM-dd', fails('value', 'not a real date')),
    parses('2023.366', 'yyyy.DDD', fails('value', 'not a real date')),
    parses('24-01-07', 'yyyy-MM-dd', fails('value', 'not a real date')),
    parses('2024111', 'yyyyMMdd', fails('value', 'not a real date')),
    parses('Mon 2024-01-07', 'EEE yyyy-MM-dd', fails('value', 'not a real date')),
    parses('13 PM', 'h a', fails('value', 'not a real date')),
    parses('00:00:01.5', 'HH:mm:ss.SSS', '1970-01-01 00:00:01.500'),
    parses('2024-01', 'YYYY-ww', fails('pattern', 'printed, but not read')),
  ]);
});

describe('JSONUtil', () =>
  cases(
    [
      [
        '#{JSONUtil.path(json, "cities[0].code")} #{JSONUtil.path(json, "$[\'a.b\']")} #{JSONUtil.path(json, "x.y") ?? "-"}',
        '9007199254740993 0.12345678901234567890 -',
      ],
      [
        '#{JSONUtil.toString(JSONUtil.parse(json).cities)} #{JSONUtil.toString("a")}',
        '[{"code":9007199254740993}] "a"',
      ],
      ['#{JSONUtil.path(json, "constructor") ?? "-"}', '-'],
      ['#{JSONUtil.path(json, "cities[*]")}', fails('value', 'path is not valid')],
      ['#{JSONUtil.parse("{")}', fails('value', 'not valid JSON')],
    ],
    { params: { json: '\ufeff{"cities": [{"code": 9007199254740993}], "a.b": 0.12345678901234567890}' } },
  ));

describe('StringUtil gives what Commons Lang gives', () =>
  cases(
    Object.entries({
      'split("..a.,b", ".,")': ['a', 'b'],
      'split(" a \\t b ")': ['a', 'b'],
      'split("a..b.c.", ".", 2)': ['a', 'b.c.'],
      'splitByWholeSeparator("--a----b--", "--")': ['a', 'b', ''],
      'splitByWholeSeparator("", "--")': [],
      'join(JSONUtil.parse("[1,null,2]"), "|")': '1||2',
      'substring("abcde", -4, -1)': 'bcd',
      'substring(20171016, 4)': '1016',
      'substringBefore("a.b.c", ".")': 'a',
      'substringAfter("a.b.c", ".")': 'b.c',
      'substringBeforeLast("a.b.c", ".")': 'a.b',
      'substringAfterLast("a.b.c", ",")': '',
      'substringBetween("<n>x</n>", "<n>", "</n>")': 'x',
      'substringBetween("|x", "|")': null,
      'left("abc", -1)': '',
      'right("abc", 2)': 'bc',
      'leftPad("7", 4, "ab")': 'aba7',
      'rightPad("7", 3, "")': '7  ',
      'getDigits("1123~45")': '112345',
      'trim("\\u0001 a\\u3000")': 'a\u3000',
      'strip("\\u3000a\\u00a0")': 'a\u00a0',
      'strip("xyaxy", "yx")': 'a',
      'upperCase("straße")': 'STRASSE',
      'lowerCase(null)': null,
      'replace("a.b.c", ".", "$&", 1)': 'a$&b.c',
      'remove("a.b.c", ".")': 'abc',
      'removeStart("ods_t", "ods_")': 't',
      'removeEnd("ods_t", "")': 'ods_t',
      'contains(null, "a")': false,
      'startsWith("abc", "ab")': true,
      'endsWith("abc", "ab")': false,
      'equals(null, null)': true,
      'indexOf("abab", "b", 2)': 3,
      'length(null)': 0,
      'isEmpty(" ")': false,
      'isNotEmpty(" ")': true,
      'isBlank(" ")': true,
      'isNotBlank(null)': false,
      'defaultIfEmpty("", "d")': 'd',
      'defaultIfBlank(" ", "d")': 'd',
    }).map(([call, result]) => [`#{JSONUtil.toString(StringUtil.${call})}`, JSON.stringify(result)]),
  ));

const parsed = (text: string) => `#{DateUtil.parseDate("${text}", "yyyy-MM-dd HH:mm:ss")}`;

describe('parseDate never drops an offset', () =>
  cases([
    ...['+00', '.123456+00', 'Z', ' -0500', ' UTC'].map(
      (end) => [parsed(`2024-03-31 09:00:00${end}`), fails('value', 'offset')] as const,
    ),
    [parsed('2024-03-31 09:00:00.123 done'), '2024-03-31 09:00:00'],
  ]));
