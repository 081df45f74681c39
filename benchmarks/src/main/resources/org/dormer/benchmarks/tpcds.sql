/* The fifteen queries of TPC-DS that use windows, in the format of wide.sql. They are derived from
   the TPC-DS benchmark of the Transaction Processing Performance Council, and written anew for these
   dialects. Their timings are not TPC-DS results and cannot be compared with any.

   Filters are wider than the specification's, so that rows remain at a small scale, and every order
   is total. SQLite sums money as floats, so a sum is rounded before it is ranked or sorted. */

/* Subtotals of base(major, minor, amount, sales), whose keys are never NULL. SQLite has no ROLLUP,
   and MariaDB and MySQL 5.7 have no GROUPING, so NULL marks a subtotal. */

-- $subtotals
SELECT major, minor, SUM(amount) AS amount, SUM(sales) AS sales FROM base
GROUP BY major, minor WITH ROLLUP
-- sqlite
SELECT major, minor, amount, sales FROM base
UNION ALL SELECT major, NULL, SUM(amount), SUM(sales) FROM base GROUP BY major
UNION ALL SELECT NULL, NULL, SUM(amount), SUM(sales) FROM base

-- $levels
levels AS (SELECT major, minor, ROUND(amount, 2) AS amount, ROUND(sales, 2) AS sales,
    (major IS NULL) + (minor IS NULL) AS depth, CASE WHEN minor IS NOT NULL THEN major END AS parent
  FROM ($subtotals) subtotals)

-- $item
i_item_id, i_item_desc, i_category, i_class, i_current_price

-- $oneMonthOfThreeCategories
i_category IN ('Sports', 'Books', 'Home') AND d_date BETWEEN '1999-02-22' AND '1999-03-24'
GROUP BY $item ORDER BY i_category, i_class, i_item_id, i_item_desc, i_current_price

-- $twelveMonths
d_month_seq BETWEEN 1200 AND 1211

-- $storeSales
store_sales JOIN item ON i_item_sk = ss_item_sk JOIN date_dim ON d_date_sk = ss_sold_date_sk
  JOIN store ON s_store_sk = ss_store_sk

-- $around1999
(d_year = 1999 OR (d_year = 1998 AND d_moy = 12) OR (d_year = 2000 AND d_moy = 1))

/* The months of 1999 in monthly(i_category, i_brand, outlet, d_year, d_moy, sales) that are a tenth
   off their year's average, with the month before and after. */

-- $unusualMonths
numbered AS (SELECT i_category, i_brand, outlet, d_year, d_moy, sales,
    AVG(sales) OVER (PARTITION BY i_category, i_brand, outlet, d_year) AS average,
    RANK() OVER (PARTITION BY i_category, i_brand, outlet ORDER BY d_year, d_moy) AS n FROM monthly)
SELECT m.i_category, m.i_brand, m.outlet, m.d_moy, m.average, m.sales, earlier.sales, later.sales
FROM numbered m
JOIN numbered earlier ON earlier.i_category = m.i_category AND earlier.i_brand = m.i_brand
  AND earlier.outlet = m.outlet AND earlier.n = m.n - 1
JOIN numbered later ON later.i_category = m.i_category AND later.i_brand = m.i_brand
  AND later.outlet = m.outlet AND later.n = m.n + 1
WHERE m.d_year = 1999 AND m.average > 0 AND ABS(m.sales - m.average) / m.average > 0.1
ORDER BY ROUND(m.sales - m.average, 3), m.i_category, m.i_brand, m.outlet, m.d_moy LIMIT 100

-- $twoRanges
((i_category IN ('Books', 'Children', 'Electronics')
    AND i_class IN ('personal', 'portable', 'reference', 'self-help'))
  OR (i_category IN ('Women', 'Music', 'Men')
    AND i_class IN ('accessories', 'classical', 'fragrances', 'pants')))

-- $tenthOffAverage
average > 0 AND ABS(sales - average) / average > 0.1

-- $returnRanks
RANK() OVER (ORDER BY returned) AS returned_rank, RANK() OVER (ORDER BY refunded) AS refunded_rank

/* 12, 20, 98: each item's share of its class's revenue, on the web, by catalogue and in stores. */

-- q12 ordered
SELECT $item, SUM(ws_ext_sales_price),
  SUM(ws_ext_sales_price) * 100.0 / SUM(SUM(ws_ext_sales_price)) OVER (PARTITION BY i_class)
FROM web_sales JOIN item ON i_item_sk = ws_item_sk JOIN date_dim ON d_date_sk = ws_sold_date_sk
WHERE $oneMonthOfThreeCategories LIMIT 100

