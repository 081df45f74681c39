package org.dormer.rewriter.bind;

import java.util.Set;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Grammar;

/**
 * In {@code x IS NULL OR f(x)}, the call is made only for some rows. Uploaded by itself, it would
 * be made for all, and might fail or leave traces.
 */
record Guards(Context context, Scope scope) {
  private static final Set<String> CHOOSING = Grammar.words("AND OR IF IIF IFNULL COALESCE");

  /** Whether an expression has such a call, and so must go to the backend whole. */
  boolean protectCallIn(Expr expr) {
    return hasGuardedCall(expr, false);
  }

  private boolean hasGuardedCall(Expr expr, boolean guarded) {
    if (expr.operands().isEmpty() && expr.form() != Form.FUNCTION) {
      return false;
    }
    boolean chooses = chooses(expr);
    boolean found =
        (guarded && isRisky(expr))
            || expr.operands().stream()
                .anyMatch(
                    operand ->
                        hasGuardedCall(
                            operand, guarded || (chooses && operand != expr.operand(0))));
    return found && scope.stored(expr).isEmpty();
  }

  private static boolean chooses(Expr expr) {
    return switch (expr.form()) {
      case SEARCHED_CASE, SIMPLE_CASE -> true;
      case OPERATOR, FUNCTION -> CHOOSING.contains(expr.name());
      default -> false;
    };
  }

  private boolean isRisky(Expr expr) {
    return expr.readsJson()
        || (expr.form() == Form.FUNCTION
            && !context.semantics().isPure(expr.name())
            && !context.semantics().isStable(expr.name()));
  }
}
