package org.dormer.evaluator.scalar;

import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.ValueOrder;
import org.dormer.evaluator.column.Vector;

/** IN with a list of constants, by {@link ValueOrder}. */
public final class Membership {
  private Membership() {}

  /** 1 for a value in the list. Any other gives NULL if the list has a NULL, and else 0. */
  public static Scalar of(Scalar values, List<Scalar> constants) {
    Batch once = new Batch(List.of(), 1);
    Vector[] sorted =
        constants.stream()
            .map(constant -> constant.evaluate(once))
            .filter(constant -> !constant.isNull(0))
            .sorted((a, b) -> ValueOrder.compare(a, 0, b, 0))
            .toArray(Vector[]::new);
    boolean hasNull = sorted.length < constants.size();
    return RowWise.of(
        values,
        (value, row, result) -> {
          if (contains(sorted, value, row)) {
            result.addInteger(1);
          } else if (hasNull) {
            result.addNull();
          } else {
            result.addInteger(0);
          }
        });
  }

  private static boolean contains(Vector[] sorted, Vector values, int row) {
    int low = 0;
    int high = sorted.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      int order = ValueOrder.compare(values, row, sorted[middle], 0);
      if (order == 0) {
        return true;
      } else if (order < 0) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return false;
  }
}
