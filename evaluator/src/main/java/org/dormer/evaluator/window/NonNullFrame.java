package org.dormer.evaluator.window;

import java.util.stream.Stream;
import org.dormer.evaluator.aggregate.Ranges;

/** A frame in the numbers of {@link NonNullRows}. */
final class NonNullFrame extends Ranges {
  private final Ranges frame;

  /** One reader for each limit, as they may be far apart. */
  private final ColumnReader[] numbers;

  NonNullFrame(Ranges frame, NonNullRows rows) {
    super(frame.ranges());
    this.frame = frame;
    numbers = Stream.generate(rows::numbers).limit(limits.length).toArray(ColumnReader[]::new);
  }

  @Override
  public void follow() {
    frame.follow();
    for (int range = 0; range < ranges(); range++) {
      limits[2 * range] = numbers[2 * range].integer(frame.start(range));
      limits[2 * range + 1] = numbers[2 * range + 1].integer(frame.end(range));
    }
  }
}
