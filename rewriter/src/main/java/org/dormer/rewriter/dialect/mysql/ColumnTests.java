package org.dormer.rewriter.dialect.mysql;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;

/**
 * Comparisons of a column with constants, where the column's type decides what those mean: beside a
 * YEAR, 24 is 2024, and beside an ENUM it is a member's place. Only a table has such a column, so
 * the outcome is pulled with it.
 */
final class ColumnTests {
  private static final Set<SqlType> TYPES =
      Set.of(SqlType.YEAR, SqlType.ENUM, SqlType.SET, SqlType.BIT);

  /** These give NULL for NULL, as they must if an outer join follows. */
  private static final Set<String> OF_TWO = Set.of("=", "<>", "<", "<=", ">", ">=");

  private static final Set<String> OF_FIRST = Set.of("IN", "NOT IN", "BETWEEN", "NOT BETWEEN");

  private ColumnTests() {}

  /** Empty for any other expression. */
  static Optional<Term> compile(Expr test, Scope scope) {
    if (test.form() != Form.OPERATOR
        || !(OF_TWO.contains(test.name()) || OF_FIRST.contains(test.name()))) {
      return Optional.empty();
    }
    List<Expr> varying =
        test.operands().stream().filter(side -> !scope.isConstant(side)).limit(2).toList();
    if (varying.size() != 1
        || (OF_FIRST.contains(test.name()) && varying.get(0) != test.operand(0))) {
      return Optional.empty();
    }
    Expr column = varying.get(0);
    Function<List<Sql>, Sql> template =
        name -> Sql.concat("(", test.sql(part -> part == column ? name.get(0) : null), ")");
    return scope
        .stored(column.bare())
        .filter(term -> TYPES.contains(term.type().name()) && term.tableColumn().isPresent())
        .map(
            term ->
                term.form(
                    test.sql(),
                    input ->
                        new BackendCall(
                            test.toString(), MySqlTypes.BOOLEAN, List.of(input), template, true)));
  }
}
