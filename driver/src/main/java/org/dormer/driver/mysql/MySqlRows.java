package org.dormer.driver.mysql;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.dormer.driver.vendor.BatchedRows;
import org.dormer.driver.vendor.DriverErrors;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.wire.ColumnDefinition;
import org.dormer.driver.wire.RowDecoder;
import org.dormer.driver.wire.ValueDecoder;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.DataType;
import org.jspecify.annotations.Nullable;

/** The rows of a MySQL query, decoded from their packets. */
final class MySqlRows extends BatchedRows {
  private final MySqlChannel channel;
  private final MySqlChannel.@Nullable Command command;
  private final MySqlChannel.RowPackets packets;
  private final RowDecoder decoder;
  private final boolean reportsWarnings;
  private final AtomicBoolean mayHaveWarned = new AtomicBoolean(true);

  /** Closing the rows closes the query's command. */
  MySqlRows(
      MySqlChannel channel,
      Execution execution,
      OpenQuery query,
      List<DataType> types,
      boolean reportsWarnings)
      throws SQLException {
    super(execution, types.size());
    this.channel = channel;
    this.command = query.command();
    this.reportsWarnings = reportsWarnings;
    MySqlChannel.Result result = query.result();
    if (!types.isEmpty() && result.columns().size() != types.size()) {
      throw DriverErrors.changedColumns("it has other columns");
    }
    List<ValueDecoder> decoders = new ArrayList<>();
    for (ColumnDefinition column : result.columns().subList(0, types.size())) {
      decoders.add(new ValueDecoder(column, channel.codec(column), types.get(decoders.size())));
    }
    decoder = new RowDecoder(decoders, result.binary());
    packets = result.rows();
  }

  /** Becomes false if the rows end without a warning. */
  AtomicBoolean mayHaveWarned() {
    return mayHaveWarned;
  }

  @Override
  protected long readRow(Vector[] columns) throws SQLException {
    byte[] payload = packets.next();
    return payload == null ? END : decoder.decode(payload, columns);
  }

  @Override
  protected void release(boolean exhausted) throws SQLException {
    try (command) {
      if (exhausted && reportsWarnings && command != null) {
        mayHaveWarned.set(command.reportWarnings());
      }
    }
  }

  @Override
  protected BackendException failure(SQLException error) {
    return MySqlBackend.failure(channel, execution, error);
  }
}
