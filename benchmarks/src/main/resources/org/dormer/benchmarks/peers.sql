/* The headline queries, with the emulations that people write where windows are missing. The format
   is that of wide.sql.

   A correlated subquery reads a copy of the table with indexes made for it, which no other side has.
   User variables rely on the order of a derived table, which its LIMIT keeps. */

-- $history
OVER (PARTITION BY customer ORDER BY placed, id)

-- $byHistory
(SELECT id, customer, price FROM orders ORDER BY customer, placed, id LIMIT 18446744073709551615) o

-- $earlier
FROM indexed_orders e WHERE e.customer = o.customer AND e.placed <= o.placed
  AND (e.placed < o.placed OR e.id < o.id)

-- row-number
SELECT id, ROW_NUMBER() $history FROM orders
-- subquery
SELECT id, 1 + (SELECT COUNT(*) $earlier) FROM indexed_orders o
-- mysql variables
SELECT id, @n := IF(@customer = customer, @n + 1, 1 + 0 * (@customer := customer))
FROM (SELECT @customer := -1, @n := 0) start, $byHistory

-- rank
SELECT id, RANK() OVER (PARTITION BY item ORDER BY price DESC) FROM orders
-- subquery
SELECT id, 1 + (SELECT COUNT(*) FROM indexed_orders e WHERE e.item = o.item AND e.price > o.price)
FROM indexed_orders o

-- quartiles
SELECT id, NTILE(4) OVER (PARTITION BY customer ORDER BY weight, id) FROM orders

-- lag
SELECT id, price - LAG(price) $history FROM orders
-- subquery
SELECT id, price - (SELECT e.price $earlier ORDER BY e.placed DESC, e.id DESC LIMIT 1)
FROM indexed_orders o
-- mysql variables
SELECT id, difference FROM (
  SELECT id, price - IF(@customer = customer, @price, NULL) AS difference,
    @price := price AS last_price, @customer := customer AS last_customer
  FROM (SELECT @customer := -1, @price := 0.00) start, $byHistory) t

-- running-sum
SELECT id, SUM(price) $history FROM orders
-- subquery
SELECT id, price + COALESCE((SELECT SUM(e.price) $earlier), 0) FROM indexed_orders o
-- mysql variables
SELECT id, @sum := price + IF(@customer = customer, @sum, 0 * (@customer := customer))
FROM (SELECT @customer := -1, @sum := 0.00) start, $byHistory

-- share rounded
SELECT id, weight / SUM(weight) OVER (PARTITION BY customer) FROM orders
-- subquery
SELECT id, weight / (SELECT SUM(e.weight) FROM indexed_orders e WHERE e.customer = o.customer)
FROM indexed_orders o

-- moving-average
SELECT id, AVG(weight) OVER (ORDER BY id ROWS 29 PRECEDING) FROM orders
-- subquery
SELECT id, (SELECT AVG(e.weight) FROM indexed_orders e WHERE e.id BETWEEN o.id - 29 AND o.id)
FROM indexed_orders o

-- moving-maximum
SELECT id, MAX(price) OVER (PARTITION BY city ORDER BY id ROWS 19 PRECEDING) FROM orders

-- range-count
SELECT id, COUNT(*) OVER (PARTITION BY customer ORDER BY quantity
  RANGE BETWEEN 2 PRECEDING AND 2 FOLLOWING) FROM orders
-- subquery
SELECT id, (SELECT COUNT(*) FROM indexed_orders e WHERE e.customer = o.customer
  AND e.quantity BETWEEN o.quantity - 2 AND o.quantity + 2) FROM indexed_orders o

-- first-three
SELECT id, price FROM (SELECT id, price, ROW_NUMBER() $history AS n FROM orders) t WHERE n <= 3
-- subquery
SELECT id, price FROM indexed_orders o WHERE (SELECT COUNT(*) $earlier) < 3
-- mysql variables
SELECT id, price FROM (
  SELECT id, price, @n := IF(@customer = customer, @n + 1, 1 + 0 * (@customer := customer)) AS n
  FROM (SELECT @customer := -1, @n := 0) start, $byHistory) t WHERE n <= 3
