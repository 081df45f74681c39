package org.dormer.benchmarks;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;

/** The table of timings, printed a line at a time because a full run takes minutes. */
record Report(PrintWriter out, List<Side> sides) {
  private static final int SLOWEST_SHOWN = 12;

  /** Three digits or more. */
  static String number(double value) {
    int decimals = value >= 100 ? 0 : value >= 10 ? 1 : value >= 1 ? 2 : 3;
    return String.format(Locale.ROOT, "%." + decimals + "f", value);
  }

  void printHeader() {
    out.println("Milliseconds, and times as fast as native, or as DuckDB where native is empty.");
    printLine("query", "rows", Side::toString);
  }

  void print(QueryTimings result) {
    printLine(
        result.query(),
        Long.toString(result.rows()),
        side -> {
          Measurement outcome = result.outcomes().get(side);
          if (outcome == null) {
            return "";
          }
          return outcome.brief() + (side == result.reference() ? "" : times(result.speed(side)));
        });
  }

  void printSummary(List<QueryTimings> results) {
    for (Side reference : results.stream().map(QueryTimings::reference).distinct().toList()) {
      List<QueryTimings> alike = results.stream().filter(r -> r.reference() == reference).toList();
      printLine(
          "geometric mean / " + reference, "", side -> times(QueryTimings.meanSpeed(alike, side)));
    }
    out.println();
    sides.stream().filter(Side::isDormer).forEach(side -> printSlowest(results, side));
    results.forEach(this::printProblems);
    out.flush();
  }

  private void printSlowest(List<QueryTimings> results, Side side) {
    out.println(
        results.stream()
            .filter(result -> result.speed(side).isPresent())
            .sorted(comparingDouble(result -> result.speed(side).orElseThrow()))
            .limit(SLOWEST_SHOWN)
            .map(result -> result.query() + times(result.speed(side)))
            .collect(joining(", ", "Slowest for " + side + ": ", "")));
  }

  private void printProblems(QueryTimings result) {
    Map<String, List<Side>> faults = new LinkedHashMap<>();
    result
        .outcomes()
        .forEach(
            (side, outcome) -> {
              if (outcome.isFault()) {
                String detail = outcome.detail().lines().findFirst().orElse("");
                faults.computeIfAbsent(detail, first -> new ArrayList<>()).add(side);
              } else if (side == result.reference() && !outcome.isFinished()) {
                faults.put("over the limit, so nothing vouches for the answer", List.of(side));
              }
            });
    faults.forEach((detail, who) -> out.printf("%s %s: %s%n", result.query(), who, detail));
  }

  private static String times(OptionalDouble speed) {
    return speed.isEmpty()
        ? ""
        : String.format(
            Locale.ROOT, speed.getAsDouble() < 0.1 ? " %.3fx" : " %.2fx", speed.getAsDouble());
  }

  private void printLine(String name, String rows, Function<Side, String> cell) {
    out.printf("%-24s %8s", name, rows);
    sides.forEach(side -> out.printf(" %15s", cell.apply(side)));
    out.println();
    out.flush();
  }
}
