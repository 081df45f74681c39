package org.dormer.driver.standard;

import java.sql.BatchUpdateException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import javax.sql.rowset.CachedRowSet;
import javax.sql.rowset.RowSetMetaDataImpl;
import javax.sql.rowset.RowSetProvider;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.vendor.KeyRange;
import org.dormer.driver.vendor.WriteRules;

/** Writes as JDBC describes them. A batch ends at its first failure. */
final class StandardWrites implements WriteRules {
  private static final String CURSOR_IS_CLOSED = "24501";
  private static final String LABEL = "GENERATED_KEY";

  /** Every standard statement that returns no rows changes something, or needs some right. */
  @Override
  public Optional<String> noOpWrite() {
    return Optional.empty();
  }

  @Override
  public KeyRange keysOf(Statement executed) {
    return KeyRange.NONE;
  }

  @Override
  public ResultSet generatedKeys(Statement caller, List<KeyRange> keys) throws SQLException {
    RowSetMetaDataImpl metaData = new RowSetMetaDataImpl();
    metaData.setColumnCount(1);
    metaData.setColumnName(1, LABEL);
    metaData.setColumnLabel(1, LABEL);
    metaData.setColumnType(1, Types.BIGINT);
    CachedRowSet rows = RowSetProvider.newFactory().createCachedRowSet();
    rows.setMetaData(metaData);
    for (KeyRange run : keys) {
      for (long i = 0; i < run.size(); i++) {
        rows.afterLast();
        rows.moveToInsertRow();
        rows.updateLong(1, run.first() + i * run.step());
        rows.insertRow();
        rows.moveToCurrentRow();
      }
    }
    rows.beforeFirst();
    return rows;
  }

  /** Notes the numeric keys that a write has generated, as runs of consecutive ones. */
  static void noteKeys(Statement executed, Execution execution) throws SQLException {
    try (ResultSet keys = executed.getGeneratedKeys()) {
      KeyRange run = KeyRange.NONE;
      while (keys != null && keys.next()) {
        if (keys.getMetaData().getColumnCount() > 0 && keys.getObject(1) instanceof Number key) {
          boolean follows = run.size() > 0 && key.longValue() == run.first() + run.size();
          if (!follows) {
            execution.generated(run);
          }
          run =
              follows
                  ? new KeyRange(run.first(), 1, run.size() + 1)
                  : new KeyRange(key.longValue(), 1, 1);
        }
      }
      execution.generated(run);
    } catch (SQLException failure) {
      // HSQLDB shares one result among all writes that generate nothing, and the first closes it.
      if (!CURSOR_IS_CLOSED.equals(failure.getSQLState())) {
        throw failure;
      }
    }
  }

  @Override
  public boolean continuesBatchAfter(SQLException error) {
    return false;
  }

  @Override
  public SQLException batchFailure(
      List<SQLException> errors, long[] counts, int size, Statement caller) {
    SQLException error = errors.get(0);
    return new BatchUpdateException(
        error.getMessage(),
        error.getSQLState(),
        error.getErrorCode(),
        Arrays.copyOf(counts, counts.length - 1),
        error);
  }
}
