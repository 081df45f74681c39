package org.dormer.evaluator.window;

import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.spill.Reservation;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.evaluator.store.RowStore;

/** For each row, how many groups have started up to it. A group is equal in some leading keys. */
final class GroupNumbers {
  private final int keyCount;
  private final Workspace workspace;
  private final RowStore numbers;
  private long groups;

  GroupNumbers(int keyCount, Workspace workspace, Reservation memory) {
    this.keyCount = keyCount;
    this.workspace = workspace;
    numbers = new RowStore(workspace, memory);
  }

  ColumnReader reader() {
    return new ColumnReader(numbers, 0, workspace);
  }

  /** Takes, for each further row, the number of keys that it shares with the one before. */
  void append(Vector sharedKeys) {
    long[] added = new long[sharedKeys.size()];
    for (int row = 0; row < added.length; row++) {
      groups += sharedKeys.integer(row) < keyCount ? 1 : 0;
      added[row] = groups;
    }
    numbers.append(new Batch(List.of(Vector.ofIntegers(added)), added.length));
  }

  void discardBefore(long row) {
    numbers.discardBefore(row);
  }

  void close() {
    numbers.close();
  }
}
