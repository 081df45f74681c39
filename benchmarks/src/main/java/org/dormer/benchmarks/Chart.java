package org.dormer.benchmarks;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * An SVG with a bar for each side: its speed beside native, as a geometric mean over the queries.
 */
final class Chart {
  private static final int WIDTH = 760;
  private static final int LABELS = 190;
  private static final int LONGEST_BAR = 300;
  private static final int ROW = 28;
  private static final int TOP = 44;

  private Chart() {}

  /**
   * A side's mean covers only the queries that it answered rightly, so the chart counts the rest.
   */
  static String svg(String title, List<QueryTimings> all) {
    List<QueryTimings> results = all.stream().filter(r -> r.reference() == Side.NATIVE).toList();
    List<Side> ranked =
        Stream.of(Side.values())
            .filter(side -> QueryTimings.meanSpeed(results, side).isPresent())
            .sorted((a, b) -> Double.compare(speed(results, b), speed(results, a)))
            .toList();
    StringBuilder svg = new StringBuilder();
    svg.append(
        String.format(
            Locale.ROOT,
            """
            <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13" fill="#222">
            <rect width="100%%" height="100%%" fill="#fff"/>
            <text x="12" y="24" font-weight="bold">%s</text>
            """,
            WIDTH,
            TOP + ROW * ranked.size() + 8,
            title));
    for (int i = 0; i < ranked.size(); i++) {
      Side side = ranked.get(i);
      double length = LONGEST_BAR * speed(results, side) / speed(results, ranked.get(0));
      svg.append(
          String.format(
              Locale.ROOT,
              """
              <g transform="translate(%d %d)"><text x="-8" y="15" text-anchor="end">%s</text>
              <rect width="%.1f" height="20" fill="%s"/><text x="%.1f" y="15">%.2f&#215;%s</text></g>
              """,
              LABELS,
              TOP + ROW * i,
              label(side),
              length,
              side.isDormer() ? "#1f6feb" : "#9aa4ae",
              length + 6,
              speed(results, side),
              shortfall(results, side)));
    }
    return svg.append("</svg>\n").toString();
  }

  private static double speed(List<QueryTimings> results, Side side) {
    return QueryTimings.meanSpeed(results, side).orElseThrow();
  }

  private static String shortfall(List<QueryTimings> results, Side side) {
    long counted = results.stream().filter(result -> result.speed(side).isPresent()).count();
    return counted == results.size()
        ? ""
        : String.format(Locale.ROOT, " on %d of %d queries", counted, results.size());
  }

  private static String label(Side side) {
    return switch (side) {
      case FETCH -> "Only reading the rows";
      case NATIVE -> "Native windows";
      case NATIVE_PREPARED -> "Native windows, prepared";
      case DUCKDB -> "Copying into DuckDB";
      case DRIVER -> "Dormer's driver";
      case PREPARED -> "Dormer's driver, prepared";
      case PROXY -> "Dormer's proxy";
      case PROXY_PREPARED -> "Dormer's proxy, prepared";
      case CALCITE -> "Calcite's JDBC adapter";
      case VARIABLES -> "User variables";
      case SUBQUERY -> "Correlated subqueries";
    };
  }
}
