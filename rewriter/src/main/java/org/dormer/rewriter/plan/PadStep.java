package org.dormer.rewriter.plan;

import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.operator.Concat;
import org.dormer.evaluator.operator.Project;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.rewriter.expression.Term;

/** Marks each row as present, and stands in a row of NULLs for none at all. */
final class PadStep extends Step {
  private final Term marker;

  PadStep(RelNode input, List<Term> columns, Term marker) {
    super(input.getCluster(), List.of(input), Layout.union(columns, List.of(marker)));
    this.marker = marker;
  }

  @Override
  Step over(List<RelNode> others) {
    return new PadStep(others.get(0), terms(), marker);
  }

  @Override
  Rows open(List<Term> wanted, Run run) {
    List<Term> needed = wanted.stream().filter(term -> term != marker).distinct().toList();
    Layout layout = new Layout(needed, run);
    Rows present =
        new Project(
            source(0).open(needed, run),
            wanted.stream()
                .map(term -> term == marker ? Exact.constant(1) : layout.scalar(term))
                .toList());
    Vector none = new Vector(1);
    none.addNull();
    Batch nulls = new Batch(Collections.nCopies(wanted.size(), none), 1);
    return new Deferred(
        () ->
            new Concat(
                List.of(Rows.of(Objects.requireNonNullElse(present.next(), nulls)), present)));
  }

  @Override
  String details() {
    return "to at least one row";
  }
}
