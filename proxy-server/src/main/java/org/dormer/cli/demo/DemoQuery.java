package org.dormer.cli.demo;

import java.util.List;

/** A question about the {@link SampleSales}, and the query that answers it. */
record DemoQuery(String title, String sql) {
  static final List<DemoQuery> ALL =
      List.of(
          new DemoQuery(
              "Ranking: each shop's best sellers",
              """
              SELECT shop, product, SUM(units) AS sold,
                RANK() OVER (PARTITION BY shop ORDER BY SUM(units) DESC) AS place
              FROM sales
              GROUP BY shop, product
              ORDER BY shop, place"""),
          new DemoQuery(
              "Moving average: revenue over the last seven days",
              """
              SELECT day, ROUND(SUM(units * price), 2) AS revenue,
                ROUND(AVG(SUM(units * price)) OVER (ORDER BY day ROWS 6 PRECEDING), 2) AS weekly_average
              FROM sales
              GROUP BY day
              ORDER BY day DESC LIMIT 7"""),
          new DemoQuery(
              "Change from the previous day: the sharpest moves in baguettes",
              """
              SELECT shop, day, units, units - LAG(units) OVER by_day AS change
              FROM sales
              WHERE product = 'baguette'
              WINDOW by_day AS (PARTITION BY shop ORDER BY day)
              ORDER BY ABS(units - LAG(units) OVER by_day) DESC, day, shop LIMIT 5"""));
}
