package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.dormer.evaluator.window.Bound;
import org.dormer.evaluator.window.Frame;
import org.dormer.rewriter.catalog.Catalog;
import org.dormer.rewriter.dialect.FrameRules;
import org.dormer.rewriter.dialect.Interval;
import org.dormer.rewriter.dialect.Scope;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.FrameSpec;
import org.dormer.rewriter.syntax.FrameSpec.Edge;
import org.dormer.rewriter.syntax.FrameSpec.Place;
import org.dormer.rewriter.syntax.Ordering;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.WindowSpec;
import org.dormer.rewriter.term.Binding;
import org.dormer.rewriter.term.Local;
import org.dormer.rewriter.term.Order;
import org.dormer.rewriter.term.Term;
import org.dormer.rewriter.term.Windowed;

/** Turns one window call, with its keys and its frame, into a term. */
final class WindowCompiler {
  private final Expr call;
  private final WindowSpec window;
  private final FrameSpec frame;
  private final Semantics semantics;
  private final Scope scope;

  WindowCompiler(Expr call, WindowSpec window, Semantics semantics, Scope scope) {
    this.call = call;
    this.window = window;
    this.frame = Objects.requireNonNullElse(window.frame(), FrameSpec.DEFAULT);
    this.semantics = semantics;
    this.scope = scope;
  }

  Term compile() {
    frame.offsets().forEach(this::checkOffset);
    List<Term> partitionBy =
        window.partitionBy().stream().map(key -> semantics.keys().sortKey(key, scope)).toList();
    List<Order> orderBy =
        window.orderBy().stream().map(ordering -> order(ordering, key(ordering.expr()))).toList();
    Function<Binding, Bound> start = bound(frame.start(), true, orderBy);
    Function<Binding, Bound> end = bound(frame.end(), false, orderBy);
    Windowed.Over over =
        new Windowed.Over(
            partitionBy,
            orderBy,
            binding ->
                new Frame(
                    frame.unit(), start.apply(binding), end.apply(binding), frame.exclusion()));
    return Catalog.compile(
        call,
        semantics,
        scope,
        (type, arguments, function, source) ->
            new Windowed(call.toString(), type, over, filtered(arguments), function, source));
  }

  /** NULL is the smallest value on every backend that Dormer knows. */
  static Order order(Ordering ordering, Term key) {
    boolean nullsFirst =
        ordering.nulls() == Ordering.Nulls.DEFAULT
            ? !ordering.descending()
            : ordering.nulls() == Ordering.Nulls.FIRST;
    return new Order(key, ordering.descending(), nullsFirst);
  }

  private Term key(Expr ordering) {
    if (frame.unit() != Frame.Unit.RANGE || frame.offsets().isEmpty()) {
      return semantics.keys().sortKey(ordering, scope);
    }
    List<Term> keys =
        frame.offsets().stream()
            .map(offset -> semantics.frames().rangeKey(ordering, offset, scope))
            .distinct()
            .toList();
    if (keys.size() > 1) {
      throw window
          .span()
          .error(Problem.FRAME, "A frame cannot have both a number and an INTERVAL as offsets");
    }
    return keys.get(0);
  }

  private void checkOffset(Expr offset) {
    if (offset.contains(Form.NAME) || offset.contains(Form.AGGREGATE)) {
      throw offset
          .span()
          .error(Problem.FRAME_NOT_CONSTANT, "The frame offset `" + offset + "` is not a constant");
    } else if (frame.unit() != Frame.Unit.RANGE && offset.form() == Form.INTERVAL) {
      throw offset
          .span()
          .error(
              Problem.ROWS_WITH_INTERVAL,
              frame.unit() + " cannot be counted in an INTERVAL",
              "Use RANGE.");
    } else if (frame.unit() == Frame.Unit.RANGE && window.orderBy().size() != 1) {
      throw offset
          .span()
          .error(
              Problem.RANGE_ORDER,
              "A RANGE offset needs exactly one ORDER BY expression, but this window has "
                  + window.orderBy().size(),
              "Use ROWS or GROUPS.");
    }
  }

  private Function<Binding, Bound> bound(Edge edge, boolean start, List<Order> orderBy) {
    Expr offset = edge.offset();
    if (offset == null) {
      return binding ->
          edge.place() == Place.CURRENT_ROW ? new Bound.CurrentRow() : new Bound.Unbounded();
    }
    boolean preceding = edge.place() == Place.PRECEDING;
    if (frame.unit() != Frame.Unit.RANGE) {
      return binding ->
          new Bound.Offset(
              (preceding ? -1 : 1) * semantics.frames().distance(offset, binding.backend()));
    }
    Order order = orderBy.get(0);
    FrameRules.RangeEdge range =
        new FrameRules.RangeEdge(
            offset, preceding, preceding != order.descending(), start != order.descending());
    Term key = order.key();
    return binding ->
        new Bound.Value(
            semantics
                .frames()
                .rangeBound(binding.scalar(key), key.type(), range, binding.backend()),
            !Interval.isInMonths(offset));
  }

  private List<Term> filtered(List<Term> arguments) {
    Expr filter = call.over().filter();
    if (filter == null) {
      return arguments;
    }
    Term first = arguments.get(0);
    Term condition = semantics.scalars().condition(filter, scope);
    List<Term> filtered = new ArrayList<>(arguments);
    filtered.set(
        0, Local.choice(first, condition, first, Local.nullOf(first.type()), first.type()));
    return filtered;
  }
}
