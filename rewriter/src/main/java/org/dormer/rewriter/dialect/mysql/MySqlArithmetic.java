package org.dormer.rewriter.dialect.mysql;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Comparison;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.StatementException;

/** MySQL's arithmetic: the type of each result, its hidden digits, and when it is out of range. */
final class MySqlArithmetic {
  /** MySQL holds decimals in words of this many digits, and divides to a whole number of words. */
  static final int WORD = 9;

  /** Short of the 81 digits at which the server starts to drop some. */
  private static final int MAX_HELD_DIGITS = 72;

  /** A BIGINT holds every number of so many digits. */
  private static final int BIGINT_DIGITS = 18;

  private final SessionVariables variables;
  private final ZeroDivisors zeroDivisors;

  MySqlArithmetic(SessionVariables variables, boolean strict) {
    this.zeroDivisors = ZeroDivisors.of(variables, strict);
    this.variables = variables;
  }

  Numeric add(Expr expr, Numeric a, Numeric b) {
    return additive(expr, a, b, true, Exact::add, (x, y) -> x + y);
  }

  Numeric subtract(Expr expr, Numeric a, Numeric b) {
    return additive(
        expr, a, b, !variables.has("NO_UNSIGNED_SUBTRACTION"), Exact::subtract, (x, y) -> x - y);
  }

  private static Numeric additive(
      Expr expr,
      Numeric a,
      Numeric b,
      boolean keepsUnsigned,
      BinaryOperator<Scalar> exact,
      DoubleBinaryOperator real) {
    if (a.isReal() || b.isReal()) {
      return real(expr, a, b, 0, real);
    } else if (a.isInteger() && b.isInteger()) {
      long width = Math.max(a.shown().precision(), b.shown().precision()) + 1;
      return integer(
          expr,
          a,
          b,
          MySqlTypes.integer(width, keepsUnsigned && (a.isUnsigned() || b.isUnsigned())),
          exact);
    }
    int scale = Math.max(a.scale(), b.scale());
    long whole = Math.max(a.wholeDigits(), b.wholeDigits()) + 1;
    return new Numeric(
        LocalCall.of(expr, a.atScale(scale), b.atScale(scale), decimal(whole, scale), exact),
        decimal(whole, shownScale(a, b)),
        a.steady() && b.steady());
  }

  Numeric multiply(Expr expr, Numeric a, Numeric b) {
    if (a.isReal() || b.isReal()) {
      return real(expr, a, b, 0, (x, y) -> x * y);
    } else if (a.isInteger() && b.isInteger()) {
      long width = a.shown().precision() + b.shown().precision() - 1;
      return integer(
          expr, a, b, MySqlTypes.integer(width, a.isUnsigned() || b.isUnsigned()), Exact::multiply);
    }
    long whole = a.wholeDigits() + b.wholeDigits();
    return new Numeric(
        LocalCall.of(
            expr, a.term(), b.term(), decimal(whole, a.scale() + b.scale()), Exact::multiply),
        decimal(whole, a.shown().scale() + b.shown().scale()),
        a.steady() && b.steady());
  }

  Numeric divide(Expr expr, Numeric a, Numeric divisor) {
    Numeric b = checked(expr, a, divisor);
    int increment = variables.divisionDigits();
    if (a.isReal() || b.isReal()) {
      return real(expr, a, b, increment, (x, y) -> y == 0 ? Double.NaN : x / y);
    }
    NotLocal.unless(a.steady() && b.steady());
    int scale =
        Math.max(words(a.scale()) + words(b.scale()), words(a.scale() + b.scale() + increment));
    long whole = a.wholeDigits() + b.scale();
    // A zero quotient has no digits at all, so the scale of a quotient is not steady.
    return new Numeric(
        LocalCall.of(
            expr, a.atScale(scale + b.scale()), b.term(), decimal(whole, scale), Exact::divide),
        decimal(whole, a.shown().scale() + increment),
        false);
  }

