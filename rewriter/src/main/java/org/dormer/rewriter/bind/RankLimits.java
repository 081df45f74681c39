package org.dormer.rewriter.bind;

import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.Pushdown;
import org.dormer.rewriter.relation.RowSource;
import org.dormer.rewriter.syntax.Expr;

/** Notices {@code rank <= k} and its other spellings. The condition itself is still tested. */
final class RankLimits {
  private RankLimits() {}

  /**
   * What tells the window below some rows that only its first ranks can meet a condition.
   *
   * @param mayBeRank whether a side of a comparison is worth looking up
   */
  static Optional<Runnable> find(
      Expr condition, Predicate<Expr> mayBeRank, RowSource rows, Scope scope) {
    if (condition.form() != Expr.Form.OPERATOR) {
      return Optional.empty();
    }
    int last = condition.operands().size() - 1;
    boolean reversed =
        Set.of(">", ">=", "=").contains(condition.name())
            && mayBeRank.test(condition.operand(last).bare());
    if (!reversed && !Set.of("<", "<=", "=", "BETWEEN").contains(condition.name())) {
      return Optional.empty();
    }
    Expr rank = condition.operand(reversed ? last : 0).bare();
    Expr bound = condition.operand(reversed ? 0 : last).bare();
    if (!mayBeRank.test(rank) || !(bound.isDigits() || bound.form() == Expr.Form.PARAMETER)) {
      return Optional.empty();
    }
    Term limit = scope.term(bound);
    return limit instanceof LocalCall && limit.type().scale() == 0
        ? Pushdown.limitRank(rows, scope.term(rank), limit)
        : Optional.empty();
  }
}
