package org.dormer.evaluator.ranking;

import java.util.List;
import java.util.function.LongUnaryOperator;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.sort.ExternalSort;
import org.dormer.evaluator.sort.SortKey;
import org.dormer.evaluator.sort.SortedBatch;
import org.dormer.evaluator.store.LongArray;
import org.jspecify.annotations.Nullable;

/** A number that is known for each rank, laid out by row when it is first asked for. */
final class RowIndexedArray {
  private final RowSpan span;
  private final Ranking ranking;
  private final LongUnaryOperator ofRank;
  private final ScratchSpace scratch;
  private final LongArray numbers;
  private long start;
  private boolean filled;

  RowIndexedArray(RowSpan span, Ranking ranking, LongUnaryOperator ofRank, ScratchSpace scratch) {
    this.span = span;
    this.ranking = ranking;
    this.ofRank = ofRank;
    this.scratch = scratch;
    numbers = scratch.sequentialArray();
  }

  /** To be called whenever the ranking changes. */
  void forget() {
    filled = false;
    numbers.reset(0);
  }

  long get(long row) {
    if (!filled) {
      fill();
    }
    scratch.step();
    return numbers.get(row - start);
  }

  private void fill() {
    filled = true;
    start = span.start();
    long size = span.size();
    numbers.reset(size);
    if (!numbers.fitsInMemory()) {
      fillBySorting();
      return;
    }
    for (long rank = 0; rank < size; rank++) {
      scratch.step();
      numbers.set(ranking.row(rank) - start, ofRank.applyAsLong(rank));
    }
  }

  /** Writing in the order of the ranks would fetch a page from disk for each number. */
  private void fillBySorting() {
    numbers.reset(0);
    try (ExternalSort sort = scratch.sort(new Pairs(), List.of(SortKey.ascending(0)))) {
      SortedBatch sorted = sort.next();
      numbers.reset(span.size());
      for (long offset = 0; sorted != null; sorted = sort.next()) {
        Vector column = sorted.rows().column(1);
        for (int index = 0; index < column.size(); index++) {
          numbers.set(offset++, column.integer(index));
        }
      }
    }
  }

  /** The row and the number of each rank. */
  private final class Pairs implements Rows {
    private long rank;

    @Override
    public @Nullable Batch next() {
      int count = (int) Math.min(Batch.TARGET_ROWS, span.size() - rank);
      if (count == 0) {
        return null;
      }
      long[] rows = new long[count];
      long[] values = new long[count];
      for (int index = 0; index < count; index++, rank++) {
        rows[index] = ranking.row(rank);
        values[index] = ofRank.applyAsLong(rank);
      }
      return new Batch(List.of(Vector.ofIntegers(rows), Vector.ofIntegers(values)), count);
    }

    @Override
    public void close() {}
  }
}
