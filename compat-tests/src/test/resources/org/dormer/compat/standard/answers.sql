-- Functions and frames
SELECT id, RANK() OVER w, DENSE_RANK() OVER w, CUME_DIST() OVER w FROM sale WINDOW w AS (PARTITION BY shop ORDER BY item NULLS LAST) ORDER BY id
SELECT id, SUM(price) OVER w, AVG(price) OVER w, AVG(id) OVER w, STDDEV_SAMP(weight) OVER w, MAX(item) OVER w, MIN(sold) OVER w FROM sale WINDOW w AS (ORDER BY id ROWS 3 PRECEDING) ORDER BY id
SELECT id, SUM(price * price) OVER (ORDER BY price * price NULLS FIRST, id), AVG(price * 0.25) OVER (PARTITION BY shop), SUM(DISTINCT price * 0.5) OVER () FROM sale ORDER BY id
SELECT id, COUNT(*) OVER (ORDER BY price NULLS FIRST RANGE BETWEEN 1.25 PRECEDING AND 0.5 FOLLOWING), COUNT(*) OVER (ORDER BY weight DESC RANGE 1 PRECEDING) FROM sale ORDER BY id
SELECT id, COUNT(*) OVER (ORDER BY sold RANGE INTERVAL '2' DAY PRECEDING), COUNT(*) OVER (ORDER BY sold DESC RANGE BETWEEN INTERVAL '1' MONTH PRECEDING AND INTERVAL '90' MINUTE FOLLOWING) FROM sale ORDER BY id
SELECT id, SUM(id) OVER (ORDER BY id ROWS shop PRECEDING), LAG(item, shop, 'none') OVER (ORDER BY id), COUNT(*) OVER (ORDER BY sold RANGE INTERVAL (shop) DAY PRECEDING) FROM sale ORDER BY id
SELECT id, MEDIAN(weight) OVER (PARTITION BY shop), COUNT(DISTINCT item) OVER (ORDER BY id ROWS 2 PRECEDING), LAST_VALUE(price IGNORE NULLS) OVER (ORDER BY id) FROM sale ORDER BY id
SELECT id, STRING_AGG(item, '+') OVER (ORDER BY id ROWS 2 PRECEDING), COUNT(*) FILTER (WHERE item LIKE 'r%') OVER (ORDER BY id) FROM sale ORDER BY id
-- Around a window
SELECT id, price - LAG(price, 1, 0) OVER w, id * 1E0 / SUM(id) OVER (), COALESCE(LEAD(price) OVER w, -1), CASE WHEN weight > AVG(weight) OVER () THEN 1.5 ELSE id END FROM sale WINDOW w AS (ORDER BY id) ORDER BY id
SELECT id, UPPER(LAG(item, 1, 'none') OVER w), MONTH(LEAD(sold) OVER w), ABS(weight - LAG(weight) OVER w), MOD(ROW_NUMBER() OVER w, 4), CASE WHEN item = LAG(item, 4) OVER w THEN 1 ELSE 0 END FROM sale WINDOW w AS (ORDER BY id) ORDER BY id
SELECT shop, SUM(price), SUM(SUM(price)) OVER (ORDER BY shop), RANK() OVER (ORDER BY COUNT(item) DESC) FROM sale GROUP BY shop HAVING COUNT(*) > 1 ORDER BY shop
SELECT DISTINCT item, COUNT(*) OVER (PARTITION BY item) FROM sale ORDER BY 1 NULLS FIRST
-- Parameters and limits
SELECT id, LAG(id, ?, ?) OVER w, NTILE(?) OVER w, ? * SUM(id) OVER (ORDER BY id ROWS ? PRECEDING) FROM sale WHERE shop = ? WINDOW w AS (ORDER BY id) ORDER BY id OFFSET ? ROWS FETCH NEXT ? ROWS ONLY
SELECT id, RANK() OVER (ORDER BY weight) FROM sale ORDER BY id DESC FETCH FIRST ROW ONLY
SELECT id, RANK() OVER (ORDER BY weight) FROM sale ORDER BY id OFFSET 37 ROWS
SELECT id, RANK() OVER (ORDER BY weight) FROM sale ORDER BY id LIMIT 2 OFFSET 5
SELECT id FROM (SELECT id, ROW_NUMBER() OVER (PARTITION BY shop ORDER BY weight, id) n FROM sale) x WHERE n <= ? AND id * 2 > 4.5 ORDER BY id
SELECT id FROM sale QUALIFY RANK() OVER (PARTITION BY item ORDER BY sold DESC) = 1 ORDER BY id
-- Above a window
SELECT city, x.id FROM shop LEFT JOIN (SELECT id, shop, RANK() OVER (PARTITION BY shop ORDER BY sold) n FROM sale) x ON x.shop = shop.id AND n < 3 ORDER BY 1, 2
SELECT x.id FROM shop JOIN (SELECT id, shop, RANK() OVER (PARTITION BY shop ORDER BY sold) n FROM sale) x ON x.shop = shop.id WHERE city = 'none'
SELECT s.id, x.n FROM sale s JOIN (SELECT item, RANK() OVER (ORDER BY COUNT(*), item) n FROM sale WHERE item IS NOT NULL GROUP BY item) x ON x.item = s.item ORDER BY 1
SELECT shop.id, COUNT(*) FROM shop JOIN (SELECT id, item, RANK() OVER (ORDER BY weight) n FROM sale) x ON x.n < shop.id * 5 GROUP BY shop.id ORDER BY 1
SELECT item, MAX(gap), SUM(gap), AVG(gap * 1E0) FROM (SELECT item, id - LAG(id) OVER (PARTITION BY item ORDER BY id) gap FROM sale) x GROUP BY item ORDER BY item NULLS LAST
SELECT item, RANK() OVER (ORDER BY id) FROM sale WHERE id < 4 UNION SELECT 'roll', 1 FROM shop ORDER BY 2, 1
SELECT RANK() OVER (ORDER BY weight) FROM sale INTERSECT SELECT id FROM shop UNION ALL SELECT price FROM sale WHERE id = 1 ORDER BY 1
WITH priced (k, p) AS (SELECT id, price FROM sale WHERE price > 5), run AS (SELECT k, SUM(p) OVER (ORDER BY k) total FROM priced) SELECT run.k, total, p FROM run JOIN priced ON priced.k = run.k + 1 ORDER BY 1
WITH RECURSIVE n (i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 5) SELECT i, SUM(i) OVER (ORDER BY i) FROM n ORDER BY i
SELECT id FROM sale WHERE item IN (SELECT LAG(item) OVER (ORDER BY id) FROM sale WHERE id < 3) ORDER BY id
SELECT id, (SELECT MAX(total) FROM (SELECT SUM(price) OVER (ORDER BY s.id ROWS 1 PRECEDING) total FROM sale s WHERE s.shop = shop.id) x) FROM shop ORDER BY id
-- Writes
INSERT INTO shop (id) SELECT 10 + RANK() OVER (ORDER BY city DESC) FROM shop
UPDATE shop SET city = (SELECT item FROM (SELECT item, ROW_NUMBER() OVER (ORDER BY weight, id) n FROM sale) x WHERE n = shop.id) WHERE id > ?
DELETE FROM sale WHERE id IN (SELECT id FROM (SELECT id, ROW_NUMBER() OVER (PARTITION BY item, shop ORDER BY id) n FROM sale) x WHERE n > 1)
SELECT id, city FROM shop ORDER BY id
SELECT id FROM sale ORDER BY id
