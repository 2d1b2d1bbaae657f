// Common mistakes in jobs, each next to a similar job that is correct. The expected findings are model-labelled.
import { type Options, simulate } from 'timemacro';
import { expect, test } from 'vitest';

type Job = [mistake: string, options: Options, found: string, wrong: string, sound: string, soundOptions?: Options];

const DAILY = { schedule: '0 2 * * *' };
const UTC_HOURLY = { schedule: '10 * * * *', timeZone: 'UTC' };
const HOURLY = { schedule: '10 * * * *' };
const WEEKDAYS = { schedule: '0 2 * * MON-FRI' };
const WEEKLY = { schedule: '0 6 * * MON' };
const MONTHLY = { schedule: '0 6 1 * *' };
const HOLIDAYS = { calendar: { holidays: ['2023-12-25', '2024-03-29', '2024-04-01', '2025-01-01'] } };
const TRADING = { ...HOLIDAYS, schedule: { cron: '0 2 * * *', onWorkdays: true } };

const day = (steps: string) => `'$<dateformat(yyyy-MM-dd, ${steps})>'`;
const time = (steps: string) => `'$<dateformat(yyyy-MM-dd HH:mm:ss, ${steps})>'`;
const [TODAY, YESTERDAY, START, END] = ["'$<yyyy-mm-dd>'", "'$<yyyy-mm-dd-1>'", '$<window.start>', '$<window.end>'];

