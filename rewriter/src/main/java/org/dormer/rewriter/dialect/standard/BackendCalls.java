package org.dormer.rewriter.dialect.standard;

import java.util.List;
import java.util.function.Function;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.syntax.Expr;

/** Operations of the backend's that Dormer puts together. */
final class BackendCalls {
  private BackendCalls() {}

  /**
   * An operation on some expressions, as yet without a type. Constants stay as they are written,
   * since some take their type from their neighbours.
   */
  static BackendCall over(List<Expr> operands, Function<List<Sql>, Sql> operation, Scope scope) {
    List<Expr> varying = operands.stream().filter(operand -> !scope.isConstant(operand)).toList();
    Function<List<Sql>, Sql> template =
        references ->
            operation.apply(
                operands.stream()
                    .map(
                        operand ->
                            varying.contains(operand)
                                ? references.get(varying.indexOf(operand))
                                : operand.sql())
                    .toList());
    return new BackendCall(
        operation.apply(operands.stream().map(Expr::sql).toList()).text(),
        DataType.DYNAMIC,
        varying.stream().map(scope::term).toList(),
        template,
        true);
  }
}
