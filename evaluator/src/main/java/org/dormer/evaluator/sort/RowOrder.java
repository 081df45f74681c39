package org.dormer.evaluator.sort;

import java.util.List;
import org.dormer.evaluator.column.Batch;

/** Compares rows of batches by a list of keys. */
record RowOrder(List<SortKey> keys) {
  /**
   * Zero for rows with equal keys. Otherwise the sign gives their order, and the magnitude is one
   * more than the number of leading keys that they share.
   */
  int compare(Batch a, int rowA, Batch b, int rowB) {
    for (int index = 0; index < keys.size(); index++) {
      SortKey key = keys.get(index);
      int order = key.compare(a.column(key.column()), rowA, b.column(key.column()), rowB);
      if (order != 0) {
        return order < 0 ? -index - 1 : index + 1;
      }
    }
    return 0;
  }

  /** The place among the keys of the first one on a column, or -1. */
  int placeOf(int column) {
    for (int place = 0; place < keys.size(); place++) {
      if (keys.get(place).column() == column) {
        return place;
      }
    }
    return -1;
  }

  /** The number of leading keys that two rows share, given the result of comparing them. */
  int sharedKeys(int comparison) {
    return comparison == 0 ? keys.size() : Math.abs(comparison) - 1;
  }
}
