package org.dormer.driver.sqlite;

import java.sql.BatchUpdateException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.dormer.driver.vendor.Internals;
import org.dormer.driver.vendor.KeyRange;
import org.dormer.driver.vendor.WriteRules;

/** Writes as sqlite-jdbc reports them. Its one key is the connection's last rowid. */
record SqliteWrites(SqliteVendor vendor) implements WriteRules {
  @Override
  public Optional<String> noOpWrite() {
    return Optional.of("PRAGMA dormer"); // SQLite ignores a pragma that it does not know.
  }

  @Override
  public KeyRange keysOf(Statement executed) {
    return KeyRange.NONE;
  }

  @Override
  public ResultSet generatedKeys(Statement caller, List<KeyRange> keys) throws SQLException {
    boolean closeWithResult = true;
    return (ResultSet)
        Internals.get(
            vendor.calls().implementation(vendor.connection().createStatement()),
            "executeQuery",
            "SELECT last_insert_rowid()",
            closeWithResult);
  }

  @Override
  public boolean continuesBatchAfter(SQLException error) {
    return false;
  }

  @Override
  public SQLException batchFailure(
      List<SQLException> errors, long[] counts, int size, Statement caller) {
    SQLException error = errors.get(0);
    if (caller instanceof PreparedStatement) {
      return error;
    }
    int failed = counts.length - 1;
    String reason = String.valueOf(error.getMessage()).replaceFirst("^batch entry 0: ", "");
    return new BatchUpdateException(
        "batch entry " + failed + ": " + reason,
        null,
        0,
        Arrays.copyOf(Arrays.copyOf(counts, failed), size),
        error);
  }
}
