package org.dormer.rewriter.dialect.sqlite;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.dormer.evaluator.function.MixedAverage;
import org.dormer.evaluator.function.MixedSum;
import org.dormer.evaluator.function.MixedTotal;
import org.dormer.evaluator.scalar.Choice;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.dialect.GroupConcatRules;
import org.dormer.rewriter.dialect.WindowBuilder;
import org.dormer.rewriter.dialect.WindowRules;
import org.dormer.rewriter.dialect.WindowRules.Result;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;

/** How SQLite converts the arguments of window functions. Results have no fixed types. */
final class SqliteWindows implements WindowRules {
  @Override
  public DataType type(Result result) {
    return DataType.DYNAMIC;
  }

  @Override
  public DataType valueType(DataType argument, Scope scope) {
    return DataType.DYNAMIC;
  }

  @Override
  public Term sum(Expr argument, Scope scope, WindowBuilder window) {
    return window.of(
        DataType.DYNAMIC,
        converted(argument, Conversions::summand, scope),
        values -> new MixedSum(values, window.hasExcludeClause()));
  }

  @Override
  public Term total(Expr argument, Scope scope, WindowBuilder window) {
    return window.of(
        DataType.DYNAMIC, converted(argument, Conversions::summand, scope), MixedTotal::new);
  }

  @Override
  public Term average(Expr argument, Scope scope, WindowBuilder window) {
    return window.of(
        DataType.DYNAMIC, converted(argument, Conversions::summand, scope), MixedAverage::new);
  }

  @Override
  public Term groupAverage(Expr argument, Scope scope, WindowBuilder group) {
    return average(argument, scope, group);
  }

  @Override
  public Term real(Expr argument, Scope scope) {
    return converted(argument, Conversions::real, scope);
  }

  @Override
  public Term bits(Expr argument, Scope scope) {
    return converted(argument, Conversions::integer, scope);
  }

  @Override
  public Term text(List<Expr> arguments, Scope scope) {
    return converted(arguments.get(0), Conversions::text, scope);
  }

  @Override
  public Term count(Counted role, Expr argument, Scope scope) {
    return converted(
        argument,
        switch (role) {
          case BUCKETS -> Conversions::integer;
          case POSITION -> Conversions::integerAffinity;
          case DISTANCE -> values -> Conversions.integerAffinity(Conversions.operand(values));
        },
        scope);
  }

  @Override
  public Term varyingCount(Counted role, Expr argument, Scope scope) {
    Term count = count(role, argument, scope);
    // A NULL distance gives the default, as one that leaves the partition does.
    return role == Counted.DISTANCE
        ? LocalCall.of(
            count, count.type(), values -> Choice.coalesce(values, Exact.constant(Long.MAX_VALUE)))
        : count;
  }

  @Override
  public Term quantity(Expr argument, Scope scope) {
    return finite(argument, values -> values, scope);
  }

  @Override
  public Term fraction(Expr argument, Scope scope) {
    return finite(argument, Conversions::numericAffinity, scope);
  }

  private static Term finite(Expr argument, UnaryOperator<Scalar> reading, Scope scope) {
    RowWise.Unary check =
        (values, row, result) -> {
          if (!values.isInteger(row)
              && !(values.isReal(row) && Double.isFinite(values.real(row)))) {
            throw argument
                .span()
                .error(
                    Problem.WRONG_ARGUMENTS,
                    "`" + argument + "` must be a finite number or NULL in every row");
          }
          result.addReal(Conversions.asDouble(values, row));
        };
    return converted(argument, values -> RowWise.of(reading.apply(values), check), scope);
  }

  @Override
  public Term json(Expr argument, Scope scope) {
    return SqliteJson.of(argument, scope.term(argument));
  }

  @Override
  public List<Term> unify(Expr value, Expr fallback, Scope scope) {
    return List.of(scope.term(value), argument(fallback, scope));
  }

  private static Term converted(Expr argument, UnaryOperator<Scalar> conversion, Scope scope) {
    return LocalCall.of(argument(argument, scope), DataType.DYNAMIC, conversion);
  }

  /** A constant is read once, not pulled with every row. */
  private static Term argument(Expr argument, Scope scope) {
    return scope.isConstant(argument) ? SqliteScalars.constant(argument) : scope.term(argument);
  }

  @Override
  public Optional<GroupConcatRules> groupConcat(List<Expr> arguments, Term text, Scope scope) {
    return Optional.of(
        new GroupConcatRules(DataType.DYNAMIC, Long.MAX_VALUE, joined -> joined, false));
  }
}
