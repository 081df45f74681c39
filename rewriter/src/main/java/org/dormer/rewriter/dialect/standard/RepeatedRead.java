package org.dormer.rewriter.dialect.standard;

import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.ValueOrder;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.jspecify.annotations.Nullable;

/** The rows of a query, which can be compared with those that it gives later. */
final class RepeatedRead implements Rows {
  private final Sql query;
  private final List<DataType> types;
  private final Rows rows;
  private final long limit;
  private boolean complete;
  private long count;

  /** Of a hash of each row, so that their order makes no difference. */
  private long sum;

  RepeatedRead(Sql query, List<DataType> types, Rows rows) {
    this(query, types, rows, Long.MAX_VALUE);
  }

  private RepeatedRead(Sql query, List<DataType> types, Rows rows, long limit) {
    this.query = query;
    this.types = types;
    this.rows = rows;
    this.limit = limit;
  }

  @Override
  public @Nullable Batch next() {
    Batch batch = count == limit ? null : rows.next();
    complete = batch == null;
    for (int row = 0; batch != null && row < batch.size() && count < limit; row++, count++) {
      long hash = 1;
      for (Vector column : batch.columns()) {
        hash = ValueOrder.hash(hash, column, row);
      }
      sum += hash;
    }
    return batch;
  }

  @Override
  public void close() {
    rows.close();
  }

  /** Whether the query still gives the rows that were read of it. */
  boolean holds(Backend backend) {
    try (RepeatedRead again =
        new RepeatedRead(
            query, types, backend.read(query, types, count), complete ? Long.MAX_VALUE : count)) {
      while (!again.complete) {
        again.next();
      }
      return again.count == count && again.sum == sum;
    }
  }
}
