package org.dormer.evaluator.function;

import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.ColumnReader;
import org.dormer.evaluator.window.Position;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/**
 * NTILE for a count that varies: each row gets the bucket that {@link Ntile} of its count gives.
 */
public record NtilePerRow(Scalar buckets) implements WindowFunction {
  @Override
  public Evaluation start(WindowContext context) {
    Position position = context.position();
    ColumnReader counts = context.values(buckets);
    return results -> {
      long count = Arguments.positiveInteger(counts, position.row(), "The argument of NTILE");
      long index = position.row() - position.partitionStart();
      long small = position.partitionSize() / count;
      long larger = position.partitionSize() % count;
      boolean inLarger = index < larger * (small + 1);
      results.addInteger(1 + (inLarger ? index / (small + 1) : (index - larger) / small));
    };
  }
}
