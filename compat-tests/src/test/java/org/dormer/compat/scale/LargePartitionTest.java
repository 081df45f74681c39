package org.dormer.compat.scale;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.BitSet;
import java.util.function.IntToLongFunction;
import org.dormer.compat.Account;
import org.dormer.compat.Scratch;
import org.dormer.compat.Sqlite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargePartitionTest {
  private static final int ROWS = Integer.parseInt(System.getProperty("large.rows", "20000000"));

  /** A prime above any row count, so that its multiples visit each remainder once, out of order. */
  private static final long SCRAMBLER = 2_654_435_761L;

  @Test
  void windowsAndTheStepsAboveThemMayExceedTheHeap(@TempDir Path spillDirectory) throws Exception {
    try (Scratch database = Scratch.on(Sqlite.OLD)) {
      database.execute(
          """
          CREATE TABLE numbers AS
          WITH RECURSIVE counter (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM counter LIMIT %d)
          SELECT i * %d %% %d AS n FROM counter"""
              .formatted(ROWS, SCRAMBLER, ROWS));
      String output =
          SmallHeap.run(
              Check.class, spillDirectory, database.url(Account.READER), Integer.toString(ROWS));
      assertThat(output)
          .contains(
              ROWS + " rows are right", "GROUP BY is right", "DISTINCT is right", "JOIN is right");
      assertThat(spillDirectory).isEmptyDirectory();
    }
  }

  /** Runs in the small heap. */
  static final class Check {
    private Check() {}

    public static void main(String[] arguments) throws SQLException {
      int rows = Integer.parseInt(arguments[1]);
      try (Connection connection = DriverManager.getConnection(arguments[0]);
          Statement statement = connection.createStatement()) {
        checkOnePartition(statement, rows);
        checkStepsAboveAWindow(statement, rows / 4);
      }
    }

    /** Each step has as many different keys as there are pairs of rows, or more. */
    private static void checkStepsAboveAWindow(Statement statement, int pairs) throws SQLException {
      String with =
          "WITH r AS (SELECT n, ROW_NUMBER() OVER (ORDER BY n) AS rn FROM numbers WHERE n < %d) "
              .formatted(2 * pairs);
      checkRows(
          "GROUP BY",
          statement.executeQuery(
              with + "SELECT n %% %d, SUM(rn) FROM r GROUP BY 1".formatted(pairs)),
          pairs,
          n -> 2L * n + pairs + 2);
      checkRows(
          "DISTINCT",
          statement.executeQuery(
              with + "SELECT DISTINCT n %% %d, (rn - 1) %% %d * 3 FROM r".formatted(pairs, pairs)),
          pairs,
          n -> 3L * n);
      checkRows(
          "JOIN",
          statement.executeQuery(with + "SELECT a.n, b.rn FROM r a JOIN r b ON b.n = a.rn"),
          2 * pairs - 1,
          n -> n + 2L);
    }

    /** The first column must hold each number below the count once, and decides the second. */
    private static void checkRows(
        String step, ResultSet result, int count, IntToLongFunction second) throws SQLException {
      BitSet seen = new BitSet(count);
      try (result) {
        while (result.next()) {
          int n = result.getInt(1);
          expect("earlier copies", n, 0, seen.get(n) ? 1 : 0);
          expect(step, n, second.applyAsLong(n), result.getLong(2));
          seen.set(n);
        }
      }
      expect("rows", count, count, seen.cardinality());
      expect("the end", count, count, seen.length());
      System.out.println(step + " is right");
    }

    private static void checkOnePartition(Statement statement, int rows) throws SQLException {
      int width = rows / 2;
      // The values under MAX fall, so every row of the frame may yet become its maximum.
      String sql =
          """
          SELECT n, RANK() OVER (ORDER BY n / 4), SUM(n) OVER (ORDER BY n),
            MAX(-n) OVER (ORDER BY n ROWS %d PRECEDING)
          FROM numbers"""
              .formatted(width);
      BitSet seen = new BitSet(rows);
      try (ResultSet result = statement.executeQuery(sql)) {
        while (result.next()) {
          int n = result.getInt(1);
          expect("earlier copies", n, 0, seen.get(n) ? 1 : 0);
          expect("RANK", n, n / 4 * 4L + 1, result.getLong(2));
          expect("SUM", n, n * (n + 1L) / 2, result.getLong(3));
          expect("MAX", n, -Math.max(0, n - width), result.getLong(4));
          seen.set(n);
        }
      }
      System.out.println(seen.cardinality() + " rows are right");
    }

    private static void expect(String what, int n, long expected, long actual) {
      if (actual != expected) {
        throw new AssertionError("%s of %d: %d, not %d".formatted(what, n, actual, expected));
      }
    }
  }
}
