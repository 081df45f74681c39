package org.dormer.rewriter.plan;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.operator.Distinct;
import org.dormer.rewriter.expression.Term;

/** Keeps the first row of each key. */
final class DistinctStep extends UnaryStep {
  private final List<Term> keys;

  DistinctStep(RelNode input, List<Term> keys) {
    super(input, List.of());
    this.keys = keys;
  }

  @Override
  UnaryStep over(RelNode other) {
    return new DistinctStep(other, keys);
  }

  @Override
  Rows open(List<Term> wanted, Run run) {
    List<Term> needed = Layout.union(wanted, keys);
    Layout layout = new Layout(needed, run);
    return layout.project(
        new Distinct(source().open(needed, run), layout.indexes(keys), run.workspace()), wanted);
  }

  @Override
  String details() {
    return "keys: " + list(keys);
  }
}
