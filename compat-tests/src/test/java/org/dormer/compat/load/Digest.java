package org.dormer.compat.load;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.function.LongConsumer;

/** A result in short: the number of its rows, and a hash of all their values. */
record Digest(long rows, long hash) {
  private static final long ODD = 0x9E3779B97F4A7C15L;

  /** Tells {@code progress} the number of each row that has been read. */
  static Digest of(ResultSet result, boolean ordered, LongConsumer progress) throws SQLException {
    int width = result.getMetaData().getColumnCount();
    long rows = 0;
    long hash = 0;
    while (result.next()) {
      long row = ordered ? rows : 0;
      for (int column = 1; column <= width; column++) {
        row =
            Long.rotateLeft((row + String.valueOf(result.getString(column)).hashCode()) * ODD, 29);
      }
      hash += row;
      progress.accept(++rows);
    }
    return new Digest(rows, hash);
  }
}
