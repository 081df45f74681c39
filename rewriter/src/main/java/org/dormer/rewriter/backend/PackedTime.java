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

  /** The text that MySQL shows for a value of a date or time type. */
  public static String format(long value, DataType type) {
    StringBuilder text = new StringBuilder(26);
    if (type.name() == SqlType.TIME) {
      appendTime(text.append(value < 0 ? "-" : ""), Math.abs(value), type.scale());
      return text.toString();
    }
    pad(text, year(value), 4).append('-');
    pad(text, month(value), 2).append('-');
    pad(text, day(value), 2);
    if (type.name() != SqlType.DATE) {
      appendTime(text.append(' '), timeOfDay(value), type.scale());
    }
    return text.toString();
  }

  private static void appendTime(StringBuilder text, long micros, int scale) {
    long seconds = micros / MICROS_PER_SECOND;
    pad(text, seconds / 3600, 2).append(':');
    pad(text, seconds / 60 % 60, 2).append(':');
    pad(text, seconds % 60, 2);
    if (scale > 0) {
      pad(text.append('.'), micros % MICROS_PER_SECOND, 6);
      text.setLength(text.length() - Math.max(0, 6 - scale));
    }
  }

  private static StringBuilder pad(StringBuilder text, long number, int width) {
    String digits = Long.toString(number);
    return text.append("0".repeat(Math.max(0, width - digits.length()))).append(digits);
  }
}
