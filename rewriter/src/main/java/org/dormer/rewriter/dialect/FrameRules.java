package org.dormer.rewriter.dialect;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;

/** How a backend reads the offsets of a frame. */
public interface FrameRules {
  /**
   * One end of a RANGE frame.
   *
   * @param preceding whether the offset is PRECEDING
   * @param downward whether the bound lies at smaller values than the row's own
   * @param lower whether the frame holds the values from the bound up, not down
   */
  record RangeEdge(Expr offset, boolean preceding, boolean downward, boolean lower) {
    /** What is added to the key. */
    public BigDecimal step(BigDecimal distance) {
      return downward ? distance.negate() : distance;
    }

    /** The same for an exact key. Digits that the key lacks are rounded into the frame. */
    public BigInteger unscaledStep(BigDecimal distance, int scale) {
      return step(distance)
          .setScale(scale, lower ? RoundingMode.CEILING : RoundingMode.FLOOR)
          .unscaledValue();
    }
  }

  /** The constant offset of a ROWS or GROUPS frame. */
  long distance(Expr offset, Backend backend);

  /** The sort key of a window whose RANGE frame has this offset. */
  Term rangeKey(Expr ordering, Expr offset, Scope scope);

  /** For each row, the last value of the key that is still within the frame. */
  Scalar rangeBound(Scalar keys, DataType type, RangeEdge edge, Backend backend);

  /** The same for a number that differs from row to row. */
  default Term varyingRangeBound(Term key, RangeEdge edge, Term offset) {
    return VaryingOffsets.rangeBound(key, edge, offset);
  }

  /** The same for an INTERVAL whose amount, an INTEGER, differs from row to row. */
  default Term varyingIntervalBound(Term key, RangeEdge edge, Term amount) {
    return VaryingOffsets.intervalBound(key, edge, amount);
  }
}
