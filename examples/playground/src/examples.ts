import type { Settings } from './settings.js';
import type { State } from './state.js';

function example(source: string, settings: Settings, values: Record<string, string> = {}): State {
  const usual = { at: '2024-03-01 02:00', zone: 'Asia/Shanghai', schedule: '0 2 * * *' };
  return { source, settings: { ...usual, ...settings }, values: new Map(Object.entries(values)) };
}

export const FIRST = example(
  `insert into daily_orders
select '$<dateformat(yyyy-MM-dd, -1, WORKDAY)>' as report_day, id, total
from shop.orders
where placed_at >= $<window.start>
  and placed_at < $<window.end>
  and region in (\${regions})
$<if not empty buyer>
  and buyer = '\${buyer}'
$<endif>
limit \${most ?? 1000}
`,
  { at: '2024-04-01 02:30', zone: 'Europe/Berlin', schedule: '30 2 * * 1-5', dialect: 'postgres' },
  { regions: 'eu, uk', buyer: "O'Neil" },
);

export const EXAMPLES: Readonly<Record<string, State>> = {
  'A scheduled load': FIRST,
  'A job that loses weekends': example(
    `insert overwrite table dw.sales partition (dt)
select * from ods.sales
where dt = '$<yyyy-mm-dd-1>'
`,
    { at: '2024-01-08 02:00', zone: 'UTC', schedule: '0 2 * * MON-FRI', dialect: 'hive' },
  ),
  'A loop': example(
    `$<for region in regions join 'union all'>
select '\${region}' as region, count(*) as orders
from orders_\${region}
where dt in ($<dates(yyyy-MM-dd, window, DAY)>)
$<endfor>
`,
    { at: '2024-03-04 02:00', schedule: '0 2 * * MON-FRI', align: 'DAY', dialect: 'spark' },
    { regions: 'eu, uk' },
  ),
  'Huawei CDM': example(
    '/opt/data/${table}/${dateformat(yyyy-MM-dd, -1, DAY)}/part_${timestamp()}.csv\n',
    {},
    { table: 'orders' },
  ),
  'DataArts Factory': example(
    `insert overwrite table dw.sales partition (dt = '#{DateUtil.format(DateUtil.addDays(Job.planTime, -1), "yyyyMMdd")}')
select * from ods.sales
where shop = '#{StringUtil.upperCase(Job.getParam("shop"))}'
`,
    { dialect: 'spark' },
    { shop: 'north' },
  ),
  FineDataLink: example(
    `select * from orders
where ordertime >= '\${yyyy-mm-1}-01'
  and ordertime < '\${cyctime}'
  and position in (\${roles})
`,
    { dialect: 'mysql' },
    { roles: 'Owner, Sales Manager' },
  ),
  DataWorks: example(
    `insert overwrite table dws_sales partition (ds = '$bizdate')
select * from \${project}.ods_sales
where ds between '$[add_months(yyyymmdd, -1)]' and '\${yyyymmdd}';
`,
    { flavor: 'dataworks', dialect: 'maxcompute' },
    { project: 'shop' },
  ),
  DolphinScheduler: example(
    `select * from orders
where dt between '$[month_first_day(yyyy-MM-dd, -1)]' and '$[yyyy-MM-dd-1]'
  and batch = '\${system.biz.date}'
  and city = \${city}
`,
    { flavor: 'dolphinscheduler', dialect: 'hive' },
    { city: 'Hangzhou' },
  ),
};
