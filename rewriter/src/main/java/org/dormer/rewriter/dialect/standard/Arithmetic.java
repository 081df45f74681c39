package org.dormer.rewriter.dialect.standard;

import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.evaluator.scalar.Logic;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.term.Local;
import org.dormer.rewriter.term.NotLocal;
import org.dormer.rewriter.term.Term;

/**
 * The four operators, where the type that the backend gives a result leaves no doubt of its value.
 */
final class Arithmetic {
  private Arithmetic() {}

  /**
   * Throws {@link NotLocal} for a decimal quotient, whose digits each backend cuts in its own way.
   */
  static Term of(Expr expr, Term left, Term right, DataType described, Numbers numbers) {
    if (described.name() == SqlType.DOUBLE) {
      NotLocal.unless(left.type().name() != SqlType.FLOAT && right.type().name() != SqlType.FLOAT);
      return Local.of(
          expr,
          numbers.real(left),
          numbers.real(right),
          described,
          (a, b) -> RowWise.of(a, b, real(expr)));
    }
    NotLocal.unless(
        StandardTypes.isFixed(left.type())
            && StandardTypes.isFixed(right.type())
            && StandardTypes.isFixed(described));
    boolean additive = expr.name().equals("+") || expr.name().equals("-");
    int scale =
        additive
            ? Math.max(left.type().scale(), right.type().scale())
            : left.type().scale() + right.type().scale();
    NotLocal.unless(
        scale == described.scale()
            && (!expr.name().equals("/") || StandardTypes.isInteger(described)));
    BinaryOperator<Scalar> operation =
        switch (expr.name()) {
          case "+" -> Exact::add;
          case "-" -> Exact::subtract;
          case "*" -> Exact::multiply;
          default -> (a, b) -> Exact.divide(a, divisor(a, b, expr));
        };
    return Local.of(
        expr,
        additive ? numbers.atScale(left, scale) : left,
        additive ? numbers.atScale(right, scale) : right,
        described,
        (a, b) -> Numbers.checked(operation.apply(a, b), described, expr));
  }

  /** NULL may be divided by zero. */
  private static Scalar divisor(Scalar dividends, Scalar divisors, Expr expr) {
    return RowWise.of(
        dividends,
        divisors,
        (unused, values, row, result) -> {
          checkDivisor(values, row, expr);
          result.add(values, row);
        });
  }

  private static void checkDivisor(Vector divisors, int row, Expr expr) {
    if (!Logic.isTrue(divisors, row)) {
      throw expr.span().error(Problem.DIVISION_BY_ZERO, "Division by zero in `" + expr + "`");
    }
  }

  private static RowWise.Binary real(Expr expr) {
    boolean divides = expr.name().equals("/");
    DoubleBinaryOperator operation =
        switch (expr.name()) {
          case "+" -> (a, b) -> a + b;
          case "-" -> (a, b) -> a - b;
          case "*" -> (a, b) -> a * b;
          default -> (a, b) -> a / b;
        };
    return (a, b, row, result) -> {
      if (divides) {
        checkDivisor(b, row, expr);
      }
      double value = operation.applyAsDouble(a.real(row), b.real(row));
      if (!Double.isFinite(value)) {
        throw expr.span()
            .error(Problem.OUT_OF_RANGE, "`" + expr + "` is out of the range of DOUBLE");
      }
      result.addReal(value);
    };
  }
}
