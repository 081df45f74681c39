package org.dormer.rewriter.dialect.standard;

import java.math.BigDecimal;
import java.time.ZoneOffset;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.dialect.FrameRules;
import org.dormer.rewriter.dialect.Interval;
import org.dormer.rewriter.dialect.RangeOffsets;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Problem;

/**
 * The standard's rules for frame offsets. Dormer reads an INTERVAL itself, since Derby has none.
 */
record StandardFrames(StandardConstants constants, Numbers numbers) implements FrameRules {
  @Override
  public long distance(Expr offset, Backend backend) {
    return constants.count(offset, 0, Problem.FRAME, "A frame offset", backend);
  }

  @Override
  public Term rangeKey(Expr ordering, Expr offset, Scope scope) {
    Term key = scope.term(ordering);
    DataType type = key.type();
    RangeOffsets.check(
        ordering, offset, type, StandardTypes.isNumber(type), StandardTypes.isTime(type));
    return numbers.steady(key);
  }

  @Override
  public Term varyingRangeBound(Term key, RangeEdge edge, Term offset) {
    if (!StandardTypes.isNumber(offset.type())) {
      throw RangeOffsets.illegal(edge.offset());
    }
    return FrameRules.super.varyingRangeBound(key, edge, numbers.steady(offset));
  }

  @Override
  public Term varyingIntervalBound(Term key, RangeEdge edge, Term amount) {
    BigDecimal unit =
        IntervalFields.length("1", edge.offset())
            .orElseThrow(() -> RangeOffsets.illegal(edge.offset()));
    RowWise.Binary move =
        (times, amounts, row, result) ->
            addMoved(
                times, row, edge, unit.multiply(BigDecimal.valueOf(amounts.integer(row))), result);
    return LocalCall.of(
        amount, key, amount, key.type(), (times, amounts) -> RowWise.of(times, amounts, move));
  }

  @Override
  public Scalar rangeBound(Scalar keys, DataType type, RangeEdge edge, Backend backend) {
    Expr offset = edge.offset();
    boolean interval = offset.form() == Form.INTERVAL;
    BigDecimal distance =
        (interval
                ? constants
                    .text(offset.operand(0), backend)
                    .flatMap(amount -> IntervalFields.length(amount, offset))
                : constants.number(offset, backend))
            .filter(number -> number.signum() >= 0)
            .orElseThrow(() -> RangeOffsets.illegal(offset));
    return Interval.isInMonths(offset)
        ? RowWise.of(keys, (times, row, result) -> addMoved(times, row, edge, distance, result))
        : RangeOffsets.moved(keys, interval ? StandardTypes.BIGINT : type, edge, distance);
  }

  /** Moves a time by months or by nanoseconds, as the unit of the edge says. */
  private static void addMoved(
      Vector times, int row, RangeEdge edge, BigDecimal distance, Vector into) {
    if (Interval.isInMonths(edge.offset())) {
      long months = edge.step(distance.min(BigDecimal.valueOf(Integer.MAX_VALUE))).longValue();
      EpochNanos.add(
          EpochNanos.dateTime(times, row).plusMonths(months).toInstant(ZoneOffset.UTC), into);
    } else {
      into.addWide(times.wide(row).add(edge.unscaledStep(distance, 0)));
    }
  }
}
