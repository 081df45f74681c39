-- Parentheses, and tails after them
WITH c AS ((SELECT id FROM sale ORDER BY id LIMIT 5) ORDER BY id DESC LIMIT 2) SELECT * FROM c
WITH c AS (SELECT id FROM sale) (SELECT id FROM c ORDER BY id DESC LIMIT 2) LIMIT 3
WITH c AS (SELECT id FROM sale) (SELECT id FROM c ORDER BY id DESC) LIMIT 3
WITH c AS (SELECT id FROM sale) (((SELECT id, id, id + 1 FROM c ORDER BY 1 DESC LIMIT 4) ORDER BY 3 LIMIT 2) ORDER BY 2 DESC) LIMIT 1
WITH c AS (SELECT id FROM sale) (SELECT -id id FROM c) ORDER BY id + 0 LIMIT 1
SELECT id, RANK() OVER (ORDER BY id) FROM (((SELECT id FROM shop) UNION (SELECT id FROM sale)) ORDER BY id DESC LIMIT 2) x
-- A UNION within a UNION
WITH c AS (SELECT 1) SELECT 1, 1 UNION ALL (SELECT 1, 1 UNION SELECT 1, 1)
WITH c AS (SELECT 1) SELECT 1 UNION (SELECT 2 UNION ALL SELECT 2)
WITH c AS (SELECT 1) (SELECT 1 UNION SELECT 1) UNION ALL (SELECT 2 UNION ALL (SELECT 2))
WITH c AS (SELECT 1) (SELECT id, id FROM shop UNION SELECT id, shop FROM sale ORDER BY 1 DESC LIMIT 2) UNION ALL (SELECT shop, 1 FROM sale UNION SELECT 2, 1)
WITH c AS (SELECT id FROM shop) SELECT id FROM sale WHERE id IN ((SELECT id FROM c) UNION (SELECT 7)) AND id > ALL ((SELECT 1 UNION SELECT 2))
WITH c AS (SELECT id FROM shop) SELECT id, ((SELECT note FROM sale WHERE shop = c.id ORDER BY id LIMIT 1) UNION (SELECT 'none' FROM c WHERE id > 9)) n FROM c
WITH c AS (SELECT id FROM shop) SELECT id FROM c WHERE EXISTS (SELECT 1 FROM c WHERE id > 9 UNION ALL (SELECT 1 FROM sale WHERE shop = c.id UNION SELECT 1 FROM sale WHERE units = c.id))
-- INTERSECT and EXCEPT
SELECT town, RANK() OVER (ORDER BY town) FROM (SELECT town FROM shop INTERSECT SELECT 'LINZ') x
WITH c AS (SELECT shop + 0 n FROM sale) SELECT n FROM c INTERSECT ALL SELECT id DIV 2 FROM sale
WITH c AS (SELECT shop + 0 n FROM sale) SELECT n FROM c EXCEPT ALL SELECT id FROM shop
WITH c AS (SELECT 1) SELECT 9 n UNION SELECT shop FROM sale INTERSECT SELECT id FROM shop EXCEPT SELECT 2 INTERSECT SELECT 2 UNION ALL SELECT 9
WITH c AS (SELECT opened FROM shop) SELECT opened FROM c EXCEPT SELECT '2019-01-31'
-- Lists of column names
WITH c (a, b, c, d, e, f, g, h) AS (SELECT * FROM shop x JOIN shop y ON x.id = y.id + 1) SELECT * FROM c
WITH c (a, b, c, d, e) AS (SELECT x.*, x.id FROM shop x ORDER BY opened DESC LIMIT 2) SELECT * FROM c
WITH c (a, b) AS (SELECT town x, kind x FROM shop) SELECT * FROM c
WITH c (a, b, r) AS (SELECT id, id, RANK() OVER (ORDER BY id) FROM shop UNION SELECT 'a', 'b', 'c') SELECT * FROM c
SELECT s, RANK() OVER (ORDER BY total) FROM (SELECT shop, SUM(price) FROM sale GROUP BY shop) AS x (s, total)
-- No FROM, VALUES and TABLE
WITH c AS (SELECT id FROM shop) SELECT 'yes' WHERE EXISTS (SELECT * FROM c)
WITH c AS (SELECT 'a' x WHERE 0 UNION ALL SELECT 'b' y HAVING y > 'a') SELECT * FROM c
SELECT RANK() OVER (), COUNT(*) WHERE 0
SELECT id, (SELECT SUM(id) OVER () FROM DUAL WHERE id > 2) s FROM shop
WITH band (low, high, title) AS (VALUES ROW(0, 10, 'cheap'), ROW(10, 999, 'dear')) SELECT title, COUNT(*) FROM band JOIN sale ON price >= low AND price < high GROUP BY title
WITH c AS (VALUES ROW('a', (2.5)), ROW(CONCAT('b', 'c'), 3)) TABLE c
WITH c AS (SELECT shop FROM sale) SELECT id FROM shop WHERE id IN (TABLE c) UNION VALUES ROW(8), ROW(8)
-- WITH and parentheses in a recursion
WITH RECURSIVE r (n) AS (WITH s AS (SELECT id + 0 n FROM shop) SELECT n FROM s UNION SELECT n * 2 FROM r WHERE n < 9) SELECT * FROM r
WITH RECURSIVE r AS (WITH r AS (SELECT town FROM shop) SELECT * FROM r) SELECT * FROM r
WITH RECURSIVE r (n) AS ((SELECT 1 UNION ALL SELECT n + 1 FROM r) LIMIT 4) SELECT * FROM r
WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL (SELECT n + 1 FROM r WHERE n < 3 UNION ALL SELECT n + 10 FROM r WHERE n < 3)) SELECT * FROM r
WITH RECURSIVE r (n) AS ((SELECT 1 UNION (SELECT 2 UNION ALL SELECT 2)) UNION ALL (WITH k AS (SELECT 10 k) SELECT n + k FROM r, k WHERE n < 20)) SELECT * FROM r
-- A long string in a recursion
WITH RECURSIVE r (n, s, b) AS (SELECT 1, CAST('' AS CHAR(513)), CAST('' AS BINARY(513)) UNION ALL SELECT n + 1, CONCAT(s, REPEAT('a', 30000)), CONCAT(b, b) FROM r WHERE n < 3) SELECT n, LENGTH(s), LENGTH(b) FROM r
-- Aliases and names in GROUP BY, HAVING and ORDER BY
SELECT IF(price > 9, 'dear', 'cheap') band, RANK() OVER (ORDER BY FIELD(band, 'dear', 'cheap')) FROM sale GROUP BY band
SELECT units DIV 2 pairs, COUNT(*) OVER () FROM sale GROUP BY pairs ORDER BY pairs IS NULL, -pairs + COUNT(*) LIMIT 1
SELECT a.shop, a.units > 1 many, COUNT(*) OVER () FROM sale a JOIN sale b ON a.id = b.id + 1 GROUP BY shop, many HAVING shop < 3
-- The columns of *
SELECT *, COUNT(*) OVER () FROM (SELECT 9 id) x, shop NATURAL JOIN sale
SELECT *, COUNT(*) OVER () FROM (SELECT 9 id, 8 town) x, shop a RIGHT JOIN (SELECT id + 1 id, town FROM shop) b USING (id)
SELECT * FROM (SELECT 9 k) x, (SELECT id, RANK() OVER (ORDER BY id) r FROM shop) y RIGHT JOIN sale USING (id)
-- ORDER BY after the parentheses of one SELECT
WITH c AS (SELECT * FROM shop) (SELECT id x FROM c) ORDER BY c.id DESC LIMIT 2
((SELECT shop, COUNT(*), RANK() OVER (ORDER BY shop) FROM sale GROUP BY shop)) ORDER BY COUNT(*) DESC LIMIT 1
(WITH c AS (SELECT * FROM shop) (SELECT id FROM c)) ORDER BY RANK() OVER (ORDER BY id DESC) LIMIT 2
-- Words for the outermost SELECT
WITH c AS (SELECT SQL_NO_CACHE id FROM shop) (SELECT DISTINCT SQL_NO_CACHE * FROM c ORDER BY id LIMIT 3) ORDER BY id DESC LIMIT 1
WITH c AS (SELECT id FROM shop) SELECT HIGH_PRIORITY SQL_CALC_FOUND_ROWS id FROM c UNION SELECT 9 ORDER BY 1 DESC LIMIT 2
WITH c AS (SELECT DISTINCT COUNT(*) n FROM sale GROUP BY shop WITH ROLLUP) SELECT * FROM c
-- Tables that read the row around their subquery
SELECT id, (SELECT COUNT(*) FROM (SELECT * FROM sale WHERE shop = shop.id LIMIT 2) x) n, RANK() OVER (ORDER BY id) FROM shop
WITH c AS (SELECT * FROM sale) SELECT id FROM shop WHERE EXISTS (SELECT 1 FROM shop t, (SELECT MAX(units) m FROM c WHERE c.shop = shop.id) x WHERE m = t.id)
SELECT id, (SELECT MAX(n) FROM (WITH c AS (SELECT * FROM sale WHERE sale.shop = shop.id) SELECT COUNT(*) n FROM c) y) n FROM shop
SELECT a.id, b.id FROM shop a LEFT JOIN shop b ON 1 < (SELECT COUNT(*) OVER () FROM sale WHERE shop = a.id AND units >= b.id LIMIT 1)
-- Parentheses after EXISTS
WITH c AS (SELECT 1) SELECT EXISTS ((SELECT 1 FROM shop WHERE id > 9 UNION SELECT 2)) a, EXISTS ((SELECT id, town FROM shop LIMIT 2) ORDER BY 2 LIMIT 1) b
WITH c AS (SELECT 1) SELECT EXISTS (SELECT 1, 2 UNION ALL (SELECT id, id FROM shop UNION SELECT 3, 4)) e
-- A window that reads an alias of the query around it
SELECT units + 1 u, (SELECT COUNT(*) OVER () FROM shop WHERE id > u LIMIT 1) n, RANK() OVER (ORDER BY id) FROM sale
SELECT shop + 1 u, COUNT(*) FROM sale GROUP BY u HAVING 1 < (SELECT COUNT(*) OVER () FROM shop WHERE id > u LIMIT 1)
SELECT id FROM sale WHERE EXISTS (SELECT s.id + 50 units FROM shop s WHERE s.id = (SELECT COUNT(*) OVER () FROM shop WHERE id > units LIMIT 1))
-- EXISTS of a UNION with an OFFSET in one branch
WITH c AS (SELECT id FROM shop) SELECT id FROM c WHERE EXISTS ((SELECT id FROM sale ORDER BY id LIMIT 3 OFFSET 1) UNION ALL SELECT id FROM sale)
WITH c AS (SELECT id FROM shop) SELECT id, EXISTS (SELECT id FROM sale WHERE 0 UNION ALL (SELECT id FROM sale WHERE shop = c.id ORDER BY id LIMIT 1, 3)) e FROM c
-- WITH queries that are computed once
WITH g AS (SELECT id / 3 Third FROM shop UNION ALL SELECT units / 3 FROM sale) SELECT a.third, b.THIRD, a.third * 3 FROM g a JOIN g b ON a.third = b.third
WITH g AS (SELECT DISTINCT units / 3 Third, shop FROM sale) SELECT a.third, a.third * 3, b.SHOP FROM g a JOIN g b ON a.shop = b.shop WHERE a.shop = 1
-- A condition on a variable that changes from row to row narrows no subquery
SELECT s.id, @next := s.id + 1 following, (SELECT MAX(n) FROM (SELECT shop, COUNT(*) OVER (PARTITION BY shop) n FROM sale) r WHERE r.shop = s.id) n FROM shop s, (SELECT @next := 1) start WHERE s.id + 0 * s.id = @next + 0 * s.id
-- Two aliases that differ in letter case alone
SELECT S.id, (SELECT MAX(n) FROM (SELECT id, shop, COUNT(*) OVER (PARTITION BY shop) n FROM sale) s WHERE S.id = 1 AND s.shop = 2) n FROM shop S
