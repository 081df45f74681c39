-- Statements, under the most that each may cost once its plan is cached. The tables are PushdownContract's: 2,000 orders.
--   @ pulls=N      the rows that Dormer takes from the backend, also in the first execution
--     mysql=N      the statements that MySQL runs or prepares; without it, MySQL is left out
--     sqlite=N     the same for SQLite
--     reads=N      the rows that MySQL reads from tables, temporary ones too
--     kilobytes=N  what MySQL sends
-- `a == b` has the modern engine answer b. `$name = text` is an abbreviation. An indented line continues the one before.
$ranked = (SELECT id, customer, amount, ROW_NUMBER() OVER (PARTITION BY customer ORDER BY id DESC) rn FROM orders)
$digits = (SELECT d, RANK() OVER (ORDER BY d DESC) rn FROM digits)
$steps = s1 AS (SELECT a.k, SUM(a.v + b.v) v FROM s0 a JOIN s0 b ON a.k = b.k GROUP BY a.k), s2 AS (SELECT a.k, SUM(a.v + b.v) v FROM s1 a JOIN s1 b ON a.k = b.k GROUP BY a.k),
  s3 AS (SELECT a.k, SUM(a.v + b.v) v FROM s2 a JOIN s2 b ON a.k = b.k GROUP BY a.k), s4 AS (SELECT a.k, SUM(a.v + b.v) v FROM s3 a JOIN s3 b ON a.k = b.k GROUP BY a.k),
  s5 AS (SELECT a.k, SUM(a.v + b.v) v FROM s4 a JOIN s4 b ON a.k = b.k GROUP BY a.k)

-- A filter on a partition key, however it is spelled
@ pulls=31 reads=300 mysql=3 sqlite=3
SELECT id FROM $ranked r WHERE customer = 7
SELECT * FROM $ranked r WHERE customer = 123
SELECT * FROM $ranked r WHERE 123 = customer AND rn <= 3
SELECT * FROM $ranked r WHERE customer IN (123, 124, 125)
SELECT * FROM $ranked r WHERE customer BETWEEN 123 AND 125
SELECT * FROM $ranked r WHERE customer > 122 AND customer < 124
SELECT * FROM $ranked r WHERE customer = 123 OR customer = 125
SELECT * FROM $ranked r WHERE customer IS NULL OR customer = 123
WITH r AS $ranked SELECT * FROM r WHERE customer IN (123, 124, 125) AND rn <= 3
WITH r AS $ranked, s AS (SELECT * FROM r WHERE rn <= 3) SELECT * FROM s WHERE customer = 7
SELECT * FROM (SELECT customer buyer, rn + 1 place FROM $ranked r) s WHERE buyer = 7
SELECT id, customer, RANK() OVER (PARTITION BY customer ORDER BY id) FROM orders QUALIFY customer = 7 == SELECT id, customer, RANK() OVER (PARTITION BY customer ORDER BY id) FROM orders WHERE customer = 7
SELECT id FROM orders QUALIFY RANK() OVER (PARTITION BY customer ORDER BY id) = 1 AND customer IN (7, 8) == SELECT id FROM orders WHERE id IN (7, 8)
@ pulls=30 reads=300 mysql=10 sqlite=4
SELECT * FROM (SELECT *, RANK() OVER (PARTITION BY customer ORDER BY id) rn FROM orders o) r WHERE customer = 123
SELECT * FROM (SELECT o.*, RANK() OVER (PARTITION BY customer ORDER BY id) rn FROM orders o) r WHERE customer = 123
SELECT * FROM (SELECT o.customer, RANK() OVER (PARTITION BY customer ORDER BY id) rn FROM orders o) r WHERE customer = 123
SELECT * FROM (SELECT customer AS customer, RANK() OVER (PARTITION BY customer ORDER BY id) rn FROM orders o) r WHERE customer = 123
SELECT * FROM (SELECT code, SUM(rn) OVER (PARTITION BY code ORDER BY id) total FROM
  (SELECT id, code, RANK() OVER (PARTITION BY code ORDER BY amount) rn FROM orders) a) b WHERE code = '123'
@ pulls=30 reads=300 mysql=4 sqlite=4
SELECT id FROM $ranked r WHERE customer = 7 AND rn IN (1, 2, 3)

