package org.dormer.rewriter.dialect.mysql;

import java.util.Iterator;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.dormer.evaluator.column.ValueOrder;
import org.dormer.evaluator.scalar.Choice;
import org.dormer.evaluator.scalar.Comparison;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;

/** CASE, COALESCE and the other expressions that give one of several numbers. */
record NumericChoices(MySqlScalars scalars, Scope scope) {
  static Numeric nullIf(Expr expr, Numeric value, Numeric other) {
    NotLocal.unless(value.shown().name() != SqlType.BIT && value.shown().name() != SqlType.YEAR);
    Term equal = MySqlArithmetic.compare(expr, Comparison.EQUAL, value, other);
    DataType type = value.term().type();
    return new Numeric(
        LocalCall.choice(expr, equal, LocalCall.nullOf(type), value.term(), type),
        MySqlTypes.stored(value.shown()),
        value.steady());
  }

  Numeric extreme(Expr expr, int sign) {
    NotLocal.unless(expr.operands().size() > 1);
    RowWise.Binary pick =
        (a, b, row, result) ->
            result.add(sign * ValueOrder.compare(a, row, b, row) >= 0 ? a : b, row);
    return fold(expr, (a, b) -> RowWise.of(a, b, pick));
  }

  Numeric coalesce(Expr expr) {
    return fold(expr, Choice::coalesce);
  }

  private Numeric fold(Expr expr, BinaryOperator<Scalar> operation) {
    List<Numeric> results = branches(expr.operands());
    Numeric model = results.get(0);
    Term term = model.term();
    for (Numeric next : results.subList(1, results.size())) {
      term = LocalCall.of(expr, term, next.term(), model.term().type(), operation);
    }
    return new Numeric(term, model.shown(), model.steady());
  }

  /** Also IF, whose arguments are a condition, its result and the ELSE result. */
  Numeric searchedCase(Expr expr) {
    return choice(expr, expr.operands(), test -> scalars.condition(test, scope));
  }

  /** Only of an integer and whole numbers: it compares others in ways of its own. */
  Numeric simpleCase(Expr expr) {
    Numeric subject = scalars.number(expr.operand(0), scope);
    NotLocal.unless(subject.isInteger());
    return choice(
        expr,
        expr.operands().subList(1, expr.operands().size()),
        value -> {
          NotLocal.unless(value.isDigits());
          return MySqlArithmetic.compare(
              expr, Comparison.EQUAL, subject, NumericConstants.literal(value));
        });
  }

  /** The operands are test, result, ..., then perhaps the ELSE result. */
  private Numeric choice(Expr expr, List<Expr> operands, Function<Expr, Term> test) {
    List<Numeric> results = branches(Branches.results(expr).toList());
    Numeric model = results.get(0);
    DataType type = model.term().type();
    int conditions = operands.size() / 2;
    Term term =
        results.size() > conditions ? results.get(conditions).term() : LocalCall.nullOf(type);
    for (int i = conditions - 1; i >= 0; i--) {
      term =
          LocalCall.choice(
              expr, test.apply(operands.get(2 * i)), results.get(i).term(), term, type);
    }
    return new Numeric(term, model.shown(), model.steady());
  }

  /** A NULL takes the type of the others. */
  private List<Numeric> branches(List<Expr> results) {
    NotLocal.unless(results.size() <= Expr.MAX_DEPTH);
    List<Expr> values = results.stream().filter(result -> result.form() != Form.NULL).toList();
    List<Numeric> own = values.stream().map(value -> scalars.number(value, scope)).toList();
    boolean computesUnsigned =
        IntStream.range(0, own.size())
            .anyMatch(i -> own.get(i).isUnsigned() && isArithmetic(values.get(i)));
    List<Numeric> numbers = Branches.unify(own, computesUnsigned);
    Numeric model = numbers.get(0);
    Numeric none =
        new Numeric(LocalCall.nullOf(model.term().type()), model.shown(), model.steady());
    Iterator<Numeric> next = numbers.iterator();
    return results.stream().map(result -> result.form() == Form.NULL ? none : next.next()).toList();
  }

  private boolean isArithmetic(Expr value) {
    return (value.bare().form() == Form.OPERATOR
            || MySqlFunctions.TO_WHOLE.contains(value.bare().name()))
        && scope.stored(value).isEmpty()
        && scope.stored(value.bare()).isEmpty();
  }
}
