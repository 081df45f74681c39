/* The statements of Targets.java, in the format of wide.sql. A query tagged "windows" is run at ten
   times the rows, on a small budget, and by eight clients. */

-- point-selects
SELECT id, city, price FROM orders WHERE id = {1..1000}

-- long-scan
SELECT id, customer, city, price, weight FROM orders

-- batch
INSERT INTO results VALUES (?, ?)
-- check
SELECT id, position FROM results

-- first-query
SELECT id, ROW_NUMBER() OVER (ORDER BY price, id) FROM orders WHERE id <= 100
-- plain
SELECT id, price FROM orders WHERE id <= 100

-- running-sum windows
SELECT id, SUM(price) OVER (PARTITION BY customer ORDER BY placed, id) FROM orders

-- one-partition windows
SELECT id, MAX(price) OVER (ORDER BY weight, id ROWS 999 PRECEDING) FROM orders

-- text-rank windows
SELECT id, item, RANK() OVER (PARTITION BY item ORDER BY price) FROM orders
