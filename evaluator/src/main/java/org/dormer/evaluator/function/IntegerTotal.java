package org.dormer.evaluator.function;

import java.math.BigInteger;

/** A sum of integers that cannot overflow, and allocates nothing while its terms fit a long. */
class IntegerTotal {
  /** The sum is {@code low + wraps * 2^64 + wide}. */
  private long low;

  private long wraps;
  private BigInteger wide = BigInteger.ZERO;

  final void clearIntegers() {
    low = 0;
    wraps = 0;
    wide = BigInteger.ZERO;
  }

  final void addInteger(long value) {
    long sum = low + value;
    if (((low ^ sum) & (value ^ sum)) < 0) {
      wraps += Long.signum(value);
    }
    low = sum;
  }

  final void addWide(BigInteger value) {
    wide = wide.add(value);
  }

  final void combineIntegers(IntegerTotal earlier, IntegerTotal later) {
    long laterLow = later.low;
    wide = earlier.wide.add(later.wide);
    wraps = earlier.wraps + later.wraps;
    low = earlier.low;
    addInteger(laterLow);
  }

  /** Whether {@link #toLong} is the sum. It is if the sum and each of its terms fit a long. */
  final boolean isLong() {
    return wraps == 0 && wide.signum() == 0;
  }

  final long toLong() {
    return low;
  }

  final BigInteger toBigInteger() {
    return BigInteger.valueOf(wraps).shiftLeft(Long.SIZE).add(BigInteger.valueOf(low)).add(wide);
  }
}
