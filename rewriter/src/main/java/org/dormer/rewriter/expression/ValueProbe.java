package org.dormer.rewriter.expression;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Sql;

/**
 * A placeholder for an expression that follows from all the values of a term. The backend is first
 * asked for those, over the same rows as the query with the placeholder.
 *
 * @param operand what the expression is about
 */
public record ValueProbe(Term subject, Sql operand, Function<Rows, Question> conclusion)
    implements Sql.Placeholder {
  /**
   * The expression for a placeholder.
   *
   * @param about makes it from the operand, or from a column that holds the operand's values
   * @param mentions about how many times it names the operand
   */
  public record Question(UnaryOperator<Sql> about, int mentions) {}

  /** The probes among the placeholders of a text. */
  public static List<ValueProbe> within(Sql text) {
    return text.placeholders().stream()
        .filter(ValueProbe.class::isInstance)
        .map(ValueProbe.class::cast)
        .toList();
  }

  @Override
  public Sql shape() {
    return Sql.of("NULL");
  }

  @Override
  public String toString() {
    return "<probe of " + subject + ">";
  }
}
