package org.dormer.rewriter.dialect.mysql;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Choice;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.PackedTime;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.Scalars;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.term.Local;
import org.dormer.rewriter.term.NotLocal;
import org.dormer.rewriter.term.Scope;
import org.dormer.rewriter.term.Term;

/** The operations on dates that Dormer computes: those that choose among them, and DATEDIFF. */
final class Dates {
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
    Term term = Local.nullOf(type);
    for (int i = operands.size() - 1; i >= 0; i--) {
      Term result = results.getOrDefault(operands.get(i), Local.nullOf(type));
      if (conditional && i % 2 == 1) {
        term =
            Local.choice(expr, scalars.condition(operands.get(i - 1), scope), result, term, type);
      } else if (isResult.test(i)) {
        term = Local.of(expr, result, term, type, Choice::coalesce);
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
    return Local.of(
        expr,
        dates.get(0),
        dates.get(1),
        MySqlTypes.integer(9, false),
        (a, b) -> Exact.subtract(RowWise.of(a, Dates::dayNumber), RowWise.of(b, Dates::dayNumber)));
  }

  private static void dayNumber(Vector dates, int row, Vector result) {
    long date = dates.integer(row);
    int year = PackedTime.year(date);
    int month = PackedTime.month(date);
    if (month == 0 || PackedTime.day(date) == 0) {
      result.addNull();
    } else {
      // For MySQL the year 0 is not a leap year.
      int leapDay = year == 0 && month <= 2 ? 1 : 0;
      result.addInteger(LocalDate.of(year, month, 1).toEpochDay() + PackedTime.day(date) + leapDay);
    }
  }
}
