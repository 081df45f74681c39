/* Every kind of window, key and query shape, on the tables of Shop.java.

   Empty lines separate blocks. A block starts with "-- NAME TAG...", and a NAME with a dollar sign
   defines a macro. A further "-- [ENGINE] [ROLE]" starts another text, and the last that fits wins.
   The engine mysql covers mariadb too. A query with no text for an engine does not run there.
   {1..9} is a number that changes with the round: a literal, or a parameter if the side prepares.

   Tags    beyond, beyond-ENGINE   native lacks a feature, so DuckDB is the reference
           ordered                 the order of the rows counts
           rounded                 the engines keep different numbers of digits
   Roles   a side's name           that side's own text
           check                   marks a write, and reads what it has written

   The first column must be exact, and no answer may depend on the order of ties. */

-- $all
WHERE id > {-99999..0}

-- $history
OVER (PARTITION BY customer ORDER BY placed, id)

-- $recent
OVER (PARTITION BY city ORDER BY id ROWS 99 PRECEDING)

-- $numbered
(SELECT id, customer, city, placed, price,
  ROW_NUMBER() OVER (PARTITION BY customer ORDER BY placed DESC, id) AS n FROM orders $all)

-- $day
TO_DAYS(placed)
-- sqlite
JULIANDAY(placed)

/* Ranks */

-- row-number
SELECT id, ROW_NUMBER() $history FROM orders $all

-- row-number-unsorted
SELECT MIN(n), MAX(n), SUM(n) FROM (SELECT ROW_NUMBER() OVER () AS n FROM orders $all) t

-- rank-decimal
SELECT id, RANK() OVER (PARTITION BY city ORDER BY price DESC) FROM orders $all

-- dense-rank-text
SELECT id, DENSE_RANK() OVER (ORDER BY item) FROM orders $all

-- distribution rounded
SELECT id, NTILE(10) OVER w, CUME_DIST() OVER w, PERCENT_RANK() OVER w FROM orders $all
WINDOW w AS (ORDER BY weight, id)

-- average-rank beyond
SELECT id, AVG_RANK() OVER (PARTITION BY customer ORDER BY quantity) FROM orders $all
-- duckdb
SELECT id, RANK() OVER (PARTITION BY customer ORDER BY quantity)
  + (COUNT(*) OVER (PARTITION BY customer, quantity) - 1) / 2 FROM orders $all

/* Values */

-- lag-difference
SELECT id, price - LAG(price) $history FROM orders $all

-- lead-text
SELECT id, LEAD(item, 2) $history FROM orders $all

-- lag-default beyond-mariadb
SELECT id, LAG(quantity, 3, 0) $history FROM orders $all

-- first-and-nth
SELECT id, FIRST_VALUE(price) $history, NTH_VALUE(price, 3) $history FROM orders $all

-- last-value
SELECT id, LAST_VALUE(item) OVER (PARTITION BY customer ORDER BY id
  ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) FROM orders $all

/* Aggregates and frames */

-- whole-table
SELECT id, quantity, COUNT(*) OVER (), SUM(quantity) OVER () FROM orders $all

-- whole-partition rounded
SELECT id, 1.0 * price / SUM(price) OVER (PARTITION BY item) FROM orders $all

-- running-sum
SELECT id, city, SUM(price) OVER (PARTITION BY city ORDER BY placed, id) FROM orders $all

-- running-peers
SELECT id, COUNT(*) OVER (ORDER BY placed) FROM orders $all

-- remaining-sum
SELECT id, SUM(quantity) OVER (PARTITION BY customer ORDER BY id
  ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) FROM orders $all

-- sliding-average
SELECT id, AVG(weight) OVER (ORDER BY id ROWS 49 PRECEDING) FROM orders $all

-- sliding-wide
SELECT id, SUM(price) OVER (ORDER BY id ROWS BETWEEN 5000 PRECEDING AND 5000 FOLLOWING)
FROM orders $all

-- sliding-min
SELECT id, MIN(price) OVER (PARTITION BY city ORDER BY id ROWS BETWEEN 7 PRECEDING AND 7 FOLLOWING)
FROM orders $all

-- sliding-max-text
SELECT id, MAX(item) OVER (PARTITION BY customer ORDER BY id ROWS 4 PRECEDING) FROM orders $all

-- range-decimal
SELECT id, COUNT(*) OVER (PARTITION BY item ORDER BY price
  RANGE BETWEEN 50 PRECEDING AND 50 FOLLOWING) FROM orders $all

-- range-date
SELECT id, SUM(price) OVER (PARTITION BY customer ORDER BY $day RANGE 90 PRECEDING) FROM orders $all

-- range-months beyond-sqlite beyond-mariadb
SELECT id, SUM(quantity) OVER (PARTITION BY customer ORDER BY placed
  RANGE INTERVAL 3 MONTH PRECEDING) FROM orders $all
