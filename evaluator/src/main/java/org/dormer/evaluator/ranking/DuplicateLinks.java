package org.dormer.evaluator.ranking;

import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.sort.SortKey;
import org.jspecify.annotations.Nullable;

/** Chains the rows of a span that have equal keys. */
final class DuplicateLinks {
  private final RowSpan span;
  private final Ranking ranking;
  private final RowIndexedArray previous;
  private final RowIndexedArray next;

  /** Null until it is asked for. */
  private @Nullable Boolean interchangeable;

  DuplicateLinks(RowSpan span, List<SortKey> keys, ScratchSpace scratch) {
    this.span = span;
    ranking = new Ranking(span, keys, 0, scratch);
    previous = new RowIndexedArray(span, ranking, this::rowBefore, scratch);
    next = new RowIndexedArray(span, ranking, this::rowAfter, scratch);
  }

  /** Chains the rows that the span has now. */
  void refresh() {
    previous.forget();
    next.forget();
    interchangeable = null;
    ranking.refresh();
  }

  /** The nearest earlier row with the same key, or -1. */
  long previous(long row) {
    return previous.get(row);
  }

  /** The nearest later row with the same key, or {@link Long#MAX_VALUE}. */
  long next(long row) {
    return next.get(row);
  }

  /**
   * Where to read a row's value: if possible from a duplicate at hand, as the row may be on disk.
   */
  long source(long row, long duplicateAtHand) {
    if (interchangeable == null) {
      interchangeable = !hasIntegersInBothForms();
    }
    return interchangeable ? duplicateAtHand : row;
  }

  /** 1 and 1.0 are duplicates, yet which of them is read decides the type of a sum. */
  private boolean hasIntegersInBothForms() {
    boolean integer = false;
    boolean wholeReal = false;
    try (Rows rows = span.rows()) {
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        Vector values = batch.column(0);
        for (int row = 0; row < batch.size(); row++) {
          integer |= values.isInteger(row);
          wholeReal |= values.isReal(row) && values.real(row) == Math.rint(values.real(row));
        }
      }
    }
    return integer && wholeReal;
  }

  private long rowBefore(long rank) {
    return ranking.startsKey(rank) ? -1 : ranking.row(rank - 1);
  }

  private long rowAfter(long rank) {
    return ranking.startsKey(rank + 1) ? Long.MAX_VALUE : ranking.row(rank + 1);
  }
}
