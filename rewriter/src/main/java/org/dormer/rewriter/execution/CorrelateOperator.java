package org.dormer.rewriter.execution;

import java.util.List;
import java.util.Optional;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.operator.Distinct;
import org.dormer.evaluator.operator.Project;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.plan.CorrelateNode;
import org.dormer.rewriter.plan.PlanNode;

/** Runs its second input once for each distinct row of its first. */
record CorrelateOperator(CorrelateNode node, Execution execution) {
  Rows open() {
    RowStore values = RowStore.drain(distinct(node.input(0)), execution.workspace());
    RowStore.Cursor cursor = values.cursor();
    PrimitiveIterator.OfLong rows = LongStream.range(0, values.size()).iterator();
    return Deferred.each(
        () -> {
          if (!rows.hasNext()) {
            return Optional.empty();
          }
          cursor.seek(rows.nextLong());
          return Optional.of(rowsFor(cursor.page().slice(cursor.index(), cursor.index() + 1)));
        },
        values::close);
  }

  private Rows rowsFor(Batch outer) {
    execution.provide(node.current(), outer);
    Stream<Scalar> inner = IntStream.range(0, node.input(1).width()).mapToObj(Scalar::column);
    return new Project(
        execution.open(node.input(1)),
        Stream.concat(outer.columns().stream().map(Scalar::constant), inner).toList());
  }

  /** A subquery can tell 1 from 1.0, so each value's kind is a key too. */
  private Rows distinct(PlanNode outer) {
    int width = outer.width();
    List<Scalar> values = IntStream.range(0, width).mapToObj(Scalar::column).toList();
    Stream<Scalar> kinds =
        values.stream()
            .map(
                value ->
                    RowWise.of(
                        value, (vector, row, kind) -> kind.addInteger(vector.isReal(row) ? 1 : 0)));
    Rows keyed = new Project(execution.open(outer), Stream.concat(values.stream(), kinds).toList());
    return new Project(
        new Distinct(keyed, IntStream.range(0, 2 * width).boxed().toList(), execution.workspace()),
        values);
  }
}
