package org.dormer.rewriter.dialect.mysql;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.dormer.evaluator.scalar.Logic;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;

/** Dates as terms, and what only a column of a table tells of them. */
final class Dates {
  private Dates() {}

  /** Empty unless the expression is a date that Dormer has or can compute. */
  static Optional<Term> compile(Expr expr, Scope scope, MySqlScalars scalars) {
    return NotLocal.attempt(() -> date(expr, scope, scalars));
  }

  private static Term date(Expr expr, Scope scope, MySqlScalars scalars) {
    Optional<Term> stored = scope.stored(expr);
    if (stored.isPresent()) {
      NotLocal.unless(stored.get().type().encoding() == Encoding.DATE_TIME);
      return stored.get();
    } else if (expr.form() == Form.PARENTHESES) {
      return date(expr.operand(0), scope, scalars);
    }
    return Branches.results(expr).findAny().isPresent()
        ? Branches.choose(
            expr,
            result -> date(result, scope, scalars),
            Dates::commonType,
            test -> scalars.condition(test, scope))
        : new DateFunctions(scalars, scope).date(expr);
  }

  /** Dates and times are packed alike, so only the type changes. */
  static DataType commonType(List<DataType> types) {
    SqlType first = types.get(0).name();
    int scale = types.stream().mapToInt(DataType::scale).max().orElseThrow();
    SqlType name = types.stream().allMatch(type -> type.name() == first) ? first : SqlType.DATETIME;
    return DataType.of(
        name, types.stream().mapToLong(DataType::precision).max().orElseThrow(), scale);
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
}
