package org.dormer.benchmarks;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Milliseconds from sending a query to having read its last value, for each side. */
record Timing(double fetch, double modern, double dormer) {
  /** The sides take turns, so that a busy moment on the machine does not fall on one alone. */
  static Timing measure(Sides sides, Query query, int rounds) throws SQLException {
    Stopwatch fetch = new Stopwatch(sides.plain(), query.fetchSql(), query.parameters());
    Stopwatch modern = new Stopwatch(sides.modern(), query.sql(), query.parameters());
    Stopwatch dormer = new Stopwatch(sides.dormer(), query.sql(), query.parameters());
    for (int round = 0; round <= rounds; round++) {
      fetch.run();
      Digest expected = modern.run();
      Digest actual = dormer.run();
      if (!actual.agreesWith(expected)) {
        throw new IllegalStateException(
            "%s: native read %s but Dormer read %s".formatted(query.name(), expected, actual));
      }
    }
    return new Timing(fetch.median(), modern.median(), dormer.median());
  }

  private static final class Stopwatch {
    private final Connection connection;
    private final String sql;
    private final List<Integer> parameters;
    private final List<Double> laps = new ArrayList<>();

    Stopwatch(Connection connection, String sql, List<Integer> parameters) {
      this.connection = connection;
      this.sql = sql;
      this.parameters = parameters;
    }

    Digest run() throws SQLException {
      long start = System.nanoTime();
      Digest digest = Digest.read(connection, sql, parameters);
      laps.add((System.nanoTime() - start) / 1e6);
      return digest;
    }

    /** The first lap only warms up. */
    double median() {
      List<Double> sorted = laps.stream().skip(1).sorted().toList();
      return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }
  }
}
