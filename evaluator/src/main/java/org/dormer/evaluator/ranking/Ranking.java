package org.dormer.evaluator.ranking;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.sort.ExternalSort;
import org.dormer.evaluator.sort.SortKey;
import org.dormer.evaluator.sort.SortedBatch;
import org.dormer.evaluator.store.LongArray;
import org.dormer.evaluator.store.RowStore;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a span in the order of some keys. A row's rank is its place in that order, from 0. Of
 * rows with equal keys, the earlier has the lower rank.
 */
public final class Ranking {
  private final RowSpan span;
  private final List<SortKey> keys = new ArrayList<>();

  /** The span's columns that go into the sort: first the carried ones, and then other keys. */
  private final List<Integer> columns;

  private final List<Integer> carried;
  private final ScratchSpace scratch;
  private final LongArray rows;
  private final RowIndexedArray ranks;

  /** The lowest rank of each key, and the rank after the last. */
  private final HierarchicalBitSet keyStarts;

  private RowStore values;
  private RowStore.Cursor cursor;

  /** Also keeps, in the order of the ranks, so many leading columns of the span. */
  Ranking(RowSpan span, List<SortKey> keys, int carriedColumns, ScratchSpace scratch) {
    this.span = span;
    this.scratch = scratch;
    carried = IntStream.range(0, carriedColumns).boxed().toList();
    columns =
        Stream.concat(carried.stream(), keys.stream().map(SortKey::column)).distinct().toList();
    for (SortKey key : keys) {
      this.keys.add(new SortKey(columns.indexOf(key.column()), key.descending(), key.nullsFirst()));
    }
    rows = scratch.sequentialArray();
    ranks = new RowIndexedArray(span, this, rank -> rank, scratch);
    keyStarts = new HierarchicalBitSet(scratch);
    values = scratch.store();
    cursor = values.cursor();
  }

  /** The carried columns of a rank. The cursor is the same for all ranks. */
  RowStore.Cursor seek(long rank) {
    cursor.seek(rank);
    return cursor;
  }

  /** Ranks the rows that the span has now. */
  void refresh() {
    scratch.discard(values);
    values = scratch.store();
    cursor = values.cursor();
    ranks.forget();
    rows.reset(0);
    keyStarts.reset(size());
    keyStarts.add(size());
    try (ExternalSort sort = scratch.sort(numbered(span.rows()), keys)) {
      SortedBatch sorted = sort.next();
      // Only now, so that the sort has had the first claim on memory.
      rows.reset(size());
      for (long rank = 0; sorted != null; sorted = sort.next()) {
        keep(sorted, rank);
        rank += sorted.rows().size();
      }
    }
  }

  long size() {
    return span.size();
  }

  long row(long rank) {
    return rows.get(rank);
  }

  long rank(long row) {
    return ranks.get(row);
  }

  /** Whether a rank is the lowest of its key, or the one after the last. */
  boolean startsKey(long rank) {
    return keyStarts.contains(rank);
  }

  /** The lowest rank with the same key. */
  long keyStart(long rank) {
    return keyStarts.floor(rank);
  }

  /** The lowest rank with a later key. */
  long keyEnd(long rank) {
    return keyStarts.ceiling(rank + 1);
  }

  private void keep(SortedBatch sorted, long firstRank) {
    Vector positions = sorted.rows().column(columns.size());
    Vector sharedKeys = sorted.sharedKeys();
    for (int index = 0; index < positions.size(); index++) {
      rows.set(firstRank + index, positions.integer(index));
      if (sharedKeys.integer(index) < keys.size()) {
        keyStarts.add(firstRank + index);
      }
    }
    if (!carried.isEmpty()) {
      values.append(sorted.rows().project(carried));
    }
  }

  /** The columns to be sorted, and then each row's position. */
  private Rows numbered(Rows input) {
    return new Rows() {
      private long row = span.start();

      @Override
      public @Nullable Batch next() {
        Batch batch = input.next();
        if (batch == null) {
          return null;
        }
        long[] positions = new long[batch.size()];
        for (int index = 0; index < positions.length; index++) {
          positions[index] = row++;
        }
        return batch.project(columns).with(Vector.ofIntegers(positions));
      }

      @Override
      public void close() {
        input.close();
      }
    };
  }
}
