package org.dormer.rewriter.dialect.mysql;

import java.time.DayOfWeek;
import java.time.temporal.WeekFields;
import java.util.List;
import java.util.Map;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Partial;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.PackedTime;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.DateField;
import org.dormer.rewriter.dialect.DatePattern;
import org.dormer.rewriter.dialect.Gregorian;
import org.dormer.rewriter.dialect.Interval;
import org.dormer.rewriter.dialect.StringLiterals;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Shortcut;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;

/**
 * MySQL's functions and comparisons of dates, as shortcuts for the {@link Gregorian ordinary} ones.
 */
record DateFunctions(MySqlScalars scalars, Scope scope) {
  /** TO_DAYS of the first day of 1970. */
  private static final long EPOCH_DAY = 719_528;

  /**
   * For WEEK's modes 0, 1, 4 and 5. A mode that is greater by 2 has the same weeks, but no week 0.
   */
  private static final List<WeekFields> WEEKS =
      List.of(
          WeekFields.of(DayOfWeek.SUNDAY, 7),
          WeekFields.ISO,
          WeekFields.of(DayOfWeek.SUNDAY, 4),
          WeekFields.of(DayOfWeek.MONDAY, 7));

  private static final Map<String, DateField> UNITS =
      Map.of(
          "YEAR", DateField.YEAR,
          "YEAR_MONTH", DateField.YEAR_MONTH,
          "QUARTER", DateField.QUARTER,
          "MONTH", DateField.MONTH,
          "DAY", DateField.DAY,
          "HOUR", DateField.HOUR,
          "MINUTE", DateField.MINUTE,
          "SECOND", DateField.SECOND,
          "MICROSECOND", DateField.MICROSECOND);

  /** Those that do not depend on {@code lc_time_names}. */
  private static final Map<Character, DatePattern.Piece> LETTERS =
      Map.ofEntries(
          Map.entry('y', DatePattern.padded(DateField.YEAR_OF_CENTURY::of, 2)),
          Map.entry('c', DatePattern.unpadded(DateField.MONTH::of)),
          Map.entry('e', DatePattern.unpadded(DateField.DAY::of)),
          Map.entry('k', DatePattern.unpadded(DateField.HOUR::of)),
          Map.entry('i', DatePattern.padded(DateField.MINUTE::of, 2)),
          Map.entry('s', DatePattern.padded(DateField.SECOND::of, 2)),
          Map.entry('f', DatePattern.padded(DateField.MICROSECOND::of, 6)),
          Map.entry(
              'T',
              (date, out) ->
                  PackedTime.write(
                      PackedTime.timeOfDay(date), DataType.of(SqlType.TIME, 8, 0), out)),
          Map.entry('U', DatePattern.padded(date -> week(date, 0), 2)),
          Map.entry('u', DatePattern.padded(date -> week(date, 1), 2)),
          Map.entry('V', DatePattern.padded(date -> week(date, 2), 2)),
          Map.entry('v', DatePattern.padded(date -> week(date, 3), 2)),
          Map.entry('X', DatePattern.padded(date -> yearOfWeek(date, 2), 4)),
          Map.entry('x', DatePattern.padded(date -> yearOfWeek(date, 3), 4)));

  /** A function that gives an integer. Like the others here, it may throw {@link NotLocal}. */
  Term number(Expr call) {
    String name = call.name();
    return switch (name + "/" + call.operands().size()) {
      case "DAYOFMONTH/1" -> of(call, DateField.DAY::of);
      case "DAYOFYEAR/1" -> of(call, DateField.DAY_OF_YEAR::of);
      case "DAYOFWEEK/1" -> of(call, date -> DateField.DAYS_SINCE_SUNDAY.of(date) + 1);
      case "WEEKDAY/1" -> of(call, DateField.DAYS_SINCE_MONDAY::of);
      case "TO_DAYS/1" -> of(call, date -> Gregorian.day(date).toEpochDay() + EPOCH_DAY);
      case "WEEKOFYEAR/1" -> of(call, date -> week(date, 3));
      case "WEEK/2" -> {
        int mode = mode(call);
        yield of(call, date -> week(date, mode));
      }
      case "YEARWEEK/1", "YEARWEEK/2" -> {
        int mode = mode(call) | 2;
        yield of(call, date -> 100 * yearOfWeek(date, mode) + week(date, mode));
      }
      case "DATEDIFF/2" ->
          between(
              call,
              9,
              (end, start) -> Gregorian.day(end).toEpochDay() - Gregorian.day(start).toEpochDay());
      case "TIMESTAMPDIFF/2" -> {
        Interval unit =
            keyword(call).equals("MICROSECOND") ? new Interval(0, 1) : unit(keyword(call));
        yield between(call, 21, (start, end) -> elapsed(start, end, unit));
      }
      default -> {
        DateField field = UNITS.get(name.equals("EXTRACT") ? keyword(call) : name);
        if (field == null || call.operands().size() != 1) {
          throw new NotLocal();
        }
        yield of(call, field::of);
      }
    };
  }

