package org.dormer.evaluator.window;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.dormer.evaluator.aggregate.Accumulator;
import org.dormer.evaluator.aggregate.RangeAggregator;
import org.dormer.evaluator.aggregate.Ranges;

/** Aggregates every row of the frame, range by range. */
final class PlainFrameAggregate<A extends Accumulator<A>> implements FrameAggregate<A> {
  private final FrameRows frame;
  private final List<RangeAggregator<A>> ranges = new ArrayList<>();
  private final RangeAggregator<A> firstRange;
  private final A merged;

  PlainFrameAggregate(FrameRows frame, Supplier<A> factory) {
    this.frame = frame;
    for (int range = 0; range < frame.ranges(); range++) {
      ranges.add(new RangeAggregator<>(factory));
    }
    firstRange = ranges.get(0);
    merged = factory.get();
  }

  @Override
  public A follow() {
    frame.follow();
    A result = firstRange.aggregate(frame.start(0), frame.end(0));
    for (int range = 1; range < frame.ranges(); range++) {
      merged.combine(result, ranges.get(range).aggregate(frame.start(range), frame.end(range)));
      result = merged;
    }
    return result;
  }

  @Override
  public Ranges frame() {
    return frame;
  }
}
