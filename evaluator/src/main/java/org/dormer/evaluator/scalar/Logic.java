package org.dormer.evaluator.scalar;

import java.util.function.IntPredicate;
import org.dormer.evaluator.column.Vector;

/** Three-valued logic on numbers: zero is false, NULL is unknown, and results are 0, 1 or NULL. */
public final class Logic {
  private Logic() {}

  public static boolean isTrue(Vector values, int row) {
    return switch (values.kind(row)) {
      case NULL -> false;
      case INTEGER -> values.integer(row) != 0;
      case REAL -> values.real(row) != 0;
      case WIDE -> true;
      case TEXT, BLOB -> throw new IllegalArgumentException("A condition must be a number");
    };
  }

  public static Scalar not(Scalar operand) {
    return RowWise.of(
        operand, (value, row, result) -> result.addInteger(isTrue(value, row) ? 0 : 1));
  }

  public static Scalar isNull(Scalar operand) {
    return batch -> {
      Vector values = operand.evaluate(batch);
      Vector result = new Vector(batch.size());
      for (int row = 0; row < batch.size(); row++) {
        result.addInteger(values.isNull(row) ? 1 : 0);
      }
      return result;
    };
  }

  public static Scalar and(Scalar left, Scalar right) {
    return connect(left, right, false);
  }

  public static Scalar or(Scalar left, Scalar right) {
    return connect(left, right, true);
  }

  /** The right operand is evaluated only where the left one is not the decisive value. */
  private static Scalar connect(Scalar left, Scalar right, boolean decisive) {
    return batch -> {
      Vector lefts = left.evaluate(batch);
      IntPredicate open = row -> lefts.isNull(row) || isTrue(lefts, row) != decisive;
      Vector rights = right.evaluate(Choice.subset(batch, open));
      Vector result = new Vector(batch.size());
      int rightRow = -1;
      for (int row = 0; row < batch.size(); row++) {
        if (!open.test(row)
            || (!rights.isNull(++rightRow) && isTrue(rights, rightRow) == decisive)) {
          result.addInteger(decisive ? 1 : 0);
        } else if (lefts.isNull(row) || rights.isNull(rightRow)) {
          result.addNull();
        } else {
          result.addInteger(decisive ? 0 : 1);
        }
      }
      return result;
    };
  }
}
