package org.dormer.rewriter.backend;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.stream.LongStream;

/** Writes the text of numbers as bytes. It can be used again, so a value costs no allocation. */
public class AsciiWriter {
  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> 10 * power).limit(19).toArray();

  private byte[] bytes = new byte[64];
  private int size;

  public final int size() {
    return size;
  }

  /** Holds what was written in its first {@link #size} bytes, until more is written. */
  public final byte[] array() {
    return bytes;
  }

  public final void clear() {
    size = 0;
  }

  /**
   * Adds bytes for the caller to fill in, and returns where in the {@link #array} they start. Eight
   * spare bytes follow them, so that an integer of any width can be stored at once.
   */
  public final int extend(int count) {
    int start = size;
    size = Math.addExact(size, count);
    if (size > bytes.length - Long.BYTES) {
      // Doubling would waste megabytes on a wide row, and a tight fit would be copied for its tail.
      int growth = bytes.length < 1 << 20 ? bytes.length : bytes.length / 8;
      bytes = Arrays.copyOf(bytes, Math.max(bytes.length + growth, size + size / 64 + Long.BYTES));
    }
    return start;
  }

  /** {@code unscaled / 10^scale}, for any number but {@link Long#MIN_VALUE}. */
  public final AsciiWriter decimal(long unscaled, int scale) {
    if (unscaled < 0) {
      symbol('-');
    }
    long number = Math.abs(unscaled);
    if (scale == 0) {
      return digits(number, digitCount(number));
    }
    long whole = scale < POWERS_OF_TEN.length ? number / POWERS_OF_TEN[scale] : 0;
    return digits(whole, digitCount(whole)).symbol('.').digits(number, scale);
  }

  final String text() {
    return new String(bytes, 0, size, US_ASCII);
  }

  public final AsciiWriter symbol(char ascii) {
    int at = extend(1);
    bytes[at] = (byte) ascii;
    return this;
  }

  final AsciiWriter zeros(int count) {
    return count == 0 ? this : digits(0, count);
  }

  /** The last {@code count} digits of a number that is not negative. */
  public final AsciiWriter digits(long number, int count) {
    int start = extend(count);
    byte[] into = bytes;
    int at = size;
    long rest = number;
    // Two at a time, since each division has to wait for the one before.
    for (; at - start >= 2; rest /= 100) {
      int pair = (int) (rest % 100);
      into[--at] = (byte) ('0' + pair % 10);
      into[--at] = (byte) ('0' + pair / 10);
    }
    if (at > start) {
      into[start] = (byte) ('0' + rest % 10);
    }
    return this;
  }

  static int digitCount(long number) {
    // 1233 / 4096 is just under log10(2), so this is right or one too few.
    int estimate = ((Long.SIZE - Long.numberOfLeadingZeros(number | 1)) * 1233) >> 12;
    return (number | 1) >= POWERS_OF_TEN[estimate] ? estimate + 1 : estimate;
  }

  static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }
}
