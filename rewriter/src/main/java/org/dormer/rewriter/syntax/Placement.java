package org.dormer.rewriter.syntax;

import java.util.stream.Stream;
import org.dormer.rewriter.syntax.Expr.Form;

/** Checks that each window function stands where SQL allows one and Dormer can compute it. */
final class Placement {
  private Placement() {}

  static void check(Select select) {
    checkClause(select.with(), "WITH");
    checkClause(select.from(), "FROM");
    checkClause(select.where(), "WHERE");
    checkClause(select.grouping(), "GROUP BY or HAVING");
    Stream.of(select.limit(), select.offset())
        .flatMap(Stream::ofNullable)
        .forEach(count -> checkClause(count.span(), "LIMIT"));
    select.windows().values().forEach(Placement::checkWindow);
    select.expressions().forEach(Placement::checkExpression);
  }

  private static void checkExpression(Expr expr) {
    if (expr.form() == Form.WINDOW) {
      expr.operands().forEach(argument -> checkClause(argument.span(), "another window function"));
      Stream.ofNullable(expr.over().filter())
          .forEach(filter -> checkClause(filter.span(), "FILTER"));
      checkWindow(expr.over().window());
    } else if (expr.form() == Form.AGGREGATE || expr.operands().isEmpty()) {
      checkClause(expr.span(), expr.form() == Form.AGGREGATE ? "an aggregate" : "this expression");
    } else {
      expr.operands().forEach(Placement::checkExpression);
    }
  }

  private static void checkWindow(WindowSpec window) {
    check(window.span(), Problem.WINDOW_IN_WINDOW, "the definition of a window");
  }

  private static void checkClause(Span clause, String name) {
    check(clause, Problem.MISPLACED_WINDOW, name);
  }

  private static void check(Span clause, Problem problem, String name) {
    Span site = WindowSites.first(clause).orElse(null);
    if (site == null) {
      return;
    }
    Tokens tokens = clause.tokens();
    for (int i = clause.from(); i < site.from(); i++) {
      if (tokens.partner(i) > site.from() && tokens.get(i + 1).isAny(Keywords.QUERY_STARTS)) {
        throw site.error(
            Problem.UNSUPPORTED,
            "Dormer does not support window functions in a subquery or WITH query");
      }
    }
    throw site.error(
        problem,
        "A window function is not allowed in " + name,
        "Windows are computed last, so they belong in the select list or in ORDER BY.");
  }
}
