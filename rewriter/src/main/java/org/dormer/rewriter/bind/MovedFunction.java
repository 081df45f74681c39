package org.dormer.rewriter.bind;

import java.util.List;
import java.util.Optional;
import org.dormer.rewriter.dialect.Scalars;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.function.FunctionCatalog;
import org.dormer.rewriter.syntax.Expr;

/**
 * Turns {@code f(LAG(x))} into {@code LAG(f(x))}, so that the backend computes {@code f} in the
 * pull and no row is uploaded.
 */
final class MovedFunction {

  private MovedFunction() {}

  static Optional<OverCall> of(Expr function, Scalars scalars, Scope scope) {
    List<Expr> varying =
        function.operands().stream().filter(part -> !scope.isConstant(part)).toList();
    if (function.form() != Expr.Form.FUNCTION
        || varying.size() != 1
        || !scalars.mayPrecedeWindow(
            function.name(), function.operands().indexOf(varying.get(0)))) {
      return Optional.empty();
    }
    Expr operand = varying.get(0);
    Expr call = operand.bare();
    if (call.form() != Expr.Form.WINDOW
        || !FunctionCatalog.picksValue(call)
        || !(scope.term(call) instanceof OverCall picked)) {
      return Optional.empty();
    }
    return picked
        .source()
        .filter(Term::isPulled)
        .map(
            value ->
                picked.picking(
                    new BackendCall(
                        function.toString(),
                        value.type(),
                        List.of(value),
                        references ->
                            function.sql(part -> part == operand ? references.get(0) : null),
                        true)));
  }
}