-- The same, under any aggregate
@ pulls=30 reads=300 mysql=16 sqlite=8
SELECT MAX(id), MAX(rn) FROM $ranked r WHERE customer = 7
SELECT COUNT(DISTINCT rn), AVG(amount) FROM $ranked r WHERE customer = 7
SELECT * FROM (SELECT customer, SUM(rn) total FROM $ranked r GROUP BY customer) g WHERE customer = 7
SELECT * FROM (SELECT DISTINCT customer, rn FROM $ranked r) g WHERE customer = 7
SELECT GROUP_CONCAT(id) FROM $ranked r WHERE customer = 7 AND rn = 1
SELECT customer, LENGTH(GROUP_CONCAT(id)) FROM $ranked r WHERE customer IN (7, 8) AND rn IN (1, 2, 3) GROUP BY customer
SELECT customer, SUM(rn) FROM $ranked r GROUP BY customer HAVING customer = 7
SELECT * FROM (SELECT customer, rn FROM $ranked r UNION ALL SELECT customer, -rn FROM $ranked r) u WHERE customer = 7

-- The same, in a WITH query that is used twice, and in subqueries
@ pulls=60 reads=600 mysql=20 sqlite=8
SELECT id FROM orders WHERE id IN (SELECT id FROM $ranked r WHERE customer = 7 AND rn <= 2)
WITH r AS $ranked SELECT a.id, b.id FROM r a JOIN r b ON b.rn = a.rn WHERE a.customer = 7 AND b.customer = 8
WITH r AS $ranked SELECT a.id, b.id FROM r a JOIN r b ON b.customer = a.customer AND b.rn = a.rn + 1 WHERE a.customer = 7
WITH r AS $ranked SELECT a.id, b.id FROM r a LEFT JOIN r b ON b.customer = a.customer AND b.rn = a.rn + 1 WHERE a.customer = 7
WITH r AS $ranked SELECT id FROM r WHERE customer = 7 UNION ALL SELECT id FROM r WHERE customer IN (8, 9)
WITH r AS $ranked SELECT id FROM r WHERE customer = 7 AND amount > (SELECT AVG(amount) FROM r WHERE customer = 7)
SELECT d FROM digits WHERE EXISTS (SELECT 1 FROM $ranked r WHERE customer = 7 AND rn = d)

-- The keys of a join or a subquery: ten customers
@ pulls=200 reads=1000 mysql=22 sqlite=8
SELECT c.code, r.id, r.amount FROM customers c JOIN $ranked r ON r.customer = c.id WHERE c.city = 12 AND r.rn = 1
SELECT c.code, r.id, r.amount FROM $ranked r JOIN customers c ON r.customer = c.id WHERE c.city = 12 AND r.rn = 1
SELECT c.code, r.id, r.amount FROM customers c LEFT JOIN $ranked r ON r.customer = c.id AND r.rn = 1 WHERE c.city = 12
SELECT c.code, r.id, r.amount FROM customers c, $ranked r WHERE r.customer = c.id AND c.id BETWEEN 120 AND 129 AND r.rn = 1
SELECT c.id, r.amount FROM customers c JOIN
  (SELECT code, amount, ROW_NUMBER() OVER (PARTITION BY code ORDER BY id DESC) rn FROM orders) r USING (code) WHERE c.city = 12 AND rn = 1
SELECT id FROM $ranked r WHERE rn = 1 AND customer IN (SELECT id FROM customers WHERE city = 12)
@ pulls=200 mysql=22 sqlite=8
SELECT id FROM $ranked r WHERE rn = 1 AND EXISTS (SELECT 1 FROM customers c WHERE c.id = r.customer AND c.city = 12)
SELECT id FROM customers c WHERE city = 12 AND EXISTS (SELECT 1 FROM $ranked r WHERE r.customer = c.id AND rn = 1 AND amount > 20)
SELECT city, LENGTH(GROUP_CONCAT(r.id)) FROM customers c JOIN $ranked r ON r.customer = c.id WHERE c.city = 12 AND rn = 1 GROUP BY city

-- A small result with a window does not pull the table that it meets
@ pulls=200 reads=1000 mysql=22 sqlite=8
SELECT * FROM $digits r JOIN orders o ON o.id = r.d
SELECT * FROM orders o JOIN $digits r ON o.id = r.d
SELECT * FROM $digits r LEFT JOIN orders o ON o.customer = r.rn
SELECT * FROM orders o WHERE o.id IN (SELECT rn FROM $digits r)
@ pulls=200 mysql=30 sqlite=10
SELECT r.rn, c.code FROM $digits r JOIN orders o ON o.id = r.d JOIN customers c ON c.id = o.customer
SELECT r.rn, p.code FROM $digits r JOIN orders o ON o.id = r.d JOIN orders p ON p.id = o.points
SELECT o.id FROM (SELECT amount, id, RANK() OVER (ORDER BY id) n FROM orders WHERE id < 50) r JOIN orders o ON o.amount = r.amount AND o.id = r.id
SELECT v.id, r.n FROM (SELECT seen, RANK() OVER (ORDER BY id) n FROM visits WHERE id < 9) r JOIN visits v ON v.seen = r.seen
SELECT v.id, r.n FROM (SELECT token, RANK() OVER (ORDER BY id) n FROM visits WHERE id < 9) r JOIN visits v ON v.token = r.token

