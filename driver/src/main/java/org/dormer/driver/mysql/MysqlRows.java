package org.dormer.driver.mysql;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.dormer.driver.vendor.BatchedRows;
import org.dormer.driver.vendor.Errors;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.wire.ColumnDefinition;
import org.dormer.driver.wire.RowDecoder;
import org.dormer.driver.wire.ValueDecoder;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.DataType;

/** The rows of a MySQL query, decoded from their packets. */
final class MysqlRows extends BatchedRows {
  private final MysqlQuery query;
  private final RowDecoder decoder;
  private final boolean keepsWarnings;

  MysqlRows(
      MysqlDriver driver,
      Execution execution,
      MysqlQuery query,
      List<DataType> types,
      boolean keepsWarnings)
      throws SQLException {
    super(execution, types.size());
    this.query = query;
    this.keepsWarnings = keepsWarnings;
    MysqlDriver.Stream stream = query.executeForValues();
    List<ColumnDefinition> columns = driver.definitions(stream.metaData());
    if (!types.isEmpty() && columns.size() != types.size()) {
      throw Errors.changedColumns("it has other columns");
    }
    List<ValueDecoder> decoders = new ArrayList<>();
    for (ColumnDefinition column : columns.subList(0, types.size())) {
      decoders.add(new ValueDecoder(column, driver.codec(column), types.get(decoders.size())));
    }
    decoder = new RowDecoder(decoders, stream.binary());
  }

  @Override
  protected long readRow(Vector[] columns) throws SQLException {
    byte[] payload = query.next();
    return payload == null ? END : decoder.decode(payload, columns);
  }

  @Override
  protected void release(boolean exhausted) throws SQLException {
    try (query) {
      if (exhausted && keepsWarnings) {
        execution.warn(query.statement().getWarnings());
      }
    }
  }
}
