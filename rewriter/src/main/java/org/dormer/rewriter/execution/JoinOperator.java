package org.dormer.rewriter.execution;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.join.Join;
import org.dormer.evaluator.operator.Distinct;
import org.dormer.evaluator.operator.Filter;
import org.dormer.evaluator.operator.Project;
import org.dormer.evaluator.scalar.Logic;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.plan.JoinNode;
import org.dormer.rewriter.relation.KeyList;

/** Joins two inputs, after giving the keys of one to the other if the plan has a lookup. */
record JoinOperator(JoinNode node, Execution execution) {
  Rows open() {
    Rows left = execution.open(node.input(0));
    Rows right = execution.open(node.input(1));
    if (node.lookups().isEmpty()) {
      return join(0, left, right);
    }
    int side = node.sideOf(node.lookups().get(0).values());
    return new Deferred(() -> side == 0 ? lookUp(0, left, right) : lookUp(1, right, left));
  }

  /**
   * The backend looks up every combination of the listed values, so those count toward the limit.
   */
  private boolean provideKeys(RowStore rows) {
    long room = KeyList.MAX_VALUES;
    boolean any = false;
    for (JoinNode.Lookup lookup : node.lookups()) {
      Rows values = new Project(rows.scan(), List.of(Scalar.column(node.inSide(lookup.values()))));
      Rows present = new Filter(values, Logic.not(Logic.isNull(Scalar.column(0))));
      Batch listed =
          Batches.gather(new Distinct(present, List.of(0), execution.workspace()), 1, room)
              .orElse(null);
      execution.provide(lookup.provided(), listed);
      room /= listed == null ? 1 : Math.max(1, listed.size());
      any |= listed != null;
    }
    return any;
  }

  private Rows lookUp(int side, Rows first, Rows second) {
    RowStore stored = RowStore.drain(first, execution.workspace());
    boolean narrowed = provideKeys(stored);
    // The probing side gives the order, as the outer loop would. The other is held, so an inner
    // join
    // holds the stored side if the second has not been narrowed.
    return Deferred.closing(
        node.isOuter() || narrowed
            ? join(side, stored.scan(), second)
            : join(1 - side, second, stored.scan()),
        stored::close);
  }

  /** Joins with this input probing the other. The fields stay in the order of the node. */
  private Rows join(int side, Rows probing, Rows held) {
    int probingWidth = node.input(side).width();
    IntUnaryOperator place =
        field -> node.inSide(field) + (node.sideOf(field) == side ? 0 : probingWidth);
    List<Integer> leftKeys = node.on().leftKeys();
    List<Integer> rightKeys = node.on().rightKeys().stream().map(node::inSide).toList();
    RexNode residual = node.on().residual();
    Rows rows =
        new Join(
            probing,
            held,
            side == 0 ? leftKeys : rightKeys,
            side == 0 ? rightKeys : leftKeys,
            node.width() - probingWidth,
            node.isOuter(),
            residual == null ? null : execution.expressions().bind(residual, place),
            execution.workspace());
    return side == 0
        ? rows
        : new Project(
            rows, IntStream.range(0, node.width()).map(place).mapToObj(Scalar::column).toList());
  }
}
