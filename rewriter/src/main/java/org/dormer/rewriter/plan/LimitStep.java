package org.dormer.rewriter.plan;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.term.Term;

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
  public Rows open(List<Term> wanted, Run run) {
    Slice.Range range = slice.range(run);
    return new CountingLimit(
        source().open(wanted, run), range, slice.query().countsFoundRows(), run);
  }

  @Override
  public String getRelTypeName() {
    return "Limit";
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("rows", slice);
  }
}
