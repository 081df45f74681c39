package org.dormer.evaluator.aggregate;

/** Aggregates one range of rows after another. */
public interface RangeAggregator<A extends Accumulator<A>> {
  /** The aggregate of the rows {@code [start, end)}, to be read before the next call. */
  A aggregate(long start, long end);
}
