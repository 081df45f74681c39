package org.dormer.rewriter.dialect.mysql;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.Conditions;
import org.dormer.rewriter.dialect.UploadRules.Operand;
import org.dormer.rewriter.expression.BackendColumn;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;

/**
 * Before a window, MySQL 8 stores the expressions of columns, but not those of aggregates or of
 * constants. Dormer pulls those too, so it must keep what their values lose when they are stored.
 */
final class DeferredExpressions {
  private static final Set<String> MATCHES =
      Set.of("LIKE", "NOT LIKE", "REGEXP", "NOT REGEXP", "RLIKE", "NOT RLIKE", "SOUNDS LIKE");

  private DeferredExpressions() {}

  static boolean is(Expr expr) {
    return expr.contains(Form.AGGREGATE) || !expr.contains(Form.NAME);
  }

  /**
   * The operand for such an expression, if its reader could tell it from its stored value.
   *
   * @param path the expressions from the outermost down to that one
   */
  static Optional<Operand> operand(List<Expr> path, Scope scope) {
    Expr expr = path.get(path.size() - 1);
    Term term = scope.term(expr);
    if (isTruth(expr)) {
      return Optional.of(new Operand(term, name -> Sql.concat("(", name, " <> 0)")));
    }
    boolean showsBranch =
        term instanceof BackendColumn
            && term.type().name() == SqlType.DECIMAL
            && is(expr)
            && (isChoice(expr.bare()) || expr.bare().isVariable())
            && OperandUsage.of(path, term.type(), scope) == OperandUsage.TEXT;
    return showsBranch
        ? Optional.of(Operand.plain(term.unstoredForm("CONCAT({})", MySqlTypes.TEXT)))
        : Optional.empty();
  }

  /**
   * Whether a path ends in a part that MySQL stores with each group, since the expression around it
   * waits for an aggregate, and that reads otherwise once it is stored.
   */
  static boolean isStoredBesideAggregate(List<Expr> path) {
    Expr part = path.get(path.size() - 1);
    return !is(part)
        && !part.hasWindow()
        && path.get(path.size() - 2).contains(Form.AGGREGATE)
        && (isCondition(part.bare()) || isChoice(part.bare()));
  }

  /** Whether JSON takes an expression for true or false. A stored condition is a mere number. */
  static boolean isTruth(Expr written) {
    Expr expr = written.bare();
    if (expr.form() == Form.OPERATOR && expr.name().equals("NOT") && isExists(expr.operand(0))) {
      return true;
    }
    return isExists(expr)
        || (isCondition(expr)
            && is(expr)
            && (expr.contains(Form.AGGREGATE)
                || !expr.span().calls(MySqlFunctions.VOLATILE::contains)));
  }

  private static boolean isExists(Expr expr) {
    return expr.bare().form() == Form.OPAQUE && expr.bare().span().first().is("EXISTS");
  }

  private static boolean isCondition(Expr expr) {
    String name = expr.name();
    return Conditions.isCondition(expr)
        || (expr.form() == Form.OPERATOR && (MATCHES.contains(name) || name.startsWith("IS ")))
        || (expr.form() == Form.FUNCTION && name.equals("ISNULL"));
  }

  /** The text of these has the digits of the branch that is taken, and not those of their type. */
  static boolean isChoice(Expr expr) {
    return expr.form() == Form.SEARCHED_CASE
        || expr.form() == Form.SIMPLE_CASE
        || (expr.form() == Form.FUNCTION && expr.name().equals("IF"));
  }
}
