/* What the pages of an application ask of an indexed table. The top of wide.sql describes the format. */

-- $latest
(SELECT id, customer, placed, price,
  ROW_NUMBER() OVER (PARTITION BY customer ORDER BY placed DESC, id DESC) AS n FROM indexed_orders)

-- account-history
SELECT id, price, SUM(price) OVER (ORDER BY placed, id) FROM indexed_orders WHERE customer = {1..400}

-- recent-of-a-few
SELECT id, price FROM $latest t WHERE customer IN ({1..100}, {101..200}, {201..300}) AND n <= 2

-- page-and-count ordered
SELECT id, item, COUNT(*) OVER () FROM indexed_orders WHERE quantity > {1..5} ORDER BY id DESC LIMIT 25

-- numbered-page
SELECT * FROM (SELECT id, item, ROW_NUMBER() OVER (ORDER BY id) AS n, COUNT(*) OVER () AS total
  FROM indexed_orders) t WHERE n BETWEEN {1..50} AND 100

-- percentile-of-one rounded
SELECT * FROM (SELECT id, PERCENT_RANK() OVER (ORDER BY placed) AS share FROM indexed_orders) t WHERE id = {1..9999}

-- place-in-its-group
SELECT * FROM (SELECT id, RANK() OVER (PARTITION BY item ORDER BY price DESC) AS place FROM indexed_orders) t
WHERE id = {1..9999}

-- moving-sum-of-a-stretch
SELECT * FROM (SELECT id, SUM(quantity) OVER (ORDER BY id ROWS 29 PRECEDING) AS recent FROM indexed_orders) t
WHERE id BETWEEN {5000..5100} AND 5200

-- latest-of-each
SELECT id, customer, price FROM $latest t WHERE n = 1 AND price > {0..9}

-- segment-with-latest
SELECT c.id, c.name, t.price FROM customers c LEFT JOIN $latest t ON t.customer = c.id AND t.n = 1
WHERE c.segment = {0..49}

-- export-first-page ordered
SELECT id, customer, price - LAG(price) OVER (PARTITION BY customer ORDER BY placed, id) FROM indexed_orders
WHERE id > {-99..0} ORDER BY customer, placed, id LIMIT 200

-- monthly-returns
SELECT DATE_FORMAT(placed, '%Y-%m'), COUNT(*) FROM (SELECT placed,
  LAG(placed) OVER (PARTITION BY customer ORDER BY placed, id) AS previous FROM indexed_orders) t
WHERE DATEDIFF(placed, previous) > {90..120} GROUP BY 1
-- sqlite
SELECT STRFTIME('%Y-%m', placed), COUNT(*) FROM (SELECT placed,
  LAG(placed) OVER (PARTITION BY customer ORDER BY placed, id) AS previous FROM indexed_orders) t
WHERE JULIANDAY(placed) - JULIANDAY(previous) > {90..120} GROUP BY 1
