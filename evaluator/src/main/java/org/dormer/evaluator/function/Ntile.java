package org.dormer.evaluator.function;

import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.ColumnReader;
import org.dormer.evaluator.window.Position;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/**
 * NTILE: the number of the row's bucket. Sizes differ by one at most, the larger buckets first.
 *
 * @param buckets read at the partition's first row
 */
public record Ntile(Scalar buckets) implements WindowFunction {
  @Override
  public Evaluation start(WindowContext context) {
    Position position = context.position();
    ColumnReader counts = context.values(buckets);
    return new Evaluation() {
      private long count;
      private long bucket;
      private long bucketEnd;

      @Override
      public void addResult(Vector results) {
        if (position.row() == position.partitionStart()) {
          count = Arguments.positiveInteger(counts, position.row(), "The argument of NTILE");
          bucket = 0;
        }
        if (position.row() == bucketEnd) {
          long rows = position.partitionSize();
          bucketEnd += rows / count + (bucket < rows % count ? 1 : 0);
          bucket++;
        }
        results.addInteger(bucket);
      }
    };
  }
}
