package org.dormer.rewriter.plan;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.expression.Term;

/** Adds columns that Dormer computes row by row. */
final class Compute extends UnaryStep {
  private final List<Term> computed;

  Compute(RelNode input, List<Term> computed) {
    super(input, computed);
    this.computed = computed;
  }

  @Override
  UnaryStep over(RelNode other) {
    return new Compute(other, computed);
  }

  @Override
  Rows open(List<Term> wanted, Run run) {
    List<Term> needed = Layout.sources(wanted, source().terms());
    return new Layout(needed, run).project(source().open(needed, run), wanted);
  }

  @Override
  String details() {
    return "values: " + list(computed);
  }
}
