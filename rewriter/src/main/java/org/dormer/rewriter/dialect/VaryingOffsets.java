package org.dormer.rewriter.dialect;

import java.math.BigDecimal;
import java.util.function.Supplier;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.StatementException;

/** Offsets and counts that differ from row to row. A bad one is found only when it is read. */
public final class VaryingOffsets {
  private static final BigDecimal MAX_COUNT = BigDecimal.valueOf(Long.MAX_VALUE);

  private VaryingOffsets() {}

  /** A count of one type as INTEGER values. One beyond any row count is cut down to a long. */
  public static Term whole(Expr count, Term values, DataType integer) {
    DataType type = requireNumber(count, values);
    RowWise.Unary convert =
        (source, row, result) -> {
          if (source.isInteger(row) && type.scale() == 0) {
            result.addInteger(Math.max(-Long.MAX_VALUE, source.integer(row)));
            return;
          }
          BigDecimal number = number(source, row, type);
          if (number.stripTrailingZeros().scale() > 0) {
            throw count
                .span()
                .error(
                    Problem.WRONG_ARGUMENTS,
                    "`" + count + "` must be a whole number, but is " + number + " in one row");
          }
          result.addInteger(number.min(MAX_COUNT).max(MAX_COUNT.negate()).longValueExact());
        };
    return LocalCall.of(values, integer, source -> RowWise.of(source, convert));
  }

  /** The values of a count, which fail unless each is an INTEGER from {@code least} up. */
  public static Term atLeast(int least, Expr count, Term values, Problem problem) {
    Supplier<StatementException> failure =
        () ->
            count
                .span()
                .error(
                    problem,
                    "`" + count + "` must be a whole number, " + least + " or more, in every row");
    RowWise.Unary check =
        (source, row, result) -> {
          if (!source.isInteger(row) || source.integer(row) < least) {
            throw failure.get();
          }
          result.add(source, row);
        };
    return LocalCall.of(
        LocalCall.required(values, failure), values.type(), source -> RowWise.of(source, check));
  }

  /** The bound of a RANGE frame over packed dates or times, for so many of an INTERVAL's unit. */
  static Term intervalBound(Term key, FrameRules.RangeEdge edge, Term amount) {
    Interval unit = Interval.unit(edge.offset());
    int sign = edge.downward() ? -1 : 1;
    boolean time = key.type().encoding() == Encoding.TIME;
    RowWise.Binary move =
        (keys, amounts, row, result) -> {
          Interval interval = unit.times(amounts.integer(row));
          long from = keys.integer(row);
          result.addInteger(time ? from + sign * interval.micros() : interval.shift(from, sign));
        };
    return LocalCall.of(
        amount, key, amount, key.type(), (keys, amounts) -> RowWise.of(keys, amounts, move));
  }

  /** The bound of a RANGE frame over numbers of one type. */
  static Term rangeBound(Term key, FrameRules.RangeEdge edge, Term offset) {
    DataType type = requireNumber(edge.offset(), offset);
    RowWise.Binary move =
        (keys, offsets, row, result) -> {
          BigDecimal distance = number(offsets, row, type);
          if (distance.signum() < 0) {
            throw illegal(edge.offset());
          } else if (keys.isReal(row)) {
            result.addReal(keys.real(row) + edge.step(distance).doubleValue());
          } else {
            result.addWide(keys.wide(row).add(edge.unscaledStep(distance, key.type().scale())));
          }
        };
    return LocalCall.of(
        offset, key, offset, key.type(), (keys, offsets) -> RowWise.of(keys, offsets, move));
  }

  public static StatementException illegal(Expr offset) {
    return offset
        .span()
        .error(Problem.FRAME, "`" + offset + "` must be a number, 0 or more, in every row");
  }

  private static DataType requireNumber(Expr offset, Term values) {
    DataType type = values.type();
    if (type.encoding() != Encoding.EXACT && type.encoding() != Encoding.REAL) {
      throw offset
          .span()
          .error(
              Problem.WRONG_ARGUMENTS, "`" + offset + "` must be a number, but is " + type.name());
    }
    return type;
  }

  private static BigDecimal number(Vector values, int row, DataType type) {
    return values.isReal(row)
        ? BigDecimal.valueOf(values.real(row))
        : new BigDecimal(values.wide(row), type.scale());
  }
}
