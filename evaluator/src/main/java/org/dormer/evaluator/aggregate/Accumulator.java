package org.dormer.evaluator.aggregate;

/**
 * The aggregate of a set of rows, in a state of bounded size. Nothing is ever taken out of it, so a
 * row that has left a frame cannot distort a later result.
 *
 * @param <A> the implementing class
 */
public interface Accumulator<A extends Accumulator<A>> {
  /** Becomes the aggregate of no rows, as a new accumulator is. */
  void clear();

  /**
   * Adds the rows {@code [from, to)}, which come after those already added except under DISTINCT.
   */
  void add(long from, long to);

  /** Becomes the aggregate of two disjoint sets of rows. Either may be this accumulator. */
  void combine(A earlier, A later);

  /**
   * Ranges up to this length are added afresh from left to right, as that is cheapest. An aggregate
   * whose rounding depends on the order raises it, to round as a plain loop would.
   */
  default int rescanLimit() {
    return 6;
  }
}
