package org.dormer.compat.random;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One window call as Dormer and as DuckDB spell it. In a template, {@code @} is FILTER and OVER.
 */
record OracleCall(String dormer, String duckDb) {
  private static final int CALLS_A_QUERY = 12;

  /** DuckDB 2.0 now and then ends such a frame among peers: the same query gives 10, 7 or 4. */
  private static final Pattern UNSTEADY_WITH_TIES =
      Pattern.compile("RANGE BETWEEN UNBOUNDED PRECEDING AND .* PRECEDING");

  /** Their results do not depend on the order of peers. */
  private static final List<OracleCall> AGGREGATES =
      templates(
          """
          COUNT(DISTINCT s) @
          COUNT(DISTINCT v, s) @ = COUNT(DISTINCT v || s) @
          SUM(v) @
          SUM(DISTINCT d) @
          AVG(DISTINCT x) @
          VAR_SAMP(DISTINCT v) @
          MAX(s) @
          MEDIAN(v) @
          MEDIAN(d) @ = MEDIAN(d::DOUBLE) @
          MEDIAN(DISTINCT x) @
          PERCENTILE_CONT(x, 0.3) @ = quantile_cont(x, 0.3) @
          PERCENTILE_CONT(0.25) WITHIN GROUP (ORDER BY v DESC) @ = quantile_cont(v, 0.75) @
          PERCENTILE_DISC(0.75) WITHIN GROUP (ORDER BY s) @ = quantile_disc(s, 0.75) @
          PERCENTILE_DISC(0.5) WITHIN GROUP (ORDER BY d DESC) @ = -quantile_disc(-d, 0.5) @
          MODE(v) @ = list_mode(list_sort(list(v) @))
          MODE() WITHIN GROUP (ORDER BY s DESC) @ = list_mode(list_reverse_sort(list(s) @))
          CORR(x, v) @
          COVAR_POP(x, d) @
          COVAR_SAMP(v, k) @
          REGR_SLOPE(x, v) @
          REGR_INTERCEPT(x, v) @
          REGR_R2(x, v) @
          REGR_COUNT(x, v) @
          REGR_AVGX(x, v) @
          REGR_AVGY(x, v) @
          REGR_SXX(x, v) @
          REGR_SYY(x, v) @
          REGR_SXY(x, v) @
          STRING_AGG(s, '-' ORDER BY v DESC NULLS FIRST, id) @
          LISTAGG(DISTINCT s, '') WITHIN GROUP (ORDER BY s) @ = STRING_AGG(DISTINCT s, '' ORDER BY s) @
          GROUP_CONCAT(v ORDER BY id DESC SEPARATOR ';') @ = STRING_AGG(v, ';' ORDER BY id DESC) @
          JSON_GROUP_ARRAY(s ORDER BY id) @ = coalesce(to_json(list(s ORDER BY id) @)::TEXT, '[]')
          """);

  private static final List<OracleCall> PICKS =
      templates(
          """
          FIRST_VALUE(v) IGNORE NULLS @ = FIRST_VALUE(v IGNORE NULLS) @
          LAST_VALUE(s IGNORE NULLS) @
          NTH_VALUE(d, n + 1 IGNORE NULLS) @
          NTH_VALUE(v, 2) FROM LAST @ = (list(v) @)[-2]
          NTH_VALUE(v, n + 1) FROM LAST IGNORE NULLS @ = list_filter(list(v) @, lambda e: e IS NOT NULL)[-n - 1]
          """);

  private static final List<OracleCall> FRAMELESS =
      templates(
          """
          LAG(v, 2, 9 IGNORE NULLS) @
          LEAD(s, n IGNORE NULLS) @
          LAG(x, n - 2, v) @
          NTILE(n + 1) @
          """);

  private static List<OracleCall> templates(String lines) {
    return lines
        .lines()
        .map(line -> line.split(" = ", -1))
        .map(sides -> new OracleCall(sides[0], sides[sides.length - 1]))
        .toList();
  }

  /** The calls of one query. SQLite has its own NTILE, which reads one count for a partition. */
  static List<OracleCall> draw(Random random, boolean sqlite) {
    return Stream.generate(() -> draw(random))
        .filter(call -> !(sqlite && call.dormer.startsWith("NTILE")))
        .limit(CALLS_A_QUERY)
        .toList();
  }

  private static OracleCall draw(Random random) {
    List<OracleCall> kind =
        pick(random, List.of(AGGREGATES, AGGREGATES, AGGREGATES, AGGREGATES, PICKS, FRAMELESS));
    boolean aggregate = kind.equals(AGGREGATES);
    String unit = pick(random, List.of("ROWS", "RANGE", "GROUPS"));
    String frame = kind.equals(FRAMELESS) ? "" : frame(unit, random);
    boolean ties = aggregate && !unit.equals("ROWS") && !UNSTEADY_WITH_TIES.matcher(frame).find();
    String window =
        String.join(
            " ",
            aggregate && random.nextInt(4) == 0 ? "FILTER (WHERE n <> 2) OVER (" : "OVER (",
            pick(random, List.of("", "PARTITION BY p")),
            "ORDER BY",
            ties ? pick(random, List.of("u", "k")) : "u",
            pick(random, List.of("ASC", "DESC")),
            pick(random, List.of("NULLS FIRST", "NULLS LAST")),
            frame,
            ")");
    OracleCall template = pick(random, kind);
    return new OracleCall(
        template.dormer.replace("@", window), template.duckDb.replace("@", window));
  }

  private static String frame(String unit, Random random) {
    List<String> offsets = List.of("0", "1", "3", "9", "n", "n * 3");
    Supplier<List<String>> bounds =
        () ->
            List.of(
                "UNBOUNDED PRECEDING",
                pick(random, offsets) + " PRECEDING",
                "CURRENT ROW",
                pick(random, offsets) + " FOLLOWING",
                "UNBOUNDED FOLLOWING");
    int start = pick(random, List.of(0, 1, 1, 2, 3));
    int end = random.nextInt(Math.max(1, start), 5);
    return "%s BETWEEN %s AND %s EXCLUDE %s"
        .formatted(
            unit,
            bounds.get().get(start),
            bounds.get().get(end),
            pick(random, List.of("NO OTHERS", "NO OTHERS", "CURRENT ROW", "GROUP", "TIES")));
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
