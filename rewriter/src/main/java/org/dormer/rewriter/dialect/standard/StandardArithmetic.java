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
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;

/**
 * The four operators, where the type that the backend gives a result leaves no doubt of its value.
 */
record StandardArithmetic(StandardTypes types, Numbers numbers) {
  /** Throws {@link NotLocal} where only the backend knows the digits. */
  Term of(Expr expr, Term left, Term right, DataType described) {
    if (described.name() == SqlType.DOUBLE) {
      NotLocal.unless(left.type().name() != SqlType.FLOAT && right.type().name() != SqlType.FLOAT);
      return LocalCall.of(
          expr,
          numbers.real(left),
          numbers.real(right),
          described,
          (a, b) -> RowWise.of(a, b, real(expr)));
    }
    NotLocal.unless(StandardTypes.isFixed(left.type()) && StandardTypes.isFixed(right.type()));
    if (expr.name().equals("/")) {
      return quotient(expr, left, right, described);
    }
    boolean product = expr.name().equals("*");
    int scale =
        product
            ? left.type().scale() + right.type().scale()
            : Math.max(left.type().scale(), right.type().scale());
    DataType type =
        described.name() == SqlType.DECFLOAT
            ? types.decimal(
                StandardTypes.wholeDigits(left.type())
                    + StandardTypes.wholeDigits(right.type())
                    + 1,
                scale)
            : described;
    NotLocal.unless(StandardTypes.isFixed(type) && type.scale() == scale);
    BinaryOperator<Scalar> operation =
        product ? Exact::multiply : expr.name().equals("+") ? Exact::add : Exact::subtract;
    return LocalCall.of(
        expr,
        product ? left : numbers.atScale(left, scale),
        product ? right : numbers.atScale(right, scale),
        type,
        (a, b) -> Numbers.checked(operation.apply(a, b), type, expr));
  }

  /** A backend that gives an exact quotient one scale drops the digits beyond it. */
  private Term quotient(Expr expr, Term left, Term right, DataType type) {
    // H2 rounds a decimal instead, and HSQLDB makes an integer of an integer's divisor.
    NotLocal.unless(
        StandardTypes.isInteger(type)
            ? StandardTypes.isInteger(right.type())
            : !types.engine().isH2());
    int dividendScale = type.scale() + right.type().scale();
    NotLocal.unless(StandardTypes.isFixed(type) && dividendScale >= left.type().scale());
    return LocalCall.of(
        expr,
        numbers.atScale(left, dividendScale),
        right,
        type,
        (a, b) -> Numbers.checked(Exact.divide(a, divisor(a, b, expr)), type, expr));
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
