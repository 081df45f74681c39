package org.dormer.rewriter.function;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.evaluator.function.Concatenation;
import org.dormer.evaluator.function.Concatenation.Brackets;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.OrderKey;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.dialect.Semantics.DialectTrait;
import org.dormer.rewriter.dialect.WindowBuilder;
import org.dormer.rewriter.dialect.WindowRules.Result;
import org.dormer.rewriter.expression.Order;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;

/** The aggregates that join strings. */
final class Texts {
  /** The longest result of a string or JSON aggregate. */
  private static final long MAX_BYTES = 16 << 20;

  private Texts() {}

  static Term groupConcat(Call call) {
    List<Expr> arguments = call.expr().operands();
    Expr separator = call.expr().over().separator();
    if (!call.semantics().has(DialectTrait.SEPARATOR_ARGUMENT) || arguments.size() == 1) {
      return joined(call, arguments, separator == null ? call.text(",") : text(call, separator));
    } else if (arguments.size() > 2 || separator != null) {
      throw call.expr()
          .span()
          .error(Problem.SYNTAX, "GROUP_CONCAT takes a value and at most one separator");
    }
    return stringAgg(call);
  }

  /** STRING_AGG, and LISTAGG, which may have no separator. */
  static Term stringAgg(Call call) {
    List<Expr> arguments = call.expr().operands();
    Term separator = arguments.size() == 1 ? call.text("") : text(call, arguments.get(1));
    return joined(call, List.of(call.first()), separator);
  }

  static Term text(Call call, Expr argument) {
    return call.rules().text(List.of(argument), call.scope());
  }

  private static Term joined(Call call, List<Expr> values, Term separator) {
    return concatenation(
        call.over(values),
        call.rules().type(Result.TEXT),
        call.rules().text(values, call.scope()),
        separator,
        call.window().order(),
        Brackets.NONE);
  }

  static Term concatenation(
      WindowBuilder window,
      DataType type,
      Term text,
      Term separator,
      List<Order> order,
      Brackets brackets) {
    return concatenation(window, type, text, separator, order, brackets, Long.MAX_VALUE);
  }

  static Term concatenation(
      WindowBuilder window,
      DataType type,
      Term text,
      Term separator,
      List<Order> order,
      Brackets brackets,
      long keptBytes) {
    return window.build(
        type,
        Stream.concat(Stream.of(text, separator), order.stream().map(Order::key)).toList(),
        arguments ->
            new Concatenation(
                arguments.get(0),
                arguments.get(1),
                keys(order, arguments.subList(2, arguments.size())),
                brackets,
                MAX_BYTES,
                keptBytes),
        text);
  }

  private static List<OrderKey> keys(List<Order> order, List<Scalar> keys) {
    return IntStream.range(0, order.size())
        .mapToObj(
            i -> new OrderKey(keys.get(i), order.get(i).descending(), order.get(i).nullsFirst()))
        .toList();
  }
}
