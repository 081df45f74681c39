-- Filters, groups and more windows above a window
SELECT * FROM (SELECT id, shop, price, ROW_NUMBER() OVER (PARTITION BY shop ORDER BY price DESC, id) n FROM sale) t WHERE n <= 2
SELECT id FROM (SELECT id, RANK() OVER (ORDER BY price) r, DENSE_RANK() OVER (ORDER BY price) d FROM sale) t WHERE 4 > r AND d BETWEEN 2 AND 3
SELECT id, n FROM (SELECT id, RANK() OVER (ORDER BY id) r, COUNT(*) OVER () n, LEAD(id) OVER (ORDER BY id) l FROM sale) t WHERE r = 2 AND l = 3
SELECT id, n FROM (SELECT id, shop, units, COUNT(*) OVER (PARTITION BY shop) n FROM sale) t WHERE shop IN (1, 3) AND units > 0 AND shop + 1 < 9
SELECT id, n, m FROM (SELECT id, shop, COUNT(*) OVER (PARTITION BY shop) n, COUNT(*) OVER () m FROM sale) t WHERE shop = 1
SELECT id, n FROM (SELECT id, shop, COUNT(*) OVER (PARTITION BY shop) n FROM sale ORDER BY id DESC LIMIT 5) t WHERE shop = 1
SELECT id, n FROM (SELECT id, town, COUNT(*) OVER (PARTITION BY town) n FROM shop) t WHERE town = 'GRAZ'
SELECT * FROM (SELECT shop, SUM(units) total, RANK() OVER (PARTITION BY shop ORDER BY SUM(units)) r FROM sale GROUP BY shop, note) t WHERE shop = 2
SELECT * FROM (SELECT SUM(units) total, COUNT(*) OVER (PARTITION BY SUM(units)) n FROM sale GROUP BY id) t WHERE total = 3
SELECT n, COUNT(*), SUM(price), AVG(price), 100 * AVG(units), MIN(note), MAX(sold), COUNT(DISTINCT price), SUM(DISTINCT units), COUNT(note) FROM (SELECT sale.*, ROW_NUMBER() OVER (PARTITION BY shop ORDER BY id) n FROM sale) t GROUP BY n
SELECT COUNT(*), COUNT(1), SUM(1), SUM(n), MAX(n), AVG(n), COUNT(DISTINCT n), 5 FROM (SELECT COUNT(*) OVER () n FROM sale) t WHERE n < 0
SELECT COUNT(*), MAX(n) - MIN(n) FROM (SELECT ROW_NUMBER() OVER () n FROM sale) t
SELECT COUNT(*) FROM (SELECT ROW_NUMBER() OVER () n FROM sale) t WHERE 1 = 0
SELECT n % 2 odd, SUM(units) units FROM (SELECT units, ROW_NUMBER() OVER (ORDER BY id) n FROM sale) t GROUP BY odd HAVING SUM(units) > 4 AND odd = 0
SELECT UPPER(note), COUNT(*) c FROM (SELECT note, RANK() OVER (ORDER BY id) r FROM sale) t WHERE r <> 4 GROUP BY 1 HAVING c > 0 ORDER BY 1 LIMIT 3
SELECT shop, SUM(n), RANK() OVER (ORDER BY SUM(n)), SUM(SUM(n)) OVER () FROM (SELECT shop, ROW_NUMBER() OVER (ORDER BY id) n FROM sale) t GROUP BY shop
SELECT DISTINCT n > 1, c FROM (SELECT RANK() OVER (ORDER BY id) n, COUNT(*) OVER () c FROM sale) t
SELECT id, SUM(fresh) OVER (ORDER BY id), LAG(UPPER(note)) OVER (ORDER BY id) FROM (SELECT id, note, CASE WHEN shop = LAG(shop) OVER (ORDER BY id) THEN 0 ELSE 1 END fresh FROM sale) t
SELECT * FROM (SELECT * FROM (SELECT id, shop, RANK() OVER (PARTITION BY shop ORDER BY id DESC) r FROM sale) a WHERE r = 1) b WHERE shop < 3
SELECT shop, MIN(sold), GROUP_CONCAT(n) FROM (SELECT shop, sold, COUNT(*) OVER (PARTITION BY shop) n FROM sale) t GROUP BY shop
SELECT id FROM (SELECT id, sold, RANK() OVER (ORDER BY id) r FROM sale) t WHERE sold < CURRENT_TIMESTAMP AND r > 2
-- Joins
SELECT s.town, t.id, t.n FROM shop s JOIN (SELECT id, shop, ROW_NUMBER() OVER (PARTITION BY shop ORDER BY id DESC) n FROM sale) t ON t.shop = s.id AND t.n = 1 WHERE s.town = 'linz'
SELECT s.id, t.id, COALESCE(t.n, 0), t.one FROM shop s LEFT JOIN (SELECT id, shop, 1 one, ROW_NUMBER() OVER (PARTITION BY shop ORDER BY id) n FROM sale) t ON t.shop = s.id AND t.n > s.id AND s.id <> 2
SELECT s.id, t.id FROM shop s LEFT JOIN (SELECT id, shop, RANK() OVER (PARTITION BY shop ORDER BY id) n FROM sale) t ON t.shop = s.id WHERE t.shop IS NULL
SELECT * FROM (SELECT id, RANK() OVER (ORDER BY id DESC) r FROM sale) t JOIN shop USING (id) LEFT JOIN sale USING (id)
SELECT * FROM (SELECT id, RANK() OVER (ORDER BY id DESC) r FROM sale) t NATURAL JOIN shop
SELECT a.id, b.id FROM shop a, sale b, (SELECT shop, MAX(id) OVER (PARTITION BY shop) m FROM sale) t WHERE a.id = b.shop AND b.id = t.m AND a.id < 3
SELECT a.id, b.id FROM (SELECT id, town, COUNT(*) OVER (PARTITION BY town) n FROM shop) a JOIN shop b ON b.town = a.town WHERE b.id = 1
SELECT a.id, b.id FROM (SELECT id, RANK() OVER (ORDER BY id) r FROM shop) a JOIN (SELECT id, NTILE(2) OVER (ORDER BY id) h FROM sale) b ON a.r < b.h OR a.id = 5
SELECT a.id, b.id FROM (SELECT id, RANK() OVER (ORDER BY id) r FROM shop) a LEFT JOIN sale b ON b.id BETWEEN a.r + 5 AND a.r + 6
SELECT a.id, b.id FROM (SELECT id, town, RANK() OVER (ORDER BY id) r FROM shop) a LEFT JOIN sale b ON b.shop = a.r AND LENGTH(b.note) = LENGTH(a.town)
SELECT a.id, b.id FROM (SELECT id, SUM(price) OVER (ORDER BY id) s FROM sale) a JOIN sale b ON b.id * 10 = a.s
-- Subqueries
SELECT id FROM sale WHERE id IN (SELECT id FROM (SELECT id, ROW_NUMBER() OVER (PARTITION BY shop ORDER BY id) n FROM sale) t WHERE n = 1) ORDER BY id DESC LIMIT 3
SELECT id, id NOT IN (SELECT LAG(id) OVER (ORDER BY id) FROM shop), (SELECT MAX(id) OVER () FROM shop LIMIT 1), EXISTS (SELECT RANK() OVER () FROM shop WHERE id > 9) FROM sale
SELECT id, (SELECT n FROM (SELECT id, COUNT(*) OVER (PARTITION BY shop) n FROM sale) t WHERE t.id = shop.id) n FROM shop
SELECT id FROM (SELECT id, RANK() OVER (ORDER BY id DESC) r FROM sale) t WHERE EXISTS (SELECT 1 FROM shop WHERE shop.id = r AND town IS NOT NULL) AND id NOT IN (SELECT id FROM shop WHERE id = 5)
SELECT id, RANK() OVER (ORDER BY id) IN (SELECT shop FROM sale WHERE sale.id > shop.id) FROM shop
SELECT id, (SELECT SUM(units) OVER (ORDER BY id) FROM sale WHERE shop = s.id ORDER BY id DESC LIMIT 1) FROM shop s
SELECT id FROM shop s WHERE id < 4 AND 2 = (SELECT COUNT(*) OVER () FROM shop WHERE town = s.town LIMIT 1)
SELECT id, (SELECT HEX(FIRST_VALUE(s.town) OVER ()) FROM sale LIMIT 1) FROM shop s
SELECT shop, (SELECT MAX(s.id) + COUNT(*) OVER () FROM shop LIMIT 1) FROM sale s GROUP BY shop
SELECT id, (SELECT (SELECT a.id * 10 + b.id + COUNT(*) OVER () FROM sale LIMIT 1) FROM shop b WHERE b.id = 2) FROM shop a
-- Set operations
SELECT id, RANK() OVER (ORDER BY id DESC) FROM shop UNION ALL SELECT id, price FROM sale UNION ALL SELECT NULL, 0
SELECT 'shop' k, COUNT(*) OVER () FROM shop UNION SELECT note, 5 FROM sale UNION SELECT 'shop', 5 ORDER BY 2, k DESC LIMIT 4
SELECT sold, RANK() OVER (ORDER BY id) FROM sale UNION ALL SELECT town, 'x' FROM shop
SELECT k, COUNT(*) FROM (SELECT NTILE(2) OVER (ORDER BY id) k FROM sale UNION ALL SELECT id FROM shop) t GROUP BY k
SELECT id FROM sale EXCEPT SELECT 2 * ROW_NUMBER() OVER () FROM shop
SELECT shop FROM sale INTERSECT SELECT LAG(id) OVER (ORDER BY id) FROM shop
-- WITH
WITH big AS (SELECT * FROM sale WHERE units > 1) SELECT a.id, b.id FROM big a JOIN big b ON a.units = b.units ORDER BY 1, 2 LIMIT 3
WITH a (x, y) AS (SELECT id, id + 1 FROM shop), b AS (SELECT y FROM a WHERE x > 2), unused AS (SELECT RANK() OVER () FROM sale) SELECT *, (SELECT MAX(x) FROM a) FROM b WHERE y IN (SELECT x FROM a)
WITH n AS (SELECT id, price, ROW_NUMBER() OVER (ORDER BY id DESC) n FROM sale) SELECT a.id, a.price - b.price FROM n a LEFT JOIN n b ON b.n = a.n + 1 WHERE a.id > (SELECT MIN(id) FROM n)
WITH few AS (SELECT id FROM sale ORDER BY id LIMIT 3) SELECT * FROM few UNION ALL SELECT id * 10 FROM few
SELECT * FROM (WITH inner_one AS (SELECT id FROM shop) SELECT id, SUM(id) OVER (ORDER BY id) s FROM inner_one) t
WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 30) SELECT i, SUM(i) OVER (ORDER BY i) FROM n WHERE i % 7 = 0
WITH RECURSIVE n (i) AS (SELECT 1 UNION SELECT (i * 3) % 7 FROM n) SELECT * FROM n
WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 4) SELECT * FROM n
WITH RECURSIVE walk AS (SELECT id, 0 depth FROM (SELECT id, RANK() OVER (ORDER BY id) r FROM shop) t WHERE r < 3 UNION ALL SELECT sale.id + 1, depth + 1 FROM walk JOIN sale ON sale.shop = walk.id) SELECT depth, COUNT(*) FROM walk GROUP BY depth
SELECT id, (WITH t AS (SELECT * FROM sale WHERE shop = s.id) SELECT COUNT(*) FROM t) FROM shop s
SELECT s.id, x.id FROM shop s LEFT JOIN sale x ON x.id = (SELECT FIRST_VALUE(id) OVER (ORDER BY price, id) FROM sale WHERE shop = s.id LIMIT 1)
SELECT COUNT(DISTINCT shop), SUM(DISTINCT r) FROM (SELECT shop, RANK() OVER (ORDER BY shop) r FROM sale) t GROUP BY shop
WITH few AS (SELECT id FROM shop) SELECT * FROM few INTERSECT SELECT units FROM sale
SELECT t.r FROM (SELECT id, RANK() OVER (ORDER BY id) r FROM shop) t JOIN shop s ON t.id BETWEEN s.id AND s.id + 1 UNION ALL SELECT units FROM sale
WITH a AS (SELECT * FROM sale) SELECT shop, MIN(DATE(sold)), MAX(note) FROM a GROUP BY shop ORDER BY 1 LIMIT 3
WITH c AS (SELECT id FROM shop) SELECT *, RANK() OVER () r FROM (SELECT (SELECT MAX(id) FROM c), town FROM shop) d
WITH c AS (SELECT RANK() OVER (ORDER BY id) r FROM shop), e AS (SELECT (SELECT MAX(r) FROM c), id FROM shop) SELECT * FROM e
SELECT * FROM (SELECT id IN (SELECT RANK() OVER (ORDER BY id) FROM sale WHERE id > 4), id FROM shop UNION SELECT 7, 7) d
SELECT d.*, (SELECT MAX(r) FROM (SELECT RANK() OVER () r) q), d.* FROM (SELECT id FROM shop) d
SELECT COUNT(DISTINCT COALESCE(shop, 0)), SUM(DISTINCT COALESCE(r, 1)) FROM (SELECT shop, RANK() OVER (ORDER BY id) r FROM sale) q WHERE r < 0