  private Numeric checked(Expr expr, Numeric dividend, Numeric divisor) {
    return new Numeric(
        zeroDivisors.watch(expr, dividend.term(), divisor.term()),
        divisor.shown(),
        divisor.steady());
  }

  Numeric integerDivide(Expr expr, Numeric a, Numeric divisor) {
    Numeric b = checked(expr, a, divisor);
    NotLocal.unless(!a.isReal() && !b.isReal());
    int scale = Math.max(a.scale(), b.scale());
    long width =
        a.isInteger() && b.isInteger() ? a.shown().precision() : MySqlTypes.SIGNED.precision();
    boolean unsigned = Stream.of(a, b).anyMatch(n -> n.isUnsigned() || n.shown().unsigned());
    return integer(
        expr,
        Numeric.of(a.atScale(scale)),
        Numeric.of(b.atScale(scale)),
        MySqlTypes.integer(width, unsigned),
        Exact::divide);
  }

  Numeric remainder(Expr expr, Numeric a, Numeric divisor) {
    Numeric b = checked(expr, a, divisor);
    NotLocal.unless(a.isInteger() && b.isInteger());
    long width = Math.max(a.shown().precision(), b.shown().precision());
    return integer(expr, a, b, MySqlTypes.integer(width, a.isUnsigned()), Exact::remainder);
  }

  /** That of a negative number is NaN, and so NULL. */
  static Numeric squareRoot(Expr expr, Numeric a) {
    return realFunction(expr, Numeric.of(a.real()), DataType.FLOATING, Math::sqrt);
  }

  Numeric negate(Expr expr, Numeric a) {
    if (a.isReal()) {
      return realFunction(expr, a, a.shown().scale(), x -> -x);
    }
    return signed(expr, a, values -> Exact.subtract(Exact.constant(0), values));
  }

  /** An operation that may change the sign of an exact number, and nothing else. */
  private static Numeric signed(Expr expr, Numeric a, UnaryOperator<Scalar> operation) {
    if (!a.isInteger()) {
      return new Numeric(
          LocalCall.of(expr, a.term(), MySqlTypes.stored(a.term().type()), operation),
          MySqlTypes.stored(a.shown()),
          a.steady());
    }
    DataType type = MySqlTypes.integer(a.shown().precision(), false);
    return Numeric.of(
        LocalCall.of(expr, a.term(), type, values -> inRange(expr, operation.apply(values), type)));
  }

  Numeric absolute(Expr expr, Numeric a) {
    if (a.isReal()) {
      return realFunction(expr, a, a.shown().scale(), Math::abs);
    } else if (a.isUnsigned()) {
      return Numeric.of(
          LocalCall.of(expr, a.term(), MySqlTypes.stored(a.shown()), values -> values));
    }
    return signed(expr, a, Exact::absolute);
  }

  Numeric round(Expr expr, Numeric a, int digits) {
    if (a.isReal()) {
      double unit = BigInteger.TEN.pow(digits).doubleValue();
      return realFunction(
          expr,
          a,
          DataType.FLOATING,
          x -> Double.isInfinite(x * unit) ? x : Math.rint(x * unit) / unit);
    }
    int scale = Math.min(digits, a.shown().scale());
    DataType type =
        a.isInteger()
            ? MySqlTypes.integer(21, a.isUnsigned())
            : decimal(a.wholeDigits() + 1, scale);
    return Numeric.of(
        LocalCall.of(expr, a.term(), type, values -> Exact.rescale(values, a.scale(), scale)));
  }

  /** FLOOR or CEILING. */
  static Numeric whole(Expr expr, Numeric a, RoundingMode mode) {
    if (a.isReal()) {
      return realFunction(
          expr, a, DataType.FLOATING, mode == RoundingMode.FLOOR ? Math::floor : Math::ceil);
    }
    long digits = a.wholeDigits() + Integer.signum(a.shown().scale());
    DataType type =
        a.isInteger() || digits <= BIGINT_DIGITS
            ? MySqlTypes.integer(Math.max(digits + 1, 10), a.isUnsigned())
            : decimal(digits, 0);
    RowWise.Unary round =
        (values, row, result) ->
            result.addWide(
                new BigDecimal(values.wide(row), a.scale()).setScale(0, mode).unscaledValue());
    return Numeric.of(LocalCall.of(expr, a.term(), type, values -> RowWise.of(values, round)));
  }

