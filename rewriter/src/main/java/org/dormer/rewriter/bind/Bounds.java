package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.dormer.evaluator.window.Bound;
import org.dormer.evaluator.window.Frame;
import org.dormer.rewriter.dialect.FrameRules.RangeEdge;
import org.dormer.rewriter.dialect.Interval;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.VaryingOffsets;
import org.dormer.rewriter.dialect.WindowRules;
import org.dormer.rewriter.expression.Binding;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Order;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.FrameSpec.Edge;
import org.dormer.rewriter.syntax.FrameSpec.Place;
import org.dormer.rewriter.syntax.Problem;

/** Turns the two ends of one frame into the evaluator's bounds. */
final class Bounds {
  private final Frame.Unit unit;
  private final List<Order> orderBy;
  private final Semantics semantics;
  private final Scope scope;
  private final List<Term> terms = new ArrayList<>();

  Bounds(Frame.Unit unit, List<Order> orderBy, Semantics semantics, Scope scope) {
    this.unit = unit;
    this.orderBy = orderBy;
    this.semantics = semantics;
    this.scope = scope;
  }

  /** What the bounds that have been made read of each row, besides the window's keys. */
  List<Term> terms() {
    return List.copyOf(terms);
  }

  Function<Binding, Bound> of(Edge edge, boolean start) {
    Expr offset = edge.offset();
    if (offset == null) {
      return binding ->
          edge.place() == Place.CURRENT_ROW ? new Bound.CurrentRow() : new Bound.Unbounded();
    }
    boolean preceding = edge.place() == Place.PRECEDING;
    if (unit != Frame.Unit.RANGE) {
      return counted(offset, preceding);
    }
    Order order = orderBy.get(0);
    return measured(
        order.key(),
        new RangeEdge(
            offset, preceding, preceding != order.descending(), start != order.descending()));
  }

  private Function<Binding, Bound> counted(Expr offset, boolean preceding) {
    if (!offset.readsRows()) {
      return binding ->
          new Bound.Offset(
              (preceding ? -1 : 1) * semantics.frames().distance(offset, binding.backend()));
    }
    Term distance = count(offset);
    terms.add(distance);
    return binding -> new Bound.PerRow(binding.scalar(distance), preceding);
  }

  private Function<Binding, Bound> measured(Term key, RangeEdge edge) {
    Expr offset = edge.offset();
    if (!offset.readsRows()) {
      return binding ->
          new Bound.Value(
              semantics
                  .frames()
                  .rangeBound(binding.scalar(key), key.type(), edge, binding.backend()),
              !Interval.isInMonths(offset));
    }
    Term target =
        offset.form() == Expr.Form.INTERVAL
            ? semantics.frames().varyingIntervalBound(key, edge, count(offset.operand(0)))
            : semantics
                .frames()
                .varyingRangeBound(
                    key,
                    edge,
                    LocalCall.required(scope.term(offset), () -> VaryingOffsets.illegal(offset)));
    terms.add(target);
    return binding -> new Bound.Value(binding.scalar(target), /* monotonic= */ false);
  }

  private Term count(Expr offset) {
    Term count = semantics.windows().varyingCount(WindowRules.Counted.POSITION, offset, scope);
    return VaryingOffsets.atLeast(0, offset, count, Problem.FRAME);
  }
}
