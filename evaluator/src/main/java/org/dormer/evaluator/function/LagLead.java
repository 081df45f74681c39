package org.dormer.evaluator.function;

import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.ColumnReader;
import org.dormer.evaluator.window.Position;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/**
 * LAG and LEAD: the value some rows away. A negative distance looks back.
 *
 * @param fallback read at the current row, if the distance is no INTEGER or leaves the partition
 */
public record LagLead(Scalar value, Scalar distance, Scalar fallback) implements WindowFunction {
  @Override
  public Evaluation start(WindowContext context) {
    Position position = context.position();
    ColumnReader values = context.values(value);
    ColumnReader distances = context.values(distance);
    ColumnReader fallbacks = context.values(fallback);
    return results -> {
      long row = position.row();
      int index = distances.seek(row);
      long rows = distances.vector().integer(index);
      if (distances.vector().isInteger(index)
          && rows >= position.partitionStart() - row
          && rows < position.partitionEnd() - row) {
        values.copy(row + rows, results);
      } else {
        fallbacks.copy(row, results);
      }
    };
  }
}