-- q20 ordered
SELECT $item, SUM(cs_ext_sales_price),
  SUM(cs_ext_sales_price) * 100.0 / SUM(SUM(cs_ext_sales_price)) OVER (PARTITION BY i_class)
FROM catalog_sales JOIN item ON i_item_sk = cs_item_sk JOIN date_dim ON d_date_sk = cs_sold_date_sk
WHERE $oneMonthOfThreeCategories LIMIT 100

-- q98 ordered
SELECT $item, SUM(ss_ext_sales_price),
  SUM(ss_ext_sales_price) * 100.0 / SUM(SUM(ss_ext_sales_price)) OVER (PARTITION BY i_class)
FROM store_sales JOIN item ON i_item_sk = ss_item_sk JOIN date_dim ON d_date_sk = ss_sold_date_sk
WHERE $oneMonthOfThreeCategories

/* 36, 70, 86: a rank among siblings at each level of a hierarchy, by gross margin, by the profit of
   the five best states' counties, and by what web customers paid. */

-- q36 ordered
WITH base AS (SELECT COALESCE(i_category, '') AS major, COALESCE(i_class, '') AS minor,
    SUM(ss_net_profit) AS amount, SUM(ss_ext_sales_price) AS sales
  FROM $storeSales WHERE d_year = 2001 AND s_state = 'TN' GROUP BY 1, 2),
$levels
SELECT major, minor, depth, amount / sales,
  RANK() OVER (PARTITION BY depth, parent ORDER BY amount / sales) AS place
FROM levels ORDER BY depth DESC, parent, place, major, minor LIMIT 100

-- q70 ordered
WITH base AS (SELECT s_state AS major, COALESCE(s_county, '') AS minor,
    SUM(ss_net_profit) AS amount, SUM(ss_ext_sales_price) AS sales
  FROM store_sales JOIN date_dim ON d_date_sk = ss_sold_date_sk JOIN store ON s_store_sk = ss_store_sk
  WHERE $twelveMonths AND s_state IN (SELECT s_state FROM (
    SELECT s_state, RANK() OVER (ORDER BY SUM(ss_net_profit) DESC) AS place
    FROM store_sales JOIN date_dim ON d_date_sk = ss_sold_date_sk JOIN store ON s_store_sk = ss_store_sk
    WHERE $twelveMonths GROUP BY s_state) states WHERE place <= 5)
  GROUP BY 1, 2),
$levels
SELECT major, minor, depth, amount,
  RANK() OVER (PARTITION BY depth, parent ORDER BY amount DESC) AS place
FROM levels ORDER BY depth DESC, parent, place, major, minor LIMIT 100

-- q86 ordered
WITH base AS (SELECT COALESCE(i_category, '') AS major, COALESCE(i_class, '') AS minor,
    SUM(ws_net_paid) AS amount, SUM(ws_ext_sales_price) AS sales
  FROM web_sales JOIN item ON i_item_sk = ws_item_sk JOIN date_dim ON d_date_sk = ws_sold_date_sk
  WHERE $twelveMonths GROUP BY 1, 2),
$levels
SELECT major, minor, depth, amount,
  RANK() OVER (PARTITION BY depth, parent ORDER BY amount DESC) AS place
FROM levels ORDER BY depth DESC, parent, place, major, minor LIMIT 100

/* 44: one store's ten most and ten least profitable items, side by side. */

-- q44 ordered
WITH profits AS (SELECT ss_item_sk AS product, ROUND(AVG(ss_net_profit), 6) AS profit
  FROM store_sales WHERE ss_store_sk = 1 GROUP BY ss_item_sk
  HAVING AVG(ss_net_profit) > 0.9 * (SELECT AVG(ss_net_profit) FROM store_sales
    WHERE ss_store_sk = 1 AND ss_addr_sk IS NULL))
SELECT best.place, b.i_product_name, w.i_product_name
FROM (SELECT product, RANK() OVER (ORDER BY profit DESC) AS place FROM profits) best
JOIN (SELECT product, RANK() OVER (ORDER BY profit) AS place FROM profits) worst
  ON worst.place = best.place
JOIN item b ON b.i_item_sk = best.product JOIN item w ON w.i_item_sk = worst.product
WHERE best.place <= 10 ORDER BY best.place, b.i_item_sk, w.i_item_sk LIMIT 100

/* 47, 57: a brand's unusual months, by store and by call centre. */

-- q47 ordered
WITH monthly AS (SELECT i_category, i_brand, s_store_name AS outlet, d_year, d_moy,
    ROUND(SUM(ss_sales_price), 2) AS sales
  FROM $storeSales WHERE $around1999 GROUP BY i_category, i_brand, s_store_name, d_year, d_moy),
