-- The ORDER BY of a set operation
SELECT id, RANK() OVER (ORDER BY town) FROM shop UNION ALL SELECT id + 10, 0 FROM sale ORDER BY shop.id DESC
SELECT id, RANK() OVER (ORDER BY town) FROM shop UNION SELECT id + 10, units AS u FROM sale ORDER BY u, sale.id+10
SELECT COUNT(*), RANK() OVER (ORDER BY shop) FROM sale GROUP BY shop UNION ALL SELECT 2, 0 ORDER BY count( * ), 2
SELECT units, id AS units, RANK() OVER (ORDER BY id) FROM sale UNION ALL SELECT 9, 0, 0 ORDER BY units
SELECT *, RANK() OVER (ORDER BY id) FROM shop UNION SELECT 0, 'graz', '', '', 0 ORDER BY shop.town COLLATE BINARY DESC, id
-- * over subqueries without a name
SELECT *, COUNT(*) OVER () FROM (SELECT id, town FROM shop) JOIN shop USING (id) ORDER BY 1
SELECT * FROM (SELECT id, RANK() OVER (ORDER BY id) r FROM shop) JOIN (SELECT id, RANK() OVER (ORDER BY -id) r FROM sale) USING (r) ORDER BY r
SELECT *, COUNT(*) OVER () FROM (SELECT 2 id, 7 s), (SELECT 5 s) NATURAL JOIN shop
-- HAVING without GROUP BY
SELECT MAX(price), id, ROW_NUMBER() OVER () FROM sale HAVING id = 4 AND SUM(units) > (SELECT 1)
SELECT MAX(price), ROW_NUMBER() OVER () FROM sale HAVING COUNT(*) > 99
SELECT COUNT(*) n, ROW_NUMBER() OVER () FROM sale WHERE 0 HAVING n = 0
SELECT id, RANK() OVER (ORDER BY id), (SELECT COUNT(*) FROM sale WHERE shop = shop.id HAVING COUNT(*) > 1) FROM shop ORDER BY id
-- Several recursive parts
WITH RECURSIVE r (n) AS (SELECT 2 UNION SELECT shop FROM sale, r WHERE id = n UNION SELECT id FROM sale, r WHERE shop = n) SELECT n, RANK() OVER (ORDER BY n) FROM r ORDER BY n
WITH r (n) AS (VALUES (1) UNION ALL SELECT 2 * n FROM r UNION ALL SELECT 2 * n + 1 FROM r LIMIT 10 OFFSET 2) SELECT n, ROW_NUMBER() OVER () FROM r
SELECT SUM(COUNT(*)) OVER () FROM (WITH r (n) AS (SELECT 1 UNION SELECT n + 1 FROM r WHERE n < 1200 UNION SELECT n - 1 FROM r WHERE n > 1) SELECT * FROM r)
-- WITH within WITH, and within a subquery
WITH RECURSIVE r (n) AS (WITH s AS (SELECT 2 k) SELECT k FROM s UNION ALL SELECT n * k FROM r, s WHERE n < 9) SELECT n, RANK() OVER (ORDER BY n) FROM r
SELECT id, RANK() OVER (ORDER BY id) FROM (WITH c AS MATERIALIZED (SELECT id FROM shop) SELECT * FROM c)
-- A subquery in two pairs of parentheses
SELECT id FROM sale WHERE id IN ((SELECT rank() OVER (ORDER BY id) FROM shop)) AND id NOT IN (((SELECT id FROM shop WHERE id > 3)))
-- A window that reads both sides of a join, or the rows of a recursion
SELECT a.id, b.id FROM shop a JOIN sale ON sale.id = a.id LEFT JOIN shop b ON 2 IN (SELECT rank() OVER (ORDER BY id) FROM sale WHERE shop = a.id AND units >= b.id) ORDER BY 1, 2
WITH r (n) AS (VALUES (1) UNION ALL SELECT (SELECT lead(id) OVER (ORDER BY id) FROM shop WHERE id >= n) FROM r WHERE n) SELECT * FROM r
-- DISTINCT in a recursion
WITH RECURSIVE r (n) AS (SELECT DISTINCT shop FROM sale UNION ALL SELECT n + 2 FROM r WHERE n < 2) SELECT n, count(*) OVER () FROM r
SELECT n, count(*) OVER () FROM (WITH r (n) AS (SELECT 1 UNION ALL SELECT DISTINCT n + 1 FROM r JOIN sale ON shop = n) SELECT * FROM r)
-- A window that reads an alias of the query around it
SELECT units + 1 u FROM sale WHERE EXISTS (SELECT count(*) OVER () FROM shop WHERE id > u)
SELECT shop, count(*) k FROM sale GROUP BY shop HAVING 2 < (SELECT count(*) OVER () FROM shop WHERE id > k)