  static Term compare(Expr expr, Comparison comparison, Numeric a, Numeric b) {
    if (!a.isReal() && !b.isReal()) {
      int scale = Math.max(a.scale(), b.scale());
      return LocalCall.of(
          expr, a.atScale(scale), b.atScale(scale), MySqlTypes.BOOLEAN, comparison::of);
    }
    int scale = shownScale(a, b);
    if (scale >= DataType.FLOATING) {
      return LocalCall.of(expr, a.real(), b.real(), MySqlTypes.BOOLEAN, comparison::of);
    }
    // Numbers with a fixed number of decimals are equal if they would be shown alike.
    double tolerance = 5 / Math.pow(10, scale + 1);
    RowWise.Binary difference =
        (x, y, row, result) ->
            result.addInteger(
                Math.abs(x.real(row) - y.real(row)) < tolerance
                    ? 0
                    : Double.compare(x.real(row), y.real(row)));
    return LocalCall.of(
        expr,
        a.real(),
        b.real(),
        MySqlTypes.BOOLEAN,
        (x, y) -> comparison.of(RowWise.of(x, y, difference), Exact.constant(0)));
  }

  private static Numeric integer(
      Expr expr, Numeric a, Numeric b, DataType type, BinaryOperator<Scalar> operation) {
    return Numeric.of(
        LocalCall.of(
            expr, a.term(), b.term(), type, (x, y) -> inRange(expr, operation.apply(x, y), type)));
  }

  private static Scalar inRange(Expr expr, Scalar integers, DataType type) {
    boolean unsigned = type.unsigned();
    return batch -> {
      Vector values = integers.evaluate(batch);
      for (int row = 0; row < batch.size(); row++) {
        boolean fits =
            values.isInteger(row)
                ? !unsigned || values.integer(row) >= 0
                : values.isNull(row)
                    || (unsigned && values.wide(row).shiftRight(Long.SIZE).signum() == 0);
        if (!fits) {
          throw outOfRange(expr, unsigned ? "BIGINT UNSIGNED" : "BIGINT");
        }
      }
      return values;
    };
  }

  private static Numeric real(
      Expr expr, Numeric a, Numeric b, int moreDecimals, DoubleBinaryOperator operation) {
    RowWise.Binary checked =
        (x, y, row, result) -> {
          double value = operation.applyAsDouble(x.real(row), y.real(row));
          if (Double.isInfinite(value)) {
            throw outOfRange(expr, "DOUBLE");
          }
          result.addReal(value);
        };
    DataType type = MySqlTypes.real(shownScale(a, b) + moreDecimals);
    return Numeric.of(
        LocalCall.of(expr, a.real(), b.real(), type, (x, y) -> RowWise.of(x, y, checked)));
  }

  private static Numeric realFunction(
      Expr expr, Numeric a, int scale, DoubleUnaryOperator function) {
    RowWise.Unary apply = (x, row, result) -> result.addReal(function.applyAsDouble(x.real(row)));
    return Numeric.of(
        LocalCall.of(expr, a.term(), MySqlTypes.real(scale), values -> RowWise.of(values, apply)));
  }

  private static StatementException outOfRange(Expr expr, String type) {
    return expr.span()
        .error(Problem.OUT_OF_RANGE, type + " value is out of range in `" + expr + "`");
  }

  private static DataType decimal(long wholeDigits, int scale) {
    NotLocal.unless(scale <= MySqlTypes.MAX_SCALE && wholeDigits + scale <= MAX_HELD_DIGITS);
    return MySqlTypes.decimal(wholeDigits, scale);
  }

  private static int shownScale(Numeric a, Numeric b) {
    return Math.max(a.shown().scale(), b.shown().scale());
  }

  private static int words(int digits) {
    return (digits + WORD - 1) / WORD * WORD;
  }
}
