select count(*) as orders
from ${orders}
where placed_at >= $<window.start> and placed_at < $<window.end>
