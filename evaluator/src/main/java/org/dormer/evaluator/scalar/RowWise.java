package org.dormer.evaluator.scalar;

import java.util.EnumSet;
import java.util.Set;
import org.dormer.evaluator.column.Kind;
import org.dormer.evaluator.column.Vector;

/** Scalars that give NULL for a NULL operand, and otherwise work a row at a time. */
public final class RowWise {
  /** Appends the result for one value that is not NULL. */
  @FunctionalInterface
  public interface Unary {
    void apply(Vector value, int row, Vector result);
  }

  /** Appends the result for two values that are not NULL. */
  @FunctionalInterface
  public interface Binary {
    void apply(Vector left, Vector right, int row, Vector result);
  }

  private RowWise() {}

  public static Scalar of(Scalar operand, Unary operation) {
    return batch -> apply(operand.evaluate(batch), operation);
  }

  public static Scalar of(Scalar left, Scalar right, Binary operation) {
    return batch -> {
      Vector lefts = left.evaluate(batch);
      Vector rights = right.evaluate(batch);
      Vector result = new Vector(batch.size());
      for (int row = 0; row < batch.size(); row++) {
        if (lefts.isNull(row) || rights.isNull(row)) {
          result.addNull();
        } else {
          operation.apply(lefts, rights, row, result);
        }
      }
      return result;
    };
  }

  /** Converts the values of some kinds and keeps the rest; a vector with none is not copied. */
  public static Scalar converting(Scalar operand, Set<Kind> kinds, Unary conversion) {
    Set<Kind> converted = EnumSet.copyOf(kinds);
    Unary operation =
        (value, row, result) -> {
          if (converted.contains(value.kind(row))) {
            conversion.apply(value, row, result);
          } else {
            result.add(value, row);
          }
        };
    return batch -> {
      Vector values = operand.evaluate(batch);
      for (int row = 0; row < values.size(); row++) {
        if (converted.contains(values.kind(row))) {
          return apply(values, operation);
        }
      }
      return values;
    };
  }

  private static Vector apply(Vector values, Unary operation) {
    Vector result = new Vector(values.size());
    for (int row = 0; row < values.size(); row++) {
      if (values.isNull(row)) {
        result.addNull();
      } else {
        operation.apply(values, row, result);
      }
    }
    return result;
  }
}
