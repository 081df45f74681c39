package org.dormer.driver.wire;

import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.PackedTime;
import org.dormer.rewriter.backend.SqlType;

/**
 * Dates and times, between {@link PackedTime} and the two protocols. Zero dates and negative times
 * survive.
 */
final class Temporals {
  private static final int DATE_LENGTH = "2000-01-01".length();

  private Temporals() {}

  /** Whether a date comes next in its binary form, which is shorter than any as text. */
  static boolean isBinaryDate(PayloadReader in) {
    int start = in.position;
    boolean binary = in.length() <= 7;
    in.position = start;
    return binary;
  }

  static long readBinaryDateTime(PayloadReader in) {
    int length = in.length();
    if (length == 0) {
      return 0;
    }
    return PackedTime.dateTime(
        (int) in.integer(2),
        (int) in.integer(1),
        (int) in.integer(1),
        length > 4 ? readClock(in, length > 7) : 0);
  }

  static long readBinaryTime(PayloadReader in) {
    int length = in.length();
    if (length == 0) {
      return 0;
    }
    boolean negative = in.integer(1) != 0;
    long micros = in.integer(4) * PackedTime.MICROS_PER_DAY + readClock(in, length > 8);
    return negative ? -micros : micros;
  }

  private static long readClock(PayloadReader in, boolean withFraction) {
    return PackedTime.time(
        in.integer(1), in.integer(1), in.integer(1), withFraction ? in.integer(4) : 0);
  }

  /** Writes a value of a date or time type, without its length. */
  static void write(long value, DataType type, boolean binary, PayloadWriter out) {
    if (!binary) {
      PackedTime.write(value, type, out);
    } else if (value != 0 && type.name() == SqlType.TIME) {
      out.integer(value < 0 ? 1 : 0, 1).integer(Math.abs(value) / PackedTime.MICROS_PER_DAY, 4);
      writeClock(Math.abs(value) % PackedTime.MICROS_PER_DAY, out);
    } else if (value != 0) {
      out.integer(PackedTime.year(value), 2)
          .integer(PackedTime.month(value), 1)
          .integer(PackedTime.day(value), 1);
      // Like a server, leaves out the fields at the end that are zero.
      if (PackedTime.timeOfDay(value) != 0) {
        writeClock(PackedTime.timeOfDay(value), out);
      }
    }
  }

  private static void writeClock(long micros, PayloadWriter out) {
    long seconds = micros / PackedTime.MICROS_PER_SECOND;
    out.integer(seconds / 3600, 1).integer(seconds / 60 % 60, 1).integer(seconds % 60, 1);
    if (micros % PackedTime.MICROS_PER_SECOND != 0) {
      out.integer(micros % PackedTime.MICROS_PER_SECOND, 4);
    }
  }

  /** Reads {@code YYYY-MM-DD}, with or without a time. */
  static long parseDateTime(byte[] text, int start, int end) {
    long time = end - start > DATE_LENGTH ? parseTime(text, start + DATE_LENGTH + 1, end) : 0;
    return PackedTime.dateTime(
        number(text, start, 4), number(text, start + 5, 2), number(text, start + 8, 2), time);
  }

  /** Reads {@code [-]H…:MM:SS[.F…]}. */
  static long parseTime(byte[] text, int start, int end) {
    if (text[start] == '-') {
      return -parseTime(text, start + 1, end);
    }
    int colon = start;
    while (text[colon] != ':') {
      colon++;
    }
    int fraction = colon + ":MM:SS.".length();
    int micros = 0;
    for (int i = fraction; i < fraction + 6; i++) {
      micros = micros * 10 + (i < end ? text[i] - '0' : 0);
    }
    return PackedTime.time(
        number(text, start, colon - start),
        number(text, colon + 1, 2),
        number(text, colon + 4, 2),
        micros);
  }

  private static int number(byte[] text, int start, int digits) {
    int value = 0;
    for (int i = start; i < start + digits; i++) {
      value = value * 10 + (text[i] - '0');
    }
    return value;
  }
}
