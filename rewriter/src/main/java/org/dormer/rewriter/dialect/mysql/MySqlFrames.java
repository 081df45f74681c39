package org.dormer.rewriter.dialect.mysql;

import java.math.BigDecimal;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.FrameRules;
import org.dormer.rewriter.dialect.Interval;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.dialect.RangeOffsets;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;

/** MySQL 8's rules for frame offsets. */
final class MySqlFrames implements FrameRules {
  /** Intervals are measured from here, so that the server reads every unit and notation. */
  private static final String ORIGIN = "TIMESTAMP('0001-01-01 00:00:00.000000')";

  @Override
  public long distance(Expr offset, Backend backend) {
    return MySqlConstants.count(offset, 0, Problem.FRAME, "A frame offset", backend);
  }

  @Override
  public Term rangeKey(Expr ordering, Expr offset, Scope scope) {
    Term key = scope.term(ordering);
    Encoding encoding = key.type().encoding();
    boolean temporal = encoding == Encoding.DATE_TIME || encoding == Encoding.TIME;
    RangeOffsets.check(ordering, offset, key.type(), MySqlTypes.isNumber(key.type()), temporal);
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
        MySqlConstants.number(offset, backend)
            .filter(number -> number.signum() >= 0)
            .orElseThrow(() -> RangeOffsets.illegal(offset));
    return RangeOffsets.moved(keys, type, edge, distance);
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
      throw RangeOffsets.illegal(offset);
    }
    return months ? new Interval(length.integer(0), 0) : new Interval(0, length.integer(0));
  }
}
