package org.dormer.rewriter.dialect.mysql;

import java.math.BigDecimal;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.FrameRules;
import org.dormer.rewriter.dialect.Interval;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.StatementException;
import org.dormer.rewriter.term.Scope;
import org.dormer.rewriter.term.Term;

/** MySQL 8's rules for frame offsets. */
final class MySqlFrames implements FrameRules {
  /** Intervals are measured from here, so that the server reads every unit and notation. */
  private static final String ORIGIN = "CAST('0001-01-01' AS DATETIME(6))";

  @Override
  public long distance(Expr offset, Backend backend) {
    return Constants.count(offset, 0, Problem.FRAME, "A frame offset", backend);
  }

  @Override
  public Term rangeKey(Expr ordering, Expr offset, Scope scope) {
    Term key = scope.term(ordering);
    Encoding encoding = key.type().encoding();
    boolean temporal = encoding == Encoding.DATE_TIME || encoding == Encoding.TIME;
    boolean interval = offset.form() == Expr.Form.INTERVAL;
    String fact = "`" + ordering + "` is " + key.type().name();
    if (!temporal && !MySqlTypes.isNumber(key.type())) {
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
    } else if (encoding == Encoding.TIME && Interval.isInMonths(offset)) {
      throw offset.span().error(Problem.UNSUPPORTED, fact + ", which cannot be moved by months");
    }
    return key;
  }

  @Override
  public Scalar rangeBound(Scalar keys, DataType type, RangeEdge edge, Backend backend) {
    Expr offset = edge.offset();
    if (offset.form() == Expr.Form.INTERVAL) {
      Interval interval = interval(offset, backend);
      return type.encoding() == Encoding.TIME
          ? Exact.add(
              keys, Exact.constant(edge.downward() ? -interval.micros() : interval.micros()))
          : interval.shift(keys, edge.downward());
    }
    BigDecimal distance =
        Constants.number(offset, backend)
            .filter(number -> number.signum() >= 0)
            .orElseThrow(() -> illegal(offset));
    if (type.encoding() == Encoding.REAL) {
      double real = edge.step(distance).doubleValue();
      return RowWise.of(keys, (key, row, result) -> result.addReal(key.real(row) + real));
    }
    return Exact.add(keys, Exact.constant(edge.unscaledStep(distance, type.scale())));
  }

  private static Interval interval(Expr offset, Backend backend) {
    boolean months = Interval.isInMonths(offset);
    Sql measure =
        Sql.concat(
            "TIMESTAMPDIFF(",
            months ? "MONTH" : "MICROSECOND",
            ", ",
            ORIGIN,
            ", ",
            ORIGIN,
            " + ",
            offset.sql(),
            ")");
    Vector length = Probes.value(backend, measure, MySqlTypes.SIGNED);
    if (length.isNull(0) || length.integer(0) < 0) {
      throw illegal(offset);
    }
    return months ? new Interval(length.integer(0), 0) : new Interval(0, length.integer(0));
  }

  private static StatementException illegal(Expr offset) {
    return offset
        .span()
        .error(
            Problem.FRAME, "The frame offset `" + offset + "` is negative, NULL or out of range");
  }
}
