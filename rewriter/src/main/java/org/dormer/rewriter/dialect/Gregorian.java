package org.dormer.rewriter.dialect;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.PackedTime;

/**
 * The calendar, for the {@link PackedTime packed} dates on which all engines agree: the real ones
 * of the years 1000 to 9999. Those are called ordinary.
 */
public final class Gregorian {
  /** Stands for any value that is not an ordinary date. */
  public static final long ODD = -1;

  /** Each digit stands for any digit. */
  private static final String SHAPE = "0000-00-00 00:00:00.000";

  private static final int DATE_LENGTH = 10;
  private static final int MINUTES_LENGTH = 16;
  private static final int SECONDS_LENGTH = 19;

  private Gregorian() {}

  /** The same date if it is ordinary, and else {@link #ODD}. */
  public static long ordinary(long date) {
    int year = PackedTime.year(date);
    int month = PackedTime.month(date);
    int day = PackedTime.day(date);
    return year >= 1000
            && year <= 9999
            && month >= 1
            && month <= 12
            && day >= 1
            && (day <= 28 || day <= Month.of(month).length(Year.isLeap(year)))
        ? date
        : ODD;
  }

  /**
   * Reads {@code 2024-02-29}, or that with {@code 13:05} or {@code 13:05:09}. Any other text is
   * {@link #ODD}.
   *
   * @param iso whether milliseconds may follow, and a {@code T} and a {@code Z} stand around the
   *     time
   */
  public static long parse(Vector texts, int row, boolean iso) {
    byte[] text = texts.heap();
    int at = texts.offset(row);
    int length = texts.length(row);
    if (iso && length > MINUTES_LENGTH && text[at + length - 1] == 'Z') {
      length--;
    }
    if (length != DATE_LENGTH
        && length != MINUTES_LENGTH
        && length != SECONDS_LENGTH
        && !(iso && length == SHAPE.length())) {
      return ODD;
    }
    for (int i = 0; i < length; i++) {
      byte found = text[at + i];
      char wanted = SHAPE.charAt(i);
      if (wanted == '0'
          ? found < '0' || found > '9'
          : found != wanted && !(iso && wanted == ' ' && found == 'T')) {
        return ODD;
      }
    }
    int month = number(text, at + 5, 2);
    int day = number(text, at + 8, 2);
    int hour = length > DATE_LENGTH ? number(text, at + 11, 2) : 0;
    int minute = length > DATE_LENGTH ? number(text, at + 14, 2) : 0;
    int second = length > MINUTES_LENGTH ? number(text, at + 17, 2) : 0;
    int millis = length > SECONDS_LENGTH ? number(text, at + 20, 3) : 0;
    if (month > 12 || day > 31 || hour > 23 || minute > 59 || second > 59) {
      return ODD;
    }
    long time = PackedTime.time(hour, minute, second, 1000L * millis);
    return ordinary(PackedTime.dateTime(number(text, at, 4), month, day, time));
  }

  private static int number(byte[] text, int from, int digits) {
    int number = 0;
    for (int i = from; i < from + digits; i++) {
      number = 10 * number + text[i] - '0';
    }
    return number;
  }

  public static LocalDate day(long date) {
    return LocalDate.of(PackedTime.year(date), PackedTime.month(date), PackedTime.day(date));
  }

  public static long midnight(long date) {
    return date - PackedTime.timeOfDay(date);
  }

  /** The same time on another day of the month. */
  public static long withDay(long date, int day) {
    return PackedTime.dateTime(
        PackedTime.year(date), PackedTime.month(date), day, PackedTime.timeOfDay(date));
  }

  /** The microseconds since 1970 began. */
  public static long epochMicros(long date) {
    return day(date).toEpochDay() * PackedTime.MICROS_PER_DAY + PackedTime.timeOfDay(date);
  }

  /** A date so many units later, or {@link #ODD}. A month that is too short gives its last day. */
  public static long plus(long date, long count, Interval unit) {
    return date == ODD || count == Long.MIN_VALUE
        ? ODD
        : ordinary(unit.times(Math.abs(count)).shift(date, count < 0 ? -1 : 1));
  }
}
