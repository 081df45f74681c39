package org.dormer.driver.mysql.connector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.BatchUpdateException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.dormer.driver.vendor.KeyRange;
import org.dormer.driver.vendor.WriteRules;
import org.dormer.driver.wire.ColumnDefinition;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.SqlType;

/** Generated keys and batch errors, as the two drivers for MySQL report them. */
record MySqlWrites(Connector driver) implements WriteRules {
  private static final DataType KEY = DataType.of(SqlType.BIGINT, 20, 0).asUnsigned();

  @Override
  public Optional<String> noOpWrite() {
    return Optional.of("DO 0");
  }

  @Override
  public KeyRange keysOf(Statement executed) throws SQLException {
    return KeyRange.of(executed.getGeneratedKeys());
  }

  @Override
  public ResultSet generatedKeys(Statement caller, List<KeyRange> keys) throws SQLException {
    String label = caller.getGeneratedKeys().getMetaData().getColumnLabel(1);
    return driver.listResult(
        ColumnDefinition.of(new Column(label, KEY, null)),
        keys.stream().flatMap(KeyRange::digits).map(key -> key.getBytes(UTF_8)).toList());
  }

  @Override
  public boolean continuesBatchAfter(SQLException error) throws SQLException {
    return driver.continuesBatchAfter(error);
  }

  @Override
  public SQLException batchFailure(
      List<SQLException> errors, long[] counts, int size, Statement caller) {
    SQLException error = driver.reportedOf(errors);
    long[] all = Arrays.copyOf(counts, size);
    Arrays.fill(all, counts.length, size, Statement.EXECUTE_FAILED);
    return new BatchUpdateException(
        error.getMessage(), error.getSQLState(), error.getErrorCode(), all, error);
  }
}
