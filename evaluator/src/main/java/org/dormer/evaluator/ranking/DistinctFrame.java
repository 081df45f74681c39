package org.dormer.evaluator.ranking;

import java.util.function.Supplier;
import org.dormer.evaluator.aggregate.Accumulator;
import org.dormer.evaluator.aggregate.Ranges;

/**
 * Aggregates one row for each key in the current frame, whatever the aggregate, so long as the
 * order of its rows does not matter. That row is the key's first, except that the current row comes
 * last under EXCLUDE TIES.
 */
public final class DistinctFrame<A extends Accumulator<A>> {
  private final Span span;
  private final Ranges frame;
  private final Links links;
  private final FirstRows<A> unbroken;
  private final AroundGap<A> broken;

  /** The value that is aggregated is the span's first column. */
  public DistinctFrame(Span span, Uniqueness uniqueness, Supplier<A> factory, Scratch scratch) {
    this.span = span;
    frame = span.frame();
    links = new Links(span, uniqueness.keys(), scratch);
    unbroken = new FirstRows<>(links, factory);
    broken = new AroundGap<>(span, links, factory, scratch);
  }

  /** The aggregate for the current row, not to be changed. It must be called for every row. */
  public A follow() {
    if (span.follow()) {
      links.refresh();
      unbroken.forget();
      broken.forget();
    }
    return frame.hasGaps()
        ? broken.aggregate()
        : unbroken.aggregate(frame.start(0), frame.start(0), frame.end());
  }
}
