package org.dormer.evaluator.function;

import org.dormer.evaluator.aggregate.Accumulator;
import org.dormer.evaluator.column.ValueOrder;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.ColumnReader;
import org.dormer.evaluator.window.FrameAggregate;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/** MIN and MAX: the value at the row with the best key that is not NULL, the earliest of equals. */
public record MinMax(Scalar key, Scalar value, boolean maximum) implements WindowFunction {
  @Override
  public Evaluation start(WindowContext context) {
    // Duplicates change nothing here, so DISTINCT need not look for them.
    FrameAggregate<Best> aggregate =
        context.withDuplicates().aggregate(key, keys -> new Best(keys, maximum));
    ColumnReader values = context.values(value);
    return results -> {
      Best best = aggregate.follow();
      if (best.isEmpty()) {
        results.addNull();
      } else {
        values.copy(best.row, results);
      }
    };
  }

  /** Holds a position and no key, so that its size does not depend on the key's. */
  private static final class Best implements Accumulator<Best> {
    private final ColumnReader keys;

    /** 1 for a maximum and -1 for a minimum. */
    private final int sign;

    private long row;

    /** The key's approximation times the sign, which decides most comparisons; NaN if empty. */
    private double score = Double.NaN;

    Best(ColumnReader keys, boolean maximum) {
      this.keys = keys;
      sign = maximum ? 1 : -1;
    }

    boolean isEmpty() {
      return Double.isNaN(score);
    }

    @Override
    public void clear() {
      score = Double.NaN;
    }

    @Override
    public void add(long from, long to) {
      for (long candidate = from; candidate < to; candidate++) {
        int index = keys.seek(candidate);
        if (!keys.vector().isNull(index)) {
          offer(candidate, sign * ValueOrder.approximate(keys.vector(), index));
        }
      }
    }

    @Override
    public void combine(Best earlier, Best later) {
      long laterRow = later.row;
      double laterScore = later.score;
      row = earlier.row;
      score = earlier.score;
      if (!Double.isNaN(laterScore)) {
        offer(laterRow, laterScore);
      }
    }

    /** The candidate must come after the present row. */
    private void offer(long candidate, double candidateScore) {
      if (isEmpty()
          || candidateScore > score
          || (candidateScore == score
              && !ValueOrder.isExact(score)
              && sign * keys.compare(row, candidate) < 0)) {
        row = candidate;
        score = candidateScore;
      }
    }
  }
}
