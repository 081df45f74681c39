package org.dormer.rewriter.dialect;

import java.math.BigDecimal;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.StatementException;

/** Constant RANGE offsets, on a backend whose columns have one type each. */
public final class RangeOffsets {
  private RangeOffsets() {}

  /** Fails unless a number is the offset from numbers, and an INTERVAL that from dates or times. */
  public static void check(
      Expr ordering, Expr offset, DataType key, boolean numeric, boolean temporal) {
    boolean interval = offset.form() == Expr.Form.INTERVAL;
    String fact = "`" + ordering + "` is " + key.shownName();
    if (!temporal && !numeric) {
      throw ordering
          .span()
          .error(
              Problem.RANGE_ORDER,
              "A RANGE offset needs a numeric or date ORDER BY, but " + fact,
              "Use ROWS or GROUPS.");
    } else if (temporal && !interval) {
      throw offset
          .span()
          .error(Problem.RANGE_NEEDS_INTERVAL, fact + ", so the RANGE offset must be an INTERVAL");
    } else if (!temporal && interval) {
      throw offset
          .span()
          .error(Problem.RANGE_NEEDS_NUMBER, fact + ", so the RANGE offset must be a number");
    } else if ((key.name() == SqlType.TIME || key.name() == SqlType.LOCAL_TIME)
        && Interval.isInMonths(offset)) {
      throw offset.span().error(Problem.UNSUPPORTED, fact + ", which cannot be moved by months");
    }
  }

  /** The bounds at a distance from numbers. */
  public static Scalar moved(
      Scalar keys, DataType type, FrameRules.RangeEdge edge, BigDecimal distance) {

    if (type.encoding() == Encoding.REAL) {
      double real = edge.step(distance).doubleValue();
      return RowWise.of(keys, (key, row, result) -> result.addReal(key.real(row) + real));
    }

    return Exact.add(keys, Exact.constant(edge.unscaledStep(distance, type.scale())));
  }

  public static StatementException illegal(Expr offset) {
    return offset
        .span()
        .error(
            Problem.FRAME, "The frame offset `" + offset + "` is negative, NULL or out of range");
  }
}
