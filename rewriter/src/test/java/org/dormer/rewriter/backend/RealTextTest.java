package org.dormer.rewriter.backend;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RealTextTest {
  @ParameterizedTest
  @CsvSource({
    "0, 0",
    "-0.0, -0",
    "100, 100",
    "0.30000000000000004, 0.30000000000000004",
    "2e23, 2e23",
    "1e14, 100000000000000",
    "1e15, 1e15",
    "1234567890123456.8, 1234567890123456.8",
    "1e-15, 0.000000000000001",
    "-1.5e-16, -1.5e-16",
    "4.9e-324, 5e-324",
    "1e-323, 1e-323",
    "1.5e-323, 1.5e-323",
    "1.7976931348623157e308, 1.7976931348623157e308"
  })
  void aDoubleHasItsFewestDigits(double value, String shown) {
    assertThat(RealText.format(value, false, DataType.FLOATING)).isEqualTo(shown);
  }

  @ParameterizedTest
  @CsvSource({
    "0, 2, 0.00",
    "1e20, 1, 100000000000000000000.0",
    "0.125, 2, 0.12",
    "0.375, 2, 0.38",
    "2.675, 2, 2.67",
    "0.005, 2, 0.01",
    "99.996, 2, 100.00",
    "-1e-40, 2, -0.00",
    "2.5, 0, 2",
    "1e-25, 30, 0.000000000000000000000000100000"
  })
  void aScaleRoundsTheExactValue(double value, int scale, String shown) {
    assertThat(RealText.format(value, false, scale)).isEqualTo(shown);
  }

  @Test
  void anyValueAgreesWithExactArithmetic() {
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      double any = Double.longBitsToDouble(random.nextLong(0x7ff0L << 48));
      BigDecimal digits =
          new BigDecimal(RealText.format(any, false, DataType.FLOATING)).stripTrailingZeros();
      assertThat(digits.doubleValue()).isEqualTo(any);
      assertThat(round(any, digits.precision() - 1).doubleValue()).isNotEqualTo(any);

      float single = Float.intBitsToFloat(random.nextInt(0x7f80 << 16));
      assertThat(new BigDecimal(RealText.format(single, true, DataType.FLOATING)))
          .isEqualByComparingTo(round(single, 6));

      double price = random.nextInt(100_000) / 1000.0;
      assertThat(RealText.format(price, false, 2))
          .isEqualTo(new BigDecimal(price).setScale(2, RoundingMode.HALF_EVEN).toPlainString());
    }
  }

  private static BigDecimal round(double value, int digits) {
    return new BigDecimal(value, new MathContext(digits, RoundingMode.HALF_EVEN));
  }
}
