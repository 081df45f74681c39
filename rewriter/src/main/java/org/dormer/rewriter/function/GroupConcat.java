package org.dormer.rewriter.function;

import java.util.ArrayList;
import java.util.List;
import org.dormer.evaluator.function.Concatenation;
import org.dormer.rewriter.dialect.GroupConcatRules;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.StringLiterals;
import org.dormer.rewriter.dialect.WindowBuilder;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Order;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Ordering;

/** GROUP_CONCAT as an aggregate of GROUP BY. */
public final class GroupConcat {
  private GroupConcat() {}

  /**
   * Throws {@link NotLocal} for a call that the backend must compute.
   *
   * @param position rises from row to row
   */
  public static Term compile(
      Expr aggregate, Term position, Semantics semantics, Scope scope, WindowBuilder group) {
    Call call = new Call(aggregate.asWindow(), semantics, scope, group);
    Expr.Over modifiers = aggregate.modifiers();
    List<Expr> arguments = aggregate.operands();
    boolean separated =
        semantics.has(Semantics.DialectTrait.SEPARATOR_ARGUMENT) && arguments.size() == 2;
    List<Expr> values = separated ? arguments.subList(0, 1) : arguments;
    Term text = call.rules().text(values, scope);
    GroupConcatRules rules =
        call.rules().groupConcat(values, text, scope).orElseThrow(NotLocal::new);
    Expr written = modifiers.separator();
    Term separator =
        separated
            ? Texts.text(call, arguments.get(1))
            : call.text(
                written == null ? "," : StringLiterals.written(written).orElseThrow(NotLocal::new));
    List<Term> distinct = modifiers.has(Expr.Modifier.DISTINCT) ? call.keys(values) : List.of();
    List<Order> order = new ArrayList<>();
    for (Ordering ordering : modifiers.order()) {
      Expr key = ordering.expr();
      NotLocal.unless(!scope.isConstant(key) && key.span().subqueries().isEmpty());
      order.add(Order.of(ordering, semantics.keys().sortKey(key, scope)));
    }
    if (!order.isEmpty()) {
      order.add(new Order(position, rules.usesTree(), true));
    } else if (rules.usesTree()) {
      distinct.forEach(key -> order.add(Order.ascending(key)));
    }
    WindowBuilder window =
        distinct.isEmpty()
            ? group
            : new DistinctWindow(group, first -> distinct, /* keepLast= */ false);
    return rules
        .finish()
        .apply(
            Texts.concatenation(
                window,
                rules.type(),
                text,
                separator,
                order,
                Concatenation.Brackets.NONE,
                rules.keptBytes()));
  }
}
