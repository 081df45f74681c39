SELECT SUM(x) OVER () FROM any WHERE id IN (1, 10)
SELECT abs(MIN(x - 1) OVER ()) FROM any WHERE id = 14
SELECT NTILE(0) OVER () FROM sale
SELECT NTH_VALUE(id, 1.5) OVER () FROM sale
SELECT COUNT(*) OVER (ROWS -1 PRECEDING) FROM sale
SELECT COUNT(*) OVER (ORDER BY id RANGE 'x' PRECEDING) FROM sale
SELECT COUNT(*) OVER (RANGE 1 PRECEDING) FROM sale
SELECT RANK() FILTER (WHERE 1) OVER () FROM sale
SELECT group_concat(id, 1, 2) OVER () FROM sale
SELECT RANK() OVER (ORDER BY nothing) FROM sale
SELECT RANK() OVER () r FROM sale WHERE r = 1
SELECT RANK() OVER () FROM sale ORDER BY 0
SELECT json_group_array(x) OVER () FROM any
SELECT median(note) OVER () FROM sale
SELECT median(9e999) OVER ()
SELECT percentile_cont(id, 1.5) OVER () FROM sale
SELECT percentile(id, NULL) OVER () FROM sale
SELECT median(label) OVER () FROM shop WHERE id < 3
SELECT percentile(label, 50) OVER () FROM shop WHERE id < 3
SELECT percentile_cont(x, 0.5) OVER () FROM any WHERE id < 4
SELECT percentile_disc('1', 0.5) OVER ()
