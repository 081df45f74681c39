package org.dormer.rewriter.catalog;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.dormer.evaluator.column.Kind;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.function.Bitwise;
import org.dormer.evaluator.function.Concatenation;
import org.dormer.evaluator.function.Count;
import org.dormer.evaluator.function.Extreme;
import org.dormer.evaluator.function.NthValue;
import org.dormer.evaluator.function.Shift;
import org.dormer.evaluator.function.Variance;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.WindowFunction;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.Semantics.Habit;
import org.dormer.rewriter.dialect.WindowBuilder;
import org.dormer.rewriter.dialect.WindowRules;
import org.dormer.rewriter.dialect.WindowRules.Result;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.term.Local;
import org.dormer.rewriter.term.Scope;
import org.dormer.rewriter.term.Term;
import org.jspecify.annotations.Nullable;

/** One call of a window function, and the ways to turn its arguments into the evaluator's. */
record Call(Expr expr, Semantics semantics, Scope scope, WindowBuilder window) {
  /** The longest result of GROUP_CONCAT and STRING_AGG. */
  private static final long MAX_CONCATENATION_BYTES = 16 << 20;

  Term ranking(Result result, Supplier<WindowFunction> function) {
    return window.build(rules().type(result), List.of(), arguments -> function.get(), null);
  }

  Term of(Result result, Term argument, Function<Scalar, WindowFunction> function) {
    return window.of(rules().type(result), argument, function);
  }

  Term count(WindowRules.Counted role, int index) {
    return rules().count(role, expr.operand(index), scope);
  }

  Term value(Function<Scalar, WindowFunction> function) {
    Term value = scope.term(first());
    return picking(value, List.of(value), arguments -> function.apply(arguments.get(0)));
  }

  Term nthValue() {
    Term value = scope.term(first());
    return picking(
        value,
        List.of(value, count(WindowRules.Counted.POSITION, 1)),
        arguments -> new NthValue(arguments.get(0), arguments.get(1)));
  }

  Term shift(int direction) {
    int given = expr.operands().size();
    Term value = scope.term(first());
    List<Term> values =
        given < 3 || expr.operand(2).form() == Expr.Form.NULL
            ? List.of(value, Local.nullOf(value.type()))
            : rules().unify(first(), expr.operand(2), scope);
    Term distance = given < 2 ? one() : count(WindowRules.Counted.DISTANCE, 1);
    return picking(
        values.get(0),
        List.of(values.get(0), distance, values.get(1)),
        arguments ->
            new Shift(
                arguments.get(0),
                direction > 0
                    ? arguments.get(1)
                    : RowWise.converting(arguments.get(1), Set.of(Kind.INTEGER), Call::negate),
                arguments.get(2)));
  }

  private static void negate(Vector integers, int row, Vector result) {
    result.addInteger(-integers.integer(row));
  }

  Term extreme(boolean maximum) {
    Term value = scope.term(first());
    return picking(
        value,
        List.of(semantics.keys().extremeKey(first(), scope), value),
        arguments -> new Extreme(arguments.get(0), arguments.get(1), maximum));
  }

  private Term picking(
      Term value, List<Term> arguments, Function<List<Scalar>, WindowFunction> function) {
    return window.build(rules().valueType(value.type(), scope), arguments, function, value);
  }

  Term countRows() {
    boolean everyRow = expr.operands().isEmpty() || first().form() == Expr.Form.NUMBER;
    return of(Result.COUNT, everyRow ? one() : scope.term(first()), Count::new);
  }

  Term sum() {
    return rules().sum(first(), scope, window);
  }

  Term total() {
    return rules().total(first(), scope, window);
  }

  Term average() {
    return rules().average(first(), scope, window);
  }

  boolean sampleByDefault() {
    return semantics.has(Habit.SAMPLE_STATISTICS);
  }

  Term variance(boolean sample) {
    return of(
        Result.REAL, rules().real(first(), scope), value -> new Variance(value, sample, false));
  }

  Term deviation(boolean sample) {
    return of(
        Result.REAL, rules().real(first(), scope), value -> new Variance(value, sample, true));
  }

  Term bitwise(Bitwise.Operation operation) {
    boolean unsigned = rules().type(Result.BITS).unsigned();
    return of(
        Result.BITS,
        rules().bits(first(), scope),
        value -> new Bitwise(value, operation, unsigned));
  }

  Term groupConcat() {
    List<Expr> arguments = expr.operands();
    if (!semantics.has(Habit.SEPARATOR_ARGUMENT) || arguments.size() == 1) {
      return concatenation(arguments, expr.over().separator());
    } else if (arguments.size() > 2 || expr.over().separator() != null) {
      throw expr.span()
          .error(Problem.SYNTAX, "GROUP_CONCAT takes a value and at most one separator");
    }
    return stringAgg();
  }

  Term stringAgg() {
    return concatenation(List.of(first()), expr.operand(1));
  }

  private Term concatenation(List<Expr> values, @Nullable Expr separator) {
    DataType type = rules().type(Result.TEXT);
    Vector comma = new Vector(1);
    comma.addText(",");
    Term text = rules().text(values, scope);
    Term between =
        separator == null
            ? Local.constant("','", type, Scalar.constant(comma))
            : rules().text(List.of(separator), scope);
    return window.build(
        type,
        List.of(text, between),
        arguments -> new Concatenation(arguments.get(0), arguments.get(1), MAX_CONCATENATION_BYTES),
        text);
  }

  private Term one() {
    return Local.constant("1", rules().type(Result.COUNT), Exact.constant(1));
  }

  private Expr first() {
    return expr.operand(0);
  }

  private WindowRules rules() {
    return semantics.windows();
  }
}
