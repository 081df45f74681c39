package org.dormer.benchmarks;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A summary of every value of a result, whatever the order of its rows. A value counts with a
 * weight taken from its row's first column, so right values on the wrong rows change the sums.
 */
record Digest(long rows, List<Double> sums) {
  /** Told by label, because SQLite's metadata describes only the current row. */
  private static final Set<String> TEXT_COLUMNS = Set.of("city", "item", "placed", "note");

  /** Leaves room for floating sums in another order, and for a decimal's last digit. */
  private static final double TOLERANCE = 1e-8;

  static Digest read(Connection connection, String sql, List<Integer> parameters)
      throws SQLException {
    if (parameters.isEmpty()) {
      try (Statement statement = connection.createStatement()) {
        return read(statement.executeQuery(sql));
      }
    }
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.size(); i++) {
        statement.setInt(i + 1, parameters.get(i));
      }
      return read(statement.executeQuery());
    }
  }

  boolean agreesWith(Digest other) {
    return rows == other.rows
        && sums.size() == other.sums.size()
        && IntStream.range(0, sums.size())
            .allMatch(
                i ->
                    Math.abs(sums.get(i) - other.sums.get(i))
                        <= TOLERANCE * Math.max(1, Math.abs(sums.get(i))));
  }

  private static Digest read(ResultSet result) throws SQLException {
    boolean[] text = new boolean[result.getMetaData().getColumnCount()];
    for (int i = 0; i < text.length; i++) {
      text[i] = TEXT_COLUMNS.contains(result.getMetaData().getColumnLabel(i + 1));
    }
    double[] sums = new double[text.length];
    long rows = 0;
    for (; result.next(); rows++) {
      long weight = 1;
      for (int i = 0; i < text.length; i++) {
        double value =
            text[i] ? Objects.hashCode(result.getString(i + 1)) & 0xFFFF : result.getDouble(i + 1);
        sums[i] += weight * value;
        if (i == 0) {
          weight += (long) value & 0xFF;
        }
      }
    }
    return new Digest(rows, Arrays.stream(sums).boxed().toList());
  }
}