-- A subquery runs only for the rows of the page, and their ties
@ pulls=220 mysql=30 sqlite=20
SELECT id, (SELECT SUM(amount) OVER (ORDER BY id) FROM orders WHERE customer = c.id ORDER BY id DESC LIMIT 1) FROM customers c
  WHERE id < 150 ORDER BY id DESC LIMIT 3 OFFSET 2
@ pulls=320 mysql=36 sqlite=20
SELECT city, (SELECT COUNT(*) OVER () FROM orders WHERE customer = c.id LIMIT 1) FROM customers c ORDER BY city LIMIT 3

-- The joins and subqueries of writes
@ pulls=30 mysql=15 sqlite=10
INSERT INTO orders (id, amount) SELECT id + 10000, rn FROM $ranked r WHERE customer = 7
UPDATE orders SET amount = 99 WHERE id IN (SELECT id FROM $ranked r WHERE customer = 7 AND rn = 1)
DELETE FROM orders WHERE id IN (SELECT id FROM $ranked r WHERE customer = 7 AND rn > 3)
DELETE FROM orders WHERE customer = 7 AND id IN (SELECT id FROM $ranked r WHERE customer = 7 AND rn > 3)
UPDATE orders SET amount = 99 WHERE EXISTS (SELECT 1 FROM $ranked r WHERE r.id = orders.id AND r.customer = 7 AND rn = 1)
UPDATE orders SET amount = (SELECT rn FROM $ranked r WHERE r.id = orders.id AND r.customer = 7) WHERE customer = 7
UPDATE orders SET amount = (SELECT amount FROM $ranked r WHERE r.customer = orders.customer AND rn = 1) WHERE customer = 7
@ pulls=120 mysql=14
UPDATE orders o JOIN $ranked r ON r.id = o.id SET o.amount = r.rn WHERE r.customer = 7
UPDATE orders o JOIN $ranked r ON r.id = o.id AND r.customer = 7 SET o.amount = r.rn
DELETE o FROM orders o JOIN $ranked r ON r.id = o.id WHERE r.customer = 7 AND r.rn > 3
UPDATE orders o JOIN $ranked r ON r.customer = o.customer AND r.rn = 1 SET o.amount = r.amount WHERE o.customer = 7
UPDATE orders o JOIN $ranked r ON r.id = o.id JOIN customers c ON c.id = r.customer SET o.amount = r.rn WHERE c.city = 12

-- Rows that an index finds. The first execution reads 1,001 more, to see that there are many.
@ pulls=1050 mysql=6 sqlite=5
SELECT id, rn FROM $ranked r WHERE id = 1949
SELECT * FROM (SELECT id, RANK() OVER (ORDER BY points DESC) n FROM orders) r WHERE id = 1949
SELECT * FROM (SELECT id, DENSE_RANK() OVER w, CUME_DIST() OVER w FROM orders WINDOW w AS (ORDER BY points)) r WHERE id = 1949
SELECT id, COUNT(*) OVER () FROM orders WHERE amount > 5 ORDER BY id DESC LIMIT 20 OFFSET 20
SELECT * FROM (SELECT id, ROW_NUMBER() OVER (ORDER BY id) n, COUNT(*) OVER () total FROM orders) r WHERE n BETWEEN 11 AND 20
@ pulls=1050 reads=100 mysql=7 sqlite=8
SELECT * FROM (SELECT id, LAG(id) OVER w, LEAD(id) OVER w FROM orders WINDOW w AS (ORDER BY reference)) r WHERE id = 1949
SELECT * FROM (SELECT id, SUM(amount) OVER (ORDER BY id ROWS 6 PRECEDING) FROM orders) r WHERE id BETWEEN 500 AND 509

