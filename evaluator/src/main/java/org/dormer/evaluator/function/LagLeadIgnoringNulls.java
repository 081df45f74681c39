package org.dormer.evaluator.function;

import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.ColumnReader;
import org.dormer.evaluator.window.NonNullRows;
import org.dormer.evaluator.window.Position;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/**
 * LAG and LEAD with IGNORE NULLS: as {@link LagLead}, but only the rows with a value count toward
 * the distance. A distance of 0 gives the current row's value, even if that is NULL.
 */
public record LagLeadIgnoringNulls(Scalar value, Scalar distance, Scalar fallback)
    implements WindowFunction {
  @Override
  public Evaluation start(WindowContext context) {
    Position position = context.position();
    NonNullRows present = context.nonNullRows(value);
    ColumnReader values = present.values(0);
    ColumnReader current = present.numbers();
    ColumnReader starts = present.numbers();
    ColumnReader ends = present.numbers();
    ColumnReader distances = context.values(distance);
    ColumnReader fallbacks = context.values(fallback);
    return results -> {
      long row = position.row();
      long before = current.integer(row);
      long after = current.integer(row + 1);
      int index = distances.seek(row);
      long rows = distances.vector().integer(index);
      if (!distances.vector().isInteger(index)
          || rows < starts.integer(position.partitionStart()) - before
          || rows > ends.integer(position.partitionEnd()) - after) {
        fallbacks.copy(row, results);
      } else if (rows == 0 && before == after) {
        results.addNull();
      } else {
        values.copy(rows > 0 ? after + rows - 1 : before + rows, results);
      }
    };
  }
}
