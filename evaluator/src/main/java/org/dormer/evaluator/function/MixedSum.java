package org.dormer.evaluator.function;

import org.dormer.evaluator.EvaluationException;
import org.dormer.evaluator.aggregate.Ranges;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.ColumnReader;
import org.dormer.evaluator.window.Fold;
import org.dormer.evaluator.window.FrameAggregate;
import org.dormer.evaluator.window.Position;
import org.dormer.evaluator.window.WindowContext;

/**
 * SQLite's sum() of INTEGER and REAL values: a REAL if it has met one, and otherwise an INTEGER or
 * an overflow error. SQLite keeps one running state for a partition, so a REAL still counts as met
 * after it has left the frame. Under an EXCLUDE clause it starts afresh for each row, as a DISTINCT
 * sum does.
 *
 * @param afresh whether there is an EXCLUDE clause even if the frame excludes no rows, as with an
 *     explicit EXCLUDE NO OTHERS
 */
public record MixedSum(Scalar value, boolean afresh) implements Fold.Aggregate {
  public MixedSum(Scalar value) {
    this(value, false);
  }

  @Override
  public Evaluation start(WindowContext context) {
    FrameAggregate<CompensatedTotal> totals = context.aggregate(value, CompensatedTotal::new);
    Ranges frame = totals.frame();
    boolean remembers = !afresh && !frame.hasGaps() && !context.isDistinct();
    FirstReal firstReal = new FirstReal(context.values(value), context.position());
    return results -> {
      CompensatedTotal total = totals.follow();
      if (total.count() > 0
          && !total.hasReal()
          && remembers
          && firstReal.isBefore(frame.start(0))) {
        results.addReal(total.toDouble());
      } else {
        addResult(total, results);
      }
    };
  }

  @Override
  public Fold<?> fold() {
    return new Fold<>(value, CompensatedTotal::new, MixedSum::addResult);
  }

  private static void addResult(CompensatedTotal total, Vector results) {
    if (total.count() == 0) {
      results.addNull();
    } else if (total.hasReal()) {
      results.addReal(total.toDouble());
    } else if (total.overflowed()) {
      throw new EvaluationException(EvaluationException.Reason.OUT_OF_RANGE, "integer overflow");
    } else {
      results.addInteger(total.toLong());
    }
  }

  /** Looks for the partition's first REAL, no further than it is asked to. */
  private static final class FirstReal {
    private final ColumnReader values;
    private final Position position;
    private long partitionStart;

    /** The partition has no REAL before this row. */
    private long row;

    FirstReal(ColumnReader values, Position position) {
      this.values = values;
      this.position = position;
    }

    boolean isBefore(long limit) {
      if (partitionStart != position.partitionStart()) {
        partitionStart = position.partitionStart();
        row = partitionStart;
      }
      for (; row < limit; row++) {
        int index = values.seek(row);
        if (values.vector().isReal(index)) {
          return true;
        }
      }
      return false;
    }
  }
}
