package org.dormer.rewriter.dialect.sqlite;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dormer.evaluator.column.Kind;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Partial;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.PackedTime;
import org.dormer.rewriter.dialect.Ascii;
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

/** SQLite's date functions, for the usual formats and modifiers. */
final class SqliteDates {
  private static final long EPOCH = PackedTime.dateTime(1970, 1, 1, 0);
  private static final long EPOCH_IN_JULIAN_MILLIS = 210_866_760_000_000L;
  private static final double MILLIS_PER_DAY = 86_400_000.0;
  private static final Interval DAY = Interval.named("DAY").orElseThrow();
  private static final Interval SECOND = Interval.named("SECOND").orElseThrow();
  private static final String UNIX_EPOCH = "unixepoch";
  private static final Pattern SHIFT =
      Pattern.compile("([+-]?\\d{1,9}) (second|minute|hour|day|month|year)s?");
  private static final Pattern WEEKDAY = Pattern.compile("weekday [0-6]");

  private static final Map<Character, DatePattern.Piece> LETTERS =
      Map.of(
          'M', DatePattern.padded(DateField.MINUTE::of, 2),
          'W', DatePattern.padded(SqliteDates::week, 2),
          's',
              DatePattern.unpadded(
                  date -> Math.floorDiv(Gregorian.epochMicros(date), PackedTime.MICROS_PER_SECOND)),
          'f',
              (date, out) ->
                  out.digits(DateField.SECOND.of(date), 2)
                      .symbol('.')
                      .digits(DateField.MILLISECOND.of(date), 3));

  /** Appends a function's result for an ordinary date. */
  @FunctionalInterface
  private interface Result {
    void add(long date, Vector result);
  }

  private SqliteDates() {}

  /** Throws {@link NotLocal} for any other function. */
  static Term compile(Expr call, Scope scope) {
    List<Expr> arguments = call.operands();
    NotLocal.unless(!arguments.isEmpty());
    return switch (call.name()) {
      case "DATE" -> of(call, arguments, formatted("%Y-%m-%d"), scope);
      case "TIME" -> of(call, arguments, formatted("%H:%M:%S"), scope);
      case "DATETIME" -> of(call, arguments, formatted("%Y-%m-%d %H:%M:%S"), scope);
      case "JULIANDAY" -> of(call, arguments, SqliteDates::julianDay, scope);
      case "STRFTIME" ->
          of(
              call,
              arguments.subList(1, arguments.size()),
              formatted(StringLiterals.written(arguments.get(0)).orElseThrow(NotLocal::new)),
              scope);
      default -> throw new NotLocal();
    };
  }

  private static Result formatted(String format) {
    return DatePattern.parse(format, LETTERS).orElseThrow(NotLocal::new)::format;
  }

  private static void julianDay(long date, Vector result) {
    long millis = Gregorian.epochMicros(date) / 1000 + EPOCH_IN_JULIAN_MILLIS;
    result.addReal((double) millis / MILLIS_PER_DAY);
  }

  /** The year's first Monday starts week 1. */
  private static long week(long date) {
    return (DateField.DAY_OF_YEAR.of(date) + 6 - DateField.DAYS_SINCE_MONDAY.of(date)) / 7;
  }

  /** The arguments are a time and its modifiers. */
  private static Term of(Expr call, List<Expr> arguments, Result output, Scope scope) {
    NotLocal.unless(!arguments.isEmpty() && !isNow(arguments.get(0)));
    boolean unix =
        arguments.size() > 1
            && StringLiterals.written(arguments.get(1)).filter(UNIX_EPOCH::equals).isPresent();
    List<Expr> operands = new ArrayList<>(List.of(arguments.get(0)));
    List<Step> steps = new ArrayList<>();
    for (Expr modifier : arguments.subList(unix ? 2 : 1, arguments.size())) {
      steps.add(step(modifier, operands));
    }
    Step[] chain = steps.toArray(Step[]::new);
    Partial function =
        (values, row, result) -> {
          long date = read(values[0], row, unix);
          for (int i = 0; i < chain.length && date != Gregorian.ODD; i++) {
            date = chain[i].apply(date, values, row);
          }
          if (date != Gregorian.ODD) {
            output.add(date, result);
          }
          return date != Gregorian.ODD;
        };
    return scope.shortcut(
        call,
        Shortcut.strict(operands.stream().map(scope::term).toList(), DataType.DYNAMIC, function));
  }

  private static boolean isNow(Expr time) {
    return StringLiterals.written(time).filter("now"::equalsIgnoreCase).isPresent();
  }

  private static long read(Vector times, int row, boolean unix) {
    if (unix) {
      return times.isInteger(row)
          ? Gregorian.plus(EPOCH, times.integer(row), SECOND)
          : Gregorian.ODD;
    }
    return times.kind(row) == Kind.TEXT ? Gregorian.parse(times, row, true) : Gregorian.ODD;
  }

  /** Applies one modifier. */
  @FunctionalInterface
  private interface Step {
    long apply(long date, Vector[] operands, int row);
  }

  /** A modifier that is not written out is added to the operands. */
  private static Step step(Expr modifier, List<Expr> operands) {
    Optional<String> written = StringLiterals.written(modifier);
    if (written.isPresent()) {
      LongUnaryOperator change = modifier(written.get()).orElseThrow(NotLocal::new);
      return (date, values, row) -> change.applyAsLong(date);
    }
    int index = operands.size();
    operands.add(modifier);
    return (date, values, row) ->
        Ascii.isPrintable(values[index], row)
            ? modifier(values[index].text(row)).orElse(any -> Gregorian.ODD).applyAsLong(date)
            : Gregorian.ODD;
  }

  private static Optional<LongUnaryOperator> modifier(String written) {
    String text = written.toLowerCase(Locale.ROOT);
    Matcher shift = SHIFT.matcher(text);
    if (shift.matches()) {
      long count = Long.parseLong(shift.group(1));
      Interval unit = Interval.named(shift.group(2).toUpperCase(Locale.ROOT)).orElseThrow();
      // The days that a month lacks run over into the next.
      return Optional.of(
          unit.months() == 0
              ? date -> Gregorian.plus(date, count, unit)
              : date ->
                  Gregorian.plus(
                      Gregorian.plus(Gregorian.withDay(date, 1), count, unit),
                      PackedTime.day(date) - 1L,
                      DAY));
    } else if (WEEKDAY.matcher(text).matches()) {
      int wanted = text.charAt(text.length() - 1) - '0';
      return Optional.of(
          date ->
              Gregorian.plus(
                  date, Math.floorMod(wanted - DateField.DAYS_SINCE_SUNDAY.of(date), 7), DAY));
    }
    return switch (text) {
      case "start of day" -> Optional.of(Gregorian::midnight);
      case "start of month" -> Optional.of(date -> Gregorian.midnight(Gregorian.withDay(date, 1)));
      case "start of year" ->
          Optional.of(date -> PackedTime.dateTime(PackedTime.year(date), 1, 1, 0));
      default -> Optional.empty();
    };
  }
}
