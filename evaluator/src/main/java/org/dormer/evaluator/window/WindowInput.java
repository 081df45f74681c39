package org.dormer.evaluator.window;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.ranking.ScratchSpace;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.sort.ExternalSort;
import org.dormer.evaluator.sort.SortKey;
import org.dormer.evaluator.sort.SortedBatch;
import org.dormer.evaluator.spill.Reservation;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.evaluator.store.RowStore;

/**
 * Buffers the sorted rows, from the start of the current partition to a little past its end. Each
 * argument has a store of its own, so that a reader loads nothing else.
 */
final class WindowInput {
  private final ExternalSort sort;
  private final int partitionKeys;
  private final List<SortKey> orderBy;
  private final List<Integer> keep;
  private final Workspace workspace;
  private final Reservation memory;
  private final RowStore kept;
  private final RowStore sharedKeys;
  private final Map<Scalar, RowStore> arguments = new LinkedHashMap<>();
  private final List<NonNullRows> nonNullRows = new ArrayList<>();
  private final Map<Integer, GroupNumbers> groupNumbers = new LinkedHashMap<>();
  private final List<ScratchSpace> scratches = new ArrayList<>();
  private long size;
  private boolean exhausted;

  WindowInput(
      Rows input,
      List<Integer> partitionBy,
      List<SortKey> orderBy,
      List<Integer> keep,
      Workspace workspace) {
    List<SortKey> keys =
        Stream.concat(partitionBy.stream().map(SortKey::ascending), orderBy.stream()).toList();
    sort = new ExternalSort(input, keys, Long.MAX_VALUE, workspace);
    partitionKeys = partitionBy.size();
    this.orderBy = List.copyOf(orderBy);
    this.keep = List.copyOf(keep);
    this.workspace = workspace;
    memory = workspace.reserve();
    kept = new RowStore(workspace, memory);
    sharedKeys = new RowStore(workspace, memory);
  }

  SortKey firstOrderKey() {
    return orderBy.get(0);
  }

  /** A cursor over the columns that pass through to the output. */
  RowStore.Cursor keptColumns() {
    return kept.cursor();
  }

  ColumnReader values(Scalar argument) {
    RowStore store = arguments.computeIfAbsent(argument, unused -> new RowStore(workspace, memory));
    return new ColumnReader(store, 0, workspace);
  }

  NonNullRows nonNullRows(List<Scalar> columns) {
    NonNullRows rows = new NonNullRows(columns, workspace, memory);
    nonNullRows.add(rows);
    return rows;
  }

  /** Working memory that is given back when the input is closed. */
  ScratchSpace scratch() {
    // The stores are read in order, so they lose less by spilling than the working memory does.
    memory.limitShare(1.0 / 3);
    ScratchSpace scratch = new ScratchSpace(workspace);
    scratches.add(scratch);
    return scratch;
  }

  /** A reader of a number that rises by one from each group of peers to the next. */
  ColumnReader peerNumbers(int orderKeys) {
    return groupNumbers
        .computeIfAbsent(
            partitionKeys + orderKeys, keys -> new GroupNumbers(keys, workspace, memory))
        .reader();
  }

  GroupCursor partitions() {
    return peers(0);
  }

  GroupCursor peers(int orderKeys) {
    return new GroupCursor(
        this, new ColumnReader(sharedKeys, 0, workspace), partitionKeys + orderKeys);
  }

  /** Whether a row exists. It may be at most one past those already known to. */
  boolean has(long row) {
    return row < size || load();
  }

  /** Frees what neither the current partition nor the output from {@code nextRow} on needs. */
  void discard(long partitionStart, long nextRow) {
    kept.discardBefore(nextRow);
    sharedKeys.discardBefore(partitionStart);
    arguments.values().forEach(store -> store.discardBefore(partitionStart));
    nonNullRows.forEach(rows -> rows.discardBefore(partitionStart));
    groupNumbers.values().forEach(numbers -> numbers.discardBefore(partitionStart));
  }

  void close() {
    kept.close();
    sharedKeys.close();
    arguments.values().forEach(RowStore::close);
    nonNullRows.forEach(NonNullRows::close);
    groupNumbers.values().forEach(GroupNumbers::close);
    scratches.forEach(ScratchSpace::close);
    sort.close();
  }

  private boolean load() {
    SortedBatch sorted = exhausted ? null : sort.next();
    if (sorted == null) {
      exhausted = true;
      return false;
    }
    Batch rows = sorted.rows();
    sharedKeys.append(new Batch(List.of(sorted.sharedKeys()), rows.size()));
    arguments.forEach(
        (scalar, store) -> store.append(new Batch(List.of(scalar.evaluate(rows)), rows.size())));
    nonNullRows.forEach(store -> store.append(rows));
    groupNumbers.values().forEach(numbers -> numbers.append(sorted.sharedKeys()));
    kept.append(rows.project(keep));
    size += rows.size();
    return true;
  }
}
