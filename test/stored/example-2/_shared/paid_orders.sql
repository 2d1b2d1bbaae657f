-- The paid orders of this run's window.
select * from ${shop}.orders
where paid and placed_at >= $<window.start> and placed_at < $<window.end>
