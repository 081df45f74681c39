package org.dormer.rewriter.plan;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.type.RelDataType;
import org.dormer.rewriter.term.Term;

/** A step that reads one other, and may add columns to it. */
abstract class UnaryStep extends SingleRel implements Step {
  private final List<Term> terms;

  UnaryStep(RelNode input, List<? extends Term> added) {
    super(input.getCluster(), input.getTraitSet(), input);
    this.terms = Layout.union(((Step) input.stripped()).terms(), added);
  }

  /** The same step over another input. */
  abstract UnaryStep over(RelNode other);

  final Step source() {
    return (Step) getInput().stripped();
  }

  @Override
  public final List<Term> terms() {
    return terms;
  }

  @Override
  public final RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return over(sole(inputs));
  }

  @Override
  protected final RelDataType deriveRowType() {
    return RowTypes.of(getCluster(), terms);
  }
}
