package org.dormer.evaluator.aggregate;

import java.util.function.Supplier;

/**
 * Aggregates one range of rows after another. This is where the algorithm is chosen: two stacks
 * serve a range that has only moved forward, and a segment tree one that has moved back.
 */
public final class RangeAggregator<A extends Accumulator<A>> {
  private final TwoStacks<A> forward;
  private final SegmentTree<A> anywhere;
  private long furthestStart;
  private long furthestEnd;

  public RangeAggregator(Supplier<A> factory) {
    forward = new TwoStacks<>(factory);
    anywhere = new SegmentTree<>(factory);
  }

  /** The aggregate of the rows {@code [start, end)}, to be read before the next call. */
  public A aggregate(long start, long end) {
    if (start < furthestStart || end < furthestEnd) {
      return anywhere.aggregate(start, end);
    }
    furthestStart = start;
    furthestEnd = end;
    return forward.aggregate(start, end);
  }
}
