package org.dormer.evaluator.function;

import java.util.List;
import org.dormer.evaluator.Runs;
import org.dormer.evaluator.Table;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.Bound;
import org.dormer.evaluator.window.Frame;
import org.dormer.evaluator.window.Window;
import org.dormer.evaluator.window.WindowCall;
import org.dormer.evaluator.window.WindowFunction;

/** Runs one function over one partition of values, in their order. */
final class Calls {
  static final Scalar VALUE = Scalar.column(0);
  static final Frame WHOLE = rows(-Long.MAX_VALUE, Long.MAX_VALUE);
  static final Frame GROWING = rows(-Long.MAX_VALUE, 0);

  private Calls() {}

  static Frame rows(long start, long end) {
    return new Frame(
        Frame.Unit.ROWS, new Bound.Offset(start), new Bound.Offset(end), Frame.Exclusion.NO_OTHERS);
  }

  static List<Object> over(WindowFunction function, Frame frame, Object... values) {
    List<WindowCall> calls = List.of(new WindowCall(function, 0, frame));
    Rows input = Table.column(values).scan(Batch.TARGET_ROWS);
    return Runs.run(
            Long.MAX_VALUE,
            workspace -> new Window(input, List.of(), List.of(), calls, List.of(), workspace))
        .values(0);
  }
}
