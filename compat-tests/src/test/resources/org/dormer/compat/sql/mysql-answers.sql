-- Types that go through a window
SELECT id, LAG(tiny) OVER w, LAG(big) OVER w, LAG(f) OVER w, LAG(f2) OVER w, LAG(d3) OVER w, LAG(e) OVER w, LAG(s) OVER w, LAG(b) OVER w, LAG(y) OVER w FROM kinds WINDOW w AS (ORDER BY id)
SELECT id, LEAD(dt) OVER w, LEAD(ts) OVER w, LEAD(t) OVER w, LEAD(c) OVER w, LEAD(tx) OVER w, LEAD(vb) OVER w, LEAD(z) OVER w, LEAD(j) OVER w, LEAD(NULL) OVER w FROM kinds WINDOW w AS (ORDER BY id)
SELECT id, MAX(e) OVER w, MIN(s) OVER w, MAX(b) OVER w, MIN(t) OVER w, MAX(vb) OVER w, MAX(f) OVER w, MIN(big) OVER w, MAX(ts) OVER w FROM kinds WINDOW w AS (ORDER BY id)
SELECT id, SUM(big) OVER w, SUM(f) OVER w, SUM(f2) OVER w, SUM(d3) OVER w, SUM(e) OVER w, SUM(s) OVER w, SUM(b) OVER w, SUM(y) OVER w, SUM(dt) OVER w, SUM(t) OVER w, SUM(c) OVER w, SUM(NULL) OVER w FROM kinds WINDOW w AS (ORDER BY id)
SELECT id, AVG(tiny) OVER w, AVG(big) OVER w, AVG(f2) OVER w, AVG(d3) OVER w, AVG(e) OVER w, AVG(dt) OVER w, STD(d3) OVER w, VAR_SAMP(tiny) OVER w FROM kinds WINDOW w AS (ORDER BY id)
SELECT id, BIT_AND(tiny) OVER w, BIT_OR(big) OVER w, BIT_XOR(b) OVER w, BIT_OR(f2) OVER w, BIT_XOR(e) OVER w FROM kinds WINDOW w AS (ORDER BY id ROWS BETWEEN 2 PRECEDING AND 1 PRECEDING)
SELECT kinds.*, ROW_NUMBER() OVER (ORDER BY id) FROM kinds
SELECT id, RANK() OVER (ORDER BY e), RANK() OVER (ORDER BY s DESC), RANK() OVER (ORDER BY ts), RANK() OVER (ORDER BY t), RANK() OVER (ORDER BY vb), RANK() OVER (ORDER BY tx), RANK() OVER (ORDER BY b), RANK() OVER (ORDER BY big) FROM kinds
SELECT id, LAG(f, 1, 0) OVER w, LAG(big, 1, 0) OVER w, LAG(tiny, 1, 0.25) OVER w, LAG(dt, 1, 'none') OVER w, LAG(dt, 1, ts) OVER w, LAG(e, 1, 0) OVER w, LAG(c, 2, tx) OVER w, LAG(id, 0) OVER w, LAG(id, 1, NULL) OVER w, LAG(NULL, 1, id) OVER w FROM kinds WINDOW w AS (ORDER BY id)
-- Collations
SELECT id, DENSE_RANK() OVER (ORDER BY general), DENSE_RANK() OVER (ORDER BY unicode), DENSE_RANK() OVER (ORDER BY exact), DENSE_RANK() OVER (ORDER BY german), DENSE_RANK() OVER (ORDER BY wide), DENSE_RANK() OVER (ORDER BY chinese) FROM words
SELECT id, unicode = LAG(unicode) OVER w, exact = LAG(exact) OVER w, german = LAG(german) OVER w, wide = LAG(wide) OVER w, LAG(chinese) OVER w = 'A', LAG(exact) OVER w = 'A' FROM words WINDOW w AS (ORDER BY id)
SELECT id, LENGTH(LAG(german) OVER w), HEX(LAG(wide) OVER w), HEX(LAG(chinese) OVER w), COLLATION(LAG(german) OVER w), COERCIBILITY(LAG(exact) OVER w), COERCIBILITY(LAG(exact COLLATE utf8mb4_general_ci) OVER w) FROM words WINDOW w AS (ORDER BY id)
SELECT id, LAG(CONCAT('A', '')) OVER w = exact, LAG(general COLLATE utf8mb4_bin) OVER w = general, LAG(general) OVER w = exact FROM words WINDOW w AS (ORDER BY id)
SELECT id, LAG(unicode) OVER (ORDER BY id) previous FROM words ORDER BY previous DESC, id
SELECT id, CONCAT(LAG(german) OVER (ORDER BY id), '!') shout FROM words ORDER BY shout, id
SELECT DISTINCT LENGTH(RTRIM(town)), COUNT(*) OVER (PARTITION BY town) FROM shop
-- Expressions computed locally
SELECT id, price / SUM(price) OVER (), 100 * price / SUM(price) OVER (PARTITION BY shop) * 1000000, units / LAG(units) OVER w, price / 3 * COUNT(*) OVER () * 1000000, 1 / 3 * COUNT(*) OVER () FROM sale WINDOW w AS (ORDER BY id)
SELECT id, price / LAG(price) OVER w / 7, (price - LAG(price) OVER w) / NULLIF(LAG(price) OVER w, 0) * 100, ROUND(price / LAG(price) OVER w, 9), ROUND(AVG(price) OVER w), ROUND(SUM(units) OVER w, 2), ROUND(AVG(weight) OVER w, 2) FROM sale WINDOW w AS (ORDER BY id)
SELECT shop, SUM(price) / 3 * COUNT(*) OVER () * 1000000, AVG(price) * COUNT(*) OVER () * 1000000, SUM(AVG(price)) OVER (), SUM(SUM(price) / 7) OVER () FROM sale GROUP BY shop
SELECT shop, AVG(units) * 1000000, AVG(units) * 1000000 - COUNT(*) OVER (), SUM(AVG(units) * 1000000) OVER (), AVG(SUM(price) / 7) OVER (ORDER BY shop ROWS 2 PRECEDING), CONCAT(shop, AVG(units) * 3), SUM(1 / 7) OVER (), LAG(SUM(price) / 3, 1, 0) OVER (ORDER BY AVG(id) * 2) FROM sale GROUP BY shop
SELECT id, -SUM(price) OVER w, -RANK() OVER w, ABS(units - LAG(units) OVER w), ABS(LAG(price) OVER w), units DIV LAG(units) OVER w, units % LAG(units) OVER w, MOD(RANK() OVER w, 2), price % LAG(price) OVER w FROM sale WINDOW w AS (ORDER BY id)
SELECT id, CASE WHEN RANK() OVER w > 2 THEN RANK() OVER w - 3 ELSE 0 END, IF(LAG(note) OVER w <> note, price, units), COALESCE(LAG(price) OVER w, weight, 0), IFNULL(LAG(units) OVER w, 0.5), GREATEST(units, LAG(price) OVER w), LEAST(1, LAG(weight) OVER w) FROM sale WINDOW w AS (ORDER BY id)
SELECT id, RANK() OVER w > 2 AND RANK() OVER w - 3 > 1, NOT LAG(units) OVER w, LAG(units) OVER w OR weight > 0.2, LAG(note) OVER w IS NULL, LAG(price) OVER w IS NOT NULL, LAG(note) OVER w AND 1, sold > LAG(sold) OVER w FROM sale WINDOW w AS (ORDER BY id)
SELECT id, COALESCE(LAG(f) OVER w, 0), COALESCE(LAG(f) OVER w, id), GREATEST(f, LAG(f) OVER w), f - LAG(f) OVER w, d3 + LAG(d3) OVER w, d3 / LAG(d3) OVER w, SUM(d3) OVER w = 0.3, y - LAG(y) OVER (ORDER BY y), IF(id > 2, LAG(big) OVER w, -1) FROM kinds WINDOW w AS (ORDER BY id)
SELECT id, DATEDIFF(sold, LAG(sold) OVER (ORDER BY id)) FROM sale
SELECT id, TIMESTAMPDIFF(MICROSECOND, LAG(sold) OVER w, sold), TIMESTAMPDIFF(second, sold, LAG(sold) OVER w), TIMESTAMPDIFF(MINUTE, sold, LEAD(sold) OVER w) / 7, TIMESTAMPDIFF(HOUR, LAG(sold) OVER w, sold) > 2, TIMESTAMPDIFF(DAY, sold, LAG(sold) OVER w), TIMESTAMPDIFF(WEEK, MIN(sold) OVER w, sold), TIMESTAMPDIFF(MONTH, MIN(sold) OVER w, sold) FROM sale WINDOW w AS (ORDER BY id)
SELECT id, TIMESTAMPDIFF(SECOND, LAG(dt) OVER w, ts), TIMESTAMPDIFF(DAY, dt, LEAD(dt) OVER w), SQRT(LAG(f) OVER w), SQRT(SUM(big) OVER w), SQRT(SUM(tiny) OVER w), SQRT(SUM(id) OVER w / 3) FROM kinds WINDOW w AS (ORDER BY id)
SELECT id, CASE WHEN price > LAG(price) OVER w THEN 'up' WHEN price = LAG(price) OVER w OR LAG(price) OVER w IS NULL THEN note ELSE 'down' END, IF(units - LAG(units) OVER w > 1, 'more', 'less'), CONCAT(id, CASE WHEN id > 0 THEN '' WHEN RANK() OVER w - 9 > 0 THEN '!' END) FROM sale WINDOW w AS (ORDER BY id)
SELECT id, SUM(CASE WHEN id > 0 THEN b END) OVER w, SUM(IF(id = 1, b, b)) OVER w, SUM(COALESCE(b, b)) OVER w, b FROM kinds WINDOW w AS (ORDER BY id)
-- Expressions handed back
SELECT id, CONCAT(note, '|', LAG(note) OVER w), HEX(LAG(note) OVER w), SQRT(ABS(LAG(weight) OVER w)), FLOOR(AVG(price) OVER w), TRUNCATE(SUM(price) OVER w, 1), CAST(SUM(price) OVER w AS CHAR), CONVERT(RANK() OVER w, DECIMAL(5,1)) FROM sale WINDOW w AS (ORDER BY id)
SELECT id, TIMESTAMPDIFF(HOUR, LAG(sold) OVER w, sold), EXTRACT(DAY FROM LAG(sold) OVER w), sold + INTERVAL RANK() OVER w DAY, INTERVAL units MONTH + LAG(sold) OVER w, DATE_ADD(LAG(sold) OVER w, INTERVAL units HOUR), COALESCE(LAG(sold) OVER w, sold) FROM sale WINDOW w AS (ORDER BY id)
SELECT id, TRIM(LEADING 'i' FROM LAG(note) OVER w), SUBSTRING(note FROM RANK() OVER w FOR 2), POSITION('s' IN LAG(note) OVER w), LAG(note) OVER w LIKE '%\_%' ESCAPE '\\', LAG(note) OVER w COLLATE utf8mb4_bin = 'IT''S', CONVERT(LAG(note) OVER w USING ascii) FROM sale WINDOW w AS (ORDER BY id)
SELECT id, units BETWEEN LAG(units) OVER w AND LEAD(units) OVER w, RANK() OVER w NOT IN (1, units), (shop, units) = (LAG(shop) OVER w, 1), LAG(shop) OVER w IN (SELECT id FROM shop WHERE town = 'GRAZ'), RANK() OVER w > ALL (SELECT id FROM shop), LAG(units) OVER w <=> NULL, LAG(units) OVER w IS TRUE FROM sale WINDOW w AS (ORDER BY id)
SELECT id, CASE NTILE(2) OVER w WHEN 1 THEN 'low' ELSE note END, RANK() OVER w << 2 | 1, ~RANK() OVER w, RANK() OVER w XOR 1, RANK() OVER w + (SELECT MAX(id) FROM shop WHERE id < sale.id), INTERVAL(RANK() OVER w, 2, 4) FROM sale WINDOW w AS (ORDER BY id)
SELECT id, CONCAT(LAG(f) OVER w), CONCAT(LAG(f2) OVER w, f, z, b), SQRT(ABS(LAG(f) OVER w)), e + RANK() OVER w, CONCAT(e, s, RANK() OVER w), e = LAG(e) OVER w, e = RANK() OVER w, POW(z, RANK() OVER w), COALESCE(LAG(f) OVER w, 'none'), COALESCE(LAG(e) OVER w, e) FROM kinds WINDOW w AS (ORDER BY id)
SELECT id, ADDTIME(LAG(t) OVER w, '1:00'), HEX(LAG(vb) OVER w), CONCAT(LAG(big) OVER w), JSON_TYPE(LAG(j) OVER w), JSON_EXTRACT(LAG(j) OVER w, '$.a'), UNIX_TIMESTAMP(LAG(ts) OVER w), YEAR(LAG(dt) OVER w), CONCAT(y, LAG(y) OVER w) FROM kinds WINDOW w AS (ORDER BY id)
-- Frames
SELECT id, COUNT(*) OVER (ORDER BY price RANGE BETWEEN 9.985 PRECEDING AND 0.005 FOLLOWING), COUNT(*) OVER (ORDER BY price DESC RANGE BETWEEN 0.001 FOLLOWING AND 9.98 FOLLOWING), SUM(id) OVER (ORDER BY units RANGE 1.5 PRECEDING), SUM(id) OVER (ORDER BY weight RANGE BETWEEN 0.1 PRECEDING AND 0.1 FOLLOWING) FROM sale
SELECT id, SUM(id) OVER (ORDER BY sold RANGE INTERVAL 1 WEEK PRECEDING), SUM(id) OVER (ORDER BY sold DESC RANGE INTERVAL '2:00:00.5' HOUR_MICROSECOND PRECEDING), SUM(id) OVER (ORDER BY sold RANGE BETWEEN CURRENT ROW AND INTERVAL '1-1' YEAR_MONTH FOLLOWING) FROM sale
SELECT id, SUM(id) OVER (ORDER BY opened RANGE INTERVAL 1 MONTH PRECEDING), SUM(id) OVER (ORDER BY opened RANGE INTERVAL 1 QUARTER PRECEDING), SUM(id) OVER (ORDER BY opened RANGE INTERVAL 700 HOUR PRECEDING) FROM shop
SELECT id, SUM(id) OVER (ORDER BY t RANGE INTERVAL 90 MINUTE PRECEDING), SUM(id) OVER (ORDER BY y RANGE 21 PRECEDING), SUM(id) OVER (ORDER BY ts RANGE INTERVAL 1 DAY PRECEDING), COUNT(*) OVER (ORDER BY id ROWS 9223372036854775807 PRECEDING) FROM kinds
-- Stars, aliases and positions
SELECT *, RANK() OVER (ORDER BY sale.id) FROM sale JOIN shop ON shop.id = sale.shop
SELECT *, COUNT(*) OVER () FROM sale JOIN shop USING (id) JOIN words w ON w.id = sale.shop
SELECT *, COUNT(*) OVER () FROM sale NATURAL LEFT JOIN shop
SELECT *, COUNT(*) OVER () FROM (shop a, (SELECT id, 1 + 1 FROM shop) b) LEFT JOIN shop AS `c d` USE INDEX FOR ORDER BY (PRIMARY) ON `c d`.id = LEFT(a.id + b.id, 1)
SELECT DISTINCT s.*, COUNT(*) OVER (PARTITION BY s.id) FROM shop s JOIN sale ON s.id = sale.shop
SELECT RANK() OVER (ORDER BY SUM(units)), shop, shop + 1 next, SUM(units) total FROM sale GROUP BY 2, next HAVING total > 0 AND shop IS NOT NULL
SELECT sale.shop, COUNT(*) OVER () FROM sale HAVING sale.shop > 1
SELECT -id id, RANK() OVER (ORDER BY id) r FROM sale ORDER BY id LIMIT 3
SELECT -id id, RANK() OVER (ORDER BY id) r FROM sale ORDER BY id + 0 LIMIT 3
SELECT id * 2 twice, RANK() OVER (ORDER BY twice + 1 DESC) r FROM sale ORDER BY twice % 3, -CAST(r AS SIGNED) LIMIT 2, 3
SELECT sale.id, COUNT(*) OVER () FROM sale, shop WHERE shop.id = 1 ORDER BY id DESC LIMIT 2 OFFSET 1
SELECT id a, (SELECT a + 1) b, COUNT(*) OVER () 'quoted alias', 'one' ' string', 5 AS `back``tick`, NULL, TRUE, _latin1 'x', DATE '2020-01-01' FROM shop
SELECT kind, SUM(id), RANK() OVER (ORDER BY SUM(id)), COUNT(kind) OVER () FROM shop WHERE kind IS NOT NULL GROUP BY kind WITH ROLLUP
SELECT kind, RANK() OVER (ORDER BY kind) FROM shop GROUP BY kind
SELECT shop, UPPER(note), COUNT(*), DENSE_RANK() OVER (ORDER BY UPPER(note)) FROM sale GROUP BY shop, UPPER(note)
SELECT shop, MIN(DATE(sold)), MAX(sold + INTERVAL 1 DAY), RANK() OVER (ORDER BY MIN(DATE(sold))), DATEDIFF(MIN(DATE(sold)), LAG(MIN(DATE(sold))) OVER (ORDER BY shop)) FROM sale GROUP BY shop
SELECT id, MAX(e), RANK() OVER (ORDER BY MAX(e)) FROM kinds GROUP BY id
SELECT id, RANK() OVER (ORDER BY e), RANK() OVER (ORDER BY s) FROM (SELECT * FROM kinds) merged
SELECT id, e = COALESCE(LAG(e) OVER w, LEAD(e) OVER w), e IN (RANK() OVER w, 3), IF(id > 1, LAG(dt) OVER w, ts), CASE WHEN id = 1 THEN NULL WHEN id = 2 THEN LAG(ts) OVER w END, IFNULL(LAG(dt) OVER w, dt) < dt FROM kinds WINDOW w AS (ORDER BY id)
-- Text as people write it
(SELECT id, rank() over(order by id desc)`r` FROM shop) ;
SELECT STRAIGHT_JOIN SQL_SMALL_RESULT HIGH_PRIORITY /*+ NO_ICP(shop) */ town, RANK() OVER (ORDER BY town, id) r FROM shop /*!50000 WHERE id > 1 */ /*!99999 AND nonsense */ -- over (
SELECT id, /*!50100 SUM(id) OVER (ORDER BY id) s, */ 1--1 d, NOT(LAG(id)OVER W)AND(id)x FROM shop WINDOW w AS(ORDER BY id)
SELECT id, {fn ABS(LAG(id) OVER (ORDER BY id))} a, {d '2020-01-02'} b FROM shop
SELECT id, FIRST_VALUE(id) RESPECT NULLS OVER w, NTH_VALUE(id, 2) FROM FIRST OVER w, COUNT(ALL id) OVER w FROM shop WINDOW w AS (ORDER BY id)
SELECT id FROM shop WINDOW unused AS (ORDER BY id)
SELECT COUNT(*) OVER () FROM sale LIMIT 0
SELECT SUM(2) OVER (), ROW_NUMBER() OVER () FROM DUAL
-- Types and syntax above a window
SELECT * FROM (SELECT kinds.*, RANK() OVER (ORDER BY id) r FROM kinds) t WHERE r < 4 ORDER BY e DESC LIMIT 2
SELECT e, COUNT(*), SUM(f), MAX(b + 0), SUM(z), CONCAT(MAX(f)) FROM (SELECT kinds.*, RANK() OVER (ORDER BY id) r FROM kinds) t WHERE e + 0 <> 2 AND CONCAT(z) <> '7' GROUP BY e
SELECT k.id, t.e, t.f, t.y FROM kinds k LEFT JOIN (SELECT id, e, f, y, RANK() OVER (ORDER BY e) r FROM kinds) t ON t.r = k.id + 1 ORDER BY t.e, k.id LIMIT 3
SELECT a.id, b.id FROM (SELECT id, german, RANK() OVER (PARTITION BY german ORDER BY id) r FROM words) a JOIN words b ON a.german = b.german WHERE b.id < 5
SELECT a.id, b.id FROM (SELECT id, general, RANK() OVER (ORDER BY id) r FROM words) a JOIN words b ON a.general = b.exact
SELECT COUNT(*) FROM (SELECT unicode FROM words UNION SELECT LAG(unicode) OVER (ORDER BY id) FROM words UNION SELECT 'MASSE') t
SELECT dt, f, RANK() OVER (ORDER BY id) FROM kinds UNION ALL SELECT sold, units, -1 FROM sale
(SELECT id, RANK() OVER (ORDER BY id DESC) r FROM sale ORDER BY r LIMIT 2) UNION ALL (SELECT id, 0 FROM shop ORDER BY id LIMIT 1) ORDER BY r + id, id LIMIT 2
SELECT shop, SUM(n) FROM (SELECT shop, RANK() OVER (ORDER BY id) n FROM sale WHERE shop > 0) t GROUP BY shop WITH ROLLUP
SELECT shop, SUM(units) units FROM (SELECT shop, units, RANK() OVER () r FROM sale) t GROUP BY shop HAVING units > 3
SELECT a, b FROM (SELECT id, RANK() OVER (ORDER BY id DESC) FROM shop) t (a, b) WHERE a > ALL (SELECT NTILE(2) OVER () FROM sale)
SELECT id, price / 3 * SUM(r) OVER () * 1000000 FROM (SELECT id, price, RANK() OVER (ORDER BY id) r FROM sale) t
WITH sale AS (SELECT id FROM sale WHERE id < 3), pair (a, b) AS (SELECT x.id, y.id FROM sale x, sale y) SELECT * FROM pair
WITH RECURSIVE days (d, path) AS (SELECT DATE '2024-02-27', CAST('' AS CHAR(20)) UNION ALL SELECT d + INTERVAL 1 DAY, CONCAT(path, DAY(d), '''') FROM days WHERE d < '2024-03-02') SELECT * FROM days
WITH RECURSIVE halves (x) AS (SELECT 10.00 UNION ALL SELECT x / 3 FROM halves WHERE x > 0.1) SELECT * FROM halves
WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000) SELECT COUNT(*) FROM n
WITH r AS (SELECT RAND() x FROM shop) SELECT COUNT(*) FROM r a JOIN r b ON a.x = b.x
SELECT s.id, t.id, s.town FROM shop s RIGHT JOIN (SELECT id, shop, RANK() OVER (ORDER BY id) n FROM sale) t ON t.n = s.id + 1 AND s.town IS NOT NULL
SELECT AVG(price / 7), SUM(price / 7), SUM(price) / COUNT(*), ROUND(AVG(r), 2), STD(r) FROM (SELECT price, RANK() OVER (ORDER BY id) r FROM sale) t
SELECT ID, t.R, `id`+1, 'lit', NULL, 1.50 FROM (SELECT id, RANK() OVER (ORDER BY id) r FROM sale) t
SELECT id, JSON_OBJECT('r', RANK() OVER w, 'p', LAG(d3) OVER w, 'e', e), HEX(LAG(f2) OVER w), FIELD(e, LAG(e) OVER w), LEFT(tx, LAG(f2) OVER w) FROM kinds WINDOW w AS (ORDER BY id)
WITH RECURSIVE t AS (SELECT id, kind, CAST(town AS CHAR(50)) p FROM shop WHERE id = 1 UNION SELECT s.id, s.kind, CONCAT(p, '>', s.town) FROM shop s JOIN t ON s.id = t.id + 1) SELECT * FROM t
SELECT id, (WITH RECURSIVE t (n) AS (SELECT s.id UNION ALL SELECT n + 1 FROM t WHERE n < 5) SELECT SUM(n) FROM t), (SELECT MAX(r) FROM (SELECT RANK() OVER (ORDER BY id) r FROM sale WHERE shop = s.id) t) FROM shop s
SELECT id, t = '30:00:00.5', t > '9:00:00', MAX(t) OVER () > '9:00:00' FROM (SELECT id, t, RANK() OVER () r FROM kinds) k
WITH q AS (SELECT id, id % 4 AS n FROM shop), p AS (SELECT a.id, a.n FROM q a, shop b) SELECT * FROM p a ORDER BY a.n
WITH a AS (SELECT id, 1 k FROM sale WHERE id<3) SELECT s.id FROM shop s LEFT JOIN a ON a.id=s.id WHERE k IS NULL
WITH a AS (SELECT id, 1 k FROM sale WHERE id<3) SELECT s.id, k, s.town FROM shop s LEFT JOIN a ON a.id=s.id ORDER BY s.town, a.id
WITH a AS (SELECT id, 1 k FROM sale WHERE id<3) SELECT k, COUNT(*), RANK() OVER (ORDER BY k) FROM shop s LEFT JOIN a ON a.id=s.id GROUP BY k
WITH a AS (SELECT id, units, SUM(units) OVER () c FROM sale), b AS (SELECT id, units/c q FROM a) SELECT id, ROUND(q*100,4) pct FROM b
WITH a AS (SELECT id, units, SUM(units) OVER () c FROM sale), b AS (SELECT id, units/c q FROM a) SELECT id FROM b WHERE q>0.08333
SELECT t.id, q*3*c FROM (SELECT id, units/3 q FROM sale) t JOIN (SELECT id, COUNT(*) OVER () c FROM shop) k ON t.id=k.id
SELECT t.id, u.id FROM (SELECT id, units/3 q, COUNT(*) OVER (PARTITION BY units/3) c FROM sale) t JOIN (SELECT id, units/3 q, COUNT(*) OVER (PARTITION BY units/3) c FROM sale) u USING (q)
WITH Sale AS (SELECT * FROM sale WHERE id<3) SELECT COUNT(*) FROM sale
SELECT GROUP_CONCAT(`é`) FROM (SELECT RANK() OVER (ORDER BY id) `É` FROM sale) t
SELECT shop, SUM(units) u FROM (SELECT *, RANK() OVER (ORDER BY id) r FROM sale) t GROUP BY shop WITH ROLLUP ORDER BY u
-- The hidden digits of quotients
WITH a AS (SELECT id, units, SUM(units) OVER () c FROM sale), b AS (SELECT id, units/c q FROM a) SELECT id, CONCAT(ROUND(q*100,4),'%') pct, CONCAT(q) t, FORMAT(q*100,4) f, SQRT(q) r, CAST(q AS CHAR) c, GREATEST(q, 0.1) g FROM b
WITH a AS (SELECT id, price, SUM(price) OVER () c FROM sale), b AS (SELECT id, price/c/7 q FROM a) SELECT id, FORMAT(q,20) f, CONCAT(q/3) t, POW(q,2) p, q BETWEEN 0.01 AND 0.1 b FROM b
SELECT t.id, FORMAT(q*3*c, 8) f, CONCAT(q, c) t, CONCAT(p, c) u FROM (SELECT id, units/3 q, price p FROM sale) t JOIN (SELECT id, COUNT(*) OVER () c FROM shop) k ON t.id=k.id
SELECT shop, FORMAT(AVG(r)*100, 6) f, CONCAT(AVG(r/3)) t FROM (SELECT shop, RANK() OVER (ORDER BY id DESC) * id r FROM sale) t GROUP BY shop
SELECT FORMAT(AVG(r)*100, 6) f, SQRT(AVG(r)) s FROM (SELECT RANK() OVER (ORDER BY units) r FROM sale) t
SELECT FORMAT(AVG(r)*100 + RANK() OVER (), 6) f FROM (SELECT RANK() OVER (ORDER BY units) r FROM sale) t
SELECT FORMAT(AVG(r)*100 + RANK() OVER (), 6) f, AVG(r)*100 + RANK() OVER () g FROM (SELECT id, RANK() OVER (ORDER BY units) r FROM sale) t GROUP BY id < 4
SELECT AVG(id*id)*100 + RANK() OVER () f, AVG(id*id)*100 g, FORMAT(AVG(id*id)*100 + RANK() OVER (), 6) h, SUM(id)/7*100 + RANK() OVER (ORDER BY COUNT(*)) i FROM sale WHERE id<>2
SELECT SUM(AVG(id*id)*100) OVER () f, AVG(SUM(id)/7) OVER () i FROM sale WHERE id<>2
SELECT SUM(AVG(r)*100) OVER () f, AVG(r)*100 g, AVG(r)*100 + RANK() OVER (ORDER BY COUNT(*)) h FROM (SELECT RANK() OVER (ORDER BY units) r FROM sale) t
-- A literal beside a column of another character set
SELECT id, LAG(german, 1, 'none') OVER w a, LEAD('ä', 1, german) OVER w b, LAG(german, 1, unicode) OVER w c, COALESCE(LAG(german) OVER w, 'ö') d FROM words WINDOW w AS (ORDER BY id)
SELECT id, LAG(german, 1, 'none') OVER (ORDER BY r) a, LAG(german, 1, 7) OVER (ORDER BY r) b FROM (SELECT id, german, RANK() OVER (ORDER BY id) r FROM words) t
SELECT id, LAG(german, 1, 'ä') OVER w = 'ae' a, NULLIF(german, 'a') b, MAX(IF(id > 2, german, 'x')) OVER w c, CONCAT('ü', LAG(german) OVER w) d FROM words WINDOW w AS (ORDER BY id)
SELECT y, b, RANK() OVER (ORDER BY id) FROM kinds UNION SELECT y, b, 1 FROM kinds
SELECT y, b, RANK() OVER (ORDER BY id) FROM kinds EXCEPT SELECT y, b, 1 FROM kinds
WITH RECURSIVE r (y, b, n) AS (SELECT y, b, 1 FROM kinds UNION ALL SELECT y, b, n + 1 FROM r WHERE n < 2) SELECT * FROM r
WITH RECURSIVE years AS (SELECT MIN(y) y FROM kinds UNION SELECT y + 1 FROM years WHERE y < 2021) SELECT years.y, COUNT(id) FROM years LEFT JOIN kinds ON kinds.y = years.y GROUP BY years.y
SELECT id, CONCAT('😀', RANK() OVER (ORDER BY id)) FROM shop
SELECT shop, CONCAT(IF(COUNT(*) > 2, SUM(price), 0), ' of ', SUM(COUNT(*)) OVER ()), CONCAT(CASE shop WHEN 1 THEN SUM(price) ELSE COUNT(*) END, ' at ', AVG(units)) FROM sale GROUP BY shop
SELECT shop, CONCAT(AVG(units), '%'), CONCAT(AVG(units), x'00'), LAG(CONCAT(AVG(price), ' €')) OVER (ORDER BY shop) FROM sale GROUP BY shop
-- A call that would fail is made only for the rows that reach it
SELECT id FROM (SELECT id, LAG(IF(id > 1, '[1]', town)) OVER (ORDER BY id) p FROM shop) d WHERE NOT JSON_VALID(p) OR JSON_LENGTH(p) = 1
SELECT id, 1 + CASE WHEN RANK() OVER w > 0 THEN 1 WHEN JSON_LENGTH(LAG(town) OVER w) THEN 2 END FROM shop WINDOW w AS (ORDER BY id)
-- Unsigned arithmetic beside a signed number makes a DECIMAL
SELECT id, IF(y >= LAG(y) OVER w, y - LAG(y) OVER w, 0), COALESCE(z + LAG(z) OVER w, -1) FROM kinds WINDOW w AS (ORDER BY id)
-- A CASE of whole numbers keeps the types of its results
SELECT id, CASE RANK() OVER w WHEN 1 THEN f WHEN 2 THEN LAG(f) OVER w END, CASE LAG(big) OVER w WHEN 0 THEN d3 ELSE LEAD(tiny % NULL) OVER w END FROM kinds WINDOW w AS (ORDER BY id)
SELECT id, CASE LAG(y) OVER w WHEN 24 THEN 1 WHEN 2024 THEN 2.5 ELSE tiny / 3 END * 3, CASE LAG(b) OVER w WHEN 1 THEN 1 ELSE 0 END FROM kinds WINDOW w AS (ORDER BY id)
-- A UNION keeps MySQL 8's types where its decimals would have more than 65 digits
SELECT RANK() OVER (ORDER BY id) n, CAST(price AS DECIMAL(65, 2)) p FROM sale UNION ALL SELECT -1, 1.125
-- Columns that depend on those of GROUP BY
SELECT id, town, MAX(r) FROM (SELECT id, town, RANK() OVER (ORDER BY opened) r FROM shop) q GROUP BY id
SELECT q.*, COUNT(s.id) FROM (SELECT *, ROW_NUMBER() OVER (ORDER BY id DESC) r FROM shop) q LEFT JOIN sale s ON s.shop = q.id GROUP BY q.id ORDER BY q.r
WITH q (k, t, r) AS (SELECT id, town, RANK() OVER (ORDER BY id) FROM shop) SELECT CONCAT(t, r), SUM(units) FROM q JOIN sale ON shop = k GROUP BY shop
WITH q AS (SELECT id, shop, LAG(price) OVER (ORDER BY id) p FROM sale) SELECT q.id, p, town, COUNT(*) FROM q JOIN shop ON shop.id = q.shop GROUP BY 1
WITH q AS (SELECT id, town, RANK() OVER (ORDER BY id) r FROM shop) SELECT q.id, town, GROUP_CONCAT(s.id ORDER BY s.id) FROM q JOIN sale s ON s.shop = q.id GROUP BY q.id ORDER BY r
WITH q AS (SELECT id, town, RANK() OVER (ORDER BY id) r FROM shop) SELECT town, GROUP_CONCAT(s.id ORDER BY s.id), RANK() OVER (ORDER BY r DESC), q.id FROM q JOIN sale s ON s.shop = q.id GROUP BY 4
WITH q AS (SELECT id, town, RANK() OVER (ORDER BY id) r FROM shop), top AS (SELECT * FROM q WHERE r < 4) SELECT town, YEAR(sold), COUNT(*) FROM top JOIN sale ON shop = top.id GROUP BY top.id, YEAR(sold)
WITH q AS (SELECT shop, SUM(units) u, RANK() OVER (ORDER BY SUM(units)) r FROM sale GROUP BY shop) SELECT q.shop k, u, r, COUNT(*) FROM q JOIN sale USING (shop) GROUP BY k HAVING u > 0
WITH q AS (SELECT id, shop, RANK() OVER (ORDER BY id) r FROM sale), per AS (SELECT shop, SUM(r) total FROM q GROUP BY shop) SELECT per.shop, total, COUNT(*) FROM per JOIN sale USING (shop) GROUP BY per.shop
SELECT town, COUNT(*) FROM (SELECT id, town, RANK() OVER (ORDER BY id) r FROM shop) q WHERE id = 3
SELECT id, (SELECT COUNT(*) FROM shop WHERE town = q.town) c FROM (SELECT id, town, RANK() OVER (ORDER BY id) r FROM shop) q GROUP BY id
