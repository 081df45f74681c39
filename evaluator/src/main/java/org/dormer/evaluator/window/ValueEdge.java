package org.dormer.evaluator.window;

import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.sort.SortKey;

/** The place where the first order key passes a target. */
final class ValueEdge extends SearchedEdge {
  private final SortKey order;
  private final ColumnReader keys;
  private final ColumnReader targets;
  private final boolean isEnd;
  private int target;

  ValueEdge(Bound.Value bound, boolean isEnd, WindowContext context) {
    super(bound.monotonic());
    order = context.firstOrderKey();
    keys = context.values(Scalar.column(order.column()));
    targets = context.values(bound.target());
    this.isEnd = isEnd;
  }

  @Override
  void aim(Position position) {
    target = targets.seek(position.row());
  }

  @Override
  boolean isBefore(long row) {
    int index = keys.seek(row);
    int comparison = order.compare(keys.vector(), index, targets.vector(), target);
    return isEnd ? comparison <= 0 : comparison < 0;
  }
}
