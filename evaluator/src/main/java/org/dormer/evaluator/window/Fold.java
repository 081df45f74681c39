package org.dormer.evaluator.window;

import java.util.function.BiConsumer;
import java.util.function.Function;
import org.dormer.evaluator.aggregate.Accumulator;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Scalar;

/**
 * An aggregate whose state is all that it needs of the rows before. It serves both a frame and the
 * groups of a {@link HashAggregate}.
 *
 * @param factory makes an empty accumulator that reads the values from the given reader
 * @param result appends the result of an accumulator
 */
public record Fold<A extends Accumulator<A>>(
    Scalar value, Function<ColumnReader, A> factory, BiConsumer<A, Vector> result) {
  /** A function that is a fold. */
  public interface Aggregate extends WindowFunction {
    Fold<?> fold();

    @Override
    default Evaluation start(WindowContext context) {
      return fold().overFrames(context);
    }
  }

  private WindowFunction.Evaluation overFrames(WindowContext context) {
    FrameAggregate<A> frames = context.aggregate(value, factory);
    return results -> result.accept(frames.follow(), results);
  }
}
