package org.dormer.rewriter.dialect.mysql;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Choice;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.evaluator.scalar.Logic;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.PackedTime;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.Scalars;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;

/** The operations on dates that Dormer computes: those that choose among them, and differences. */
final class Dates {
  private static final Map<String, Long> MICROS_BY_UNIT =
      Map.of(
          "MICROSECOND",
          1L,
          "SECOND",
          PackedTime.MICROS_PER_SECOND,
          "MINUTE",
          60 * PackedTime.MICROS_PER_SECOND,
          "HOUR",
          3600 * PackedTime.MICROS_PER_SECOND,
          "DAY",
          PackedTime.MICROS_PER_DAY,
          "WEEK",
          7 * PackedTime.MICROS_PER_DAY);

  private Dates() {}

  /** Empty unless the expression gives one of some stored dates. */
  static Optional<Term> compile(Expr expr, Scope scope, Scalars scalars) {
    return NotLocal.attempt(() -> date(expr, scope, scalars));
  }

  private static Term date(Expr expr, Scope scope, Scalars scalars) {
    Optional<Term> stored = scope.stored(expr);
    if (stored.isPresent()) {
      NotLocal.unless(stored.get().type().encoding() == Encoding.DATE_TIME);
      return stored.get();
    } else if (expr.form() == Form.PARENTHESES) {
      return date(expr.operand(0), scope, scalars);
    }
    List<Expr> operands = expr.operands();
    String function = expr.form() == Form.FUNCTION ? expr.name() : "";
    boolean conditional =
        expr.form() == Form.SEARCHED_CASE || (function.equals("IF") && operands.size() == 3);
    NotLocal.unless(
        (conditional
                || function.equals("COALESCE")
                || (function.equals("IFNULL") && operands.size() == 2))
            && operands.size() <= Expr.MAX_DEPTH);
    IntPredicate isResult = i -> !conditional || i % 2 == 1 || i == operands.size() - 1;
    Map<Expr, Term> results = new HashMap<>();
    IntStream.range(0, operands.size())
        .filter(isResult)
        .mapToObj(operands::get)
        .filter(result -> result.form() != Form.NULL)
        .forEach(result -> results.put(result, date(result, scope, scalars)));
    NotLocal.unless(!results.isEmpty());
    DataType type = commonType(results.values().stream().map(Term::type).toList());
    Term term = LocalCall.nullOf(type);
    for (int i = operands.size() - 1; i >= 0; i--) {
      Term result = results.getOrDefault(operands.get(i), LocalCall.nullOf(type));
      if (conditional && i % 2 == 1) {
        term =
            LocalCall.choice(
                expr, scalars.condition(operands.get(i - 1), scope), result, term, type);
      } else if (isResult.test(i)) {
        term = LocalCall.of(expr, result, term, type, Choice::coalesce);
      }
    }
    return term;
  }

  /** Dates and times are packed alike, so only the type changes. */
  static DataType commonType(List<DataType> types) {
    SqlType first = types.get(0).name();
    int scale = types.stream().mapToInt(DataType::scale).max().orElseThrow();
    SqlType name = types.stream().allMatch(type -> type.name() == first) ? first : SqlType.DATETIME;
    return DataType.of(
        name, types.stream().mapToLong(DataType::precision).max().orElseThrow(), scale);
  }

  static Term difference(Expr expr, List<Term> dates) {
    NotLocal.unless(dates.size() == 2);
    return LocalCall.of(
        expr,
        dates.get(0),
        dates.get(1),
        MySqlTypes.integer(9, false),
        (a, b) -> Exact.subtract(RowWise.of(a, Dates::dayNumber), RowWise.of(b, Dates::dayNumber)));
  }

  /** The UNIX_TIMESTAMP of a TIMESTAMP column, which its time on the clock does not always tell. */
  static Optional<Term> instant(Term column) {
    int scale = column.type().scale();
    return column.type().name() == SqlType.TIMESTAMP && column.tableColumn().isPresent()
        ? Optional.of(
            column.form(
                "UNIX_TIMESTAMP({})",
                scale == 0 ? MySqlTypes.SIGNED : MySqlTypes.decimal(12L + scale, scale)))
        : Optional.empty();
  }

  /** As a whole condition of WHERE, IS NULL finds the zero dates of a NOT NULL column too. */
  static Optional<Term> nullOrZero(Expr condition, Scope scope) {
    boolean negated = condition.name().equals("NOT") && condition.operands().size() == 1;
    Expr test = negated ? condition.operand(0).bare() : condition;
    Set<String> spellings = negated ? Set.of("IS NOT NULL") : Set.of("IS NULL", "ISNULL");
    if (!spellings.contains(test.name()) || test.operands().size() != 1) {
      return Optional.empty();
    }
    return scope
        .stored(test.operand(0).bare())
        .filter(Dates::isNotNullColumn)
        .map(
            dates ->
                LocalCall.of(
                    condition,
                    dates,
                    MySqlTypes.BOOLEAN,
                    values -> Logic.or(Logic.isNull(values), Logic.not(values))));
  }

  /** An outer join around the column changes nothing in this. */
  private static boolean isNotNullColumn(Term term) {
    return (term.type().name() == SqlType.DATE || term.type().name() == SqlType.DATETIME)
        && term instanceof SubqueryColumn column
        && !column.origins().isEmpty()
        && column.origins().stream().noneMatch(origin -> origin.term().type().nullable());
  }

  /** TIMESTAMPDIFF, for the units that have one length. */
  static Term elapsed(Expr expr, List<Term> dates) {
    long unit = MICROS_BY_UNIT.getOrDefault(expr.span().skip(2).first().text(), 0L);
    NotLocal.unless(dates.size() == 2 && unit > 0);
    RowWise.Binary units =
        (starts, ends, row, result) -> {
          long start = starts.integer(row);
          long end = ends.integer(row);
          if (hasZero(start) || hasZero(end)) {
            result.addNull();
          } else {
            long days = dayNumber(end) - dayNumber(start);
            long micros = PackedTime.timeOfDay(end) - PackedTime.timeOfDay(start);
            result.addInteger((days * PackedTime.MICROS_PER_DAY + micros) / unit);
          }
        };
    return LocalCall.of(
        expr,
        dates.get(0),
        dates.get(1),
        MySqlTypes.integer(21, false),
        (a, b) -> RowWise.of(a, b, units));
  }

  private static void dayNumber(Vector dates, int row, Vector result) {
    if (hasZero(dates.integer(row))) {
      result.addNull();
    } else {
      result.addInteger(dayNumber(dates.integer(row)));
    }
  }

  private static long dayNumber(long date) {
    int year = PackedTime.year(date);
    int month = PackedTime.month(date);
    // For MySQL the year 0 is not a leap year.
    int leapDay = year == 0 && month <= 2 ? 1 : 0;
    return LocalDate.of(year, month, 1).toEpochDay() + PackedTime.day(date) + leapDay;
  }

  private static boolean hasZero(long date) {
    return PackedTime.month(date) == 0 || PackedTime.day(date) == 0;
  }
}
