package org.dormer.rewriter.dialect;

import java.util.Set;
import java.util.function.Predicate;
import org.dormer.rewriter.syntax.Expr;

/** The shapes of conditions. */
public final class Conditions {
  private static final Set<String> LOGIC = Set.of("AND", "OR", "XOR", "NOT");
  private static final Set<String> COMPARISONS =
      Set.of(
          "=",
          "<>",
          "<",
          "<=",
          ">",
          ">=",
          "<=>",
          "IS",
          "IS NOT",
          "IN",
          "NOT IN",
          "BETWEEN",
          "NOT BETWEEN",
          "IS NULL",
          "IS NOT NULL");

  private Conditions() {}

  /** Whether an expression's outermost operation is a comparison or logic. */
  public static boolean isCondition(Expr written) {
    Expr expr = written.bare();
    return expr.form() == Expr.Form.OPERATOR
        && (LOGIC.contains(expr.name()) || COMPARISONS.contains(expr.name()));
  }

  public static boolean isComparison(Expr expr) {
    return expr.form() == Expr.Form.OPERATOR && COMPARISONS.contains(expr.name());
  }

  /** Whether a condition is made of nothing but comparisons between sides that pass a test. */
  public static boolean onlyCompare(Expr written, Predicate<Expr> side) {
    Expr condition = written.bare();
    if (condition.form() != Expr.Form.OPERATOR) {
      return false;
    } else if (LOGIC.contains(condition.name())) {
      return condition.operands().stream().allMatch(operand -> onlyCompare(operand, side));
    }
    return COMPARISONS.contains(condition.name())
        && condition.operands().stream().map(Expr::bare).allMatch(side);
  }
}
