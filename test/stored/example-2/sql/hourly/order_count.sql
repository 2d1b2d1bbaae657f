insert into ${shop}.order_counts
select $<window.start> as hour, count(*) as orders
from (
$<include '/_shared/paid_orders.sql'>
) as paid_orders
