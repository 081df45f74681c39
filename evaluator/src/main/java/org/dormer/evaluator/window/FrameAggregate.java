package org.dormer.evaluator.window;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.dormer.evaluator.aggregate.Accumulator;
import org.dormer.evaluator.aggregate.RangeAggregator;

/** Keeps an aggregate of the current row's frame. */
public final class FrameAggregate<A extends Accumulator<A>> {
  private final FrameRows frame;
  private final List<RangeAggregator<A>> ranges = new ArrayList<>();
  private final RangeAggregator<A> firstRange;
  private final A merged;

  FrameAggregate(FrameRows frame, Supplier<A> factory) {
    this.frame = frame;
    for (int range = 0; range < frame.ranges(); range++) {
      ranges.add(new RangeAggregator<>(factory));
    }
    firstRange = ranges.get(0);
    merged = factory.get();
  }

  /** The aggregate for the current row, not to be changed. It must be called for every row. */
  public A follow() {
    frame.follow();
    A result = firstRange.aggregate(frame.start(0), frame.end(0));
    for (int range = 1; range < frame.ranges(); range++) {
      merged.combine(result, ranges.get(range).aggregate(frame.start(range), frame.end(range)));
      result = merged;
    }
    return result;
  }

  /** The frame that {@link #follow} last aggregated. */
  public FrameRows frame() {
    return frame;
  }
}
