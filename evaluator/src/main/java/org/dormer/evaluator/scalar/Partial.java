package org.dormer.evaluator.scalar;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.dormer.evaluator.column.Vector;

/** A function of one row that is sure of its result only for some values. */
@FunctionalInterface
public interface Partial {
  /** Appends the result for a row, or else appends nothing and returns false. */
  boolean apply(Vector[] operands, int row, Vector result);

  /** The same, but NULL where an operand is NULL. */
  static Partial strict(Partial function) {
    return (operands, row, result) -> {
      for (Vector operand : operands) {
        if (operand.isNull(row)) {
          result.addNull();
          return true;
        }
      }
      return function.apply(operands, row, result);
    };
  }

  /** This function of some operands. Only the rows that it declines go to {@code otherwise}. */
  default Scalar orElse(List<Scalar> operands, Scalar otherwise) {
    return batch -> {
      Vector[] values = new Vector[operands.size()];
      Arrays.setAll(values, operand -> operands.get(operand).evaluate(batch));
      Vector sure = new Vector(batch.size());
      BitSet declined = new BitSet();
      for (int row = 0; row < batch.size(); row++) {
        if (!apply(values, row, sure)) {
          declined.set(row);
        }
      }
      return declined.isEmpty()
          ? sure
          : Choice.merge(
              declined::get, otherwise.evaluate(Choice.subset(batch, declined::get)), sure);
    };
  }
}
