package org.dormer.rewriter.dialect.sqlite;

import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.Map;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.PackedTime;
import org.dormer.rewriter.dialect.FrameRules;
import org.dormer.rewriter.dialect.Interval;
import org.dormer.rewriter.dialect.Keys;
import org.dormer.rewriter.dialect.VaryingOffsets;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;

/** SQLite's rules for frame offsets, and INTERVAL offsets over its dates in text. */
final class SqliteFrames implements FrameRules {
  private static final String AS_DATE =
      "CASE typeof({}) WHEN 'null' THEN NULL WHEN 'text' THEN ifnull(strftime('%Y-%m-%dT%H:%M:%f', {}), '') ELSE '' END";

  private final Keys keys;
  private final Map<Term, Term> dates = new HashMap<>();

  SqliteFrames(Keys keys) {
    this.keys = keys;
  }

  @Override
  public long distance(Expr offset, Backend backend) {
    Vector value = Conversions.constant(offset, Conversions::integerAffinity, backend);
    if (!value.isInteger(0) || value.integer(0) < 0) {
      throw offset.span().error(Problem.FRAME, "A frame offset must be a whole number, 0 or more");
    }
    return value.integer(0);
  }

  @Override
  public Term rangeKey(Expr ordering, Expr offset, Scope scope) {
    if (offset.form() != Expr.Form.INTERVAL) {
      return keys.sortKey(ordering, scope);
    }
    RowWise.Unary parse =
        (text, row, result) -> {
          if (text.length(row) == 0) {
            throw ordering
                .span()
                .error(
                    Problem.RANGE_NEEDS_NUMBER,
                    "An INTERVAL offset needs dates in text, but `"
                        + ordering
                        + "` holds something else",
                    "Order by datetime(...) of it.");
          }
          LocalDateTime time = LocalDateTime.parse(text.text(row));
          result.addInteger(
              PackedTime.dateTime(
                  time.getYear(),
                  time.getMonthValue(),
                  time.getDayOfMonth(),
                  time.toLocalTime().toNanoOfDay() / 1000));
        };
    return dates.computeIfAbsent(
        scope.term(ordering),
        term ->
            LocalCall.of(
                term,
                term.form(AS_DATE, DataType.DYNAMIC),
                DataType.DYNAMIC,
                text -> RowWise.of(text, parse)));
  }

  @Override
  public Scalar rangeBound(Scalar keys, DataType type, RangeEdge edge, Backend backend) {
    Expr offset = edge.offset();
    if (offset.form() == Expr.Form.INTERVAL) {
      return Interval.unit(offset)
          .times(distance(offset.operand(0), backend))
          .shift(keys, edge.downward());
    }
    Vector distance = Conversions.constant(offset, Conversions::numericAffinity, backend);
    if (!isDistance(distance, 0)) {
      throw offset.span().error(Problem.FRAME, "A RANGE offset must be a number, 0 or more");
    }
    return RowWise.of(keys, new RangeBound(distance, 0, edge));
  }

  @Override
  public Term varyingRangeBound(Term key, RangeEdge edge, Term offset) {
    RowWise.Binary move =
        (keys, distances, row, result) -> {
          if (!isDistance(distances, row)) {
            throw VaryingOffsets.illegal(edge.offset());
          }
          new RangeBound(distances, row, edge).apply(keys, row, result);
        };
    return LocalCall.of(
        offset,
        key,
        offset,
        DataType.DYNAMIC,
        (keys, offsets) -> RowWise.of(keys, Conversions.numericAffinity(offsets), move));
  }

  private static boolean isDistance(Vector values, int row) {
    return (values.isInteger(row) || values.isReal(row)) && Conversions.asDouble(values, row) >= 0;
  }
}
