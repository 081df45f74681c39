package org.dormer.rewriter.plan;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.operator.TopRows;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.RowSource;

/** Drops, before a sort, most rows that cannot be among the first of their partition. */
final class TopStep extends UnaryStep {
  private final RowSource.Top top;

  TopStep(RelNode input, RowSource.Top top) {
    super(input, List.of());
    this.top = top;
  }

  /** Whether no function would notice that the rows after the top ones are missing. */
  static boolean isSafe(RowSource.Top top, List<OverCall> calls) {
    OverCall.Over over = top.rank().over();

    return calls.contains(top.rank())
        && calls.stream()
            .allMatch(
                call ->
                    isRanking(call)
                        && call.over().partitionBy().equals(over.partitionBy())
                        && call.over().orderBy().equals(over.orderBy()));
  }

  static boolean isRanking(OverCall call) {
    return Stream.of(TopRows.Ties.values()).anyMatch(ties -> ties.name().equals(call.name()));
  }

  /** The same over a pull of the first rows, if there is only one partition. */
  Optional<Step> overFirstRows(Pull pull) {
    OverCall.Over over = top.rank().over();
    boolean ties = top.rank().name().equals("RANK") && !over.orderBy().isEmpty();
    if (!over.partitionBy().isEmpty() || !(ties || top.rank().name().equals("ROW_NUMBER"))) {
      return Optional.empty();
    }
    return pull.first(
            new FirstRowsPull.Wish(
                over.orderBy(),
                run -> bound(run).orElse(Long.MAX_VALUE),
                ties ? over.orderBy() : List.of()))
        .map(this::over);
  }

  private OptionalLong bound(Run run) {
    Vector bound = new Layout(List.of(), run).scalar(top.bound()).evaluate(new Batch(List.of(), 1));
    return bound.isInteger(0) ? OptionalLong.of(bound.integer(0)) : OptionalLong.empty();
  }

  @Override
  UnaryStep over(RelNode other) {
    return new TopStep(other, top);
  }

  @Override
  Rows open(List<Term> wanted, Run run) {
    OverCall.Over over = top.rank().over();
    List<Term> needed = Layout.union(wanted, over.keys());
    Layout layout = new Layout(needed, run);
    OptionalLong bound = bound(run);
    if (bound.isEmpty()) {
      return source().open(wanted, run);
    }
    Rows rows =
        new TopRows(
            source().open(needed, run),
            layout.indexes(over.partitionBy()),
            layout.sortKeys(over.orderBy()),
            bound.getAsLong(),
            TopRows.Ties.valueOf(top.rank().name()),
            run.workspace());
    return layout.project(rows, wanted);
  }

  @Override
  String details() {
    return "rows of each partition: " + top.bound() + "; by: " + top.rank();
  }
}
