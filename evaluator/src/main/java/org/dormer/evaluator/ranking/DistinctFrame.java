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
  private final RowSpan span;
  private final Ranges frame;
  private final DuplicateLinks links;
  private final FirstOccurrences<A> unbroken;
  private final DistinctWithExclusion<A> broken;

  /** The value that is aggregated is the span's first column. */
  public DistinctFrame(
      RowSpan span, DistinctKeys uniqueness, Supplier<A> factory, ScratchSpace scratch) {
    this.span = span;
    frame = span.frame();
    links = new DuplicateLinks(span, uniqueness.keys(), scratch);
    unbroken = new FirstOccurrences<>(links, factory);
    broken = new DistinctWithExclusion<>(span, links, factory, scratch);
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
