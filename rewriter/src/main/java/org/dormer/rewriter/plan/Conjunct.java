package org.dormer.rewriter.plan;

import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.dormer.rewriter.expression.Condition;
import org.jspecify.annotations.Nullable;

/**
 * One condition of a filter. As an expression it is a call whose operands are the test, if there is
 * one, and the columns.
 *
 * @param columns the fields that hold the condition's columns; empty unless they all are fields
 */
public record Conjunct(Condition condition, @Nullable RexNode test, List<Integer> columns) {
  /** An operator that is equal only to itself. */
  private static final class Operator extends SqlSpecialOperator {
    private final Condition condition;

    Operator(Condition condition) {
      super(condition.description(), SqlKind.OTHER_FUNCTION);
      this.condition = condition;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return this == other;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(this);
    }
  }

  /** A condition of which nothing is known but its test. */
  public static Conjunct of(RexCall test) {
    return new Conjunct(Condition.of(Rex.term(test)), test, List.of());
  }

  public Conjunct with(Condition other) {
    return new Conjunct(other, test, columns);
  }

  static Conjunct from(RexNode expression) {
    RexCall call = (RexCall) expression;
    Condition condition = ((Operator) call.getOperator()).condition;
    List<RexNode> operands = call.getOperands();
    int tests = condition.test() == null ? 0 : 1;
    return new Conjunct(
        condition,
        tests == 0 ? null : operands.get(0),
        operands.stream().skip(tests).map(column -> ((RexInputRef) column).getIndex()).toList());
  }

  RexNode toRex(RelNode input) {
    return Rex.BUILDER.makeCall(
        PlanType.BOOLEAN,
        new Operator(condition),
        Stream.concat(
                Stream.ofNullable(test), columns.stream().map(field -> Rex.field(input, field)))
            .toList());
  }
}
