package org.dormer.benchmarks;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A summary of every value of a result. A value counts with a signed weight, taken from its row's
 * first column and texts, so right values on the wrong rows change the sums.
 *
 * @param norms for each column the root of its terms' squares, which rounding errors scale with
 */
record ResultChecksum(long rows, List<Double> sums, List<Double> norms) {
  /** Stands for NULL, which must differ from zero. */
  private static final double NULL = -0.37;

  private enum Kind {
    UNKNOWN,
    NUMBER,
    TEXT
  }

  /** With {@code ordered}, a row's position counts too. */
  static ResultChecksum read(ResultSet result, boolean ordered) throws SQLException {
    Kind[] kinds = new Kind[result.getMetaData().getColumnCount()];
    Arrays.fill(kinds, Kind.UNKNOWN);
    double[] sums = new double[kinds.length];
    double[] squares = new double[kinds.length];
    long rows = 0;
    for (; result.next(); rows++) {
      long key = ordered ? rows : 0;
      for (int i = 0; i < kinds.length; i++) {
        if (kinds[i] == Kind.UNKNOWN) {
          kinds[i] = kindOf(result, i + 1);
        }
        double value = value(result, i + 1, kinds[i]);
        if (i == 0 || (kinds[i] == Kind.TEXT && value != NULL)) {
          key = (key + Math.round(value) + 1) * 0x9E3779B97F4A7C15L;
          key ^= key << 29;
        }
        double term = value * ((key >> 56) | 1);
        sums[i] += term;
        squares[i] += term * term;
      }
    }
    return new ResultChecksum(
        rows,
        Arrays.stream(sums).boxed().toList(),
        Arrays.stream(squares).map(Math::sqrt).boxed().toList());
  }

  /** Empty if the two agree within a relative error of each value. */
  String differenceFrom(ResultChecksum expected, double tolerance) {
    if (rows != expected.rows || sums.size() != expected.sums.size()) {
      return "%d rows of %d columns instead of %d of %d"
          .formatted(rows, sums.size(), expected.rows, expected.sums.size());
    }
    List<Integer> columns =
        IntStream.range(0, sums.size())
            .filter(
                i ->
                    !(Math.abs(sums.get(i) - expected.sums.get(i))
                        <= tolerance * expected.norms.get(i)))
            .mapToObj(i -> i + 1)
            .toList();
    return columns.isEmpty() ? "" : "other values in columns " + columns;
  }

  /** Told by the first value, because SQLite's metadata describes only the current row. */
  private static Kind kindOf(ResultSet result, int column) throws SQLException {
    Object value = result.getObject(column);
    if (value == null) {
      return Kind.UNKNOWN;
    }
    return value instanceof Number ? Kind.NUMBER : Kind.TEXT;
  }

  private static double value(ResultSet result, int column, Kind kind) throws SQLException {
    if (kind == Kind.NUMBER) {
      double number = result.getDouble(column);
      // DuckDB reads NULL as NaN.
      return (number == 0 || Double.isNaN(number)) && result.wasNull() ? NULL : number;
    }
    String text = result.getString(column);
    return text == null ? NULL : text.hashCode() & 0xFFFFF;
  }
}