$unusualMonths

-- q57 ordered
WITH monthly AS (SELECT i_category, i_brand, cc_name AS outlet, d_year, d_moy,
    ROUND(SUM(cs_sales_price), 2) AS sales
  FROM catalog_sales JOIN item ON i_item_sk = cs_item_sk JOIN date_dim ON d_date_sk = cs_sold_date_sk
    JOIN call_center ON cc_call_center_sk = cs_call_center_sk
  WHERE $around1999 GROUP BY i_category, i_brand, cc_name, d_year, d_moy),
$unusualMonths

/* 49: in each channel, the ten items with the lowest ratio of returns, by quantity or by money. */

-- q49 ordered
SELECT 'web' AS channel, product, returned, returned_rank, refunded_rank FROM (
  SELECT product, returned, $returnRanks FROM (
    SELECT ws_item_sk AS product, 1.0 * SUM(wr_return_quantity) / SUM(ws_quantity) AS returned,
      ROUND(1.0 * SUM(wr_return_amt) / SUM(ws_net_paid), 6) AS refunded
    FROM web_sales JOIN web_returns ON wr_order_number = ws_order_number AND wr_item_sk = ws_item_sk
      JOIN date_dim ON d_date_sk = ws_sold_date_sk
    WHERE wr_return_amt > 100 AND ws_net_profit > 1 AND ws_net_paid > 0 AND ws_quantity > 0
      AND d_year = 2001 GROUP BY ws_item_sk) ratios) ranked
WHERE returned_rank <= 10 OR refunded_rank <= 10
UNION
SELECT 'catalog', product, returned, returned_rank, refunded_rank FROM (
  SELECT product, returned, $returnRanks FROM (
    SELECT cs_item_sk AS product, 1.0 * SUM(cr_return_quantity) / SUM(cs_quantity) AS returned,
      ROUND(1.0 * SUM(cr_return_amount) / SUM(cs_net_paid), 6) AS refunded
    FROM catalog_sales
      JOIN catalog_returns ON cr_order_number = cs_order_number AND cr_item_sk = cs_item_sk
      JOIN date_dim ON d_date_sk = cs_sold_date_sk
    WHERE cr_return_amount > 100 AND cs_net_profit > 1 AND cs_net_paid > 0 AND cs_quantity > 0
      AND d_year = 2001 GROUP BY cs_item_sk) ratios) ranked
WHERE returned_rank <= 10 OR refunded_rank <= 10
UNION
SELECT 'store', product, returned, returned_rank, refunded_rank FROM (
  SELECT product, returned, $returnRanks FROM (
    SELECT ss_item_sk AS product, 1.0 * SUM(sr_return_quantity) / SUM(ss_quantity) AS returned,
      ROUND(1.0 * SUM(sr_return_amt) / SUM(ss_net_paid), 6) AS refunded
    FROM store_sales
      JOIN store_returns ON sr_ticket_number = ss_ticket_number AND sr_item_sk = ss_item_sk
      JOIN date_dim ON d_date_sk = ss_sold_date_sk
    WHERE sr_return_amt > 100 AND ss_net_profit > 1 AND ss_net_paid > 0 AND ss_quantity > 0
      AND d_year = 2001 GROUP BY ss_item_sk) ratios) ranked
WHERE returned_rank <= 10 OR refunded_rank <= 10
ORDER BY 1, 4, 5, 2 LIMIT 100

/* 51: the days on which an item's web sales so far exceed its store sales so far. Old engines have
   no FULL JOIN, so the two channels meet in a grouped union. */

-- q51 ordered
WITH web AS (SELECT ws_item_sk AS product, d_date,
    SUM(SUM(ws_sales_price)) OVER (PARTITION BY ws_item_sk ORDER BY d_date ROWS UNBOUNDED PRECEDING) AS total
  FROM web_sales JOIN date_dim ON d_date_sk = ws_sold_date_sk WHERE $twelveMonths
  GROUP BY ws_item_sk, d_date),
shops AS (SELECT ss_item_sk AS product, d_date,
    SUM(SUM(ss_sales_price)) OVER (PARTITION BY ss_item_sk ORDER BY d_date ROWS UNBOUNDED PRECEDING) AS total
  FROM store_sales JOIN date_dim ON d_date_sk = ss_sold_date_sk WHERE $twelveMonths
  GROUP BY ss_item_sk, d_date),
days AS (SELECT product, d_date, MAX(on_web) AS on_web, MAX(in_store) AS in_store
  FROM (SELECT product, d_date, total AS on_web, NULL AS in_store FROM web
    UNION ALL SELECT product, d_date, NULL, total FROM shops) channels GROUP BY product, d_date)
