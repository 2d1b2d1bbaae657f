select id
from ${orders}
where placed_at >= $<window.start> and placed_at < $<window.end>
$<if not empty buyer>
  and buyer = '${buyer}'
$<endif>
order by id
