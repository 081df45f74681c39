package org.dormer.evaluator.join;

import static org.dormer.evaluator.hash.KeyIndex.NONE;

import java.util.ArrayList;
import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Logic;
import org.dormer.evaluator.scalar.Scalar;

/** Rows of a left batch, in its order, each beside a row of a right batch or beside none. */
final class JoinPairs {
  private final Batch left;
  private final Batch right;
  private final int[] leftRows = new int[Batch.TARGET_ROWS];
  private final int[] rightRows = new int[Batch.TARGET_ROWS];
  private int count;

  JoinPairs(Batch left, Batch right) {
    this.left = left;
    this.right = right;
  }

  void add(int leftRow, int rightRow) {
    leftRows[count] = leftRow;
    rightRows[count++] = rightRow;
  }

  /** Drops the pairs for which a condition is not true. */
  void retain(Scalar condition) {
    if (count == 0) {
      return;
    }
    Vector verdicts = condition.evaluate(toBatch());
    int candidates = count;
    count = 0;
    for (int pair = 0; pair < candidates; pair++) {
      if (Logic.isTrue(verdicts, pair)) {
        add(leftRows[pair], rightRows[pair]);
      }
    }
  }

  void markLeftRows(boolean[] matched) {
    for (int pair = 0; pair < count; pair++) {
      matched[leftRows[pair]] = true;
    }
  }

  /** These pairs and, in their places, the left rows of {@code [from, to)} that have no match. */
  JoinPairs withUnmatched(boolean[] matched, int from, int to) {
    JoinPairs all = new JoinPairs(left, right);
    int pair = 0;
    for (int row = from; row < to; row++) {
      if (!matched[row]) {
        all.add(row, NONE);
      }
      for (; pair < count && leftRows[pair] == row; pair++) {
        all.add(row, rightRows[pair]);
      }
    }
    for (; pair < count; pair++) {
      all.add(leftRows[pair], rightRows[pair]);
    }
    return all;
  }

  boolean isEmpty() {
    return count == 0;
  }

  /** The left columns, then the right ones. */
  Batch toBatch() {
    boolean leftIntact = count == left.size();
    boolean padded = false;
    for (int pair = 0; pair < count; pair++) {
      leftIntact &= leftRows[pair] == pair;
      padded |= rightRows[pair] == NONE;
    }
    List<Vector> columns = new ArrayList<>();
    for (Vector column : left.columns()) {
      columns.add(leftIntact ? column : column.select(leftRows, count));
    }
    for (Vector column : right.columns()) {
      columns.add(padded ? selectOrNull(column) : column.select(rightRows, count));
    }
    return new Batch(columns, count);
  }

  private Vector selectOrNull(Vector column) {
    Vector values = new Vector(count);
    for (int pair = 0; pair < count; pair++) {
      if (rightRows[pair] == NONE) {
        values.addNull();
      } else {
        values.add(column, rightRows[pair]);
      }
    }
    return values;
  }
}
