package org.dormer.rewriter.dialect.sqlite;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.EnumSet;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.dormer.evaluator.EvaluationException;
import org.dormer.evaluator.column.Kind;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.evaluator.scalar.Scalar;

/** SQLite's arithmetic: on integers while the result fits one, and else on reals. */
final class SqliteArithmetic {
  private static final int MAX_ROUNDED_DIGITS = 30;

  /** A double this large has no fraction. */
  private static final double NO_FRACTION = 0x1p52;

  private SqliteArithmetic() {}

  /** The operator with this symbol, on operands of any class. */
  static Optional<BinaryOperator<Scalar>> operator(String symbol) {
    if (symbol.equals("%")) {
      return Optional.of((a, b) -> RowWise.of(a, b, SqliteArithmetic::remainder));
    }
    RowWise.Binary operation =
        switch (symbol) {
          case "+" -> SqliteArithmetic::add;
          case "-" -> SqliteArithmetic::subtract;
          case "*" -> SqliteArithmetic::multiply;
          case "/" -> SqliteArithmetic::divide;

          default -> null;
        };
    return Optional.ofNullable(operation)
        .map(known -> (a, b) -> RowWise.of(Conversions.operand(a), Conversions.operand(b), known));
  }

  private static void add(Vector a, Vector b, int row, Vector result) {
    if (integers(a, b, row) && !Exact.sumOverflows(a.integer(row), b.integer(row))) {
      result.addInteger(a.integer(row) + b.integer(row));
    } else {
      result.addReal(Conversions.asDouble(a, row) + Conversions.asDouble(b, row));
    }
  }

  private static void subtract(Vector a, Vector b, int row, Vector result) {
    if (integers(a, b, row) && !Exact.differenceOverflows(a.integer(row), b.integer(row))) {
      result.addInteger(a.integer(row) - b.integer(row));
    } else {
      result.addReal(Conversions.asDouble(a, row) - Conversions.asDouble(b, row));
    }
  }

  private static void multiply(Vector a, Vector b, int row, Vector result) {
    if (integers(a, b, row) && !Exact.productOverflows(a.integer(row), b.integer(row))) {
      result.addInteger(a.integer(row) * b.integer(row));
    } else {
      result.addReal(Conversions.asDouble(a, row) * Conversions.asDouble(b, row));
    }
  }

  private static void divide(Vector a, Vector b, int row, Vector result) {
    if (Conversions.asDouble(b, row) == 0) {
      result.addNull();
    } else if (integers(a, b, row) && (a.integer(row) != Long.MIN_VALUE || b.integer(row) != -1)) {
      result.addInteger(a.integer(row) / b.integer(row));
    } else {
      result.addReal(Conversions.asDouble(a, row) / Conversions.asDouble(b, row));
    }
  }

  /** Reals are cut to integers first, but make the result a real. */
  private static void remainder(Vector a, Vector b, int row, Vector result) {
    long dividend = Conversions.asLong(a, row);
    long divisor = Conversions.asLong(b, row);
    if (divisor == 0) {
      result.addNull();
    } else if (!Conversions.isRealOperand(a, row) && !Conversions.isRealOperand(b, row)) {
      result.addInteger(dividend % divisor);
    } else {
      result.addReal((double) (dividend % divisor));
    }
  }

  static Scalar negate(Scalar values) {
    return RowWise.of(Exact.constant(0), Conversions.operand(values), SqliteArithmetic::subtract);
  }

  static Scalar absolute(Scalar values) {
    Scalar strings =
        RowWise.converting(values, EnumSet.of(Kind.TEXT, Kind.BLOB), Conversions::addRealPrefix);
    return RowWise.of(
        strings,
        (value, row, result) -> {
          if (value.isReal(row)) {
            result.addReal(Math.abs(value.real(row)));
          } else if (value.integer(row) != Long.MIN_VALUE) {
            result.addInteger(Math.abs(value.integer(row)));
          } else {
            throw new EvaluationException(
                EvaluationException.Reason.OUT_OF_RANGE, "integer overflow");
          }
        });
  }

  static Scalar round(Scalar values, Scalar digits) {
    return RowWise.of(
        Conversions.real(values),
        Conversions.integer(digits),
        (value, places, row, result) ->
            result.addReal(
                round(
                    value.real(row),
                    Math.max(0, Math.min(MAX_ROUNDED_DIGITS, (int) places.integer(row))))));
  }

  private static double round(double value, int places) {
    if (Math.abs(value) > NO_FRACTION) {
      return value;
    } else if (places == 0) {
      return (double) (long) (value + (value < 0 ? -0.5 : 0.5));
    }
    double unit = Math.pow(10, places);
    double scaled = value * unit;
    double nearest = Math.rint(scaled);
    boolean clear = places <= 15 && Math.abs(scaled) < 1e12 && Math.abs(scaled - nearest) < 0.499;
    return clear
        ? nearest / unit
        : new BigDecimal(value).setScale(places, RoundingMode.HALF_UP).doubleValue();
  }

  private static boolean integers(Vector a, Vector b, int row) {
    return a.isInteger(row) && b.isInteger(row);
  }
}
