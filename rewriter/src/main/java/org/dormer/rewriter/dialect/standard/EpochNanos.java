package org.dormer.rewriter.dialect.standard;

import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.dormer.evaluator.column.Vector;

/**
 * Dates and times as nanoseconds from 1970 on a clock without zones. Derby and H2 keep them all.
 */
public final class EpochNanos {
  static final long PER_SECOND = 1_000_000_000;

  private static final BigInteger WIDE_PER_SECOND = BigInteger.valueOf(PER_SECOND);

  private EpochNanos() {}

  public static void add(Instant time, Vector into) {
    long seconds = time.getEpochSecond();
    int nanos = time.getNano();
    if (Math.abs(seconds) < Long.MAX_VALUE / PER_SECOND) {
      into.addInteger(seconds * PER_SECOND + nanos);
    } else {
      into.addWide(
          BigInteger.valueOf(seconds).multiply(WIDE_PER_SECOND).add(BigInteger.valueOf(nanos)));
    }
  }

  /** The instant at which a clock in UTC shows the value. */
  public static Instant instant(Vector values, int row) {
    if (values.isInteger(row)) {
      return Instant.ofEpochSecond(0, values.integer(row));
    }
    BigInteger[] parts = values.wide(row).divideAndRemainder(WIDE_PER_SECOND);
    return Instant.ofEpochSecond(parts[0].longValueExact(), parts[1].longValueExact());
  }

  public static LocalDateTime dateTime(Vector values, int row) {
    return LocalDateTime.ofInstant(instant(values, row), ZoneOffset.UTC);
  }
}
