package org.dormer.rewriter.dialect.mysql;

import java.util.Collections;
import java.util.List;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Comparison;
import org.dormer.evaluator.scalar.Partial;
import org.dormer.rewriter.dialect.Predicates;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.syntax.Expr;

/** An order that is known only among ordinary values, and the comparisons that follow from it. */
@FunctionalInterface
interface PartialOrder {
  /** What {@link #compare} gives if either value is not ordinary. */
  int UNKNOWN = Integer.MIN_VALUE;

  /** Each operand is compared with every row, so a longer list is left to the server's search. */
  int MAX_OPERANDS = 200;

  /** Compares two values that are not NULL. */
  int compare(Vector left, Vector right, int row);

  /** A comparison, IN or BETWEEN. Throws {@link NotLocal} for any other operator. */
  default Partial test(Expr test) {
    NotLocal.unless(test.operands().size() <= MAX_OPERANDS);
    boolean negated = Predicates.isNegated(test);
    return switch (test.name()) {
      case "IN", "NOT IN" ->
          connected(
              Collections.nCopies(test.operands().size() - 1, Comparison.EQUAL), true, negated);
      case "BETWEEN", "NOT BETWEEN" ->
          connected(List.of(Comparison.GREATER_OR_EQUAL, Comparison.LESS_OR_EQUAL), false, negated);
      default ->
          connected(
              List.of(Comparison.withSymbol(test.name()).orElseThrow(NotLocal::new)), false, false);
    };
  }

  /**
   * Compares the first operand with each of the others.
   *
   * @param decisive the outcome of one comparison that decides the whole: true for OR, false for
   *     AND
   */
  private Partial connected(List<Comparison> comparisons, boolean decisive, boolean negated) {
    return (operands, row, result) -> {
      boolean decided = false;
      boolean sawNull = false;
      for (int i = 1; i < operands.length; i++) {
        if (operands[0].isNull(row) || operands[i].isNull(row)) {
          sawNull = true;
          continue;
        }
        int order = compare(operands[0], operands[i], row);
        if (order == UNKNOWN) {
          return false;
        }
        decided |= comparisons.get(i - 1).holds(order) == decisive;
      }
      if (sawNull && !decided) {
        result.addNull();
      } else {
        result.addInteger((decided == decisive) != negated ? 1 : 0);
      }
      return true;
    };
  }
}
