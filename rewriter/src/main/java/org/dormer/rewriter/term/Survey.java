package org.dormer.rewriter.term;

import java.util.function.Function;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Sql;

/**
 * A hole for an expression that follows from all the values of a term. The backend is first asked
 * for those, over the same rows as the query with the hole.
 */
public record Survey(Term subject, Function<Rows, Sql> conclusion) implements Sql.Hole {
  /** The text with its surveys filled, and its other holes as they are. */
  public static Sql fill(Sql text, Function<Term, Rows> values) {
    return text.fill(
        hole -> {
          if (!(hole instanceof Survey survey)) {
            return Sql.of(hole);
          }
          try (Rows rows = values.apply(survey.subject)) {
            return survey.conclusion.apply(rows);
          }
        });
  }

  @Override
  public Sql shape() {
    return Sql.of("NULL");
  }

  @Override
  public String toString() {
    return "<survey of " + subject + ">";
  }
}