SELECT * FROM (SELECT product, d_date, on_web, in_store,
    MAX(on_web) OVER so_far AS web_so_far, MAX(in_store) OVER so_far AS store_so_far
  FROM days WINDOW so_far AS (PARTITION BY product ORDER BY d_date ROWS UNBOUNDED PRECEDING)) t
WHERE web_so_far > store_so_far + 0.001 ORDER BY product, d_date LIMIT 100

/* 53, 63, 89: periods whose sales are a tenth off the average, by maker, by manager and by brand. */

-- q53 ordered
SELECT * FROM (SELECT i_manufact_id, d_qoy, ROUND(SUM(ss_sales_price), 2) AS sales,
    AVG(SUM(ss_sales_price)) OVER (PARTITION BY i_manufact_id) AS average
  FROM $storeSales WHERE $twelveMonths AND $twoRanges GROUP BY i_manufact_id, d_qoy) t
WHERE $tenthOffAverage ORDER BY ROUND(average, 6), sales, i_manufact_id, d_qoy LIMIT 100

-- q63 ordered
SELECT * FROM (SELECT i_manager_id, d_moy, ROUND(SUM(ss_sales_price), 2) AS sales,
    AVG(SUM(ss_sales_price)) OVER (PARTITION BY i_manager_id) AS average
  FROM $storeSales WHERE $twelveMonths AND $twoRanges GROUP BY i_manager_id, d_moy) t
WHERE $tenthOffAverage ORDER BY i_manager_id, sales, d_moy LIMIT 100

-- q89 ordered
SELECT * FROM (SELECT i_category, i_class, i_brand, s_store_name, s_company_name, d_moy,
    ROUND(SUM(ss_sales_price), 2) AS sales,
    AVG(SUM(ss_sales_price)) OVER (PARTITION BY i_category, i_brand, s_store_name, s_company_name) AS average
  FROM $storeSales WHERE d_year = 1999 AND $twoRanges
  GROUP BY i_category, i_class, i_brand, s_store_name, s_company_name, d_moy) t
WHERE $tenthOffAverage
ORDER BY ROUND(sales - average, 6), s_store_name, i_category, i_class, i_brand, d_moy LIMIT 100

/* 67: each category's hundred largest totals, among all levels from the category down to one product
   in one store and month. */

-- $path
i_category, i_class, i_brand, i_product_name, d_year, d_qoy, d_moy, s_store_id

-- $totals
SUM(COALESCE(ss_sales_price * ss_quantity, 0)) AS sales FROM $storeSales WHERE $twelveMonths
GROUP BY $path

-- $largestTotals
SELECT * FROM (SELECT $path, sales,
    RANK() OVER (PARTITION BY i_category ORDER BY ROUND(sales, 2) DESC) AS place FROM totals) t
WHERE place <= 100 ORDER BY $path, place LIMIT 100

-- q67 ordered
WITH totals AS (SELECT $path, $totals WITH ROLLUP)
$largestTotals
-- sqlite
WITH base AS (SELECT $path, $totals),
totals AS (SELECT * FROM base
  UNION ALL SELECT i_category, i_class, i_brand, i_product_name, d_year, d_qoy, d_moy, NULL, SUM(sales)
    FROM base GROUP BY 1, 2, 3, 4, 5, 6, 7
  UNION ALL SELECT i_category, i_class, i_brand, i_product_name, d_year, d_qoy, NULL, NULL, SUM(sales)
    FROM base GROUP BY 1, 2, 3, 4, 5, 6
  UNION ALL SELECT i_category, i_class, i_brand, i_product_name, d_year, NULL, NULL, NULL, SUM(sales)
    FROM base GROUP BY 1, 2, 3, 4, 5
  UNION ALL SELECT i_category, i_class, i_brand, i_product_name, NULL, NULL, NULL, NULL, SUM(sales)
    FROM base GROUP BY 1, 2, 3, 4
  UNION ALL SELECT i_category, i_class, i_brand, NULL, NULL, NULL, NULL, NULL, SUM(sales)
    FROM base GROUP BY 1, 2, 3
  UNION ALL SELECT i_category, i_class, NULL, NULL, NULL, NULL, NULL, NULL, SUM(sales)
    FROM base GROUP BY 1, 2
  UNION ALL SELECT i_category, NULL, NULL, NULL, NULL, NULL, NULL, NULL, SUM(sales) FROM base GROUP BY 1
  UNION ALL SELECT NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, SUM(sales) FROM base)
$largestTotals
