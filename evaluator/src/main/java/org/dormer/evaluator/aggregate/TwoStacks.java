package org.dormer.evaluator.aggregate;

import java.util.function.Supplier;

/**
 * Aggregates ranges whose ends never move back, at a constant cost for each.
 *
 * <p>The range is split in two. Rows enter the back part, which is one accumulator. They leave the
 * front part, for which the aggregate of every suffix is known. When the front is used up, the
 * whole range becomes the front. A range that only grows never has a front, so its rows are added
 * once, from left to right.
 */
final class TwoStacks<A extends Accumulator<A>> {
  private final SuffixAggregates<A> front;
  private final A back;
  private final A whole;
  private final int rescanLimit;

  /** The back part is the rows {@code [split, backEnd)}. */
  private long split;

  private long backEnd;

  TwoStacks(Supplier<A> factory) {
    front = new SuffixAggregates<>(factory);
    back = factory.get();
    whole = factory.get();
    rescanLimit = back.rescanLimit();
  }

  A aggregate(long start, long end) {
    if (start > split) {
      boolean afresh = start >= backEnd || end - start <= rescanLimit;
      split = afresh ? start : end;
      backEnd = split;
      back.clear();
      if (!afresh) {
        front.cover(start, end);
      }
    }
    if (end > backEnd) {
      back.add(backEnd, end);
      backEnd = end;
    }
    if (start == split) {
      return back;
    }
    whole.combine(front.from(start), back);
    return whole;
  }
}
