package org.dormer.rewriter.execution;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.plan.Rex;
import org.dormer.rewriter.plan.RowCounts;

/** Gives the code for a plan's expressions in one execution. */
final class Expressions {
  private final Backend backend;

  /** To read a parameter may take a round trip, so each is read once. */
  private final Map<Term, Scalar> constants = new HashMap<>();

  Expressions(Backend backend) {
    this.backend = backend;
  }

  Scalar bind(RexNode expression) {
    return bind(expression, field -> field);
  }

  List<Scalar> bind(List<? extends RexNode> expressions) {
    return expressions.stream().map(this::bind).toList();
  }

  /** The code for rows that have their fields in other places. */
  Scalar bind(RexNode expression, IntUnaryOperator place) {
    if (expression instanceof RexInputRef field) {
      return Scalar.column(place.applyAsInt(field.getIndex()));
    }
    RexCall call = (RexCall) expression;
    LocalCall term = (LocalCall) Rex.term(call);
    Scalar scalar = constants.get(term);
    if (scalar == null) {
      scalar =
          term.kernel()
              .bind(
                  call.getOperands().stream().map(operand -> bind(operand, place)).toList(),
                  backend);
      if (call.getOperands().isEmpty()) {
        constants.put(term, scalar);
      }
    }
    return scalar;
  }

  /** The value of one of the {@link RowCounts}. */
  long count(RexNode count) {
    return RowCounts.value(bind(count));
  }
}
