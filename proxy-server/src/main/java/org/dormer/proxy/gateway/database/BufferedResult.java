package org.dormer.proxy.gateway.database;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.dormer.evaluator.admission.Ticket;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.evaluator.store.RowStore;
import org.dormer.proxy.protocol.OkPacket;
import org.dormer.proxy.protocol.ResultSetReply;
import org.dormer.rewriter.session.Settings;
import org.jspecify.annotations.Nullable;

/**
 * A whole result, in memory while the budget lasts and on disk after that. Since every value is
 * seen before the first is sent, a column's type can suit all of them, and a slow reader holds none
 * of the database's locks.
 */
final class BufferedResult implements AutoCloseable {
  private static final int FIRST_CAPACITY = 16;

  /** So small that a plain query of narrow rows never waits for admission. */
  private static final int BATCH_BYTES = Ticket.FREE_BYTES / 2;

  private final List<ColumnTypeInference> inferences;
  private final Workspace workspace;
  private final RowStore store;
  private final List<Vector> pending = new ArrayList<>();
  private int pendingRows;

  BufferedResult(List<ColumnTypeInference> inferences, Settings settings) {
    this.inferences = inferences;
    workspace = settings.workspace(() -> {});
    store = new RowStore(workspace, workspace.reserveForResult());
    inferences.forEach(inference -> pending.add(new Vector(FIRST_CAPACITY)));
  }

  /** Each value is a Long, a Double, a String, a byte array or null. */
  void add(List<?> row) {
    long bytes = 0;
    for (int i = 0; i < inferences.size(); i++) {
      inferences.get(i).add(row.get(i), pending.get(i));
      bytes += pending.get(i).byteSize();
    }
    if (++pendingRows == Batch.TARGET_ROWS || bytes >= BATCH_BYTES) {
      flush();
    }
  }

  private void flush() {
    int rows = pendingRows;
    if (rows > 0) {
      store.append(new Batch(List.copyOf(pending), rows));
      pending.replaceAll(full -> new Vector(FIRST_CAPACITY));
      pendingRows = 0;
    }
  }

  /** Hands the table over: closing the result's rows closes it. */
  ResultSetReply toResult(int status) {
    flush();
    return new ResultSetReply(
        inferences.stream().map(ColumnTypeInference::column).toList(), rows(), OkPacket.of(status));
  }

  private Rows rows() {
    Rows stored = store.scan();
    return new Rows() {
      @Override
      public @Nullable Batch next() {
        Batch batch = stored.next();
        return batch == null ? null : convert(batch);
      }

      @Override
      public void close() {
        BufferedResult.this.close();
      }
    };
  }

  private Batch convert(Batch batch) {
    return new Batch(
        IntStream.range(0, inferences.size())
            .mapToObj(i -> inferences.get(i).convert(batch.column(i)))
            .toList(),
        batch.size());
  }

  @Override
  public void close() {
    workspace.close();
  }
}