-- No other filter changes what a window reads
@ mysql=6 sqlite=4
SELECT id, rn FROM $ranked r WHERE amount = 49
SELECT id, rn FROM $ranked r WHERE customer = 49 OR amount = 49
SELECT * FROM (SELECT customer, COUNT(*) OVER (PARTITION BY customer) own, COUNT(*) OVER () every FROM orders) r WHERE customer = 49

-- The first rows in an order. Their peers are looked for among 100 more, and MySQL is asked twice if there are ties.
@ pulls=300 mysql=6 sqlite=6
SELECT id, ROW_NUMBER() OVER (ORDER BY amount DESC, id) FROM orders ORDER BY 2 LIMIT 5 OFFSET 10
SELECT id, SUM(amount) OVER w, LAG(code) OVER w FROM orders WINDOW w AS (ORDER BY id) ORDER BY id LIMIT 20
SELECT customer, SUM(amount) OVER (ORDER BY customer) FROM orders ORDER BY customer LIMIT 15
SELECT ROW_NUMBER() OVER () FROM orders LIMIT 3
SELECT id, SUM(amount) OVER (ORDER BY id) FROM orders ORDER BY id LIMIT 100
WITH page AS (SELECT id, SUM(amount) OVER (ORDER BY id) total FROM orders ORDER BY id LIMIT 100) SELECT * FROM page
SELECT points, DENSE_RANK() OVER (ORDER BY points DESC) FROM orders ORDER BY points DESC LIMIT 25
SELECT id, DENSE_RANK() OVER (ORDER BY points DESC) FROM orders ORDER BY points DESC, id LIMIT 25
WITH totals AS (SELECT id, SUM(amount) OVER (ORDER BY id) total FROM orders) SELECT * FROM totals ORDER BY id LIMIT 100
WITH page AS (SELECT id, amount - LEAD(amount) OVER (ORDER BY id) step FROM orders ORDER BY id LIMIT 100) SELECT * FROM page
SELECT id, SUM(amount) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING) FROM orders ORDER BY id LIMIT 100
SELECT id, SUM(amount) OVER (PARTITION BY customer ORDER BY id) FROM orders ORDER BY id LIMIT 100
SELECT id, SUM(amount) OVER (ORDER BY reference) FROM orders ORDER BY reference LIMIT 100
@ pulls=300 mysql=6
SELECT id, ROUND(STDDEV(amount) OVER (ORDER BY id), 3) FROM orders ORDER BY id LIMIT 100
@ pulls=400 mysql=6 sqlite=6
SELECT id, SUM(amount) OVER (PARTITION BY customer) FROM orders ORDER BY customer, id LIMIT 100

-- A limit on a rank
@ pulls=300 mysql=6 sqlite=6
SELECT * FROM (SELECT id, ROW_NUMBER() OVER (ORDER BY id DESC) n FROM orders) r WHERE n <= 100
SELECT * FROM (SELECT id, ROW_NUMBER() OVER (ORDER BY id DESC) n FROM orders) r WHERE n BETWEEN 11 AND 20
SELECT * FROM (SELECT id, RANK() OVER (ORDER BY customer) n FROM orders) r WHERE n <= 12
SELECT id FROM orders QUALIFY ROW_NUMBER() OVER (ORDER BY id) <= 100 == SELECT id FROM orders WHERE id < 100
SELECT * FROM (SELECT id, ROW_NUMBER() OVER w n, SUM(amount) OVER w total FROM orders WINDOW w AS (ORDER BY id)) r WHERE n <= 100
SELECT * FROM (SELECT id, ROW_NUMBER() OVER (ORDER BY id) n FROM orders) r WHERE n IN (1, 2, 3)
SELECT * FROM (SELECT id, ROW_NUMBER() OVER (ORDER BY id) n FROM orders) r WHERE n = 1 OR n = 5
@ pulls=10 mysql=14 sqlite=7
SELECT GROUP_CONCAT(id) FROM (SELECT id, ROW_NUMBER() OVER (ORDER BY id) n FROM orders) r WHERE n = 3

