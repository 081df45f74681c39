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
          bucketEnd = 0;
        }
        long before = position.rowsBefore(position.row());
        if (before >= bucketEnd) {
          long size = position.partitionSize() / count;
          long larger = position.partitionSize() % count;
          long inLarger = larger * (size + 1);
          bucket =
              1 + (before < inLarger ? before / (size + 1) : larger + (before - inLarger) / size);
          bucketEnd = bucket * size + Math.min(bucket, larger);
        }
        results.addInteger(bucket);
      }
    };
  }
}
