insert into ${shop}.daily_sales
select
  (placed_at at time zone 'Europe/Berlin')::date as day,
$<for region in regions join ','>
  sum(case when region = '${region}' then total else 0 end) as "total_${region}"
$<endfor>
from (
$<include '../_shared/paid_orders.sql'>
) as paid_orders
group by 1
