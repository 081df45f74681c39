package org.dormer.evaluator.function;

import java.util.List;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/**
 * DISTINCT, for any aggregate: of the frame's rows that are equal in all the keys, it sees one.
 * Rows whose first argument is NULL are left out beforehand, as FILTER needs. NULL keys are equal.
 *
 * @param keys for an aggregate that computes with numbers, equal keys must mean equal numbers
 * @param keepLast whether the row that is seen is the last in the frame, and not the first. An
 *     aggregate that computes with numbers takes no notice.
 */
public record DistinctAggregate(WindowFunction aggregate, List<Scalar> keys, boolean keepLast)
    implements WindowFunction {
  /** COUNT(DISTINCT a, b, …), which leaves out the rows in which any key is NULL. */
  public static DistinctAggregate count(List<Scalar> keys) {
    Scalar complete =
        keys.stream()
            .reduce((a, b) -> RowWise.of(a, b, (left, right, row, result) -> result.addInteger(1)))
            .orElseThrow();
    return new DistinctAggregate(new Count(complete), keys, false);
  }

  @Override
  public Evaluation start(WindowContext context) {
    return aggregate.start(context.withoutDuplicates(keys, keepLast));
  }
}