  /** A function or an operator that gives a date. */
  Term date(Expr expr) {
    NotLocal.unless(expr.form() == Form.FUNCTION || expr.form() == Form.OPERATOR);
    List<Expr> operands = expr.operands();
    Term term =
        switch (expr.name() + "/" + operands.size()) {
          case "DATE/1" -> of(expr, Gregorian::midnight);
          case "CAST/1" -> {
            NotLocal.unless(MySqlJson.castsTo(expr, "DATE"));
            yield of(expr, Gregorian::midnight);
          }
          case "LAST_DAY/1" ->
              of(
                  expr,
                  date ->
                      Gregorian.midnight(
                          Gregorian.withDay(date, Gregorian.day(date).lengthOfMonth())));
          case "+/2" ->
              operands.get(0).form() == Form.INTERVAL
                  ? shifted(expr, operands.get(1), operands.get(0), 1)
                  : shifted(expr, operands.get(0), operands.get(1), 1);
          case "DATE_ADD/2", "ADDDATE/2" -> shifted(expr, operands.get(0), operands.get(1), 1);
          case "-/2", "DATE_SUB/2", "SUBDATE/2" ->
              shifted(expr, operands.get(0), operands.get(1), -1);
          case "TIMESTAMPADD/2" ->
              shifted(expr, operands.get(1), operands.get(0), unit(keyword(expr)), 1);
          default -> throw new NotLocal();
        };
    // A string with an interval gives a string.
    NotLocal.unless(term.type().encoding() == Encoding.DATE_TIME);
    return term;
  }

  /** DATE_FORMAT. */
  Term formatted(Expr call) {
    DatePattern pattern =
        StringLiterals.written(call.operand(1))
            .flatMap(format -> DatePattern.parse(format, LETTERS))
            .orElseThrow(NotLocal::new);
    Partial format =
        (values, row, result) -> {
          long date = read(values[0], row);
          if (date != Gregorian.ODD) {
            pattern.format(date, result);
          }
          return date != Gregorian.ODD;
        };
    return scalars.shortcut(
        call, Shortcut.strict(List.of(operand(call.operand(0))), null, format), scope);
  }

  /** A comparison, IN or BETWEEN in which every pair has a date. */
  Term test(Expr test) {
    PartialOrder order =
        (left, right, row) -> {
          long a = comparable(left, row);
          long b = comparable(right, row);
          return a == Gregorian.ODD || b == Gregorian.ODD
              ? PartialOrder.UNKNOWN
              : Long.compare(a, b);
        };
    Partial function = order.test(test);
    Predicate<Expr> isDate = side -> Dates.compile(side, scope, scalars).isPresent();
    NotLocal.unless(
        isDate.test(test.operand(0)) || test.operands().stream().skip(1).allMatch(isDate));
    ConstantOperands.requireFewQueries(test.operands(), scope);
    List<Term> operands = test.operands().stream().map(this::operand).toList();
    return scalars.shortcut(test, new Shortcut(operands, function, MySqlTypes.BOOLEAN), scope);
  }

  /** A date, or a constant string that may spell one. */
  private Term operand(Expr expr) {
    return Dates.compile(expr, scope, scalars)
        .orElseGet(() -> scalars.constants().dateOrText(expr.bare(), scope));
  }

