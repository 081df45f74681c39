-- A quotient keeps its hidden digits through an aggregate, unless groups are collected in a table
SELECT SUM(units / 7) * 100000, AVG(units / 7) * 100000, MAX(units / 7) * 100000, STD(units / 7) FROM (SELECT *, RANK() OVER (ORDER BY id) r FROM sale) q
SELECT shop, SUM(SIGN(units) / 7) * 100000, AVG(SIGN(units) / 7), SUM(units / 7) * 100000 FROM (SELECT *, RANK() OVER (ORDER BY id) r FROM sale) q GROUP BY shop
WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 9) SELECT SUM(1 / i) * 1000000, VAR_POP(1 / i) FROM n
SELECT SUM(id / d3) * 1000000, AVG(f2) * 1000000, MAX(LENGTH(c) / f2) FROM (SELECT *, RANK() OVER (ORDER BY id) r FROM kinds) q
-- FLOOR and CEILING
SELECT id, FLOOR(units / 3), CEIL(price), FLOOR(-price), CEILING(weight), FLOOR(r), FLOOR((r - 1) / 2), FLOOR(2 / 3 * r * 3) FROM (SELECT *, RANK() OVER (ORDER BY id) r FROM sale) q
-- YEAR
SELECT id, y = 20, y IN (99, 5), y BETWEEN 70 AND 19, y <=> 20, y > '21', y < dt, NULLIF(y, 20) IS NULL FROM (SELECT *, RANK() OVER (ORDER BY id) r FROM kinds) q
-- Signed and unsigned integers in one choice
SELECT id, CASE WHEN tiny > 0 THEN big ELSE -1 END, IF(id = 1, big, tiny), RANK() OVER (ORDER BY COALESCE(big, -1)) FROM kinds
SELECT id, CASE WHEN c LIKE 'a%' THEN big ELSE LENGTH(c) END, COALESCE(z, LENGTH(c)) FROM (SELECT *, RANK() OVER (ORDER BY id) r FROM kinds) q
SELECT id, IF(r = 1, 0, f), IF(r = 1, f, 0), COALESCE(big, f) FROM (SELECT *, RANK() OVER (ORDER BY id) r FROM kinds) q
-- Expressions that need a column's declared type
SELECT id, FIND_IN_SET('a', s), NULLIF(e, 2), FIELD(e, 1, 'a'), 2 IN (e, c), JSON_ARRAY(b), LENGTH(c) / f2, r + FIND_IN_SET('a', s) FROM (SELECT *, RANK() OVER (ORDER BY id) r FROM kinds) q
WITH q AS (SELECT *, RANK() OVER (ORDER BY id) r FROM kinds), top AS (SELECT * FROM q WHERE r < 3) SELECT sale.id, FIELD(e, 1, 'a') FROM top JOIN sale ON sale.id = top.id
SELECT sale.id, NULLIF(COALESCE(e, 'none'), 'a') FROM sale LEFT JOIN (SELECT *, RANK() OVER (ORDER BY id) r FROM kinds) q ON q.id = sale.id
-- Unions of such columns
WITH q AS (SELECT *, RANK() OVER (ORDER BY id) r FROM kinds) SELECT z, y, b FROM q UNION SELECT z, id, id FROM q
WITH q AS (SELECT *, RANK() OVER (ORDER BY id) r FROM kinds) SELECT b FROM q UNION SELECT bits FROM bytes
-- The bits of binary strings
SELECT BIT_OR(fixed) OVER (), BIT_AND(fixed) OVER w, BIT_XOR(SUBSTRING(plain, 1, 3)) OVER () FROM bytes WINDOW w AS (ORDER BY id ROWS BETWEEN 2 PRECEDING AND 1 PRECEDING)
SELECT id, BIT_XOR(CAST(c AS BINARY(3))) OVER (ORDER BY id ROWS 1 PRECEDING) FROM kinds
-- A DOUBLE with a fixed number of decimals is rounded only when it is shown
SELECT id, AVG(f2) OVER () * 1e0, CONCAT(LAG(f2) OVER w * 3, '!'), CONCAT(AVG(d3) OVER w / 7), FLOOR(LAG(d3) OVER w * 10) FROM kinds WINDOW w AS (ORDER BY id)
-- A TIMESTAMP within JSON
SELECT DISTINCT MAX(JSON_OBJECT('k', ts)) OVER () FROM kinds
SELECT k.id, FIND_IN_SET('a', q.s) | 4 FROM kinds k LEFT JOIN (SELECT *, ROW_NUMBER() OVER () n FROM kinds) q ON q.id = k.id + 1
SELECT JSON_ARRAY(fixed, tiny, medium), JSON_OBJECT('k', fixed) FROM (SELECT *, ROW_NUMBER() OVER () n FROM bytes) q
SELECT id, CONCAT(FROM_UNIXTIME(MAX(f2) OVER (PARTITION BY id))), SEC_TO_TIME(LAG(f2) OVER (ORDER BY id)) FROM kinds
-- Groups that MySQL 8 sorts, and whose sums it therefore does not store
SELECT shop, SUM(price / 7) * 100, COUNT(DISTINCT units) FROM (SELECT *, RANK() OVER (ORDER BY id) r FROM sale) q GROUP BY shop
-- The letter case of a merged subquery's column
WITH q AS (SELECT id, RANK() OVER (ORDER BY id) r FROM sale), top AS (SELECT * FROM q WHERE r < 3) SELECT ID, top.R FROM top
-- A choice between a BIT and a number
SELECT id, MAX(IFNULL(b, 0)) OVER (), LAG(COALESCE(b, tiny)) OVER (ORDER BY id) FROM kinds
SELECT id, IFNULL(b, LENGTH(c)) FROM (SELECT *, RANK() OVER (ORDER BY id) r FROM kinds) q
SELECT SUM(DISTINCT CASE c WHEN 'x' THEN y + 0 ELSE b END) FROM (SELECT *, RANK() OVER (ORDER BY id) r FROM kinds) q
-- Choices keep a TIMESTAMP, and an aggregate reads a date in them as one
SELECT id, CONCAT(COALESCE(ts, dt)) FROM (SELECT *, RANK() OVER (ORDER BY id) r FROM kinds) q
SELECT AVG(IFNULL(dt, 42) - INTERVAL id MONTH), SUM(CASE c WHEN 'a' THEN tiny ELSE ts END) FROM (SELECT *, RANK() OVER (ORDER BY id) r FROM kinds) q
-- The hidden digits of a quotient of a TEXT's number, and of one that its table computes
SELECT SUM((CAST(tx AS SIGNED) + 1) / 7) * 100000, SUM(FIND_IN_SET('a', s) / 7) * 100000 FROM (SELECT *, RANK() OVER (ORDER BY id) r FROM kinds) q
-- DIV of decimals, a negative ZEROFILL, a YEAR as a bound, and a BIT that a window picks as text
SELECT id, price DIV 2, units DIV 2.5, units / 3 DIV 2, CONCAT(price DIV r, '!') FROM (SELECT *, RANK() OVER (ORDER BY id) r FROM sale) q
SELECT id, -z, dt NOT BETWEEN y AND '2024-02-01', GREATEST(COALESCE(b, 1e0), LENGTH(c)) FROM (SELECT *, RANK() OVER (ORDER BY id) r FROM kinds) q
SELECT id, CONCAT(LAG(b) OVER (ORDER BY id), '|'), CONCAT(MAX(b) OVER (), '|') FROM kinds
-- The MAX of a TIME is compared with a string as text
SELECT MAX(t) = '30:00:00.50' FROM (SELECT *, RANK() OVER (ORDER BY id) r FROM kinds) q
-- Grouping by such a choice, a time within the text of a group's argument, and a function that is wider than it says
SELECT IFNULL(b, 2.5) v, COUNT(*) FROM (SELECT *, RANK() OVER (ORDER BY id) r FROM kinds) q GROUP BY v
SELECT r > 1 v, AVG(NULLIF(t, '00:00:00')) FROM (SELECT *, RANK() OVER (ORDER BY id) r FROM kinds) q GROUP BY v
SELECT AVG(EXTRACT(YEAR_MONTH FROM dt) / id) / COUNT(*) FROM (SELECT *, RANK() OVER (ORDER BY id) r FROM kinds) q WHERE id < 3
SELECT id, FROM_UNIXTIME(e) FROM (SELECT *, RANK() OVER (ORDER BY id) r FROM kinds) q
-- The text of a choice among FLOATs, a YEAR beside text, and the FLOOR of an unsigned integer in a choice
SELECT id, CONCAT(IF(c = 'a', d3, tiny)), COALESCE(COALESCE(f, 0), 'none'), y = ELT(id, dt, s), IFNULL(FLOOR(z), 1) FROM (SELECT *, RANK() OVER (ORDER BY id) r FROM kinds) q
SELECT SUM(COALESCE(tiny, d3) / UNIX_TIMESTAMP(ts)) FROM (SELECT *, RANK() OVER (ORDER BY id) r FROM kinds) q
-- Whole seconds that are a DOUBLE, and NULL
SELECT id, DATE_ADD(sold, INTERVAL CEIL(w) SECOND) IS NULL FROM (SELECT id, sold, LAG(weight) OVER (ORDER BY id) w FROM sale) q
