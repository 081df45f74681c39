package org.dormer.evaluator.window;

import org.dormer.evaluator.aggregate.Ranges;
import org.dormer.evaluator.column.Vector;

/** The values of the current row's frame, by their place in it. */
public final class FrameValues {
  private final Ranges frame;
  private final ColumnReader values;

  FrameValues(Ranges frame, ColumnReader values) {
    this.frame = frame;
    this.values = values;
  }

  /** Moves to the current row's frame. It must be called for every row. */
  public void follow() {
    frame.follow();
  }

  public long size() {
    return frame.size();
  }

  /** Adds the frame's value number {@code index}, from 0, or NULL if it has none. */
  public void copy(long index, Vector results) {
    long rest = index;
    for (int range = 0; range < frame.ranges() && rest >= 0; range++) {
      long size = frame.end(range) - frame.start(range);
      if (rest < size) {
        values.copy(frame.start(range) + rest, results);
        return;
      }
      rest -= size;
    }
    results.addNull();
  }
}
