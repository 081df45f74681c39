package org.dormer.evaluator.operator;

import java.util.Arrays;
import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.RowSizes;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.sort.SortKey;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.evaluator.store.RowBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Drops rows that cannot rank within the first {@code k} of their partition, to spare the window
 * above it from sorting them. It keeps the input order and every row that does so rank, so exactly
 * those rows rank within {@code k} in the output, and with the same ranks.
 *
 * <p>A row that is not among the best of some rows is not among the best of all. A {@link
 * TopRowsPrefilter} drops most rows cheaply. Those that are left are collected and pruned exactly,
 * and more are then collected beside the survivors. Survivors that crowd the buffer are passed on
 * early, and if they are most of what was read, so is the rest of the input.
 */
public final class TopRows implements Rows {
  /** The function whose rank counts. */
  public enum Ties {
    ROW_NUMBER,
    RANK,
    DENSE_RANK
  }

  /** Few enough to stay in the cache, and to waste little on an input where little is dropped. */
  private static final int ROUND_ROWS = 1 << 16;

  private final Rows input;
  private final List<Integer> partitionBy;
  private final List<SortKey> orderBy;
  private final long k;
  private final Ties ties;
  private final Workspace workspace;
  private final RowBuffer buffer;
  private boolean pruning;
  private boolean exhausted;

  public TopRows(
      Rows input,
      List<Integer> partitionBy,
      List<SortKey> orderBy,
      long k,
      Ties ties,
      Workspace workspace) {
    pruning = k < ROUND_ROWS / 2;
    exhausted = k <= 0;
    if (exhausted || !pruning || orderBy.isEmpty()) {
      this.input = input;
    } else {
      Cutoffs cutoffs = new Cutoffs(partitionBy, (int) k, ties == Ties.DENSE_RANK, workspace);
      this.input = new TopRowsPrefilter(input, orderBy.get(0), cutoffs, workspace);
    }
    this.partitionBy = List.copyOf(partitionBy);
    this.orderBy = List.copyOf(orderBy);
    this.k = k;
    this.ties = ties;
    this.workspace = workspace;
    buffer = new RowBuffer(workspace.reserve(), QuickSelect.BYTES_PER_ROW);
  }

  @Override
  public @Nullable Batch next() {
    workspace.checkpoint();
    if (buffer.rows() == 0 && !exhausted) {
      if (!pruning) {
        return input.next();
      }
      collect();
    }
    return buffer.next();
  }

  @Override
  public void close() {
    buffer.close();
    input.close();
  }

  /** Leaves in the buffer the survivors of as much input as it has room for. */
  private void collect() {
    long read = 0;
    for (Batch batch = input.next(); batch != null; batch = input.next()) {
      workspace.checkpoint();
      read += batch.size();
      boolean room = buffer.add(batch);
      if (batch.isWide()) {
        return; // Pruning would copy it. The sort can spill it.
      }
      if (!room || buffer.rows() >= ROUND_ROWS) {
        int candidates = buffer.rows();
        if (!prune() || 2 * buffer.rows() > candidates) {
          pruning = 2L * buffer.rows() <= read;
          return;
        }
      }
    }
    exhausted = true;
    if (buffer.rows() > 0) {
      prune();
    }
  }

  /** Leaves only the best rows in the buffer, and returns whether there is room for more. */
  private boolean prune() {
    Batch candidates = buffer.take();
    int[] best = new QuickSelect(candidates, orderBy, ties, workspace).best(partitionBy, k);
    buffer.close();
    RowSizes sizes = new RowSizes(candidates);
    boolean room = true;
    for (int from = 0, to; from < best.length; from = to) {
      to = sizes.endOfBatch(best, from, Batch.TARGET_BYTES);
      room &= buffer.add(candidates.select(Arrays.copyOfRange(best, from, to), to - from));
    }
    return room;
  }
}
