package org.dormer.evaluator.scalar;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.function.BinaryOperator;
import java.util.function.LongBinaryOperator;
import org.dormer.evaluator.column.Vector;

/**
 * Arithmetic on INTEGER and WIDE values, which never overflows. A decimal is its unscaled value;
 * callers keep track of scales.
 */
public final class Exact {
  private static final int LONG_DIGITS = 18;
  private static final int DOUBLE_EXACT_POWER = 22;
  private static final long DOUBLE_EXACT_INTEGER = 1L << 53;

  private Exact() {}

  public static Scalar constant(BigInteger value) {
    Vector vector = new Vector(1);
    vector.addWide(value);
    return Scalar.constant(vector);
  }

  public static Scalar constant(long value) {
    return constant(BigInteger.valueOf(value));
  }

  public static Scalar add(Scalar left, Scalar right) {
    return RowWise.of(
        left,
        right,
        (a, b, row, result) -> {
          if (bothLong(a, b, row) && !sumOverflows(a.integer(row), b.integer(row))) {
            result.addInteger(a.integer(row) + b.integer(row));
          } else {
            result.addWide(a.wide(row).add(b.wide(row)));
          }
        });
  }

  public static Scalar subtract(Scalar left, Scalar right) {
    return RowWise.of(
        left,
        right,
        (a, b, row, result) -> {
          if (bothLong(a, b, row) && !differenceOverflows(a.integer(row), b.integer(row))) {
            result.addInteger(a.integer(row) - b.integer(row));
          } else {
            result.addWide(a.wide(row).subtract(b.wide(row)));
          }
        });
  }

  public static Scalar multiply(Scalar left, Scalar right) {
    return RowWise.of(
        left,
        right,
        (a, b, row, result) -> {
          if (bothLong(a, b, row) && !productOverflows(a.integer(row), b.integer(row))) {
            result.addInteger(a.integer(row) * b.integer(row));
          } else {
            result.addWide(a.wide(row).multiply(b.wide(row)));
          }
        });
  }

  /** The quotient, cut toward zero; NULL for a zero divisor. */
  public static Scalar divide(Scalar left, Scalar right) {
    return dividing(left, right, (a, b) -> a / b, BigInteger::divide);
  }

  /** The remainder, with the dividend's sign; NULL for a zero divisor. */
  public static Scalar remainder(Scalar left, Scalar right) {
    return dividing(left, right, (a, b) -> a % b, BigInteger::remainder);
  }

  private static Scalar dividing(
      Scalar left, Scalar right, LongBinaryOperator narrow, BinaryOperator<BigInteger> wide) {
    return RowWise.of(
        left,
        right,
        (a, b, row, result) -> {
          if (b.isInteger(row) && b.integer(row) == 0) {
            result.addNull();
          } else if (bothLong(a, b, row) && a.integer(row) != Long.MIN_VALUE) {
            result.addInteger(narrow.applyAsLong(a.integer(row), b.integer(row)));
          } else {
            result.addWide(wide.apply(a.wide(row), b.wide(row)));
          }
        });
  }

  public static Scalar absolute(Scalar operand) {
    return RowWise.of(
        operand,
        (value, row, result) -> {
          if (value.isInteger(row) && value.integer(row) != Long.MIN_VALUE) {
            result.addInteger(Math.abs(value.integer(row)));
          } else {
            result.addWide(value.wide(row).abs());
          }
        });
  }

  /** Appends digits, or drops them and rounds half away from zero. */
  public static Scalar rescale(Scalar operand, int fromScale, int toScale) {
    if (toScale >= fromScale) {
      return toScale == fromScale
          ? operand
          : multiply(operand, constant(BigInteger.TEN.pow(toScale - fromScale)));
    }
    int dropped = fromScale - toScale;
    long unit = BigInteger.TEN.pow(dropped).longValue();
    return RowWise.of(
        operand,
        (value, row, result) -> {
          if (value.isInteger(row) && dropped <= LONG_DIGITS) {
            long number = value.integer(row);
            result.addInteger(number / unit + number % unit * 2 / unit);
          } else {
            result.addWide(
                new BigDecimal(value.wide(row), dropped)
                    .setScale(0, RoundingMode.HALF_UP)
                    .unscaledValue());
          }
        });
  }

  /** The nearest REAL. */
  public static Scalar toReal(Scalar operand, int scale) {
    double unit = BigInteger.TEN.pow(scale).doubleValue();
    return RowWise.of(
        operand,
        (value, row, result) -> {
          long number = value.integer(row);
          if (value.isInteger(row)
              && scale <= DOUBLE_EXACT_POWER
              && number > -DOUBLE_EXACT_INTEGER
              && number < DOUBLE_EXACT_INTEGER) {
            result.addReal(number / unit);
          } else {
            result.addReal(Double.parseDouble(value.wide(row) + "e-" + scale));
          }
        });
  }

  public static boolean sumOverflows(long a, long b) {
    return ((a ^ (a + b)) & (b ^ (a + b))) < 0;
  }

  public static boolean differenceOverflows(long a, long b) {
    return ((a ^ b) & (a ^ (a - b))) < 0;
  }

  public static boolean productOverflows(long a, long b) {
    return Math.multiplyHigh(a, b) != (a * b) >> 63;
  }

  private static boolean bothLong(Vector a, Vector b, int row) {
    return a.isInteger(row) && b.isInteger(row);
  }
}
