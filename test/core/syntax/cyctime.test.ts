import { describe } from 'vitest';
import { at, cases, fails } from '../../support/run.js';

describe('formats and offsets', () =>
  cases(
    [
      ['${cyctime}', '2021-09-09 20:45:50'],
      ['${CycTime-1}', '2021-09-08 20:45:50'],
      ['${yy} ${mm} ${dd} ${hh} ${hh24} ${hh:mi}', '21 09 09 20 20 20:45'],
      ['${yyyy+1} ${yyyymm-6} ${mm-1} ${dd+1}', '2022 202103 08 10'],
      ['${ yyyy-mm - 1 }', '2021-08'],
      ['${yyyy-mm - 31} ${yyyymm-31} ${yyyy-mm-27}', '2019-02 201902 2019-06'],
      ['${yyyymmdd+7*1} ${yyyymmdd - 7 * 2} ${yyyymmdd-0}', '20210916 20210826 20210909'],
      ['${YYYY-MM-DD HH:MM:SS} ${yyyy-MM-ddTHH_mm}', '2021-09-09 20:45:50 2021-09-09T20_45'],
      ['${yyyy年mm月dd日 hh时mi分ss秒-1}', '2021年09月08日 20时45分50秒'],
      ['${yyyymm01} ${yyyy/mm/01} ${yyyy-mm-01 00:00:00}', '20210901 2021/09/01 2021-09-01 00:00:00'],
      ['${yyyy-mm-dd 00:00:00-1} ${yyyy-mm-dd 00:mm}', '2021-09-08 00:00:00 2021-09-09 00:45'],
      ['${yyyymmddhh-1-1/24} ${hh:mi:ss-5/24/60/60} ${hh-3/24*2}', '2021090819 20:45:45 14'],
      ['${yyyymmdd-${n}*7} ${hh-$<n>/24}', '20210826 18', { params: { n: '2' } }],
    ],
    at('2021-09-09 20:45:50'),
  ));

describe('a macro that looks like one date but would give another is refused', () =>
  cases([
    ['$<yyyy-mm-01>', fails('pattern', 'leading zero', '$<yyyy-mm>-01 to print the digits, or $<yyyy-mm-1>')],
    ['$<yyyy-mm-31>', fails('pattern', 'would count months', '$<yyyy-mm>-31 to print the digits, or $<yyyy-mm - 31>')],
    ['$<yyyy-12-31>', fails('pattern', 'Two whole-number offsets', '$<yyyy>-12-31')],
    ['$<yyyymm01-1>', fails('pattern', 'literal digits', '$<yyyymm-1>01')],
    [
      '$<yyyymmddhh-1>',
      fails('pattern', 'reads as hours', '$<yyyymmddhh-1/24> for hours, or $<dateformat(yyyyMMddHH, -1, DAY)>'),
    ],
    ['$<hh:mi-1>', fails('pattern', 'reads as hours')],
    ['$<yyyy-mm-dd-1 00:00:00>', fails('pattern', 'would be printed')],
    ['$<yyyymmdd-1 hh:mi>', fails('pattern', 'would be printed')],
    ['$<yyyymmddhh12>', fails('pattern', 'hh12 is not a field')],
    ['$<yyyy-mm-dd hh:mi:ss.ss>', fails('pattern', 'same field twice')],
    ['$<yyyymmdd-1/7>', fails('pattern', 'whole seconds')],
    ['$<yyyymmdd-1/0>', fails('pattern', 'whole seconds')],
    ['$<yyyymmdd-1/$<n>>', fails('value', 'whole seconds'), { params: { n: 7 } }],
    ['$<mi>', fails('pattern', 'Minutes and seconds alone')],
    ['$<ss>', fails('pattern', 'Minutes and seconds alone')],
    ['$<mm:ss>', fails('pattern', 'Minutes and seconds alone')],
    ['$<yyyymmdd-n>', fails('unknown-name', 'no parameter "yyyymmdd-n"', '$<yyyymmdd-$<n>>'), { params: { n: 1 } }],
  ]));

describe('names and formats', () =>
  cases([
    ['${dd} ${cyctime} ${ss} ${yyyy_mm}', 'a b c d', { params: { dd: 'a', cyctime: 'b', ss: 'c', yyyy_mm: 'd' } }],
    ['${yyyy-mm-1} ${dd-1}', '2017-09 15', { params: { 'yyyy-mm-1': 'x' } }],
    [
      '${dd_list} ${mm-report} ${dd1} ${cyctime2}',
      'a b c d',
      { params: { dd_list: 'a', 'mm-report': 'b', dd1: 'c', cyctime2: 'd' } },
    ],
  ]));

describe("a parameter with a format's name", () =>
  cases(
    [
      [
        '${yyyymmdd-1}',
        fails('pattern', 'would start from the clock', '$<dateformat(yyyyMMdd, from(yyyymmdd), -1, DAY)>'),
      ],
      ['${yyyymmdd-1}', fails('pattern', 'would start from the clock'), { flavor: 'dataworks' }],
      ['${yyyymmdd} $<dateformat(yyyyMMdd, from(yyyymmdd), -1, DAY)>', '20200101 20191231'],
    ],
    { params: { yyyymmdd: '20200101' } },
  ));
