package org.dormer.evaluator.window;

import java.util.List;
import java.util.function.Function;
import org.dormer.evaluator.aggregate.Accumulator;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.sort.SortKey;

/**
 * What a function can know. Rows are named by their position in the sorted input, counted from 0
 * across all partitions, and any row of the current partition may be read.
 */
public final class WindowContext {
  private final WindowInput input;
  private final Position position;
  private final WindowCall call;

  WindowContext(WindowInput input, Position position, WindowCall call) {
    this.input = input;
    this.position = position;
    this.call = call;
  }

  /** The current row and its partition. */
  public Position position() {
    return position;
  }

  /** A new reader of an argument. Use one for each place in the partition that is being read. */
  public Values values(Scalar argument) {
    return input.values(argument);
  }

  /** The rows in which {@code value} is not NULL, with the given other arguments. */
  public NonNullRows nonNullRows(Scalar value, Scalar... others) {
    return input.nonNullRows(value, List.of(others));
  }

  /** A new walk over the groups of peers. */
  public Groups peers() {
    return input.peers(call.peerKeys());
  }

  /** A new follower of the call's frame. */
  public FrameRows frame() {
    return new FrameRows(call.frame(), this);
  }

  /**
   * Follows the frame with an aggregate.
   *
   * @param factory makes an empty accumulator that reads from the given reader
   */
  public <A extends Accumulator<A>> FrameAggregate<A> aggregate(
      Scalar argument, Function<Values, A> factory) {
    Values values = values(argument);
    return new FrameAggregate<>(frame(), () -> factory.apply(values));
  }

  SortKey firstOrderKey() {
    return input.firstOrderKey();
  }
}
