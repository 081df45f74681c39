package org.dormer.proxy.protocol;

import java.io.IOException;
import java.util.List;
import org.dormer.driver.wire.PayloadWriter;
import org.dormer.evaluator.EvaluationException;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.evaluator.store.RowStore;

/**
 * The payload of a wide row, in pieces that are stored as a result is. So however slowly its client
 * reads, it takes no memory outside the budget.
 */
record WideRow(RowStore pieces, int length) {
  /** Less than a page of a store. */
  private static final int PIECE_BYTES = 60 << 10;

  static WideRow store(PayloadWriter payload, Workspace workspace) {
    RowStore pieces = new RowStore(workspace, workspace.reserveForResult());
    for (int from = 0; from < payload.size(); from += PIECE_BYTES) {
      Vector piece = new Vector(1);
      piece.addBlob(payload.array(), from, Math.min(PIECE_BYTES, payload.size() - from));
      pieces.append(new Batch(List.of(piece), 1));
    }
    return new WideRow(pieces, payload.size());
  }

  void send(PacketChannel link) throws IOException {
    link.begin(length);
    try (Rows rows = pieces.scan()) {
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        Vector piece = batch.column(0);
        link.append(piece.heap(), piece.offset(0), piece.length(0));
      }
    } catch (EvaluationException unreadable) {
      throw new IOException("No error can follow half of a row", unreadable);
    }
  }
}
