package org.dormer.rewriter.dialect;

import java.util.ArrayList;
import java.util.List;
import org.dormer.evaluator.scalar.Comparison;
import org.dormer.evaluator.scalar.Logic;
import org.dormer.evaluator.scalar.Membership;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;

/** IN and BETWEEN, from terms whose order is the evaluator's. */
public final class Predicates {
  private Predicates() {}

  /** Whether a value is among some candidates; the opposite for NOT IN. */
  public static Term in(Expr test, Term value, List<Term> candidates, DataType type) {
    List<Term> inputs = new ArrayList<>(List.of(value));
    candidates.stream().filter(Term::isLocalConstant).forEach(inputs::add);
    List<Term> varying = candidates.stream().filter(each -> !each.isLocalConstant()).toList();
    NotLocal.unless(varying.size() <= Expr.MAX_DEPTH);
    Term found =
        new LocalCall(
            test.toString(),
            type,
            inputs,
            (operands, backend) ->
                Membership.of(operands.get(0), operands.subList(1, operands.size())));
    for (Term candidate : varying) {
      Term equal = LocalCall.of(test, value, candidate, type, Comparison.EQUAL::of);
      found = LocalCall.of(test, found, equal, type, Logic::or);
    }
    return asWritten(test, found);
  }

  /** Whether the tests of both bounds hold; the opposite for NOT BETWEEN. */
  public static Term between(Expr test, Term low, Term high) {
    return asWritten(test, LocalCall.of(test, low, high, low.type(), Logic::and));
  }

  /** Whether an operator is written with NOT. */
  public static boolean isNegated(Expr test) {
    return test.name().startsWith("NOT ");
  }

  private static Term asWritten(Expr test, Term positive) {
    return isNegated(test) ? LocalCall.of(test, positive, positive.type(), Logic::not) : positive;
  }
}
