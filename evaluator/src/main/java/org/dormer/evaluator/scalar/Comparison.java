package org.dormer.evaluator.scalar;

import java.util.Optional;
import java.util.stream.Stream;
import org.dormer.evaluator.column.ValueOrder;

/** The comparison operators, by {@link ValueOrder}. They give 0, 1 or NULL. */
public enum Comparison {
  EQUAL("="),
  NOT_EQUAL("<>"),
  LESS("<"),
  LESS_OR_EQUAL("<="),
  GREATER(">"),
  GREATER_OR_EQUAL(">=");

  private final String symbol;

  Comparison(String symbol) {
    this.symbol = symbol;
  }

  public static Optional<Comparison> withSymbol(String symbol) {
    return Stream.of(values()).filter(comparison -> comparison.symbol.equals(symbol)).findFirst();
  }

  public Scalar of(Scalar left, Scalar right) {
    return RowWise.of(
        left,
        right,
        (lefts, rights, row, result) ->
            result.addInteger(holds(ValueOrder.compare(lefts, row, rights, row)) ? 1 : 0));
  }

  /** Whether this holds for two values, given the sign of their difference. */
  public boolean holds(int order) {
    return switch (this) {
      case EQUAL -> order == 0;
      case NOT_EQUAL -> order != 0;
      case LESS -> order < 0;
      case LESS_OR_EQUAL -> order <= 0;
      case GREATER -> order > 0;
      case GREATER_OR_EQUAL -> order >= 0;
    };
  }
}
