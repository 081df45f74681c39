package org.dormer.evaluator.sort;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.spill.Reservation;
import org.dormer.evaluator.spill.Workspace;
import org.jspecify.annotations.Nullable;

/**
 * A stable sort of any number of rows. It sorts as many as its reservation holds, writes them out
 * as a run if more follow, and merges the runs.
 */
public final class ExternalSort implements AutoCloseable {
  /** A merge may take this much outside the budget, so that it never needs many passes. */
  private static final long MIN_MERGE_BYTES = 1 << 20;

  /** Every round of a merge looks at each of its runs, which bounds how many are worth taking. */
  private static final int MAX_MERGED_RUNS = 256;

  private final Rows input;
  private final RowOrder order;
  private final boolean keyless;
  private final long limit;
  private final Workspace workspace;
  private final Reservation memory;
  private final SortBuffer buffer = new SortBuffer();
  private final List<SortedRun> runs = new ArrayList<>();
  private @Nullable SortedRows output;
  private boolean inputClosed;

  /** One row that at least {@code limit} rows already read come before or equal. */
  private @Nullable Batch cutoff;

  /**
   * Reads nothing until the first {@link #next}.
   *
   * @param limit how many rows will be read; those after them may be missing or out of order
   */
  public ExternalSort(Rows input, List<SortKey> keys, long limit, Workspace workspace) {
    this(input, keys, limit, workspace, workspace.reserve());
  }

  /** For one of many sorts in a row, which use the same empty reservation in turn. */
  public ExternalSort(
      Rows input, List<SortKey> keys, long limit, Workspace workspace, Reservation memory) {
    this.input = input;
    this.limit = limit;
    this.workspace = workspace;
    keyless = keys.isEmpty();
    order = new RowOrder(List.copyOf(keys));
    this.memory = memory;
  }

  /** The next rows, or null after the last. */
  public @Nullable SortedBatch next() {
    if (output == null) {
      output = keyless ? unsorted() : sort();
    }
    workspace.checkpoint();
    SortedBatch batch = output.next(Batch.TARGET_BYTES);
    if (batch == null) {
      close();
    }
    return batch;
  }

  @Override
  public void close() {
    output = maxBytes -> null;
    buffer.clear();
    runs.forEach(SortedRun::free);
    memory.clear();
    closeInput();
  }

  private void closeInput() {
    if (!inputClosed) {
      inputClosed = true;
      input.close();
    }
  }

  /** Without keys the input is in order as it comes, and need not be held here. */
  private SortedRows unsorted() {
    return new SortedRows() {
      private boolean first = true;

      @Override
      public @Nullable SortedBatch next(int maxBytes) {
        Batch batch = input.next();
        if (batch == null) {
          return null;
        }
        long[] sharedKeys = new long[batch.size()];
        sharedKeys[0] = first ? -1 : 0;
        first = false;
        return new SortedBatch(batch, Vector.ofIntegers(sharedKeys));
      }
    };
  }

  private SortedRows sort() {
    for (Batch batch = input.next(); batch != null; batch = input.next()) {
      workspace.checkpoint();
      add(cutoff == null ? batch : before(cutoff, batch));
    }
    closeInput();
    if (runs.isEmpty()) {
      return buffer.rows() == 0 ? maxBytes -> null : sortInMemory();
    }
    if (buffer.rows() > 0) {
      spill();
    }
    return merge();
  }

  private SortedRows sortInMemory() {
    long scratch = (long) buffer.rows() * (RowSorter.BYTES_PER_ROW - Permutation.BYTES_PER_ROW);
    Permutation sorted = buffer.sort(order, workspace);
    memory.shrink(scratch);
    return sorted;
  }

  private void add(Batch batch) {
    if (batch.size() == 0) {
      return;
    }
    boolean room = buffer.add(batch.compact(), memory);
    long surplus = buffer.rows() - limit;
    if (surplus >= limit && (!room || surplus >= Batch.TARGET_ROWS)) {
      room = dropSurplus();
    }
    if (!room) {
      spill();
    }
  }

  /** Keeps only the first {@code limit} rows of the buffer, and returns whether there is room. */
  private boolean dropSurplus() {
    Permutation sorted = buffer.sort(order, workspace);
    memory.clear();
    boolean room = true;
    while (buffer.rows() < limit) {
      Batch batch = requireNonNull(sorted.next(Batch.TARGET_BYTES)).materialize();
      int count = (int) Math.min(batch.size(), limit - buffer.rows());
      room &= buffer.add(batch.slice(0, count), memory);
      cutoff = batch.slice(count - 1, count);
    }
    return room;
  }

  private Batch before(Batch bound, Batch batch) {
    return batch.filter(row -> order.compare(batch, row, bound, 0) < 0);
  }

  private void spill() {
    SortedRun run = new SortedRun();
    runs.add(run);
    run.write(buffer.sort(order, workspace), limit, workspace);
    memory.clear();
  }

  /** Merges neighbouring runs, which keeps the sort stable, until one merge can take them all. */
  private SortedRows merge() {
    int first = 0;
    for (int fanIn = reserveMerge(); runs.size() > fanIn; fanIn = reserveMerge()) {
      int count = Math.min(fanIn, runs.size() - fanIn + 1);
      if (first + count > runs.size()) {
        first = 0;
      }
      SortedRun merged = new SortedRun();
      runs.add(first++, merged);
      List<SortedRun> sources = runs.subList(first, first + count);
      merged.write(new Merge(sources, order, workspace), limit, workspace);
      sources.forEach(SortedRun::free);
      sources.clear();
    }
    return new Merge(runs, order, workspace);
  }

  /** Reserves memory for merging as many runs as possible, and returns how many. */
  private int reserveMerge() {
    memory.clear();
    long bytesPerRun = runs.stream().mapToLong(SortedRun::mergeBytes).max().orElseThrow();
    int fanIn = (int) Math.max(2, Math.min(MAX_MERGED_RUNS, MIN_MERGE_BYTES / bytesPerRun));
    while (fanIn < Math.min(runs.size(), MAX_MERGED_RUNS) && memory.tryGrow(bytesPerRun)) {
      fanIn++;
    }
    return fanIn;
  }
}
