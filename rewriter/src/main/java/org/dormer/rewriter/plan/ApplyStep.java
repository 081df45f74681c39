package org.dormer.rewriter.plan;

import java.util.List;
import java.util.Optional;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.operator.Distinct;
import org.dormer.evaluator.operator.Project;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.RowSource;

/** Runs its second input once for each distinct row of its first. */
final class ApplyStep extends Step {
  private final RowSource.CorrelatedRows current;

  ApplyStep(List<? extends RelNode> inputs, RowSource.CorrelatedRows current, List<Term> columns) {
    super(inputs.get(0).getCluster(), inputs, columns);
    this.current = current;
  }

  @Override
  Step over(List<RelNode> others) {
    return new ApplyStep(others, current, terms());
  }

  @Override
  Rows open(List<Term> wanted, Run run) {
    List<Term> outer = current.columns();
    List<Term> inner = wanted.stream().filter(term -> !outer.contains(term)).toList();
    return new Deferred(
        () -> {
          RowStore values =
              RowStore.drain(
                  distinct(source(0).open(outer, run), outer.size(), run), run.workspace());
          RowStore.Cursor cursor = values.cursor();
          PrimitiveIterator.OfLong rows = LongStream.range(0, values.size()).iterator();
          return Deferred.each(
              () -> {
                if (!rows.hasNext()) {
                  return Optional.empty();
                }
                cursor.seek(rows.nextLong());
                Batch row = cursor.page().slice(cursor.index(), cursor.index() + 1);
                run.give(current, row);
                List<Scalar> columns =
                    wanted.stream()
                        .map(
                            term ->
                                outer.contains(term)
                                    ? Scalar.constant(row.column(outer.indexOf(term)))
                                    : Scalar.column(inner.indexOf(term)))
                        .toList();
                return Optional.of(new Project(source(1).open(inner, run), columns));
              },
              values::close);
        });
  }

  /** A subquery can tell 1 from 1.0, so each value's kind is a key too. */
  private static Rows distinct(Rows rows, int width, Run run) {
    List<Scalar> values = IntStream.range(0, width).mapToObj(Scalar::column).toList();
    Stream<Scalar> kinds =
        values.stream()
            .map(
                value ->
                    RowWise.of(
                        value, (vector, row, kind) -> kind.addInteger(vector.isReal(row) ? 1 : 0)));
    Rows keyed = new Project(rows, Stream.concat(values.stream(), kinds).toList());
    return new Project(
        new Distinct(keyed, IntStream.range(0, 2 * width).boxed().toList(), run.workspace()),
        values);
  }

  @Override
  String details() {
    return "the second input for each: " + list(current.columns());
  }
}
