package org.dormer.rewriter.plan;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.operator.Filter;
import org.dormer.evaluator.scalar.Logic;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.expression.Term;

/** Keeps the rows that meet a condition. A constant one is tested once, before anything is read. */
final class FilterStep extends UnaryStep {
  private final Term condition;

  FilterStep(RelNode input, Term condition) {
    super(input, List.of());
    this.condition = condition;
  }

  @Override
  UnaryStep over(RelNode other) {
    return new FilterStep(other, condition);
  }

  @Override
  Rows open(List<Term> wanted, Run run) {
    List<Term> read = Layout.sources(List.of(condition), source().terms());
    List<Term> needed = Layout.union(wanted, read);
    Layout layout = new Layout(needed, run);
    Scalar test = layout.scalar(condition);
    if (read.isEmpty()) {
      return Logic.isTrue(test.evaluate(new Batch(List.of(), 1)), 0)
          ? source().open(wanted, run)
          : Rows.of();
    }
    return layout.project(new Filter(source().open(needed, run), test), wanted);
  }

  @Override
  String details() {
    return "condition: " + condition;
  }
}
