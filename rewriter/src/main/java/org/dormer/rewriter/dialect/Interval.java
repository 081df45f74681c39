package org.dormer.rewriter.dialect;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Set;
import org.dormer.evaluator.EvaluationException;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.PackedTime;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Grammar;

/** The distance of an INTERVAL offset. Months vary in length, so they are counted apart. */
public record Interval(long months, long micros) {
  private static final Set<String> MONTH_UNITS = Grammar.words("MONTH QUARTER YEAR YEAR_MONTH");
  private static final long MAX_MONTHS = 12 * 10_000;
  private static final long LATEST = PackedTime.dateTime(10_000, 1, 1, 0);

  /**
   * Whether an offset is counted in months. A later row can then have an earlier bound: a month
   * after 31 January 01:00 is before a month after 30 January 23:00.
   */
  public static boolean isInMonths(Expr offset) {
    return offset.form() == Expr.Form.INTERVAL && MONTH_UNITS.contains(offset.name());
  }

  /** Moves each packed date and time by this interval. */
  public Scalar shift(Scalar dateTimes, boolean backward) {
    int sign = backward ? -1 : 1;
    return RowWise.of(
        dateTimes, (value, row, result) -> result.addInteger(shift(value.integer(row), sign)));
  }

  private long shift(long dateTime, int sign) {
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
