package org.dormer.rewriter.expression;

import java.util.List;
import org.dormer.evaluator.scalar.Partial;
import org.dormer.rewriter.backend.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Dormer's own way to an expression's result for ordinary values. The backend gets only the rows
 * that it declines, and so gives their answers and warnings.
 *
 * @param function must decline any row for which the backend would warn or fail
 * @param type null if the backend is to be asked
 */
public record Shortcut(List<Term> operands, Partial function, @Nullable DataType type) {
  /** One that gives NULL where an operand is NULL. */
  public static Shortcut strict(List<Term> operands, @Nullable DataType type, Partial function) {
    return new Shortcut(operands, Partial.strict(function), type);
  }
}