-- The first rows see the later ones that they depend on
@ mysql=6 sqlite=4
SELECT amount, COUNT(*) OVER (ORDER BY amount) FROM orders ORDER BY amount LIMIT 5
SELECT id, SUM(amount) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 150 FOLLOWING) FROM orders ORDER BY id LIMIT 5
SELECT id, COUNT(*) OVER (), RANK() OVER (ORDER BY id) FROM orders ORDER BY id LIMIT 5
SELECT id, COUNT(*) OVER (ORDER BY amount), RANK() OVER (ORDER BY amount, id) FROM orders ORDER BY amount, id LIMIT 5
SELECT id, CUME_DIST() OVER (ORDER BY id), LEAD(id, 500) OVER (ORDER BY id) FROM orders ORDER BY id LIMIT 5
SELECT id, COUNT(*) OVER (ORDER BY amount - amount % 10) FROM orders ORDER BY amount - amount % 10, id LIMIT 5
SELECT * FROM (SELECT id, RANK() OVER (ORDER BY amount) n FROM orders) r WHERE n <= 2
SELECT * FROM (SELECT id, DENSE_RANK() OVER (ORDER BY customer) n FROM orders) r WHERE n <= 30
SELECT * FROM (SELECT id, ROW_NUMBER() OVER (ORDER BY name, id DESC) n FROM people) r WHERE n = 1

-- Columns and windows that nothing reads stay on the backend
@ pulls=3003 kilobytes=60 mysql=16
SELECT SUM(rn) FROM (SELECT code, REPEAT(code, 300) note, RANK() OVER (PARTITION BY customer ORDER BY id) rn,
  MAX(REPEAT(code, 300)) OVER (PARTITION BY code) unused FROM orders) r
WITH r AS (SELECT *, REPEAT(code, 300) note, RANK() OVER (PARTITION BY customer ORDER BY id) rn FROM orders)
  SELECT LENGTH(GROUP_CONCAT(id)) FROM r WHERE rn = 1 AND id < 100
SELECT COUNT(*) FROM customers WHERE id IN (SELECT id FROM
  (SELECT *, REPEAT(code, 300) note, RANK() OVER (PARTITION BY customer ORDER BY id) rn FROM orders) r WHERE rn = 1)
UPDATE orders o JOIN (SELECT *, REPEAT(code, 300) note, RANK() OVER (PARTITION BY customer ORDER BY id) rn FROM orders) r
  ON r.id = o.id SET o.amount = 0 WHERE r.rn = 1 AND r.id < 10

-- A query that can have no rows pulls none
@ pulls=0 reads=100 mysql=18 sqlite=6
SELECT * FROM $ranked r WHERE 1=0
SELECT * FROM $ranked r LIMIT 0
SELECT * FROM (SELECT * FROM $ranked r WHERE rn = 1) q WHERE 1=0
SELECT * FROM (SELECT rn, COUNT(*) n FROM $ranked r GROUP BY rn) q LIMIT 0
SELECT * FROM $ranked r JOIN customers c ON c.id = r.customer WHERE 1=0
SELECT * FROM (SELECT rn FROM $ranked r UNION SELECT d FROM digits) q WHERE 1=0
SELECT * FROM orders WHERE id IN (SELECT id FROM $ranked r WHERE rn = 1) LIMIT 0
SELECT * FROM (SELECT GROUP_CONCAT(rn) g FROM $ranked r GROUP BY customer) q WHERE 1=0
SELECT * FROM (SELECT d, (SELECT MAX(rn) FROM $ranked r WHERE amount < d) m FROM digits) q WHERE 1=0
SELECT d FROM digits WHERE EXISTS (SELECT 1 FROM $ranked r WHERE rn > d) LIMIT 0
SELECT d FROM digits WHERE 1=0 AND EXISTS (SELECT 1 FROM $ranked r WHERE rn > d)
@ pulls=1 reads=100 mysql=14 sqlite=4
SELECT COUNT(*) n FROM $ranked r WHERE 1=0

-- A costly WITH query is computed once. One scan of the orders reads 2,000 rows, and their groups as many again.
@ pulls=2200 reads=3900 mysql=60 sqlite=20
WITH s0 AS (SELECT id k, amount v FROM $ranked r WHERE rn = 1 AND amount = 7), $steps SELECT * FROM s5
WITH r AS $ranked SELECT SUM(a.amount - b.amount) FROM r a JOIN r b ON b.customer = a.customer AND b.rn = a.rn + 1
WITH s0 AS (SELECT customer k, SUM(amount) v FROM orders GROUP BY customer), $steps SELECT k, v, RANK() OVER (ORDER BY v) FROM s5
@ pulls=2200 reads=4500 mysql=60
WITH s0 AS (SELECT customer k, SUM(amount) v FROM orders GROUP BY customer), $steps SELECT * FROM s5

-- A cheap one is not, so that its indexes serve each use
@ pulls=30 reads=300 mysql=14 sqlite=4
WITH o AS (SELECT * FROM orders) SELECT a.id, RANK() OVER (ORDER BY b.id) FROM o a JOIN o b ON b.customer = a.customer WHERE a.id = 7
