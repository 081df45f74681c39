package org.dormer.evaluator.ranking;

import java.util.function.Supplier;
import org.dormer.evaluator.aggregate.Accumulator;
import org.dormer.evaluator.aggregate.Ranges;

/**
 * Aggregates one row for each key in a frame from which EXCLUDE has cut a gap. A key is counted in
 * the first of these places that it fits:
 *
 * <ol>
 *   <li>It occurs before the gap.
 *   <li>It occurs after the gap and not in it.
 *   <li>It occurs in the gap and after it: it bridges.
 *   <li>It is that of the current row, which EXCLUDE TIES keeps.
 * </ol>
 */
final class DistinctWithExclusion<A extends Accumulator<A>> {
  private final Ranges frame;
  private final DuplicateLinks links;
  private final ExclusionLinks backward;
  private final ExclusionLinks forward;
  private final FirstOccurrences<A> before;
  private final FirstOccurrences<A> after;

  /** For frames with nothing before the gap. Its origin is another, and none may move back. */
  private final FirstOccurrences<A> afterAlone;

  /** While the gap stays and the frame moves forward, no key ceases to bridge. */
  private final A bridging;

  private final A total;

  /** The frame and the gap that {@link #bridging} is for. */
  private long start;

  private long gapStart;
  private long gapEnd;
  private long end;

  DistinctWithExclusion(
      RowSpan span, DuplicateLinks links, Supplier<A> factory, ScratchSpace scratch) {
    frame = span.frame();
    this.links = links;
    backward = ExclusionLinks.backward(span, links, scratch);
    forward = ExclusionLinks.forward(span, links, scratch);
    before = new FirstOccurrences<>(links, factory);
    after = new FirstOccurrences<>(links, factory);
    afterAlone = new FirstOccurrences<>(links, factory);
    bridging = factory.get();
    total = factory.get();
  }

  /** Forgets all rows, as the links have changed. */
  void forget() {
    backward.forget();
    forward.forget();
    before.forget();
    after.forget();
    afterAlone.forget();
    gapStart = -1;
  }

  /** The aggregate of the frame as it is now, to be read before the next call. */
  A aggregate() {
    long from = frame.start(0);
    long afterGap = frame.start(frame.ranges() - 1);
    total.clear();
    if (hasRowsBefore()) {
      total.combine(total, before.aggregate(from, from, frame.end(0)));
      if (hasRowsAfter()) {
        total.combine(total, after.aggregate(from, afterGap, frame.end()));
        total.combine(total, bridge());
      }
    } else if (hasRowsAfter()) {
      total.combine(total, afterAlone.aggregate(afterGap, afterGap, frame.end()));
    }
    if (frame.ranges() == 3 && frame.start(1) < frame.end(1) && isAlone(frame.start(1))) {
      total.add(frame.start(1), frame.end(1));
    }
    return total;
  }

  private boolean hasRowsBefore() {
    return frame.start(0) < frame.end(0);
  }

  private boolean hasRowsAfter() {
    return frame.start(frame.ranges() - 1) < frame.end();
  }

  /** Whether a row of the gap has no duplicate on either side of it. */
  private boolean isAlone(long row) {
    return (!hasRowsBefore() || backward.from(row, frame.end(0)) < frame.start(0))
        && (!hasRowsAfter() || forward.from(row, frame.start(2) - 1) >= frame.end());
  }

  private A bridge() {
    long afterGap = frame.start(frame.ranges() - 1);
    if (gapStart != frame.end(0)
        || gapEnd != afterGap
        || frame.start(0) < start
        || frame.end() < end) {
      start = frame.start(0);
      gapStart = frame.end(0);
      gapEnd = afterGap;
      end = frame.end();
      bridging.clear();
      for (long row = gapStart; row < gapEnd; row++) {
        if (links.previous(row) < start) {
          addIfItBridges(row, row);
        }
      }
    }
    for (; start < frame.start(0); start++) {
      long heir = links.next(start);
      if (isInGap(heir)) {
        addIfItBridges(heir, start);
      }
    }
    for (; end < frame.end(); end++) {
      long previous = links.previous(end);
      if (isInGap(previous) && backward.from(previous, gapStart) < start) {
        bridging.add(end, end + 1);
      }
    }
    return bridging;
  }

  /** Takes a row of the gap whose key does not occur before it. */
  private void addIfItBridges(long row, long duplicateAtHand) {
    long landing = forward.from(row, gapEnd - 1);
    if (landing < end) {
      long source = links.source(landing, duplicateAtHand);
      bridging.add(source, source + 1);
    }
  }

  private boolean isInGap(long row) {
    return row >= gapStart && row < gapEnd;
  }
}
