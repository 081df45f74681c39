-- Storage classes
SELECT id, DENSE_RANK() OVER (ORDER BY x), LAG(x) OVER w, MIN(x) OVER (ORDER BY id DESC), COUNT(x) OVER w FROM any WINDOW w AS (ORDER BY id)
SELECT id, SUM(x) OVER w, TOTAL(x) OVER w, AVG(x) OVER w FROM any WINDOW w AS (PARTITION BY id)
SELECT id, x + LAG(x) OVER w, x - LAG(x) OVER w, x * LAG(x) OVER w, x / LAG(x) OVER w, id % LAG(x) OVER w, -LAG(x) OVER w, +LAG(x) OVER w, abs(LAG(x) OVER w), round(LAG(x) OVER w) FROM any WINDOW w AS (ORDER BY id)
SELECT id, NOT LAG(x) OVER w, x AND LAG(x) OVER w, x OR LAG(x) OVER w, CASE WHEN LAG(x) OVER w THEN 'yes' END, coalesce(LAG(x) OVER w, x, 1), nullif(x, LAG(x, 2) OVER w), LAG(x) OVER w NOTNULL, LAG(x) OVER w NOT NULL, LAG(x) OVER w IS NULL, COUNT(*) FILTER (WHERE x) OVER w FROM any WINDOW w AS (ORDER BY id)
SELECT id, group_concat(x, id) OVER (ORDER BY id ROWS 2 PRECEDING), string_agg(id, x) OVER (ORDER BY id) FROM any WHERE id <> 6
SELECT id, group_concat(r) OVER (PARTITION BY id), round(MAX(r) OVER w, 2), round(MAX(r) OVER w, 1), round(MAX(r) OVER w, 14), round(MAX(r) OVER w, -1) FROM reals WINDOW w AS (PARTITION BY id)
SELECT id, LAG(id, x, -1) OVER w, LEAD(id, x) OVER w FROM any WHERE id NOT IN (10, 14) WINDOW w AS (ORDER BY id)
SELECT id, NTILE('2') OVER w, NTILE(2.9) OVER w, NTH_VALUE(id, '2') OVER w, NTH_VALUE(id, 2.0) OVER w, SUM(id) OVER (w ROWS '1' PRECEDING), SUM(id) OVER (w ROWS 1 + 1 PRECEDING) FROM shop WINDOW w AS (ORDER BY id)
-- Affinities and collations
SELECT id, label = LAG(id + 8) OVER w, id + 8 = LEAD(label) OVER w, id < LAG(label) OVER w, +id < LAG(label) OVER w, CAST(id AS TEXT) < LAG(id * 10) OVER w, label = MAX(10.0) OVER w, CAST(LAG(label) OVER w AS INT) = '10', (SELECT id) = LAG('2') OVER w FROM shop WINDOW w AS (ORDER BY id)
SELECT id, typeof(label = LAG(id + 8) OVER w) || (label = LAG(id + 8) OVER w) || (id < LAG(label) OVER w) || (+id < LAG(label) OVER w) || (CAST(id AS TEXT) < LAG(id * 10) OVER w) || ((SELECT id) = LAG('2') OVER w) FROM shop WINDOW w AS (ORDER BY id)
SELECT id, town = LAG(town) OVER w, LAG(town) OVER w = town, LAG(town) OVER w = 'GRAZ', LAG(town COLLATE NOCASE) OVER w = 'GRAZ', code = LAG(code) OVER w, town COLLATE BINARY = LAG(town) OVER w, lower(town) = LEAD(town) OVER w, nullif(LAG(town) OVER w, town), CASE town WHEN LAG(town) OVER w THEN 1 END FROM shop WINDOW w AS (ORDER BY id)
SELECT id, town IS LAG(town) OVER w, LAG(town) OVER w IS town, town IN (LAG(town) OVER w, 'x'), code BETWEEN LAG(code) OVER w AND 'a', max(LAG(town) OVER w, town) = 'x', LAG(town COLLATE NOCASE) OVER w IS 'GRAZ', town COLLATE BINARY IS LAG(town) OVER w, (id, town) = (2, LAG(town) OVER w), label IN (LAG(id + 8) OVER w) FROM shop WINDOW w AS (ORDER BY id)
SELECT id, DENSE_RANK() OVER (ORDER BY town), DENSE_RANK() OVER (ORDER BY +town), DENSE_RANK() OVER (ORDER BY CAST(town AS TEXT)), DENSE_RANK() OVER (ORDER BY town || ''), DENSE_RANK() OVER (ORDER BY upper(label COLLATE NOCASE)), DENSE_RANK() OVER (ORDER BY code), DENSE_RANK() OVER (ORDER BY (SELECT town)) FROM shop
SELECT t, DENSE_RANK() OVER (ORDER BY t), DENSE_RANK() OVER (ORDER BY u) FROM (SELECT town t, max(town, '') u FROM shop)
SELECT id, LAG(town) OVER (ORDER BY id) previous FROM shop ORDER BY previous, id LIMIT 4
SELECT id, LAG(town) OVER (ORDER BY id) previous FROM shop ORDER BY 2 COLLATE NOCASE DESC, id LIMIT 2
SELECT DISTINCT town, COUNT(*) OVER () FROM shop WHERE id <> 4
-- Expressions handed back
SELECT id, JULIANDAY(sold) - JULIANDAY(LAG(sold) OVER w), STRFTIME('%s', LEAD(sold, 2) OVER w), DATE(FIRST_VALUE(sold) OVER w, '+1 day'), REPLACE(LAG(note, 1, 'none') OVER w, 'n', ''), REPLACE('a?', '', LAG(note) OVER w), LENGTH(NTH_VALUE(note, 2) OVER w), UPPER(LAG(note) OVER w) = note FROM sale WINDOW w AS (PARTITION BY shop ORDER BY id)
SELECT id, x || LAG(x) OVER w, typeof(LAG(x) OVER w || ''), LAG(x) OVER w || '' = 10 FROM any WHERE typeof(x) <> 'real' OR x = 10 WINDOW w AS (ORDER BY id)
SELECT id, town || RANK() OVER w = 'GRAZ1', (LAG(town) OVER w || '') COLLATE NOCASE = 'graz' FROM shop WINDOW w AS (ORDER BY id)
WITH g AS (SELECT shop, SUM(units) u, MAX(note) n FROM sale GROUP BY shop) SELECT shop, u, n, RANK() OVER (ORDER BY u) FROM (SELECT * FROM g UNION ALL SELECT NULL, SUM(u), MIN(n) FROM g) WHERE u >= (SELECT MIN(u) FROM g)
SELECT id, julianday(sold) - julianday(LAG(sold) OVER w), printf('%s/%d', LAG(note) OVER w, RANK() OVER w), LAG(note) OVER w LIKE '%!?%' ESCAPE '!', hex(LAG(note) OVER w), RANK() OVER w << 2, LAG(shop) OVER w IN (SELECT "id" FROM shop WHERE id > 1), units NOT BETWEEN LAG(units) OVER w AND 5 FROM sale WINDOW w AS (ORDER BY id)
SELECT json_array(json(note), RANK() OVER (), json_object('k', id)) FROM sale WHERE id = 2
SELECT id, typeof(LAG(x) OVER w), hex(LAG(x) OVER w) FROM any WHERE id < 13 WINDOW w AS (ORDER BY id)
-- Frames
SELECT id, COUNT(*) OVER (ORDER BY x RANGE BETWEEN 10 PRECEDING AND 1 FOLLOWING), COUNT(*) OVER (ORDER BY x DESC NULLS FIRST RANGE BETWEEN 2.5 PRECEDING AND 0 FOLLOWING) FROM any
SELECT id, SUM(id) OVER (ORDER BY weight RANGE 0.1 PRECEDING), SUM(id) OVER (ORDER BY weight RANGE BETWEEN 0.3 PRECEDING AND 0.2 PRECEDING), SUM(id) OVER (ORDER BY weight DESC RANGE BETWEEN 0.3 PRECEDING AND 0.1 FOLLOWING), SUM(id) OVER (ORDER BY weight DESC RANGE BETWEEN 0.6 PRECEDING AND 0.1 PRECEDING) FROM sale
SELECT id, SUM(id) OVER (ORDER BY town RANGE 1 PRECEDING), SUM(id) OVER (ORDER BY town GROUPS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE TIES) FROM shop
-- Stars, aliases and positions
SELECT *, RANK() OVER (ORDER BY sale.id) FROM sale JOIN shop ON shop.id = sale.shop
SELECT *, COUNT(*) OVER () FROM sale JOIN shop USING (id) JOIN main.any ON any.id = sale.shop
SELECT *, COUNT(*) OVER () FROM (SELECT id, 1 + 1 FROM shop) AS [a b], shop s INDEXED BY town_index WHERE s.town = 'linz'
SELECT RANK() OVER (ORDER BY SUM(units)), shop + 1 next, SUM(units) total FROM sale WHERE next > 1 GROUP BY 2 HAVING total > 0
SELECT shop, note, MIN(id), COUNT(*) OVER () FROM sale GROUP BY shop
SELECT -id id, RANK() OVER (ORDER BY id) r FROM sale ORDER BY id LIMIT 3
SELECT -id id, RANK() OVER (ORDER BY id) r FROM sale ORDER BY id + 0 LIMIT 3
SELECT id * 2 twice, RANK() OVER (ORDER BY id) r FROM sale ORDER BY SUM(twice) OVER (ORDER BY id) % 5, -r LIMIT 2, 3
SELECT id, ROW_NUMBER() OVER (ORDER BY id DESC), ROW_NUMBER() OVER (ORDER BY units, id) FROM sale LIMIT 1 + 1
SELECT id, COUNT(*) OVER () FROM sale ORDER BY id LIMIT -1 OFFSET '5'
WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 4) SELECT *, SUM(i) OVER (ORDER BY i) IN n, hex(LAG(i) OVER (ORDER BY i)) FROM n
-- Text as people write it
select [id], "note" 'n', sum ( id )over(order by id)"s", count()over() from sale /* never closed
SELECT id over, SUM(id) OVER window filter FROM sale window WINDOW window AS (ORDER BY id);;
SELECT x'41', 0x10, 1e1, .5, 'a', "no column", NULL, TRUE, SUM(0x10) OVER ()
-- Affinities, collations and syntax above a window
SELECT id FROM (SELECT id, shop, RANK() OVER (ORDER BY id) r FROM sale) WHERE shop = '2' AND r <> '4'
SELECT a.id, b.id FROM (SELECT id, label, RANK() OVER (PARTITION BY label) r FROM shop) a JOIN any b ON a.label = b.x
SELECT a.id, b.id FROM (SELECT id, id + 8 n, RANK() OVER () r FROM shop) a JOIN shop b ON a.n = b.label
SELECT a.id, b.id FROM (SELECT id, town, COUNT(*) OVER (PARTITION BY town) n FROM shop) a JOIN shop b ON upper(b.town) = a.town
SELECT id, n FROM (SELECT id, label, COUNT(*) OVER (PARTITION BY label COLLATE NOCASE) n FROM shop) WHERE label = 'x'
SELECT id FROM shop WHERE 'graz' IN (SELECT town FROM (SELECT town, RANK() OVER () FROM shop)) AND '1' IN (SELECT id FROM (SELECT id, RANK() OVER () FROM shop))
SELECT shop, note, MAX(r) FROM (SELECT shop, note, RANK() OVER (ORDER BY id) r FROM sale) GROUP BY shop
SELECT r + 1 next, count(*) FROM (SELECT RANK() OVER (ORDER BY shop) r FROM sale) WHERE next > 2 GROUP BY next
SELECT id, (SELECT typeof(x) || COUNT(*) OVER () FROM shop), (SELECT "x" || COUNT(*) OVER () FROM shop) FROM any WHERE id < 4
SELECT id, (SELECT COUNT(*) OVER () FROM shop b WHERE a.town = b.town || ''), (SELECT COUNT(*) OVER () FROM shop b WHERE b.label = a.id + 8) FROM shop a
VALUES (1), (9) UNION SELECT RANK() OVER (ORDER BY id) FROM shop ORDER BY 1 DESC LIMIT 3
WITH later AS (SELECT * FROM earlier), earlier (r) AS (SELECT RANK() OVER (ORDER BY id) FROM shop) SELECT id FROM sale WHERE id IN later
SELECT x, y FROM (SELECT id x, id y, RANK() OVER () FROM any UNION ALL SELECT 3, label, 1 FROM shop) WHERE x = '3' OR y = '4'
SELECT id FROM sale WHERE rowid IN (SELECT rowid FROM (SELECT rowid, ROW_NUMBER() OVER (PARTITION BY shop ORDER BY id) r FROM sale) WHERE r>1)
SELECT * FROM (SELECT Units, RANK() OVER (ORDER BY id) FROM sale)
SELECT "town" FROM (SELECT town COLLATE BINARY, ROW_NUMBER() OVER (ORDER BY id) r FROM shop)
SELECT id FROM shop WHERE label IN (SELECT RANK() OVER (ORDER BY id)+2 FROM sale)
SELECT id FROM shop WHERE label = (SELECT COUNT(*) OVER ()+2 FROM sale)
WITH c0 AS (SELECT id, id v FROM shop), c1 AS (SELECT id, v+1 v FROM c0), c2 AS (SELECT id, v+1 v FROM c1), c3 AS (SELECT id, v+1 v FROM c2), c4 AS (SELECT id, v+1 v FROM c3), c5 AS (SELECT id, v+1 v FROM c4), c6 AS (SELECT id, v+1 v FROM c5), c7 AS (SELECT id, v+1 v FROM c6), c8 AS (SELECT id, v+1 v FROM c7), c9 AS (SELECT id, v+1 v FROM c8), c10 AS (SELECT id, v+1 v FROM c9), c11 AS (SELECT id, v+1 v FROM c10), c12 AS (SELECT id, v+1 v FROM c11), c13 AS (SELECT id, v+1 v FROM c12) SELECT id, v, RANK() OVER (ORDER BY v) r FROM c13
-- Percentiles
SELECT median(price) OVER w, percentile(units, 30) OVER w, percentile_cont(weight, 0.9) OVER w, percentile_disc(units, 0.9) OVER w FROM sale WINDOW w AS (ORDER BY id ROWS 3 PRECEDING)
SELECT median(x) FILTER (WHERE typeof(x) = 'real') OVER (ORDER BY id), lag(id, nullif(id, 3), 0) OVER (ORDER BY id) FROM any
SELECT percentile(id, '25') OVER (), median(label) FILTER (WHERE label IS NULL) OVER (), median(label + 0) OVER () FROM shop
-- RANGE offsets where integers overflow and doubles skip them
SELECT id, SUM(id) OVER (ORDER BY n DESC RANGE 2 PRECEDING), SUM(id) OVER (ORDER BY n RANGE 2 PRECEDING), SUM(id) OVER (ORDER BY n RANGE 0.5 PRECEDING), SUM(id) OVER (ORDER BY n RANGE 9223372036854775807 PRECEDING) FROM huge
SELECT id, SUM(id) OVER (ORDER BY x RANGE 2 PRECEDING), SUM(id) OVER (ORDER BY x DESC RANGE BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) FROM huge
-- A computed column has no affinity, also where the backend reads it
SELECT id FROM shop WHERE EXISTS (SELECT * FROM (SELECT RANK() OVER (ORDER BY id) + 8 r FROM sale) d WHERE d.r = shop.label)
SELECT id, (SELECT COUNT(*) FROM (SELECT id + 8 n, RANK() OVER () FROM sale) WHERE n < label), (SELECT COUNT(*) FROM (SELECT id + 8 n, RANK() OVER () FROM sale) WHERE label BETWEEN n AND n) FROM shop
SELECT id FROM shop WHERE label IN (SELECT r FROM (SELECT shop, RANK() OVER (ORDER BY id) + 5 r FROM sale) WHERE shop = shop.id)
SELECT id FROM shop WHERE label IN (SELECT * FROM (SELECT RANK() OVER (ORDER BY id) + 8 r FROM sale) WHERE r > shop.id)
SELECT id FROM shop a WHERE EXISTS (SELECT 1 FROM (SELECT RANK() OVER (ORDER BY id) + 8 label FROM sale) JOIN shop b USING (label) WHERE b.id = a.id)
SELECT id, (SELECT r FROM shop b LEFT JOIN (SELECT RANK() OVER (ORDER BY id) + 8 r FROM sale) ON r = b.label WHERE b.id = a.id) FROM shop a
SELECT id, (SELECT COUNT(r) FROM shop b LEFT JOIN (SELECT RANK() OVER (ORDER BY id) + 8 r FROM sale) ON +r = b.label WHERE b.id = a.id) FROM shop a
SELECT id, (SELECT COUNT(r) FROM shop b LEFT JOIN (SELECT RANK() OVER (ORDER BY id) r FROM sale) ON r = b.id WHERE b.id > a.id) FROM shop a
WITH d AS (SELECT RANK() OVER (ORDER BY id) + 8 r FROM sale) SELECT r, (SELECT id FROM shop WHERE label = r), CAST(r AS TEXT) IN d FROM d
SELECT a.id, b.n FROM (SELECT id, label, RANK() OVER () FROM shop) a JOIN (SELECT id + 8 n FROM sale) b ON b.n = a.label
SELECT a.id, b.x FROM (SELECT id, label, RANK() OVER () FROM shop) a JOIN (SELECT x FROM any) b ON b.x = a.label
SELECT id, label = (SELECT r FROM sale LEFT JOIN (SELECT RANK() OVER (ORDER BY id) + 8 r FROM sale) d ON r = sale.id + 8 WHERE sale.id = shop.id GROUP BY r) FROM shop
SELECT id FROM shop WHERE EXISTS (SELECT 1 FROM (SELECT d.r FROM (SELECT RANK() OVER (ORDER BY id) + 8 r FROM sale) d WHERE r > shop.id) WHERE r = label)
SELECT * FROM (SELECT R, RANK() OVER (ORDER BY r) FROM (SELECT r, id FROM (SELECT RANK() OVER (ORDER BY id) + 8 r FROM sale), json_each('[1]')))
WITH d AS (SELECT id, label, RANK() OVER (ORDER BY id) + 4 r FROM shop) SELECT id FROM d WHERE label > (SELECT MIN(r) FROM d)
SELECT id, label = (SELECT 11 - MIN(id) FROM sale WHERE id >= d.id), label = (SELECT x FROM any WHERE id = d.id) FROM (SELECT id, label, RANK() OVER () FROM shop) d
SELECT id FROM (SELECT id, label, (SELECT MAX(id) + 2 FROM sale) n, RANK() OVER () FROM shop) WHERE label = n
SELECT id FROM (SELECT id, label, (SELECT MAX(r) FROM (SELECT id, RANK() OVER (ORDER BY id) + 2 r FROM sale) WHERE id > shop.id) n, RANK() OVER () FROM shop) WHERE label = n
SELECT id, MAX(id) OVER (ORDER BY n DESC RANGE BETWEEN UNBOUNDED PRECEDING AND 2 PRECEDING EXCLUDE TIES), SUM(id) OVER (ORDER BY n DESC RANGE 1 PRECEDING) FROM huge WHERE id < 8
SELECT id, SUM(id) OVER (ORDER BY n RANGE BETWEEN 9223372036854775807 PRECEDING AND 1 PRECEDING EXCLUDE NO OTHERS), SUM(id) OVER (ORDER BY n RANGE BETWEEN UNBOUNDED PRECEDING AND 2 PRECEDING) FROM huge
-- Also in a grouped outer join and under a star, where old releases do not merge its table
SELECT (SELECT COUNT(r) FROM shop b LEFT JOIN (SELECT RANK() OVER (ORDER BY id) + 8 r FROM sale) ON r = b.label WHERE b.id = a.id) FROM shop a
SELECT id, (SELECT SUM((SELECT COUNT(*) FROM sale s WHERE s.id < d.r)) FROM shop b LEFT JOIN (SELECT id, RANK() OVER (ORDER BY id) + 8 r FROM sale) d ON d.id = b.id WHERE b.id = a.id) FROM shop a
SELECT id, (SELECT SUM((SELECT s.id FROM shop s WHERE s.label = r)) FROM shop b LEFT JOIN (SELECT id, RANK() OVER (ORDER BY id) + 8 r FROM sale) d ON d.id = b.id WHERE b.id = a.id) FROM shop a
SELECT id, (SELECT SUM((SELECT COUNT(*) FROM reals WHERE r = '100')) + SUM(label = (SELECT d.r)) FROM shop b LEFT JOIN (SELECT id, RANK() OVER (ORDER BY id) + 8 r FROM sale) d ON d.id = 3 - b.id WHERE b.id = a.id) FROM shop a
SELECT id, (SELECT d.r AS place FROM shop b LEFT JOIN (SELECT id, RANK() OVER (ORDER BY id) + 8 r FROM sale) d ON d.id < 3 WHERE b.id = a.id GROUP BY d.id HAVING place = label) FROM shop a
SELECT id, (SELECT d.r AS place FROM shop b JOIN (SELECT id, RANK() OVER (ORDER BY id) + 8 r FROM sale) d ON d.id < 3 WHERE b.id = a.id AND place = label) FROM shop a
SELECT b.id, d.r, COUNT(*), (SELECT s.id FROM shop s WHERE s.label = d.r) FROM shop b LEFT JOIN (SELECT id, RANK() OVER (ORDER BY id) + 8 r FROM sale) d ON d.id = b.id GROUP BY b.id
SELECT b.id, r, group_concat(r = label) FROM shop b LEFT JOIN (SELECT id, RANK() OVER (ORDER BY id) + 8 r FROM sale) d ON d.id = 3 - b.id AND EXISTS (SELECT 1 FROM shop s WHERE s.label = r) GROUP BY b.id
SELECT b.id, r, COUNT(*), (SELECT MAX(s.id) OVER () FROM shop s WHERE s.label = d.r) FROM shop b LEFT JOIN (SELECT id, RANK() OVER (ORDER BY id) + 8 r FROM sale) d ON d.id = b.id GROUP BY b.id
SELECT b.id, r, COUNT(*) OVER (PARTITION BY r = label), SUM((SELECT s.id FROM shop s WHERE s.label = r)) OVER () FROM shop b LEFT JOIN (SELECT id, RANK() OVER (ORDER BY id) + 8 r FROM sale) d ON d.id = 2, json_each('[1]') GROUP BY b.id
SELECT id, (SELECT COUNT(r) FROM (SELECT id FROM shop) b NATURAL LEFT JOIN (SELECT id, RANK() OVER (ORDER BY id) + 8 r FROM sale) d WHERE b.id = a.id AND r <> a.label) FROM shop a
SELECT id, (SELECT COUNT(d.id) FROM (SELECT id, id r FROM sale) b LEFT JOIN (SELECT id, RANK() OVER (ORDER BY id) + 8 r FROM sale) d USING (r) WHERE r = a.label) FROM shop a
SELECT id FROM shop WHERE (id, label) IN (SELECT d.* FROM (SELECT id, 11 - RANK() OVER (ORDER BY id) r FROM sale) d JOIN sale s ON s.id = d.id WHERE s.id = shop.id)
SELECT id FROM shop WHERE (id, label) IN (SELECT * FROM (SELECT id FROM sale) s JOIN (SELECT id, 11 - RANK() OVER (ORDER BY id) r FROM sale) USING (id) WHERE s.id = shop.id)
SELECT id FROM shop WHERE id IN (SELECT s.* FROM (SELECT id FROM sale) s JOIN (SELECT id, RANK() OVER (ORDER BY id) + 8 r FROM sale) d ON s.id = d.id WHERE r > shop.id)
SELECT id, (SELECT SUM(r) FROM (SELECT * FROM shop b LEFT JOIN (SELECT id, RANK() OVER (ORDER BY id) + 8 r FROM sale) d ON d.id = b.id WHERE b.id > a.id GROUP BY b.id)) FROM shop a
-- A LIMIT within a branch of UNION ALL holds for that branch
SELECT id, COUNT(*) OVER () FROM shops_and_first
SELECT id, COUNT(*) OVER () FROM (SELECT id FROM shop UNION ALL SELECT * FROM (SELECT id FROM shop ORDER BY id LIMIT 2))
SELECT id, COUNT(*) OVER () FROM (SELECT * FROM (SELECT id FROM shop ORDER BY id LIMIT 1 OFFSET 1) UNION ALL SELECT * FROM (SELECT id FROM sale ORDER BY id, shop LIMIT 2, 1))
WITH top AS (SELECT id FROM shop ORDER BY id DESC LIMIT 2), united AS (SELECT * FROM top UNION ALL SELECT id FROM shop) SELECT * FROM united UNION ALL SELECT RANK() OVER (ORDER BY id) FROM united
SELECT id FROM (SELECT * FROM (SELECT id FROM shop ORDER BY id LIMIT 1) UNION ALL SELECT id FROM shop) WHERE EXISTS (SELECT RANK() OVER ())
-- A call that would fail is made only for the rows that reach it
SELECT id FROM (SELECT id, LAG(CASE WHEN id > 1 THEN '[1]' ELSE town END, 1, '[]') OVER (ORDER BY id) p FROM shop) WHERE NOT json_valid(p) OR json_array_length(p) = 1
SELECT id, CASE WHEN json_valid(p) THEN json_extract(p, '$[0]') END, coalesce(r, json(p)) FROM (SELECT id, RANK() OVER (ORDER BY id) r, LAG(town) OVER (ORDER BY id) p FROM shop)
SELECT id, CASE WHEN RANK() OVER (ORDER BY id) = 0 THEN 1 + json_array_length(town) ELSE id END FROM shop
-- A COLLATE in the result of a subquery after IN
SELECT id FROM shop WHERE town IN (SELECT upper(label) COLLATE BINARY FROM (SELECT town label, rank() OVER (ORDER BY id) r FROM shop))
-- Nor has one of a subquery or a view that the backend stores
SELECT id, n, RANK() OVER (ORDER BY id) FROM shop JOIN (SELECT COUNT(*) + 8 n FROM sale GROUP BY shop) ON n = label
SELECT id, COUNT(n), RANK() OVER (ORDER BY id) FROM shop LEFT JOIN (SELECT COUNT(*) + 8 n FROM sale GROUP BY shop) q ON q.n = label GROUP BY id
SELECT id, RANK() OVER (ORDER BY id) FROM shop JOIN (SELECT COUNT(*) + 8 label FROM sale GROUP BY shop) USING (label)
SELECT id, counts.*, RANK() OVER (ORDER BY id) FROM shop JOIN main.counts ON n < label
SELECT id, RANK() OVER (ORDER BY id) FROM (SELECT id FROM shop, counts WHERE n = label)
SELECT id, RANK() OVER (ORDER BY id) FROM shop WHERE label IN (SELECT n FROM counts)
SELECT id, RANK() OVER (ORDER BY id) FROM shop WHERE EXISTS (SELECT 1 FROM counts WHERE n = label)
SELECT id, r FROM (SELECT *, RANK() OVER (ORDER BY id) r FROM shop) JOIN counts ON n = label
WITH q (n) AS (SELECT 9 UNION SELECT MAX(id) + 3 FROM sale) SELECT id, RANK() OVER (ORDER BY id) FROM shop JOIN q ON n = label
WITH q (n) AS (VALUES (9), (10)) SELECT id, RANK() OVER (ORDER BY id) FROM shop JOIN q ON n = label
WITH RECURSIVE q (n) AS (SELECT 8 UNION ALL SELECT n + 1 FROM q WHERE n < 11) SELECT n, id, RANK() OVER (ORDER BY n) FROM q LEFT JOIN shop ON n = label
WITH RECURSIVE q (n) AS (SELECT 8 UNION ALL SELECT n + 1 FROM q WHERE n < 11) SELECT n, r FROM q JOIN (SELECT label, RANK() OVER (ORDER BY id) r FROM shop) ON n = label
SELECT shop.id, RANK() OVER (ORDER BY shop.id) FROM shop JOIN (SELECT x FROM any WHERE id = 1 UNION ALL SELECT 9) ON x = label
SELECT r FROM (SELECT label, RANK() OVER (ORDER BY id) r FROM shop) JOIN (SELECT x FROM any WHERE id = 1 UNION ALL SELECT 9) ON x = label
-- A LIMIT stays within its branch of a view's UNION ALL
SELECT n, COUNT(*) OVER () FROM first_and_shops
SELECT s.id, ROW_NUMBER() OVER (ORDER BY id) FROM shops_and_first s LIMIT 4
SELECT id, COUNT(*) OVER () FROM (SELECT * FROM shops_and_first LIMIT 9)
-- Equal numbers are different keys beside TEXT
SELECT a.id, shop.id FROM (SELECT id, x, RANK() OVER () FROM any WHERE id IN (1, 3)) a LEFT JOIN shop ON label = +x
-- A sorted query whose plan has no steps
SELECT a, RANK() OVER (ORDER BY a) FROM (SELECT 1 AS a) q LIMIT 1
-- COLLATE passes on a column's lack of a type, which is not the same as having no affinity
SELECT id, c = CAST(c AS TEXT), d = CAST(d AS TEXT) FROM (SELECT id, x COLLATE BINARY c, (x + 0) COLLATE BINARY d, RANK() OVER (ORDER BY id) r FROM any)
-- A condition on a column that a subquery has given another collation
SELECT id, n FROM (SELECT id, n, town COLLATE BINARY c FROM (SELECT id, town, COUNT(*) OVER (PARTITION BY town) n FROM shop)) WHERE c = 'Graz'
SELECT id, n FROM (SELECT id, n, label COLLATE NOCASE c FROM (SELECT id, label, COUNT(*) OVER (PARTITION BY label) n FROM shop)) WHERE c = 'X'
SELECT s.id, n FROM shop s JOIN (SELECT n, label COLLATE NOCASE c FROM (SELECT label, COUNT(*) OVER (PARTITION BY label) n FROM shop)) r ON r.c = upper(s.label) WHERE s.id = 5
