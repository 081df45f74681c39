package org.dormer.rewriter.plan;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.operator.TopRows;
import org.dormer.rewriter.relation.Rel;
import org.dormer.rewriter.term.Term;
import org.dormer.rewriter.term.Windowed;

/** Drops, before a sort, most rows that cannot be among the first of their partition. */
final class TopStep extends UnaryStep {
  private final Rel.Top top;

  TopStep(RelNode input, Rel.Top top) {
    super(input, List.of());
    this.top = top;
  }

  /** Whether no function would notice that the rows after the top ones are missing. */
  static boolean isSafe(Rel.Top top, List<Windowed> calls) {
    Windowed.Over over = top.rank().over();
    Set<String> rankings =
        Stream.of(TopRows.Ties.values()).map(Enum::name).collect(Collectors.toSet());
    return calls.contains(top.rank())
        && calls.stream()
            .allMatch(
                call ->
                    rankings.contains(call.name())
                        && call.over().partitionBy().equals(over.partitionBy())
                        && call.over().orderBy().equals(over.orderBy()));
  }

  @Override
  UnaryStep over(RelNode other) {
    return new TopStep(other, top);
  }

  @Override
  Rows open(List<Term> wanted, Run run) {
    Windowed.Over over = top.rank().over();
    List<Term> needed = Layout.union(wanted, over.keys());
    Layout layout = new Layout(needed, run);
    Vector bound = layout.scalar(top.bound()).evaluate(new Batch(List.of(), 1));
    if (!bound.isInteger(0)) {
      return source().open(wanted, run);
    }
    Rows rows =
        new TopRows(
            source().open(needed, run),
            layout.indexes(over.partitionBy()),
            layout.sortKeys(over.orderBy()),
            bound.integer(0),
            TopRows.Ties.valueOf(top.rank().name()),
            run.workspace());
    return layout.project(rows, wanted);
  }

  @Override
  String details() {
    return "rows of each partition: " + top.bound() + "; by: " + top.rank();
  }
}