-- duckdb
SELECT id, SUM(quantity) OVER (PARTITION BY customer ORDER BY CAST(placed AS DATE)
  RANGE INTERVAL 3 MONTH PRECEDING) FROM orders $all

-- groups-exclude beyond-mariadb beyond-mysql
SELECT id, SUM(quantity) OVER (PARTITION BY customer ORDER BY placed
  GROUPS BETWEEN 2 PRECEDING AND 2 FOLLOWING EXCLUDE CURRENT ROW) FROM orders $all

-- filter-clause beyond-mariadb beyond-mysql
SELECT id, SUM(quantity) FILTER (WHERE quantity > 3) $history FROM orders $all

-- exclude-ties beyond-mariadb beyond-mysql
SELECT id, MAX(weight) OVER (PARTITION BY customer ORDER BY quantity
  RANGE BETWEEN 3 PRECEDING AND 3 FOLLOWING EXCLUDE TIES) FROM orders $all

-- deviation beyond-sqlite
SELECT id, STDDEV_POP(weight) OVER (PARTITION BY customer) FROM orders $all

-- sliding-variance beyond-sqlite
SELECT id, VAR_POP(weight) OVER (PARTITION BY city ORDER BY id ROWS 19 PRECEDING) FROM orders $all

-- bits beyond-sqlite
SELECT id, BIT_OR(quantity) $history, BIT_XOR(quantity) $history FROM orders $all

-- concatenation beyond-mariadb beyond-mysql
SELECT id, GROUP_CONCAT(city) OVER (PARTITION BY customer ORDER BY id ROWS 2 PRECEDING)
FROM orders $all

-- many-functions
SELECT id, ROW_NUMBER() OVER w, SUM(price) OVER w, AVG(weight) OVER w, MIN(price) OVER w,
  MAX(price) OVER w, COUNT(*) OVER w, LAG(quantity) OVER w, LEAD(quantity) OVER w
FROM orders $all WINDOW w AS (PARTITION BY customer ORDER BY placed, id)

-- three-sorts
SELECT id, MAX(price) OVER (PARTITION BY customer), RANK() OVER (PARTITION BY city ORDER BY weight),
  SUM(quantity) OVER (PARTITION BY item ORDER BY id) FROM orders $all

/* What no modern engine here has */

-- extra-ignore-nulls beyond
SELECT id, LAST_VALUE(reading) IGNORE NULLS OVER w, LEAD(reading) IGNORE NULLS OVER w
FROM events $all WINDOW w AS (PARTITION BY batch ORDER BY id)
-- duckdb
SELECT id, LAST_VALUE(reading IGNORE NULLS) OVER w, LEAD(reading IGNORE NULLS) OVER w
FROM events $all WINDOW w AS (PARTITION BY batch ORDER BY id)

-- extra-from-last beyond
SELECT id, NTH_VALUE(price, 2) FROM LAST $history FROM orders $all
-- duckdb
SELECT id, LAG(price) $history FROM orders $all

-- extra-varying-frame beyond
SELECT id, MAX(price) OVER (PARTITION BY city ORDER BY id
  ROWS BETWEEN quantity PRECEDING AND CURRENT ROW) FROM orders $all

-- extra-varying-lag beyond-mariadb beyond-mysql
SELECT id, LAG(price, quantity) OVER (PARTITION BY city ORDER BY id) FROM orders $all

-- extra-distinct-whole beyond
SELECT id, COUNT(DISTINCT item) OVER (PARTITION BY customer) FROM orders $all

-- extra-distinct-moving beyond
SELECT id, COUNT(DISTINCT customer) $recent, SUM(DISTINCT quantity) $recent FROM orders $all

-- extra-qualify beyond
SELECT id, price FROM orders $all QUALIFY ROW_NUMBER() $history <= 2

-- extra-median-whole beyond-sqlite beyond-mysql rounded
SELECT id, MEDIAN(weight) OVER (PARTITION BY customer) FROM orders $all

-- extra-median-moving beyond
SELECT id, MEDIAN(weight) $recent FROM orders $all

-- extra-percentiles beyond
SELECT id, PERCENTILE_CONT(0.9) WITHIN GROUP (ORDER BY weight) $recent,
  PERCENTILE_DISC(0.25) WITHIN GROUP (ORDER BY weight) $recent FROM orders $all
-- duckdb
SELECT id, QUANTILE_CONT(weight, 0.9) $recent, QUANTILE_DISC(weight, 0.25) $recent FROM orders $all

/* Engines break a tie for the mode differently, so most rows share one value here. */

