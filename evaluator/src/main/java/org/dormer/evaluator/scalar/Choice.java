package org.dormer.evaluator.scalar;

import java.util.AbstractList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;

/**
 * Scalars that evaluate an operand only for the rows that need it, so that a branch which is not
 * taken raises no error.
 */
public final class Choice {
  private Choice() {}

  /**
   * {@code then} where the condition, a number, is neither zero nor NULL; else {@code otherwise}.
   */
  public static Scalar of(Scalar condition, Scalar then, Scalar otherwise) {
    return batch -> {
      Vector conditions = condition.evaluate(batch);
      IntPredicate holds = row -> Logic.isTrue(conditions, row);
      Vector taken = then.evaluate(subset(batch, holds));
      Vector others = otherwise.evaluate(subset(batch, holds.negate()));
      return merge(holds, taken, others);
    };
  }

  /** The values of the rows that pass a test, and those of the others, in the order of the rows. */
  static Vector merge(IntPredicate holds, Vector taken, Vector others) {
    int size = taken.size() + others.size();
    Vector result = new Vector(size);
    int takenRow = 0;
    for (int row = 0; row < size; row++) {
      if (holds.test(row)) {
        result.add(taken, takenRow++);
      } else {
        result.add(others, row - takenRow);
      }
    }
    return result;
  }

  /** {@code first} unless it is NULL. */
  public static Scalar coalesce(Scalar first, Scalar second) {
    return batch -> {
      Vector firsts = first.evaluate(batch);
      Vector seconds = second.evaluate(subset(batch, firsts::isNull));
      Vector result = new Vector(batch.size());
      int secondRow = 0;
      for (int row = 0; row < batch.size(); row++) {
        if (firsts.isNull(row)) {
          result.add(seconds, secondRow++);
        } else {
          result.add(firsts, row);
        }
      }
      return result;
    };
  }

  /** The rows that pass a test. A column is copied only when it is read. */
  static Batch subset(Batch batch, IntPredicate test) {
    int[] rows = IntStream.range(0, batch.size()).filter(test).toArray();
    if (rows.length == batch.size()) {
      return batch;
    }
    List<Vector> columns =
        new AbstractList<>() {
          @Override
          public Vector get(int index) {
            return batch.column(index).select(rows, rows.length);
          }

          @Override
          public int size() {
            return batch.columns().size();
          }
        };
    return new Batch(columns, rows.length);
  }
}
