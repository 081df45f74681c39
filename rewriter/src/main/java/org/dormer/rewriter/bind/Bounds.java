package org.dormer.rewriter.bind;

import java.util.List;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.evaluator.window.Frame;
import org.dormer.rewriter.dialect.FrameRules;
import org.dormer.rewriter.dialect.Interval;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.VaryingOffsets;
import org.dormer.rewriter.dialect.WindowRules;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Order;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.expression.WindowFrame;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.FrameSpec;
import org.dormer.rewriter.syntax.Problem;

/** Binds the two ends of one frame. */
record Bounds(Frame.Unit unit, List<Order> orderBy, Semantics semantics, Scope scope) {
  WindowFrame.Edge of(FrameSpec.Edge edge, boolean start) {
    Expr offset = edge.offset();
    if (offset == null) {
      return edge.place() == FrameSpec.Place.CURRENT_ROW
          ? WindowFrame.Edge.CURRENT_ROW
          : WindowFrame.Edge.UNBOUNDED;
    }
    boolean preceding = edge.place() == FrameSpec.Place.PRECEDING;
    if (unit != Frame.Unit.RANGE) {
      return offset.readsRows()
          ? new WindowFrame.Edge(WindowFrame.Measure.COUNT_PER_ROW, preceding, count(offset))
          : new WindowFrame.Edge(WindowFrame.Measure.COUNT, preceding, distance(offset));
    }
    Order order = orderBy.get(0);
    FrameRules.RangeEdge range =
        new FrameRules.RangeEdge(
            offset, preceding, preceding != order.descending(), start != order.descending());
    boolean rising = !offset.readsRows() && !Interval.isInMonths(offset);
    return new WindowFrame.Edge(
        rising ? WindowFrame.Measure.RISING_VALUE : WindowFrame.Measure.VALUE,
        preceding,
        lastValue(order.key(), range));
  }

  private Term distance(Expr offset) {
    FrameRules frames = semantics.frames();
    return LocalCall.parameter(
        offset,
        semantics.windows().type(WindowRules.Result.COUNT),
        backend -> Exact.constant(frames.distance(offset, backend)));
  }

  /** The last value of the key that is still within the frame. */
  private Term lastValue(Term key, FrameRules.RangeEdge edge) {
    Expr offset = edge.offset();
    FrameRules frames = semantics.frames();
    if (!offset.readsRows()) {
      return new LocalCall(
          offset.toString(),
          key.type(),
          List.of(key),
          (operands, backend) -> frames.rangeBound(operands.get(0), key.type(), edge, backend));
    }
    return offset.form() == Expr.Form.INTERVAL
        ? frames.varyingIntervalBound(key, edge, count(offset.operand(0)))
        : frames.varyingRangeBound(
            key,
            edge,
            LocalCall.required(scope.term(offset), () -> VaryingOffsets.illegal(offset)));
  }

  private Term count(Expr offset) {
    Term count = semantics.windows().varyingCount(WindowRules.Counted.POSITION, offset, scope);
    return VaryingOffsets.atLeast(0, offset, count, Problem.FRAME);
  }
}
