package org.dormer.rewriter.plan;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.join.Join;
import org.dormer.evaluator.operator.Distinct;
import org.dormer.evaluator.operator.Filter;
import org.dormer.evaluator.operator.Project;
import org.dormer.evaluator.scalar.Logic;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.KeyList;
import org.dormer.rewriter.relation.RowSource;

/**
 * Joins two inputs. It gives only their own columns: anything computed from those may turn NULL.
 */
final class JoinStep extends Step {
  private final RowSource.Join join;

  JoinStep(List<? extends RelNode> sides, RowSource.Join join, List<Term> columns) {
    super(sides.get(0).getCluster(), sides, columns);
    this.join = join;
  }

  /** Everything that one side must give. */
  static List<Term> needs(RowSource.Join join, boolean left, List<Term> wanted) {
    List<Term> read =
        Layout.union(
            wanted, Layout.sources(Stream.ofNullable(join.residual()).toList(), List.of()));
    RowSource.Lookup lookup = join.lookup();
    return Stream.of(
            read.stream().filter(term -> RowSource.owns(join.left(), term) == left),
            (left ? join.leftKeys() : join.rightKeys()).stream(),
            Stream.ofNullable(
                lookup != null && lookup.leftFirst() == left ? lookup.values() : null))
        .flatMap(terms -> terms)
        .distinct()
        .toList();
  }

  @Override
  Step over(List<RelNode> others) {
    return new JoinStep(others, join, terms());
  }

  @Override
  Rows open(List<Term> wanted, Run run) {
    Side left =
        new Side(
            needs(join, true, wanted),
            join.leftKeys(),
            source(0).open(needs(join, true, wanted), run));
    Side right =
        new Side(
            needs(join, false, wanted),
            join.rightKeys(),
            source(1).open(needs(join, false, wanted), run));
    RowSource.Lookup lookup = join.lookup();
    if (lookup == null) {
      return join(left, right, wanted, run);
    }
    return new Deferred(
        () -> {
          Side first = lookup.leftFirst() ? left : right;
          Side second = lookup.leftFirst() ? right : left;
          RowStore stored = RowStore.drain(first.rows(), run.workspace());
          Rows values =
              new Project(
                  stored.scan(), List.of(Scalar.column(first.columns().indexOf(lookup.values()))));
          Rows present = new Filter(values, Logic.not(Logic.isNull(Scalar.column(0))));
          Batch listed =
              Batches.gather(
                      new Distinct(present, List.of(0), run.workspace()), 1, KeyList.MAX_VALUES)
                  .orElse(null);
          run.give(lookup.given(), listed);
          Side again = new Side(first.columns(), first.keys(), stored.scan());
          // The left side gives the order, as the outer loop would. The right side is held, so an
          // inner join puts the stored side there if the other has not been narrowed.
          return Deferred.closing(
              join.outer() || listed != null
                  ? join(again, second, wanted, run)
                  : join(second, again, wanted, run),
              stored::close);
        });
  }

  private Rows join(Side left, Side right, List<Term> wanted, Run run) {
    Layout layout =
        new Layout(Stream.concat(left.columns().stream(), right.columns().stream()).toList(), run);
    Term residual = join.residual();

    Rows rows =
        new Join(
            left.rows(),
            right.rows(),
            left.keyIndexes(),
            right.keyIndexes(),
            right.columns().size(),
            join.outer(),
            residual == null ? null : layout.scalar(residual),
            run.workspace());
    return layout.project(rows, wanted);
  }

  @Override
  String details() {
    Stream<String> keys =
        IntStream.range(0, join.leftKeys().size())
            .mapToObj(i -> join.leftKeys().get(i) + " = " + join.rightKeys().get(i));
    return (join.outer() ? "left" : "inner")
        + "; on: "
        + list(Stream.concat(keys, Stream.ofNullable(join.residual())).toList());
  }

  private record Side(List<Term> columns, List<Term> keys, Rows rows) {
    List<Integer> keyIndexes() {
      return keys.stream().map(columns::indexOf).toList();
    }
  }
}
