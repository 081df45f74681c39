package org.dormer.compat.writes;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.compat.Scratch;

/** All that a program sees on one connection, so that two engines can be compared line by line. */
final class Diary {
  interface Scenario {
    void play(Diary diary) throws Exception;
  }

  final Connection connection;
  final Scratch database;
  private final List<String> lines = new ArrayList<>();

  private Diary(Connection connection, Scratch database) {
    this.connection = connection;
    this.database = database;
  }

  /** Plays a scenario on the modern engine and through Dormer on the old one. */
  static void assertSame(Comparison engines, Scenario scenario, String... options)
      throws Exception {
    Scratch modern = engines.modern();
    List<String> expected =
        play(scenario, modern.connectWithoutDormer(Account.OWNER, options), modern);
    List<String> actual =
        play(scenario, engines.old().connect(Account.OWNER, options), engines.old());
    assertThat(expected).isNotEmpty();
    assertThat(actual).containsExactlyElementsOf(expected);
  }

  private static List<String> play(Scenario scenario, Connection connection, Scratch database)
      throws Exception {
    try (connection) {
      Diary diary = new Diary(connection, database);
      scenario.play(diary);
      return diary.lines;
    }
  }

  /** Runs statements that must succeed. */
  void run(String... statements) throws SQLException {
    run(connection, statements);
  }

  static void run(Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  /** Notes the update count of a write that must succeed, then the rows of some queries. */
  void write(String sql, String... queries) throws Exception {
    try (Statement statement = connection.createStatement()) {
      note(sql, () -> statement.executeUpdate(sql));
    }
    show(sql, queries);
  }

  /** Notes the error of a write that must fail, then the rows of some queries. */
  void fail(String sql, String... queries) throws Exception {
    note(
        sql,
        () -> {
          run(sql);
          return "accepted";
        });
    assertThat(lines.get(lines.size() - 1)).doesNotEndWith("accepted");
    show(sql, queries);
  }

  void show(String occasion, String... queries) throws SQLException {
    for (String query : queries) {
      lines.add(occasion + " | " + query + ": " + Answer.of(connection, query).lines());
    }
  }

  /** Notes a value, or the error in its place. */
  void note(String what, Callable<?> call) throws Exception {
    String seen;
    try {
      seen = describe(call.call());
    } catch (BatchUpdateException e) {
      seen = "batch error " + e.getErrorCode() + Arrays.toString(e.getUpdateCounts());
    } catch (SQLException e) {
      seen = "error " + (e.getErrorCode() == 0 ? e.getSQLState() : e.getErrorCode());
    }
    lines.add(what + ": " + seen);
  }

  private static String describe(Object value) throws SQLException {
    if (value instanceof ResultSet result) {
      try (result) {
        List<Object> values = new ArrayList<>();
        while (result.next()) {
          values.add(result.getObject(1));
        }
        return values.isEmpty()
            ? "no rows"
            : "%d rows, hash %d, from %s %s"
                .formatted(
                    values.size(), values.hashCode(), values.get(0).getClass(), values.get(0));
      }
    }
    return Arrays.deepToString(new Object[] {value});
  }
}