-- extra-mode beyond
SELECT id, MODE(tenant) OVER (ORDER BY id ROWS BETWEEN 50 PRECEDING AND 50 FOLLOWING) FROM events $all

-- extra-regression beyond
SELECT id, CORR(price, weight) OVER w, COVAR_POP(price, weight) OVER w,
  REGR_SLOPE(price, weight) OVER w
FROM orders $all WINDOW w AS (ORDER BY id ROWS BETWEEN 50 PRECEDING AND 50 FOLLOWING)

-- extra-ordered-text beyond
SELECT id, GROUP_CONCAT(DISTINCT city ORDER BY city SEPARATOR '/') OVER (PARTITION BY customer)
FROM orders $all
-- duckdb
SELECT id, ARRAY_TO_STRING(LIST_SORT(LIST(DISTINCT city) OVER (PARTITION BY customer)), '/')
FROM orders $all

-- extra-json beyond-mariadb
SELECT id, JSON_ARRAYAGG(quantity) OVER (PARTITION BY customer ORDER BY id ROWS 2 PRECEDING)
FROM orders $all
-- sqlite
SELECT id, JSON_GROUP_ARRAY(quantity) OVER (PARTITION BY customer ORDER BY id ROWS 2 PRECEDING)
FROM orders $all
-- duckdb
SELECT id, CAST(LIST(quantity) OVER (PARTITION BY customer ORDER BY id ROWS 2 PRECEDING) AS VARCHAR)
FROM orders $all

/* Keys, values and distributions */

-- key-long
SELECT id, ROW_NUMBER() OVER (PARTITION BY path ORDER BY id) FROM events $all

-- key-unique-text
SELECT id, RANK() OVER (ORDER BY token) FROM events $all

-- key-unicode
SELECT id, DENSE_RANK() OVER (ORDER BY author) FROM events $all

-- key-any-case
SELECT id, tag, SUM(score) OVER (PARTITION BY tag ORDER BY id) FROM events $all

-- key-five-columns
SELECT id, RANK() OVER (PARTITION BY city, quantity ORDER BY item DESC, placed, price DESC)
FROM orders $all

-- key-expression
SELECT id, RANK() OVER (PARTITION BY SUBSTR(item, 16, 2) ORDER BY weight * quantity) FROM orders $all

-- key-nulls
SELECT id, RANK() OVER (ORDER BY reading DESC), COUNT(reading) OVER (PARTITION BY batch)
FROM events $all

-- key-nulls-last beyond-mariadb beyond-mysql
SELECT id, RANK() OVER (PARTITION BY batch ORDER BY reading NULLS LAST) FROM events $all

-- datetimes
SELECT id, happened, LAG(happened) OVER (PARTITION BY batch ORDER BY happened, id) FROM events $all

-- long-decimals
SELECT id, SUM(balance) OVER w, AVG(balance) OVER w FROM events $all
WINDOW w AS (PARTITION BY batch ORDER BY balance, id)

-- wide-rows
SELECT p.*, ROW_NUMBER() OVER (PARTITION BY customer ORDER BY count0, id) FROM profiles p $all

-- skewed
SELECT id, SUM(score) OVER (PARTITION BY tenant ORDER BY score, id) FROM events $all

-- sorted
SELECT id, SUM(score) OVER (PARTITION BY batch ORDER BY tick) FROM events $all

-- sorted-backwards
SELECT id, LAG(score) OVER (ORDER BY tick DESC) FROM events $all

-- sorted-by-index
SELECT id, SUM(price) $history FROM indexed_orders

-- partitions-tiny
SELECT id, COUNT(*) OVER w, MAX(id) OVER w FROM events $all WINDOW w AS (PARTITION BY score)

-- partition-huge
SELECT id, SUM(quantity) OVER (ORDER BY weight, id) FROM orders $all

/* Expressions around a window */

-- case-around-lag
SELECT id, CASE WHEN price > LAG(price) $history THEN 'up' ELSE 'down' END FROM orders $all

-- rounded-share rounded
SELECT id, ROUND(100 * weight / SUM(weight) OVER (PARTITION BY customer), 2) FROM orders $all

-- text-changed
SELECT id, CASE WHEN city = LAG(city) $history THEN 0 ELSE 1 END FROM orders $all

-- days-since-last
SELECT id, DATEDIFF(placed, LAG(placed) $history) FROM orders $all
-- sqlite
SELECT id, JULIANDAY(placed) - JULIANDAY(LAG(placed) $history) FROM orders $all

-- string-around-lag
SELECT id, REPLACE(LAG(item) $history, 'catalogue ', '') FROM orders $all

-- string-all-distinct
SELECT id, CONCAT(item, ' #', ROW_NUMBER() OVER (PARTITION BY item ORDER BY id)) FROM orders $all
-- sqlite
SELECT id, item || ' #' || ROW_NUMBER() OVER (PARTITION BY item ORDER BY id) FROM orders $all

