package org.dormer.evaluator.function;

import org.dormer.evaluator.EvaluationException;
import org.dormer.evaluator.column.ValueOrder;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.window.ColumnReader;

/** Checks on the values that functions are given. */
final class Arguments {
  private Arguments() {}

  /** A number from 0 to 1. */
  static double fraction(ColumnReader values, long row) {
    int index = values.seek(row);
    Vector vector = values.vector();
    double fraction = vector.isNull(index) ? Double.NaN : ValueOrder.approximate(vector, index);
    if (fraction >= 0 && fraction <= 1) {
      return fraction;
    }
    throw new EvaluationException(
        EvaluationException.Reason.INVALID_ARGUMENT,
        "The fraction of a percentile must be a number from 0 to 1.");
  }

  static long positiveInteger(ColumnReader values, long row, String description) {
    int index = values.seek(row);
    Vector vector = values.vector();
    if (!vector.isInteger(index) || vector.integer(index) <= 0) {
      throw new EvaluationException(
          EvaluationException.Reason.INVALID_ARGUMENT,
          description + " must be a positive integer.");
    }
    return vector.integer(index);
  }
}
