package org.dormer.evaluator.store;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.dormer.evaluator.admission.Ticket;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.column.VectorSlice;
import org.dormer.evaluator.spill.Reservation;
import org.jspecify.annotations.Nullable;

/** Collects batches in memory, to be taken as one large batch or read again as they came. */
public final class RowBuffer implements Rows {
  /** Keeps rows and the offsets in a vector's heap well within an {@code int}. */
  private static final long MAX_BYTES = 1L << 30;

  private final Reservation memory;
  private final int extraBytesPerRow;
  private final Queue<Batch> batches = new ArrayDeque<>();
  private int rows;
  private long bytes;

  /** Also reserves {@code extraBytesPerRow} for the caller's work on the large batch. */
  public RowBuffer(Reservation memory, int extraBytesPerRow) {
    this.memory = memory;
    this.extraBytesPerRow = extraBytesPerRow;
  }

  public int rows() {
    return rows;
  }

  /** Adds a batch in any case, and returns whether there is room for more. */
  public boolean add(Batch added) {
    Ticket.claim(added.byteSize());
    Batch batch = added.compact();
    batches.add(batch);
    rows += batch.size();
    bytes += memoryFor(batch);
    return bytes < MAX_BYTES && memory.tryKeep(batch, memoryFor(batch));
  }

  /** Hands over all the rows, of which there must be some. Their memory stays reserved. */
  public Batch take() {
    List<Vector> columns = new ArrayList<>();
    for (int index = 0; index < batches.element().columns().size(); index++) {
      List<VectorSlice> slices = new ArrayList<>();
      for (Batch batch : batches) {
        slices.add(new VectorSlice(batch.column(index), 0, batch.size()));
      }
      columns.add(VectorSlice.concatenate(slices));
    }
    Batch all = new Batch(columns, rows);
    forget();
    return all;
  }

  /** Hands over the oldest batch and gives back its memory. */
  @Override
  public @Nullable Batch next() {
    Batch batch = batches.poll();
    if (batch != null) {
      rows -= batch.size();
      bytes -= memoryFor(batch);
      memory.shrink(memoryFor(batch));
    }
    return batch;
  }

  /** Empties the buffer and its reservation. It may be filled again. */
  @Override
  public void close() {
    forget();
    memory.clear();
  }

  private void forget() {
    batches.clear();
    rows = 0;
    bytes = 0;
  }

  /** The values are held twice while they are being copied. */
  private long memoryFor(Batch batch) {
    return batch.footprint() + batch.byteSize() + (long) extraBytesPerRow * batch.size();
  }
}