-- seconds-since-last
SELECT id, TIMESTAMPDIFF(SECOND, LAG(happened) OVER w, happened) FROM events $all
WINDOW w AS (PARTITION BY batch ORDER BY happened, id)
-- sqlite
SELECT id, STRFTIME('%s', happened) - STRFTIME('%s', LAG(happened) OVER w) FROM events $all
WINDOW w AS (PARTITION BY batch ORDER BY happened, id)

-- root-around-sum
SELECT id, SQRT(SUM(weight) $history) FROM orders $all

/* Queries around a window */

-- filtered
SELECT id, RANK() OVER (PARTITION BY placed ORDER BY price) FROM orders WHERE quantity > {17..19}

-- few-rows
SELECT id, SUM(price) OVER (ORDER BY placed, id) FROM indexed_orders WHERE customer = {1..4}

-- over-groups
SELECT city, placed, SUM(SUM(price)) OVER (PARTITION BY city ORDER BY placed) FROM orders $all
GROUP BY city, placed

-- over-join
SELECT o.id, c.name, RANK() OVER (PARTITION BY c.segment ORDER BY o.price DESC)
FROM orders o JOIN customers c ON c.id = o.customer WHERE o.id > {-99999..0}

-- top-one
SELECT id, customer, price FROM $numbered t WHERE n = 1

-- top-ten
SELECT id, city, r FROM (SELECT id, city, RANK() OVER (PARTITION BY city ORDER BY price DESC) AS r
  FROM orders $all) t WHERE r <= 10

-- top-wide-rows
SELECT * FROM (SELECT p.*, ROW_NUMBER() OVER (PARTITION BY customer ORDER BY id DESC) AS n
  FROM profiles p $all) t WHERE n = 1

-- one-partition
SELECT id, n FROM $numbered t WHERE customer = {1..4}

-- limit ordered
SELECT id, SUM(price) OVER (ORDER BY id) FROM orders $all ORDER BY id LIMIT 20

-- page-with-total ordered
SELECT id, item, price, COUNT(*) OVER () FROM orders $all ORDER BY price DESC, id LIMIT 20 OFFSET 40

-- order-limit ordered
SELECT id, RANK() OVER (PARTITION BY item ORDER BY weight) AS r FROM orders $all
ORDER BY r DESC, id LIMIT 100

-- order-all ordered
SELECT id, item, SUM(quantity) $history AS total FROM orders $all ORDER BY item, total, id

-- distinct-above
SELECT DISTINCT customer, MAX(price) OVER (PARTITION BY customer) FROM orders $all

-- group-above
SELECT n, city, COUNT(*), SUM(price) FROM $numbered t GROUP BY n, city

-- join-above
SELECT t.id, c.name, t.price FROM customers c JOIN $numbered t ON t.customer = c.id WHERE t.n <= 3

-- join-selective
SELECT t.id, c.name FROM customers c JOIN $numbered t ON t.customer = c.id
WHERE t.n = 1 AND c.segment = {0..49}

-- join-two-windows
WITH t AS $numbered
SELECT a.id, a.price - b.price FROM t a JOIN t b ON b.customer = a.customer AND b.n = a.n + 1

-- window-above
SELECT id, SUM(jump) OVER (PARTITION BY customer ORDER BY placed, id)
FROM (SELECT id, customer, placed,
  CASE WHEN quantity > LAG(quantity) $history THEN 1 ELSE 0 END AS jump FROM orders $all) t

-- islands
SELECT city, COUNT(*), MIN(id) FROM (SELECT id, city,
  id - ROW_NUMBER() OVER (PARTITION BY city ORDER BY id) AS island FROM orders $all) t
GROUP BY city, island HAVING COUNT(*) > 1

-- union-above
SELECT id, RANK() OVER (ORDER BY price) FROM orders WHERE quantity <= 10
UNION ALL SELECT id, RANK() OVER (ORDER BY weight) FROM orders WHERE quantity > 10

-- in-subquery
SELECT id, item FROM orders WHERE id IN (SELECT id FROM $numbered t WHERE n = 1)

/* Writes */

-- write-insert
INSERT INTO results SELECT id, ROW_NUMBER() $history FROM orders $all
-- check
SELECT id, position FROM results

-- write-update
UPDATE orders o JOIN $numbered t ON t.id = o.id SET o.quantity = t.n
-- sqlite
UPDATE orders SET quantity = 0 WHERE id IN (SELECT id FROM $numbered t WHERE n <= 5)
-- check
SELECT id, quantity FROM orders

-- write-delete
DELETE FROM orders WHERE id IN (SELECT id FROM $numbered t WHERE n > 20)
-- check
SELECT id FROM orders
