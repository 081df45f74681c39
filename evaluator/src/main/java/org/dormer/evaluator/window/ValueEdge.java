package org.dormer.evaluator.window;

import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.sort.SortKey;

/**
 * The place where the first order key passes a target. The search starts from the last place and
 * doubles its stride, so it costs the logarithm of the distance moved.
 */
final class ValueEdge implements Edge {
  private final SortKey order;
  private final Values keys;
  private final Values targets;
  private final boolean monotonic;
  private final boolean isEnd;
  private long edge;

  ValueEdge(Bound.Value bound, boolean isEnd, WindowContext context) {
    order = context.firstOrderKey();
    keys = context.values(Scalar.column(order.column()));
    targets = context.values(bound.target());
    monotonic = bound.monotonic();
    this.isEnd = isEnd;
  }

  @Override
  public long locate(Position position) {
    int target = targets.seek(position.row());
    // The edge is in [low, high].
    long low = Math.max(edge, position.partitionStart());
    long high = position.partitionEnd();
    if (!monotonic) {
      for (long stride = 1; low > position.partitionStart(); stride *= 2) {
        if (isBefore(low - 1, target)) {
          break;
        }
        high = low - 1;
        low = Math.max(position.partitionStart(), low - stride);
      }
    }
    for (long origin = low; low < high; ) {
      long probe = low + Math.min(low - origin, high - low) / 2;
      if (isBefore(probe, target)) {
        low = probe + 1;
      } else {
        high = probe;
      }
    }
    edge = low;
    return edge;
  }

  private boolean isBefore(long row, int target) {
    int index = keys.seek(row);
    int comparison = order.compare(keys.vector(), index, targets.vector(), target);
    return isEnd ? comparison <= 0 : comparison < 0;
  }
}
