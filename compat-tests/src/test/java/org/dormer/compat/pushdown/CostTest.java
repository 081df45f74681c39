package org.dormer.compat.pushdown;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.compat.StatementCounter;
import org.dormer.driver.stats.StatsSource;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each statement of {@code costs.sql} has the modern engine's answer, within its limits on rows and
 * round trips. {@code -Dcosts.file} names another file, {@code -Dcosts.only} is a pattern to find
 * in the statements, and {@code -Dcosts.print} shows what each has cost.
 */
@Timeout(120)
class CostTest {
  private static final int RUNS = 3;

  @RegisterExtension
  static final Comparison mysql = Comparison.mysql(PushdownContract.tables("utf8mb4_general_ci"));

  @RegisterExtension
  static final Comparison sqlite = Comparison.sqlite(PushdownContract.tables("NOCASE"));

  /** The backend's running totals; it knows nothing of pulls. */
  private interface Totals {
    Cost read() throws SQLException;
  }

  static List<CostCase> mysql() throws IOException {
    return CostCase.read("mysql");
  }

  static List<CostCase> sqlite() throws IOException {
    return CostCase.read("sqlite");
  }

  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource
  void mysql(CostCase statement) throws Exception {
    try (Connection dormer = mysql.old().connect(Account.OWNER)) {
      check(statement, mysql, dormer, () -> status(dormer));
    }
  }

  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource
  void sqlite(CostCase statement) throws Exception {
    StatementCounter counter =
        new StatementCounter(sqlite.old().connectWithoutDormer(Account.OWNER));
    try (Connection dormer = counter.connection()) {
      check(statement, sqlite, dormer, () -> new Cost(0, counter.executed(), 0, 0));
    }
  }

  /** The first executions make the plan and learn about it, so only their pulls are limited. */
  private static void check(CostCase each, Comparison engines, Connection dormer, Totals totals)
      throws Exception {
    Connection modern = engines.modern().vendor();
    modern.setAutoCommit(!each.isWrite());
    dormer.setAutoCommit(!each.isWrite());
    Answer expected;
    try (Statement statement = modern.createStatement()) {
      statement.execute(each.reference());
      expected = outcome(statement);
    }
    for (int run = 1; run <= RUNS; run++) {
      boolean learning = run < RUNS;
      try (Statement statement = dormer.createStatement()) {
        Cost cost = execute(statement, each.sql(), totals);
        assertThat(outcome(statement).differenceFrom(expected, false)).as(each.sql()).isEmpty();
        if (!learning && System.getProperty("costs.print") != null) {
          System.out.println(cost + " " + each.sql());
        }
        Cost limited = learning ? new Cost(cost.pulls(), 0, 0, 0) : cost;
        assertThat(limited.isWithin(each.limit()) ? Optional.empty() : Optional.of(cost))
            .as("%s%nshould be within %s", each.sql(), each.limit())
            .isEmpty();
      }
    }
  }

  private static Cost execute(Statement statement, String sql, Totals totals) throws Exception {
    // Reading the totals has a cost of its own, which is taken off.
    Cost start = totals.read();
    Cost before = totals.read();
    statement.execute(sql);
    Cost after = totals.read();
    return new Cost(
        rowsPulled(statement),
        after.statements() - 2 * before.statements() + start.statements(),
        after.reads() - 2 * before.reads() + start.reads(),
        after.kilobytes() - before.kilobytes());
  }

  /** The rows of a query, or those of the table that a write has changed, which is then undone. */
  private static Answer outcome(Statement statement) throws SQLException {
    Connection connection = statement.getConnection();
    if (connection.getAutoCommit()) {
      return Answer.of(connection, statement.getResultSet());
    }
    try {
      return Answer.of(
          connection,
          """
          SELECT %d AS changed, COUNT(*) AS n, SUM(id * (amount + 1)) AS checksum FROM orders"""
              .formatted(statement.getUpdateCount()));
    } finally {
      connection.rollback();
    }
  }

  /** By reflection, since each release of SQLite has its own copy of Dormer's classes. */
  static long rowsPulled(Statement statement) throws Exception {
    Class<?> measured =
        statement.getClass().getClassLoader().loadClass(StatsSource.class.getName());
    Object stats =
        ((Optional<?>) measured.getMethod("stats").invoke(statement.unwrap(measured))).orElse(null);
    return stats == null ? 0 : (long) stats.getClass().getMethod("rowsPulled").invoke(stats);
  }

  private static Cost status(Connection connection) throws SQLException {
    long statements = 0;
    long reads = 0;
    long bytes = 0;
    try (Statement statement = connection.createStatement();
        ResultSet status =
            statement.executeQuery(
                """
                SHOW SESSION STATUS WHERE Variable_name LIKE 'Handler_read%'
                  OR Variable_name IN ('Questions', 'Com_stmt_prepare', 'Bytes_sent')""")) {
      while (status.next()) {
        switch (status.getString(1)) {
          case "Questions", "Com_stmt_prepare" -> statements += status.getLong(2);
          case "Bytes_sent" -> bytes = status.getLong(2);
          default -> reads += status.getLong(2);
        }
      }
    }
    return new Cost(0, statements, reads, bytes >> 10);
  }
}
