package org.dormer.rewriter.dialect;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.dormer.evaluator.EvaluationException;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.PackedTime;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Problem;

/** The distance of an INTERVAL offset. Months vary in length, so they are counted apart. */
public record Interval(long months, long micros) {
  private static final Set<String> MONTH_UNITS = Grammar.words("MONTH QUARTER YEAR YEAR_MONTH");
  private static final Map<String, Interval> UNITS =
      Map.of(
          "YEAR", new Interval(12, 0),
          "QUARTER", new Interval(3, 0),
          "MONTH", new Interval(1, 0),
          "WEEK", new Interval(0, 7 * PackedTime.MICROS_PER_DAY),
          "DAY", new Interval(0, PackedTime.MICROS_PER_DAY),
          "HOUR", new Interval(0, PackedTime.time(1, 0, 0, 0)),
          "MINUTE", new Interval(0, PackedTime.time(0, 1, 0, 0)),
          "SECOND", new Interval(0, PackedTime.MICROS_PER_SECOND));
  private static final long MAX_MONTHS = 12 * 10_000;
  private static final long LATEST = PackedTime.dateTime(10_000, 1, 1, 0);

  /**
   * Whether an offset is counted in months. A later row can then have an earlier bound: a month
   * after 31 January 01:00 is before a month after 30 January 23:00.
   */
  public static boolean isInMonths(Expr offset) {
    return offset.form() == Expr.Form.INTERVAL && MONTH_UNITS.contains(offset.name());
  }

  /** One of a unit from SECOND to YEAR. */
  public static Optional<Interval> named(String unit) {
    return Optional.ofNullable(UNITS.get(unit));
  }

  /** One of the unit that an INTERVAL is counted in, where Dormer has to measure it itself. */
  public static Interval unit(Expr offset) {
    Interval unit = UNITS.get(offset.name());
    if (unit == null) {
      throw offset
          .span()
          .error(
              Problem.UNSUPPORTED,
              "This INTERVAL must be counted in one of " + new TreeSet<>(UNITS.keySet()));
    }
    return unit;
  }

  public Interval times(long count) {
    // No two dates are further apart than this allows.
    long capped = Math.min(count, Long.MAX_VALUE / 12 / Math.max(1, micros));
    return new Interval(capped * months, capped * micros);
  }

  /** Moves each packed date and time by this interval. */
  public Scalar shift(Scalar dateTimes, boolean backward) {
    int sign = backward ? -1 : 1;
    return RowWise.of(
        dateTimes, (value, row, result) -> result.addInteger(shift(value.integer(row), sign)));
  }

  /** Moves one packed date and time forward, or backward if the sign is -1. */
  public long shift(long dateTime, int sign) {
    LocalDate date;
    try {
      date =
          LocalDate.of(
              PackedTime.year(dateTime), PackedTime.month(dateTime), PackedTime.day(dateTime));
    } catch (DateTimeException e) {
      throw new EvaluationException(
          EvaluationException.Reason.INVALID_ARGUMENT,
          "An INTERVAL frame cannot be measured from "
              + PackedTime.format(dateTime, DataType.of(SqlType.DATE, 0, 0))
              + ", which is not a date. Filter such rows out, or turn them into NULL.",
          e);
    }
    long time = PackedTime.timeOfDay(dateTime) + sign * (micros % PackedTime.MICROS_PER_DAY);
    long days =
        sign * (micros / PackedTime.MICROS_PER_DAY)
            + Math.floorDiv(time, PackedTime.MICROS_PER_DAY);
    date = date.plusMonths(sign * Math.min(months, MAX_MONTHS)).plusDays(days);
    if (date.getYear() < 0 || date.getYear() > 9999) {
      return date.getYear() < 0 ? 0 : LATEST;
    }
    return PackedTime.dateTime(
        date.getYear(),
        date.getMonthValue(),
        date.getDayOfMonth(),
        Math.floorMod(time, PackedTime.MICROS_PER_DAY));
  }
}