/** A template that is a path or a URL is text. Any other is the condition of a query. */
// biome-ignore format: a job to a line
const JOBS: Job[] = [
  ['a day that leaves its month', DAILY, 'pattern gap', '/$<yyyy>/$<mm>/$<dd-1>', '/$<dateformat(yyyy/MM/dd, -1, DAY)>'],
  ['a month that leaves its year', MONTHLY, 'pattern', "ym = '$<yyyy>$<mm-1>'", "ym = '$<yyyymm-1>'"],
  ['a quarter that leaves its year', { schedule: '0 6 1 1,4,7,10 *' }, 'pattern', '/$<yyyy>Q$<dateformat(Q, -1, QUARTER)>', "/$<dateformat(yyyy'Q'Q, -1, QUARTER)>"],
  ['an hour that leaves its day', UTC_HOURLY, 'pattern gap', "dt = '$<yyyymmdd>' and hr = '$<hh-1/24>'", "dt = '$<yyyymmdd-1/24>' and hr = '$<hh-1/24>'"],
  ['columns of a date', DAILY, 'pattern gap', "y = '$<yyyy>' and m = '$<mm>' and d = '$<dd-1>'", "y = '$<dateformat(yyyy, -1, DAY)>' and m = '$<dateformat(MM, -1, DAY)>' and d = '$<dd-1>'"],
  ['an hour in another zone', HOURLY, 'pattern gap', '/$<yyyymmdd>/$<dateformat(HH, zone(UTC))>', '/$<dateformat(yyyyMMdd/HH, zone(UTC))>'],
  ["a week in the calendar's year", WEEKLY, 'pattern', '/$<yyyy>-W$<dateformat(II)>', "/$<dateformat(RRRR-'W'II)>"],
  ['definitions that split a date', { ...UTC_HOURLY, define: { day: 'yyyymmdd', hour: 'hh-1/24' } }, 'pattern gap', '/${day}/${hour}', '/${day}/${hour}', { define: { day: 'yyyymmdd-1/24', hour: 'hh-1/24' } }],
  ['the same day of last month', DAILY, 'pattern gap', "dt = '$<yyyy-mm-1>-$<dd>'", `dt = ${day('-30, DAY')}`],
  ["a folder of this month for yesterday's file", DAILY, 'pattern overlap', '/$<yyyymm>/$<yyyymmdd-1>.csv', '/$<dateformat(yyyyMM/yyyyMMdd, -1, DAY)>.csv'],
  ['yesterday, on weekdays', WEEKDAYS, 'gap', `dt = ${YESTERDAY}`, 'dt in ($<dates(yyyy-MM-dd, window, DAY)>)', { window: { align: 'DAY' } }],
  ['yesterday, with no branch for Monday', WEEKDAYS, 'gap', `dt between ${YESTERDAY} and ${YESTERDAY}`, `$<if dateformat(u) == 1>dt between ${day('-3, DAY')} and ${YESTERDAY}$<else>dt = ${YESTERDAY}$<endif>`],
  ['yesterday, on trading days', TRADING, 'gap', `dt = ${YESTERDAY}`, `dt = ${day('-1, WORKDAY')}`],
  ['the last trading day, on every day', { ...HOLIDAYS, ...DAILY }, 'overlap', `dt = ${day('-1, WORKDAY')}`, `dt = ${day('-1, WORKDAY')}`, TRADING],
  ['a calendar that runs out', { ...WEEKDAYS, calendar: { holidays: ['2024-12-25'] } }, 'options overlap', `dt = ${day('-1, WORKDAY')}`, `dt = ${day('-1, WORKDAY')}`, TRADING],
  ['a Monday that takes three days every day', DAILY, 'overlap', `dt >= ${day('-3, DAY')} and dt < ${TODAY}`, `dt >= ${day('-1, WORKDAY')} and dt < ${TODAY}`, WEEKDAYS],
  ['month-to-date on the 1st', { schedule: '0 2 1 * *' }, 'value', `dt between '$<yyyy-mm>-01' and ${YESTERDAY}`, `dt between ${day('-1, DAY, startOf(MONTH)')} and ${YESTERDAY}`],
  ['year-to-date on New Year', { schedule: '0 2 1 1 *' }, 'value', `dt >= '$<yyyy>-01-01' and dt < ${TODAY}`, `dt >= '$<yyyy-1>-01-01' and dt < ${TODAY}`],
  ['a week of eight days', WEEKLY, 'overlap', `dt between ${day('-7, DAY')} and ${TODAY}`, `dt between ${day('-7, DAY')} and ${YESTERDAY}`],
  ['a week of six days', WEEKLY, 'gap', `dt > ${day('-7, DAY')} and dt < ${TODAY}`, `dt >= ${day('-7, DAY')} and dt < ${TODAY}`],
  ['six days, by date_sub', WEEKLY, 'gap', `dt > date_sub(${YESTERDAY}, 6) and dt <= ${YESTERDAY}`, `dt > date_sub(${YESTERDAY}, 7) and dt <= ${YESTERDAY}`],
  ['eight days, by an interval', WEEKLY, 'overlap', `dt between date ${YESTERDAY} - interval '7' day and date ${YESTERDAY}`, `dt between ${YESTERDAY}::date - 6 and cast(${YESTERDAY} as date)`],
  ['eight days, by dateadd', WEEKLY, 'overlap', `${TODAY} >= dt and dt >= dateadd(day, -7, to_date(${TODAY}, 'yyyy-mm-dd'))`, `${TODAY} > dt and dt >= dateadd(to_date(${TODAY}, 'yyyy-mm-dd'), -7, 'dd')`],
  ['a list of six days', WEEKLY, 'gap', 'dt in ($<dates(yyyyMMdd, -6, -1, DAY)>)', 'dt in $<dates(yyyyMMdd, -7, -1, DAY)>'],
  ['a month of thirty days', MONTHLY, 'gap overlap', `dt >= ${day('-30, DAY')} and dt < ${TODAY}`, `dt >= add_months(${TODAY}, -1) and dt < ${TODAY}`],
  ['a month that ends on the 30th', MONTHLY, 'gap', "dt between '$<yyyymm-1>01' and '$<yyyymm-1>30'", "dt between '$<yyyymm-1>01' and '$<yyyymm-1>31'"],
  ['a month up to the 31st', MONTHLY, 'gap', "dt >= '$<yyyymm-1>01' and dt < '$<yyyymm-1>31'", "dt >= '$<yyyymm-1>01' and dt < '$<yyyymm-1>32'"],
  ["the 31st as a month's end", MONTHLY, 'value gap', "month_end = '$<yyyymm-1>31'", `month_end = ${day('-1, MONTH, endOf(MONTH)')}`],
  ['a job on the 31st', { schedule: '0 6 31 * *' }, 'gap', "ym = '$<yyyymm>'", "ym = '$<yyyymm>'", { schedule: '0 6 L * *' }],
  ["a month that takes the next one's first day", MONTHLY, 'overlap', "dt between '$<yyyy-mm-1>-01' and '$<yyyy-mm>-01'", "dt >= '$<yyyy-mm-1>-01' and dt < '$<yyyy-mm>-01'"],
  ['every second day of the month', { schedule: '0 2 */2 * *' }, 'overlap', `dt >= ${day('-2, DAY')} and dt < ${TODAY}`, `ts >= ${START} and ts < ${END}`],
  ['a window between its bounds', HOURLY, 'unsafe-sql overlap', `ts between ${START} and ${END}`, `ts > ${START} and ts <= ${END}`],
  ['a window with neither bound', DAILY, 'unsafe-sql gap', `ts > ${START} and ts < ${END}`, `(ts >= ${START} and paid) and ts < ${END}`],
  ['midnight in two days', DAILY, 'unsafe-sql overlap', "ts between '$<yyyy-mm-dd-1> 00:00:00' and '$<yyyy-mm-dd> 00:00:00'", "ts between '$<yyyy-mm-dd-1> 00:00:00' and '$<yyyy-mm-dd-1> 23:59:59'"],
  ['a day without its last second', DAILY, 'gap', "ts >= '$<yyyy-mm-dd-1> 00:00:00' and ts < '$<yyyy-mm-dd-1> 23:59:59'", "ts >= '$<yyyy-mm-dd-1> 00:00:00' and ts < '$<yyyy-mm-dd-1> 24:00:00'"],
  ['hours up to 23', DAILY, 'gap', "dh >= '$<yyyymmdd-1>00' and dh < '$<yyyymmdd-1>23'", "dh >= '$<yyyymmdd-1>00' and dh < '$<yyyymmdd-1>24'"],
  ['24 hours for a day', { schedule: '0 6 * * *' }, 'gap overlap', 'ts >= $<datetime(-24, HOUR)> and ts < $<datetime()>', 'ts >= $<datetime(-1, DAY)> and ts < $<datetime()>'],
  ['24 hours of epoch seconds', { schedule: '0 6 * * *' }, 'gap overlap', 't >= $<unixtime(startOf(DAY), -24, HOUR)> and t < $<unixtime(startOf(DAY))>', 't >= $<unixtime(-1, DAY, startOf(DAY))> and t < $<unixtime(startOf(DAY))>'],
  ['an hourly partition in a repeated hour', HOURLY, 'overlap', '/$<dateformat(yyyyMMddHH, -1, HOUR)>', '/$<dateformat(yyyyMMddHH, -1, HOUR, zone(UTC))>'],
  ['wall time in a repeated hour', HOURLY, 'value', `ts >= ${time('-1, HOUR, startOf(HOUR)')} and ts < ${time('startOf(HOUR)')}`, 'ts >= $<datetime(-1, HOUR, startOf(HOUR))> and ts < $<datetime(startOf(HOUR))>'],
  ['a run that Quartz never starts', { schedule: '0 30 2 * * ?' }, 'gap', `dt = ${YESTERDAY}`, `dt = ${YESTERDAY}`, { schedule: '0 30 3 * * ?' }],
  ['an hour, every two', { schedule: '0 */2 * * *', timeZone: 'UTC' }, 'gap', '/$<yyyymmddhh-1/24>', '/$<dateformat(yyyyMMddHH, -2, HOUR, startOf(2, HOUR))>'],
  ['a URL of the last 45 minutes', UTC_HOURLY, 'gap', 'https://h.test/?at=$<dateformat(yyyyMMddHHmm, startOf(15, MINUTE))>', 'https://h.test/?from=$<timestamp(from(window.start))>&to=$<timestamp(from(window.end))>'],
];

function foundIn(template: string, options: Options): string {
  const isText = /^(\/|https:)/.test(template);
  const plan = {
    timeZone: 'Europe/Berlin',
    dialect: isText ? undefined : 'postgres',
    from: '2024-01-01',
    to: '2024-12-31',
    ...options,
  } as const;
  const { faults, ranges, unread } = simulate(isText ? template : `select * from t where ${template} order by 1`, plan);
  const kinds = (['gap', 'overlap'] as const).filter((kind) => ranges.some((range) => range[`${kind}s`].length > 0));
  return [...new Set(faults.map(({ error }) => error.code)), ...kinds, ...(unread.length > 0 ? ['unread'] : [])].join(
    ' ',
  );
}

test.each(JOBS)('%s', (_, options, found, wrong, sound, soundOptions) => {
  expect([foundIn(wrong, options), foundIn(sound, { ...options, ...soundOptions })]).toEqual([found, '']);
});
