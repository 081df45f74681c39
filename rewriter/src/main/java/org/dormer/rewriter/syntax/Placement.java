package org.dormer.rewriter.syntax;

import java.util.Optional;
import java.util.stream.Stream;
import org.dormer.rewriter.syntax.Expr.Form;

/** Checks that each window function stands where SQL allows one. Subqueries are checked apart. */
public final class Placement {
  private Placement() {}

  public static void check(Select select) {
    checkNone(select.from(), "FROM");
    checkNone(select.where(), "WHERE");
    checkNone(select.groupBy(), "GROUP BY");
    checkNone(select.having(), "HAVING");
    Stream.of(select.tail().limit(), select.tail().offset())
        .flatMap(Stream::ofNullable)
        .forEach(count -> checkNone(count.span(), "LIMIT"));
    select.windows().values().forEach(Placement::checkWindow);
    select.expressions().forEach(Placement::checkExpression);
    if (select.qualify() != null && select.expressions().noneMatch(Expr::hasWindow)) {
      throw select
          .qualify()
          .span()
          .error(
              Problem.SYNTAX,
              "QUALIFY needs a window function in its condition or in the select list",
              "Use WHERE or HAVING.");
    }
  }

  private static void checkExpression(Expr expr) {
    if (expr.form() == Form.WINDOW) {
      expr.operands().forEach(argument -> checkNone(argument.span(), "another window function"));
      Stream.ofNullable(expr.over().filter()).forEach(filter -> checkNone(filter.span(), "FILTER"));
      expr.over().inputs().forEach(input -> checkNone(input.span(), "another window function"));
      checkWindow(expr.over().window());
    } else if (expr.form() == Form.AGGREGATE || expr.operands().isEmpty()) {
      checkNone(expr.span(), expr.form() == Form.AGGREGATE ? "an aggregate" : "this expression");
    } else {
      expr.operands().forEach(Placement::checkExpression);
    }
  }

  private static void checkWindow(WindowSpec window) {
    check(window.span(), Problem.WINDOW_IN_WINDOW, "the definition of a window");
  }

  /** Fails if a clause has a window of its own. */
  public static void checkNone(Span clause, String name) {
    check(clause, Problem.MISPLACED_WINDOW, name);
  }

  private static void check(Span clause, Problem problem, String name) {
    Optional<Span> site = WindowSites.firstOutsideSubqueries(clause);
    if (site.isPresent()) {
      throw site.get()
          .error(
              problem,
              "A window function is not allowed in " + name,
              "Compute it in the select list of a subquery, and use its result here.");
    }
  }
}
