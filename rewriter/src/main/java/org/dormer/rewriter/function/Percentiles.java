package org.dormer.rewriter.function;

import java.util.List;
import java.util.function.Supplier;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.function.ContinuousPercentile;
import org.dormer.evaluator.function.DiscretePercentile;
import org.dormer.evaluator.function.LowerPercentile;
import org.dormer.evaluator.function.ModeAggregate;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.dialect.Semantics.DialectTrait;
import org.dormer.rewriter.dialect.WindowRules.Result;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Ordering;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.StatementException;

/** The functions that put a frame's values in order: MEDIAN, the percentiles and MODE. */
final class Percentiles {
  private Percentiles() {}

  static Term median(Call call) {
    return interpolated(call, ascending(call.first()), constant(call, 0.5));
  }

  static Term percent(Call call) {
    return interpolated(call, ascending(call.first()), fraction(call, 100));
  }

  static Term continuous(Call call) {
    return interpolated(call, values(call, 1), fraction(call, 1));
  }

  static Term discrete(Call call) {
    Ordering values = values(call, 1);
    Term fraction = fraction(call, 1);
    if (call.expr().over().order().isEmpty()
        && call.semantics().has(DialectTrait.PERCENTILES_ROUND_DOWN)) {
      return call.window()
          .build(
              call.rules().continuousType(),
              List.of(call.rules().quantity(values.expr(), call.scope()), fraction),
              arguments -> new LowerPercentile(arguments.get(0), arguments.get(1)),
              null);
    }
    Term value = call.scope().term(values.expr());
    return call.window()
        .build(
            call.rules().discreteType(value.type(), call.scope()),
            List.of(value, key(call, values), fraction),
            arguments ->
                new DiscretePercentile(
                    arguments.get(0), arguments.get(1), arguments.get(2), values.descending()),
            value);
  }

  static Term mode(Call call) {
    Ordering values = values(call, 0);
    Term value = call.scope().term(values.expr());
    return call.picking(
        value,
        List.of(value, key(call, values)),
        arguments -> new ModeAggregate(arguments.get(0), arguments.get(1), values.descending()));
  }

  /** Decimals are interpolated without their point, so that 0.1 and 0.2 give 0.15 exactly. */
  private static Term interpolated(Call call, Ordering values, Term fraction) {
    Term numbers = call.rules().quantity(values.expr(), call.scope());
    DataType type = call.rules().continuousType();
    Term result =
        call.overNumbers()
            .build(
                type,
                List.of(numbers, fraction),
                arguments ->
                    new ContinuousPercentile(
                        arguments.get(0), arguments.get(1), values.descending()),
                null);
    if (numbers.type().encoding() != Encoding.EXACT || numbers.type().scale() == 0) {
      return result;
    }
    double unit = Math.pow(10, numbers.type().scale());
    RowWise.Unary scale = (unscaled, row, scaled) -> scaled.addReal(unscaled.real(row) / unit);
    return LocalCall.of(result, type, unscaled -> RowWise.of(unscaled, scale));
  }

  /**
   * The values stand either in WITHIN GROUP, or before the other arguments.
   *
   * @param others how many other arguments there are
   */
  private static Ordering values(Call call, int others) {
    List<Ordering> order = call.expr().over().order();
    if (order.size() > 1 || order.size() + call.expr().operands().size() != others + 1) {
      String name = call.expr().name();
      throw call.expr()
          .span()
          .error(
              Problem.SYNTAX,
              name + " needs exactly one expression for its values",
              others == 0
                  ? "Write MODE(x), or MODE() WITHIN GROUP (ORDER BY x)."
                  : "Write " + name + "(0.5) WITHIN GROUP (ORDER BY x), or " + name + "(x, 0.5).");
    }
    return order.isEmpty() ? ascending(call.first()) : order.get(0);
  }

  private static Ordering ascending(Expr values) {
    return new Ordering(values, false, Ordering.Nulls.DEFAULT);
  }

  private static Term key(Call call, Ordering values) {
    return call.semantics().keys().sortKey(values.expr(), call.scope());
  }

  /** The last argument, which counts in parts of a whole, as a REAL from 0 to 1. */
  private static Term fraction(Call call, int whole) {
    Expr argument = call.expr().operand(call.expr().operands().size() - 1);
    Supplier<StatementException> outside =
        () ->
            argument
                .span()
                .error(
                    Problem.WRONG_ARGUMENTS,
                    call.expr().name()
                        + " needs a number from 0 to "
                        + whole
                        + ", which `"
                        + argument
                        + "` is not");
    Term numbers =
        argument.form() == Expr.Form.NUMBER
            ? constant(call, Double.parseDouble(argument.name()))
            : call.rules().fraction(argument, call.scope());
    Term parts =
        numbers.type().encoding() == Encoding.EXACT
            ? call.rules().real(argument, call.scope())
            : numbers;
    RowWise.Unary divide =
        (values, row, result) -> {
          if (values.real(row) < 0 || values.real(row) > whole) {
            throw outside.get();
          }
          result.addReal(values.real(row) / whole);
        };
    return LocalCall.of(
        LocalCall.required(parts, outside), parts.type(), values -> RowWise.of(values, divide));
  }

  /** A number that is not pulled with every row. */
  private static Term constant(Call call, double number) {
    Vector value = new Vector(1);
    value.addReal(number);
    return LocalCall.constant(number, call.rules().type(Result.REAL), Scalar.constant(value));
  }
}
