package org.dormer.evaluator.window;

import org.dormer.evaluator.aggregate.Accumulator;
import org.dormer.evaluator.aggregate.Ranges;

/** Keeps an aggregate of the current row's frame. */
public interface FrameAggregate<A extends Accumulator<A>> {
  /** The aggregate for the current row, not to be changed. It must be called for every row. */
  A follow();

  /** The frame that {@link #follow} last aggregated. */
  Ranges frame();
}
