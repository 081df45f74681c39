package org.dormer.rewriter.function;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.function.Bitwise;
import org.dormer.evaluator.function.BitwiseBytes;
import org.dormer.evaluator.function.Count;
import org.dormer.evaluator.function.DistinctAggregate;
import org.dormer.evaluator.function.MinMax;
import org.dormer.evaluator.function.PartitionSize;
import org.dormer.evaluator.function.Regression;
import org.dormer.evaluator.function.Variance;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.WindowFunction;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.Semantics.DialectTrait;
import org.dormer.rewriter.dialect.WindowBuilder;
import org.dormer.rewriter.dialect.WindowRules;
import org.dormer.rewriter.dialect.WindowRules.Result;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Modifier;
import org.dormer.rewriter.syntax.Problem;

/** One call of a window function, and the ways to compute the aggregates of numbers. */
record Call(Expr expr, Semantics semantics, Scope scope, WindowBuilder window) {
  Term ranking(Result result, Supplier<WindowFunction> function) {
    return window.build(rules().type(result), List.of(), arguments -> function.get(), null);
  }

  /** A function that returns one of the values of a term. */
  Term picking(Term value, List<Term> arguments, Function<List<Scalar>, WindowFunction> function) {
    return window.build(rules().valueType(value.type(), scope), arguments, function, value);
  }

  Term extreme(boolean maximum) {
    Term value = scope.term(first());
    return picking(
        value,
        List.of(semantics.keys().extremeKey(first(), scope), value),
        arguments -> new MinMax(arguments.get(0), arguments.get(1), maximum));
  }

  Term countRows() {
    DataType type = rules().type(Result.COUNT);
    if (has(Modifier.DISTINCT)) {
      return window.build(type, keys(expr.operands()), DistinctAggregate::count, null);
    } else if (expr.operands().size() > 1) {
      throw expr.span().error(Problem.SYNTAX, "COUNT takes several arguments only with DISTINCT");
    }
    if (window.givesPartitionSize()) {
      return window.build(type, List.of(), none -> new PartitionSize(), null);
    }
    boolean everyRow = expr.operands().isEmpty() || first().form() == Expr.Form.NUMBER;
    return window.of(type, everyRow ? one() : scope.term(first()), Count::new);
  }

  Term sum() {
    return rules().sum(first(), scope, overNumbers());
  }

  Term total() {
    return rules().total(first(), scope, overNumbers());
  }

  Term average() {
    return rules().average(first(), scope, overNumbers());
  }

  boolean sampleByDefault() {
    return semantics.has(DialectTrait.SAMPLE_STATISTICS);
  }

  Term variance(boolean sample) {
    return ofReals(value -> new Variance(value, sample, false));
  }

  Term deviation(boolean sample) {
    return ofReals(value -> new Variance(value, sample, true));
  }

  private Term ofReals(Function<Scalar, WindowFunction> function) {
    return overNumbers().of(rules().type(Result.REAL), rules().real(first(), scope), function);
  }

  Term regression(Regression.Statistic statistic) {
    return window.build(
        rules().type(statistic == Regression.Statistic.REGR_COUNT ? Result.COUNT : Result.REAL),
        expr.operands().stream().map(argument -> rules().real(argument, scope)).toList(),
        arguments -> new Regression(arguments.get(0), arguments.get(1), statistic),
        null);
  }

  Term bitwise(Bitwise.Operation operation) {
    Term bits = rules().bits(first(), scope);
    if (bits.type().encoding() == Encoding.BYTES) {
      int length = (int) bits.type().precision();
      Supplier<RuntimeException> mismatch =
          () ->
              first()
                  .span()
                  .error(
                      Problem.BITWISE_LENGTHS,
                      "The values of `" + first() + "` must all have one length");
      return overNumbers()
          .of(
              DataType.of(SqlType.VARBINARY, length, 0).withNullable(false),
              bits,
              value -> new BitwiseBytes(value, operation, length, mismatch));
    }
    DataType type = rules().type(Result.BITS);
    return overNumbers().of(type, bits, value -> new Bitwise(value, operation, type.unsigned()));
  }

  /**
   * The window of an aggregate of numbers. A typed value is made a number before DISTINCT compares
   * it, and a dynamic one afterwards.
   */
  WindowBuilder overNumbers() {
    if (!has(Modifier.DISTINCT)) {
      return window;
    }
    return new DistinctWindow(
        window,
        number ->
            number.type().encoding() == Encoding.DYNAMIC ? keys(List.of(first())) : List.of(number),
        /* keepLast= */ false);
  }

  /** The window of an aggregate that takes some arguments as they are. */
  WindowBuilder over(List<Expr> values) {
    return has(Modifier.DISTINCT)
        ? new DistinctWindow(window, first -> keys(values), /* keepLast= */ false)
        : window;
  }

  List<Term> keys(List<Expr> values) {
    return values.stream().map(value -> semantics.keys().sortKey(value, scope)).toList();
  }

  Term one() {
    return LocalCall.constant("1", rules().type(Result.COUNT), Exact.constant(1));
  }

  Term text(String constant) {
    Vector value = new Vector(1);
    value.addText(constant);
    return LocalCall.constant(
        "'" + constant + "'", rules().type(Result.TEXT), Scalar.constant(value));
  }

  boolean has(Modifier modifier) {
    return expr.over().has(modifier);
  }

  Expr first() {
    return expr.operand(0);
  }

  WindowRules rules() {
    return semantics.windows();
  }
}
