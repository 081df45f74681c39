package org.dormer.compat.scale;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.dormer.compat.Account;
import org.dormer.compat.Scratch;
import org.dormer.compat.Sqlite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code -Dmoving.rows} and {@code -Dmoving.width} change the size. */
class MovingHolisticTest {
  private static final int ROWS = Integer.getInteger("moving.rows", 10_000_000);
  private static final int WIDTH = Integer.getInteger("moving.width", 100_000);

  /** A prime. Squares modulo it come in no order, and repeat within a wide frame. */
  private static final int VALUES = 1_000_003;

  @Test
  void aMovingMedianAndDistinctCountMayExceedTheHeap(@TempDir Path spillDirectory)
      throws Exception {
    try (Scratch database = Scratch.on(Sqlite.OLD)) {
      String output =
          SmallHeap.run(
              Check.class,
              spillDirectory,
              database.url(Account.READER),
              Integer.toString(ROWS),
              Integer.toString(WIDTH));

      assertThat(output).contains(ROWS + " rows are right");
      assertThat(spillDirectory).isEmptyDirectory();
    }
  }

  /** Runs in the small heap, and follows the frame with a count of each value. */
  static final class Check {
    private final int[] counts = new int[VALUES];

    /** A Fenwick tree over the counts. */
    private final int[] sums = new int[Integer.highestOneBit(VALUES) * 2];

    private int distinct;

    public static void main(String[] arguments) throws SQLException {
      int width = Integer.parseInt(arguments[2]);
      String sql =
          """
          WITH RECURSIVE counter (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM counter LIMIT %s)
          SELECT MEDIAN(v) OVER w, COUNT(DISTINCT v) OVER w
          FROM (SELECT n, (n * n + n / 7) %% %d AS v FROM counter)
          WINDOW w AS (ORDER BY n ROWS %d PRECEDING) ORDER BY n"""
              .formatted(arguments[1], VALUES, width - 1);
      Check frame = new Check();
      int n = 0;
      try (Connection connection = DriverManager.getConnection(arguments[0]);
          Statement statement = connection.createStatement();
          ResultSet result = statement.executeQuery(sql)) {
        for (; result.next(); n++) {
          frame.change(n, 1);
          if (n >= width) {
            frame.change(n - width, -1);
          }
          int size = Math.min(n + 1, width);
          double median = (frame.valueAt((size - 1) / 2) + frame.valueAt(size / 2)) / 2.0;
          if (result.getDouble(1) != median || result.getInt(2) != frame.distinct) {
            throw new AssertionError(
                "row %d: %s and %s, not %s and %s"
                    .formatted(n, result.getDouble(1), result.getInt(2), median, frame.distinct));
          }
        }
      }
      System.out.println(n + " rows are right");
    }

    private void change(long n, int step) {
      int value = (int) ((n * n + n / 7) % VALUES);
      distinct -= Integer.signum(counts[value]);
      counts[value] += step;
      distinct += Integer.signum(counts[value]);
      for (int node = value + 1; node < sums.length; node += node & -node) {
        sums[node] += step;
      }
    }

    private int valueAt(int index) {
      int value = 0;
      int rest = index;
      for (int stride = sums.length / 2; stride > 0; stride /= 2) {
        if (sums[value + stride] <= rest) {
          value += stride;
          rest -= sums[value];
        }
      }
      return value;
    }
  }
}
