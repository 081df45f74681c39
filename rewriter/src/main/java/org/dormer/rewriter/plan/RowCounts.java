package org.dormer.rewriter.plan;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.LongBinaryOperator;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Comparison;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.expression.Kernel;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.syntax.Expr;

/**
 * Numbers of rows, as expressions that read no field. A plan does not know their values. One that
 * is too large, or is no integer, sets no limit.
 */
public final class RowCounts {
  public static final long UNLIMITED = Long.MAX_VALUE;

  private static final DataType TYPE = DataType.of(SqlType.BIGINT, 19, 0);
  private static final Batch ONE_ROW = new Batch(List.of(), 1);

  private RowCounts() {}

  public static RexNode of(long count) {
    return Rex.constant(LocalCall.constant(count, TYPE, Exact.constant(count)));
  }

  /** The number after LIMIT or OFFSET, or {@code otherwise} where that sets none. */
  static RexNode of(Expr count, long otherwise, Semantics semantics) {
    return Rex.constant(
        LocalCall.parameter(
            count,
            TYPE,
            backend -> Exact.constant(semantics.rowCount(count, backend).orElse(otherwise))));
  }

  public static RexNode sum(RexNode one, RexNode other) {
    return reduce(
        Rex.describe(one) + " + " + Rex.describe(other),
        List.of(one, other),
        (first, second) -> first + Math.min(second, UNLIMITED - first));
  }

  static RexNode least(RexNode one, RexNode other) {
    return reduce(
        Rex.describe(one) + ", at most " + Rex.describe(other), List.of(one, other), Math::min);
  }

  public static RexNode greatest(List<RexNode> counts) {
    String list = counts.stream().map(Rex::describe).collect(joining(", "));
    return reduce(counts.size() == 1 ? list : "GREATEST(" + list + ")", counts, Math::max);
  }

  /** How far back a distance leads: none if it leads ahead. */
  public static RexNode negated(RexNode distance) {
    Kernel kernel =
        (operands, backend) -> {
          Vector value = operands.get(0).evaluate(ONE_ROW);
          return Exact.constant(
              value.isInteger(0) && value.integer(0) > Long.MIN_VALUE
                  ? -value.integer(0)
                  : UNLIMITED);
        };
    return Rex.call(
        new LocalCall(Rex.describe(distance), TYPE, List.of(), kernel), List.of(distance));
  }

  /** The condition that a number in a field is at most a count. */
  public static RexCall isWithin(RexNode number, RexNode count) {
    Kernel kernel =
        (operands, backend) -> Comparison.LESS_OR_EQUAL.of(operands.get(0), operands.get(1));
    return Rex.call(
        new LocalCall("rank <= " + Rex.describe(count), TYPE, List.of(), kernel),
        List.of(number, count));
  }

  private static RexNode reduce(
      String description, List<RexNode> counts, LongBinaryOperator operation) {
    Kernel kernel =
        (operands, backend) ->
            Exact.constant(
                operands.stream().mapToLong(RowCounts::value).reduce(operation).orElseThrow());
    return Rex.call(new LocalCall(description, TYPE, List.of(), kernel), counts);
  }

  public static long value(Scalar count) {
    Vector value = count.evaluate(ONE_ROW);
    return value.isInteger(0) ? Math.max(0, value.integer(0)) : UNLIMITED;
  }
}
