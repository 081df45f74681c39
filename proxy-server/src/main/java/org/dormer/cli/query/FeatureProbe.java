package org.dormer.cli.query;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import org.dormer.driver.stats.StatsSource;

/**
 * A query that uses one feature and reads none of the user's tables.
 *
 * @param sql with {@code %s} for a table of the numbers {@code x}
 */
record FeatureProbe(String feature, String sql) {
  /** Without this one, Dormer is of no use on a database. */
  static final FeatureProbe WINDOWS = call("Window functions", "RANK() OVER (ORDER BY x)");

  static final List<FeatureProbe> ALL =
      List.of(
          WINDOWS,
          call("ROWS frames", "SUM(x) OVER (ORDER BY x ROWS 1 PRECEDING)"),
          call("RANGE with an offset", "SUM(x) OVER (ORDER BY x RANGE 1 PRECEDING)"),
          call("GROUPS frames", "SUM(x) OVER (ORDER BY x GROUPS 1 PRECEDING)"),
          call("EXCLUDE", "SUM(x) OVER (ORDER BY x ROWS 1 PRECEDING EXCLUDE CURRENT ROW)"),
          new FeatureProbe(
              "Named windows", "SELECT SUM(x) OVER w FROM %s WINDOW w AS (ORDER BY x)"),
          call("LAG with a default", "LAG(x, 1, 0) OVER (ORDER BY x)"),
          call("IGNORE NULLS", "LAG(x) IGNORE NULLS OVER (ORDER BY x)"),
          call("NULLS FIRST and LAST", "RANK() OVER (ORDER BY x NULLS LAST)"),
          call("FILTER", "SUM(x) FILTER (WHERE x > 1) OVER ()"),
          call("DISTINCT in a window", "COUNT(DISTINCT x) OVER (ORDER BY x)"),
          call("Statistics", "VAR_POP(x) OVER ()"),
          call("Moving median", "MEDIAN(x) OVER (ORDER BY x ROWS 1 PRECEDING)"),
          new FeatureProbe("QUALIFY", "SELECT x FROM %s QUALIFY RANK() OVER (ORDER BY x) = 1"),
          new FeatureProbe("WITH", "WITH w AS (SELECT x FROM %s) SELECT x FROM w"));

  private static final List<String> TABLES =
      List.of(
          "(SELECT 1 AS x UNION ALL SELECT 2) t",
          "(VALUES (1), (2)) t (x)",
          "(SELECT 1 AS x FROM DUAL UNION ALL SELECT 2 FROM DUAL) t");

  /**
   * The result of a probe.
   *
   * @param byDormer whether Dormer emulated it
   */
  record Outcome(boolean byDormer, Optional<SQLException> error) {}

  private static FeatureProbe call(String feature, String call) {
    return new FeatureProbe(feature, "SELECT " + call + " FROM %s");
  }

  /** A table of numbers, in a form that this database accepts. */
  static String table(Connection connection) throws CommandFailure, SQLException {
    for (String table : TABLES) {
      if (new FeatureProbe("", "SELECT x FROM %s").run(connection, table).error().isEmpty()) {
        return table;
      }
    }
    throw new CommandFailure(
        CommandFailure.STATEMENT,
        "The database accepts no table of constants, so it cannot be checked.");
  }

  Outcome run(Connection connection, String table) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      Optional<SQLException> error = Optional.empty();
      try (ResultSet result = statement.executeQuery(sql.replace("%s", table))) {
        result.next();
      } catch (SQLException e) {
        if (connection.isClosed()) {
          throw e;
        }
        error = Optional.of(e);
      }
      return new Outcome(statement.unwrap(StatsSource.class).stats().isPresent(), error);
    }
  }
}
