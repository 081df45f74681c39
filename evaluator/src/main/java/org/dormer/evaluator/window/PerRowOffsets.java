package org.dormer.evaluator.window;

import org.dormer.evaluator.EvaluationException;
import org.dormer.evaluator.column.Vector;

/** Reads the offsets of a {@link Bound.PerRow}. */
record PerRowOffsets(ColumnReader offsets, boolean preceding) {
  /** The current row's offset, negative if it is PRECEDING. It is cut short of any overflow. */
  long of(Position position) {
    int index = offsets.seek(position.row());
    Vector vector = offsets.vector();
    if (!vector.isInteger(index) || vector.integer(index) < 0) {
      throw new EvaluationException(
          EvaluationException.Reason.INVALID_ARGUMENT,
          "The offset of a frame must be a non-negative integer in every row.");
    }
    long offset = Math.min(vector.integer(index), position.partitionSize());
    return preceding ? -offset : offset;
  }
}
