package org.dormer.benchmarks;

import static org.dormer.benchmarks.Query.perRow;

import java.util.List;
import java.util.stream.Stream;

/** The queries. A computed text column must have the label {@code note}: see {@link Digest}. */
final class Workload {
  private static final String HISTORY = " OVER (PARTITION BY customer ORDER BY placed, id)";

  private Workload() {}

  static List<Query> of(Engine engine) {
    List<Query> own =
        switch (engine) {
          case SQLITE -> sqlite();
          case MARIADB -> mariaDb();
        };
    return Stream.of(ranks(), values(), aggregates(), own).flatMap(List::stream).toList();
  }

  private static List<Query> ranks() {
    return List.of(
        perRow("row-number", "customer, placed", "ROW_NUMBER()" + HISTORY),
        perRow(
            "rank-decimal", "city, price", "RANK() OVER (PARTITION BY city ORDER BY price DESC)"),
        perRow("dense-rank-text", "item", "DENSE_RANK() OVER (ORDER BY item)"),
        perRow("distribution", "weight", "NTILE(10) OVER w, CUME_DIST() OVER w")
            .followedBy("WINDOW w AS (ORDER BY weight, id)"),
        perRow(
                "order-limit",
                "item, weight",
                "RANK() OVER (PARTITION BY item ORDER BY weight) AS r")
            .followedBy("ORDER BY r DESC, id LIMIT 100"),
        perRow("prepared-rank", "placed, price", "RANK() OVER (PARTITION BY placed ORDER BY price)")
            .prepared("WHERE quantity > ?", 5));
  }

  private static List<Query> values() {
    return List.of(
        perRow("lag-difference", "customer, placed, price", "price - LAG(price)" + HISTORY),
        perRow("lead-text", "customer, placed, item", "LEAD(item, 2)" + HISTORY + " AS note"),
        perRow(
            "first-and-nth",
            "customer, placed, price",
            "FIRST_VALUE(price)" + HISTORY + ", NTH_VALUE(price, 3)" + HISTORY),
        perRow(
            "string-around-lag",
            "customer, placed, item",
            "REPLACE(LAG(item)" + HISTORY + ", 'catalogue ', '') AS note"));
  }

  private static List<Query> aggregates() {
    return List.of(
        perRow("whole-partition", "item, price", "price / SUM(price) OVER (PARTITION BY item)"),
        perRow(
            "running-sum",
            "city, placed, price",
            "city, SUM(price) OVER (PARTITION BY city ORDER BY placed, id)"),
        perRow("running-peers", "placed", "COUNT(*) OVER (ORDER BY placed)"),
        perRow(
            "remaining-sum",
            "customer, quantity",
            "SUM(quantity) OVER (PARTITION BY customer ORDER BY id"
                + " ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING)"),
        perRow("sliding-average", "weight", "AVG(weight) OVER (ORDER BY id ROWS 49 PRECEDING)"),
        perRow(
            "sliding-min",
            "city, price",
            "MIN(price) OVER (PARTITION BY city ORDER BY id ROWS BETWEEN 7 PRECEDING AND 7 FOLLOWING)"),
        perRow(
            "range-decimal",
            "item, price",
            "COUNT(*) OVER (PARTITION BY item ORDER BY price"
                + " RANGE BETWEEN 50 PRECEDING AND 50 FOLLOWING)"),
        perRow(
            "two-sorts",
            "customer, city, price, weight",
            "MAX(price) OVER (PARTITION BY customer), RANK() OVER (PARTITION BY city ORDER BY weight)"),
        perRow("prepared-running", "customer, placed, quantity", "SUM(quantity)" + HISTORY)
            .prepared("WHERE price < ?", 2000),
        new Query(
            "over-groups",
            "SELECT city, placed, SUM(SUM(price)) OVER (PARTITION BY city ORDER BY placed)"
                + " FROM orders GROUP BY city, placed",
            "SELECT city, placed, SUM(price) FROM orders GROUP BY city, placed",
            List.of()));
  }

  private static List<Query> sqlite() {
    return List.of(
        perRow(
            "days-since-last",
            "customer, placed",
            "JULIANDAY(placed) - JULIANDAY(LAG(placed)" + HISTORY + ")"),
        perRow(
            "range-date",
            "customer, placed, price",
            "SUM(price) OVER (PARTITION BY customer ORDER BY JULIANDAY(placed) RANGE 90 PRECEDING)"),
        perRow(
            "groups-exclude",
            "customer, placed, quantity",
            "SUM(quantity) FILTER (WHERE quantity > 3) OVER (PARTITION BY customer ORDER BY placed"
                + " GROUPS BETWEEN 2 PRECEDING AND 2 FOLLOWING EXCLUDE CURRENT ROW)"),
        perRow(
            "concatenation",
            "customer, city",
            "GROUP_CONCAT(city) OVER (PARTITION BY customer ORDER BY id ROWS 2 PRECEDING) AS note"));
  }

  private static List<Query> mariaDb() {
    return List.of(
        perRow(
            "days-since-last", "customer, placed", "DATEDIFF(placed, LAG(placed)" + HISTORY + ")"),
        // MariaDB has no INTERVAL frames.
        perRow(
            "range-date",
            "customer, placed, price",
            "SUM(price) OVER (PARTITION BY customer ORDER BY TO_DAYS(placed) RANGE 90 PRECEDING)"),
        perRow("deviation", "customer, weight", "STDDEV_POP(weight) OVER (PARTITION BY customer)"),
        perRow("bits", "customer, placed, quantity", "BIT_OR(quantity)" + HISTORY));
  }
}
