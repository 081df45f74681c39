package org.dormer.evaluator.function;

import java.util.List;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.ranking.FrameRanks;
import org.dormer.evaluator.ranking.OrderedFrame;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.ColumnReader;
import org.dormer.evaluator.window.OrderKey;
import org.dormer.evaluator.window.Position;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/** One run of any kind of percentile. It repeats its result while the frame stays the same. */
abstract class Percentile implements WindowFunction.Evaluation {
  private final Position position;
  private final ColumnReader fractions;
  private final OrderedFrame<FrameRanks> frame;
  private long lastVersion;
  private double lastFraction;

  Percentile(WindowContext context, Scalar value, OrderKey order, Scalar fraction) {
    position = context.position();
    fractions = context.values(fraction);
    frame = context.ordered(List.of(value), List.of(order), FrameRanks::new);
  }

  /** Adds the percentile of some members. */
  abstract void find(FrameRanks members, double fraction, Vector results);

  @Override
  public final void addResult(Vector results) {
    double fraction = Arguments.fraction(fractions, position.row());
    FrameRanks members = frame.follow();
    if (members.count() == 0) {
      results.addNull();
    } else if (members.version() == lastVersion && fraction == lastFraction && results.size() > 0) {
      results.add(results, results.size() - 1);
    } else {
      find(members, fraction, results);
    }
    lastVersion = members.version();
    lastFraction = fraction;
  }
}
