package org.dormer.rewriter.dialect;

import org.dormer.rewriter.backend.PackedTime;

/** The numbers that can be read from an {@link Gregorian ordinary} date. */
public enum DateField {
  YEAR,
  YEAR_OF_CENTURY,
  YEAR_MONTH,
  QUARTER,
  MONTH,
  DAY,
  DAY_OF_YEAR,
  DAYS_SINCE_SUNDAY,
  DAYS_SINCE_MONDAY,
  HOUR,
  MINUTE,
  SECOND,
  MILLISECOND,
  MICROSECOND;

  public long of(long date) {
    long micros = PackedTime.timeOfDay(date);
    long seconds = micros / PackedTime.MICROS_PER_SECOND;
    return switch (this) {
      case YEAR -> PackedTime.year(date);
      case YEAR_OF_CENTURY -> PackedTime.year(date) % 100;
      case YEAR_MONTH -> 100L * PackedTime.year(date) + PackedTime.month(date);
      case QUARTER -> (PackedTime.month(date) + 2) / 3;
      case MONTH -> PackedTime.month(date);
      case DAY -> PackedTime.day(date);
      case DAY_OF_YEAR -> Gregorian.day(date).getDayOfYear();
      case DAYS_SINCE_SUNDAY -> Gregorian.day(date).getDayOfWeek().getValue() % 7;
      case DAYS_SINCE_MONDAY -> Gregorian.day(date).getDayOfWeek().getValue() - 1;
      case HOUR -> seconds / 3600;
      case MINUTE -> seconds / 60 % 60;
      case SECOND -> seconds % 60;
      case MILLISECOND -> micros / 1000 % 1000;
      case MICROSECOND -> micros % PackedTime.MICROS_PER_SECOND;
    };
  }
}
