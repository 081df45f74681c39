package org.dormer.rewriter.backend;

/**
 * Dates and times as one {@code long} that sorts as they do. Fields are kept apart, not counted
 * from an epoch, so that MySQL's zero dates ({@code 2020-00-00}) survive.
 */
public final class PackedTime {
  public static final long MICROS_PER_SECOND = 1_000_000;
  public static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

  private static final int DAY_SHIFT = 37;
  private static final int MONTH_SHIFT = DAY_SHIFT + 5;
  private static final int YEAR_SHIFT = MONTH_SHIFT + 4;

  private PackedTime() {}

  /** A time of day or a duration, in microseconds. */
  public static long time(long hours, long minutes, long seconds, long micros) {
    return ((hours * 60 + minutes) * 60 + seconds) * MICROS_PER_SECOND + micros;
  }

  public static long dateTime(int year, int month, int day, long timeOfDay) {
    return (long) year << YEAR_SHIFT
        | (long) month << MONTH_SHIFT
        | (long) day << DAY_SHIFT
        | timeOfDay;
  }

  public static int year(long dateTime) {
    return (int) (dateTime >> YEAR_SHIFT);
  }

  public static int month(long dateTime) {
    return (int) (dateTime >> MONTH_SHIFT) & 15;
  }

  public static int day(long dateTime) {
    return (int) (dateTime >> DAY_SHIFT) & 31;
  }

  public static long timeOfDay(long dateTime) {
    return dateTime & ((1L << DAY_SHIFT) - 1);
  }

  public static boolean hasFraction(long value, DataType type) {
    return (type.name() == SqlType.TIME ? value : timeOfDay(value)) % MICROS_PER_SECOND != 0;
  }

  /** The text that MySQL shows for a value of a date or time type. */
  public static String format(long value, DataType type) {
    AsciiWriter out = new AsciiWriter();
    write(value, type, out);
    return out.text();
  }

  /** Writes the text of {@link #format}. */
  public static void write(long value, DataType type, AsciiWriter out) {
    if (type.name() == SqlType.TIME) {
      writeTime(Math.abs(value), type.scale(), value < 0 ? out.symbol('-') : out);
      return;
    }
    padded(year(value), 4, out).symbol('-');
    out.digits(month(value), 2).symbol('-').digits(day(value), 2);
    if (type.name() != SqlType.DATE) {
      writeTime(timeOfDay(value), type.scale(), out.symbol(' '));
    }
  }

  private static void writeTime(long micros, int scale, AsciiWriter out) {
    long seconds = micros / MICROS_PER_SECOND;
    padded(seconds / 3600, 2, out).symbol(':');
    out.digits(seconds / 60 % 60, 2).symbol(':').digits(seconds % 60, 2);
    if (scale > 0) {
      int shown = Math.min(scale, 6);
      out.symbol('.').digits(micros / AsciiWriter.powerOfTen(6 - shown), shown);
    }
  }

  private static AsciiWriter padded(long number, int width, AsciiWriter out) {
    return out.digits(number, Math.max(width, AsciiWriter.digitCount(number)));
  }
}
