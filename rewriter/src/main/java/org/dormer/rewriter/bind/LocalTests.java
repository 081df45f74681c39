package org.dormer.rewriter.bind;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.dormer.evaluator.scalar.Comparison;
import org.dormer.rewriter.dialect.Scalars;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;

/**
 * Finds the conditions of a CASE that Dormer can test itself. If only their outcomes are handed
 * back, few rows are distinct.
 */
final class LocalTests {
  private static final Set<String> LOGIC = Set.of("AND", "OR", "NOT", "IS NULL", "IS NOT NULL");

  private LocalTests() {}

  /** Whether the last expression of a path is such a condition. */
  static boolean endsInOne(List<Expr> path, Scalars scalars, Scope scope) {
    Expr test = path.get(path.size() - 1);
    Expr parent = path.get(path.size() - 2);
    int index =
        Collections.binarySearch(
            parent.operands(), test, Comparator.comparingInt(operand -> operand.span().from()));
    boolean condition =
        parent.form() == Form.SEARCHED_CASE
            ? index % 2 == 0 && index < parent.operands().size() - 1
            : parent.form() == Form.FUNCTION && parent.name().equals("IF") && index == 0;
    // The backend would not test a later condition for every row, so that one must not fail.
    boolean alwaysTested = path.size() == 2 && index == 0;
    return condition
        && isTest(test.bare())
        && (alwaysTested || cannotFail(test, scope))
        && scalars.compile(test.bare(), scope).filter(term -> !term.needsUpload()).isPresent();
  }

  private static boolean isTest(Expr expr) {
    return expr.form() == Form.OPERATOR
        && (LOGIC.contains(expr.name()) || Comparison.withSymbol(expr.name()).isPresent());
  }

  private static boolean cannotFail(Expr written, Scope scope) {
    Expr expr = written.bare();
    return expr.form() == Form.NUMBER
        || scope.stored(expr).isPresent()
        || (isTest(expr) && expr.operands().stream().allMatch(part -> cannotFail(part, scope)));
  }
}