  /** A date that is no string has its place in the order even if it is odd. */
  private static long comparable(Vector dates, int row) {
    return dates.isInteger(row) ? dates.integer(row) : read(dates, row);
  }

  private static long read(Vector dates, int row) {
    return dates.isInteger(row)
        ? Gregorian.ordinary(dates.integer(row))
        : Gregorian.parse(dates, row, false);
  }

  /** A function of its first argument. */
  private Term of(Expr call, LongUnaryOperator function) {
    Partial partial =
        (values, row, result) -> {
          long date = read(values[0], row);
          if (date != Gregorian.ODD) {
            result.addInteger(function.applyAsLong(date));
          }
          return date != Gregorian.ODD;
        };
    return scalars.shortcut(
        call, Shortcut.strict(List.of(operand(call.operand(0))), null, partial), scope);
  }

  /** A function of two dates, whose result has this display width. */
  private Term between(Expr call, int width, LongBinaryOperator function) {
    Partial partial =
        (values, row, result) -> {
          long first = read(values[0], row);
          long second = read(values[1], row);
          if (first == Gregorian.ODD || second == Gregorian.ODD) {
            return false;
          }
          result.addInteger(function.applyAsLong(first, second));
          return true;
        };
    List<Term> dates = call.operands().stream().map(this::operand).toList();
    return scalars.shortcut(
        call, Shortcut.strict(dates, MySqlTypes.integer(width, false), partial), scope);
  }

  /** ADDDATE and SUBDATE also take a number of days. */
  private Term shifted(Expr whole, Expr date, Expr interval, int sign) {
    if (interval.form() == Form.INTERVAL) {
      return shifted(whole, date, interval.operand(0), unit(interval.name()), sign);
    }
    NotLocal.unless(whole.form() == Form.FUNCTION);
    return shifted(whole, date, interval, unit("DAY"), sign);
  }

  private Term shifted(Expr whole, Expr date, Expr amount, Interval unit, int sign) {
    Numeric count = scalars.number(amount, scope);
    NotLocal.unless(count.isInteger());
    Partial partial =
        (values, row, result) -> {
          long moved =
              values[1].isInteger(row)
                  ? Gregorian.plus(read(values[0], row), sign * values[1].integer(row), unit)
                  : Gregorian.ODD;
          if (moved != Gregorian.ODD) {
            result.addInteger(moved);
          }
          return moved != Gregorian.ODD;
        };
    return scalars.shortcut(
        whole, Shortcut.strict(List.of(operand(date), count.term()), null, partial), scope);
  }

  /** The whole units from one date to another. */
  private static long elapsed(long start, long end, Interval unit) {
    if (unit.months() == 0) {
      return (Gregorian.epochMicros(end) - Gregorian.epochMicros(start)) / unit.micros();
    } else if (end < start) {
      return -elapsed(end, start, unit);
    }
    long months =
        12L * (PackedTime.year(end) - PackedTime.year(start))
            + PackedTime.month(end)
            - PackedTime.month(start);
    boolean partial = withinMonth(end) < withinMonth(start);
    return (partial ? months - 1 : months) / unit.months();
  }

  private static long withinMonth(long date) {
    return PackedTime.dateTime(0, 0, PackedTime.day(date), PackedTime.timeOfDay(date));
  }

  private static long week(long date, int mode) {
    WeekFields weeks = weeks(mode);
    return Gregorian.day(date)
        .get((mode & 2) == 0 ? weeks.weekOfYear() : weeks.weekOfWeekBasedYear());
  }

  private static long yearOfWeek(long date, int mode) {
    return Gregorian.day(date).get(weeks(mode).weekBasedYear());
  }

  private static WeekFields weeks(int mode) {
    return WEEKS.get(mode / 4 * 2 + mode % 2);
  }

  private static int mode(Expr call) {
    if (call.operands().size() == 1) {
      return 0;
    }
    NotLocal.unless(call.operand(1).isDigits() && call.operand(1).name().matches("[0-7]"));
    return Integer.parseInt(call.operand(1).name());
  }

  private static Interval unit(String name) {
    return Interval.named(name).orElseThrow(NotLocal::new);
  }

  /** The word before the arguments. */
  private static String keyword(Expr call) {
    return call.span().skip(2).first().text();
  }
}
