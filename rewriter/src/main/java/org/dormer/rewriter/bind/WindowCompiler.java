package org.dormer.rewriter.bind;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.Frame;
import org.dormer.evaluator.window.WindowFunction;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.WindowBuilder;
import org.dormer.rewriter.expression.FunctionProperties;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Order;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.expression.WindowFrame;
import org.dormer.rewriter.function.FunctionCatalog;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.FrameSpec;
import org.dormer.rewriter.syntax.Ordering;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.WindowSpec;
import org.jspecify.annotations.Nullable;

/** Turns one window call, with its keys and its frame, into a term. */
final class WindowCompiler {
  private final Expr call;
  private final WindowSpec window;
  private final FrameSpec frame;
  private final Semantics semantics;
  private final Scope scope;
  private final Consumer<OverCall> made;

  WindowCompiler(
      Expr call, WindowSpec window, Semantics semantics, Scope scope, Consumer<OverCall> made) {
    this.made = made;
    this.call = call;
    this.window = window;
    this.frame = Objects.requireNonNullElse(window.frame(), FrameSpec.DEFAULT);
    this.semantics = semantics;
    this.scope = scope;
  }

  Term compile() {
    frame.offsets().forEach(this::checkOffset);
    OverCall.Over written = over(frame);
    FunctionProperties properties =
        FunctionCatalog.properties(
            call, written.frame().isWholePartition(!written.orderBy().isEmpty()));
    // A frame that is ignored must still be legal. Its RANGE key may not be in the rows' true
    // order.
    OverCall.Over over =
        properties.reach() != FunctionProperties.Reach.FRAME && isMeasured(frame)
            ? over(FrameSpec.DEFAULT)
            : written;
    Expr filter = call.over().filter();
    Term condition = filter == null ? null : semantics.scalars().condition(filter, scope);
    return FunctionCatalog.compile(
        call,
        semantics,
        scope,
        new WindowBuilder() {
          @Override
          public Term build(
              DataType type,
              List<Term> arguments,
              Function<List<Scalar>, WindowFunction> function,
              @Nullable Term source) {
            OverCall term =
                new OverCall(
                    call, type, over, filtered(arguments, condition), properties, function, source);
            made.accept(term);
            return term;
          }

          @Override
          public boolean givesPartitionSize() {
            return properties.reach() == FunctionProperties.Reach.SIZE;
          }

          @Override
          public boolean storesArguments() {
            return !scope.readsInPlace();
          }

          @Override
          public List<Order> order() {
            return call.over().order().stream().map(WindowCompiler.this::innerOrder).toList();
          }

          @Override
          public boolean hasExcludeClause() {
            return frame.excludeClause();
          }
        });
  }

  /** The terms of those keys that compare as their own values do. */
  static List<Term> columns(List<Expr> keys, Scope scope) {
    return keys.stream().filter(key -> !key.contains(Form.COLLATE)).map(scope::term).toList();
  }

  /** The parser has already placed the NULLs of a backend on which they are not the smallest. */
  private OverCall.Over over(FrameSpec frame) {
    List<Term> partitionBy =
        window.partitionBy().stream().map(key -> semantics.keys().sortKey(key, scope)).toList();
    List<Order> orderBy =
        window.orderBy().stream()
            .map(ordering -> Order.of(ordering, key(ordering.expr(), frame)))
            .toList();
    Bounds bounds = new Bounds(frame.unit(), orderBy, semantics, scope);
    return new OverCall.Over(
        columns(window.partitionBy(), scope),
        partitionBy,
        orderBy,
        new WindowFrame(
            frame.unit(),
            bounds.of(frame.start(), true),
            bounds.of(frame.end(), false),
            frame.exclusion()));
  }

  private static boolean isMeasured(FrameSpec frame) {
    return frame.unit() == Frame.Unit.RANGE && !frame.offsets().isEmpty();
  }

  private Term key(Expr ordering, FrameSpec frame) {
    if (!isMeasured(frame)) {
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
    if (frame.unit() != Frame.Unit.RANGE && offset.form() == Form.INTERVAL) {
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

  /** As in MySQL's GROUP_CONCAT, a number in the ORDER BY of a call means that argument. */
  private Order innerOrder(Ordering ordering) {
    Expr key = ordering.expr();
    if (key.isDigits()) {
      int count = call.operands().size();
      BigInteger position = new BigInteger(key.name());
      if (position.signum() == 0 || position.compareTo(BigInteger.valueOf(count)) > 0) {
        throw key.span()
            .error(Problem.UNKNOWN_COLUMN, call.name() + " has no argument " + position);
      }
      key = call.operand(position.intValue() - 1);
    }
    return Order.of(ordering, semantics.keys().sortKey(key, scope));
  }

  /** An aggregate skips the rows in which its first argument is NULL. */
  static List<Term> filtered(List<Term> arguments, @Nullable Term condition) {
    if (condition == null) {
      return arguments;
    }
    Term first = arguments.get(0);
    List<Term> filtered = new ArrayList<>(arguments);
    filtered.set(
        0, LocalCall.choice(first, condition, first, LocalCall.nullOf(first.type()), first.type()));
    return filtered;
  }
}
