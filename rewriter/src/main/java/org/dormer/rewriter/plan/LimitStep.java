package org.dormer.rewriter.plan;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.operator.Limit;
import org.dormer.rewriter.expression.Term;

/** Cuts the result down to a slice, and counts the rows that were found. */
final class LimitStep extends UnaryStep {
  private final Slice slice;

  LimitStep(RelNode input, Slice slice) {
    super(input, List.of());
    this.slice = slice;
  }

  Slice slice() {
    return slice;
  }

  @Override
  UnaryStep over(RelNode other) {
    return new LimitStep(other, slice);
  }

  @Override
  Rows open(List<Term> wanted, Run run) {
    Slice.Range range = slice.range(run);
    Rows input = source().open(wanted, run);
    return slice.counting() == Slice.Counting.NONE
        ? new Limit(input, range.offset(), range.count())
        : new CountingLimit(input, range, slice.counting() == Slice.Counting.ALL, run);
  }

  @Override
  String details() {
    return "rows: " + slice;
  }
}
