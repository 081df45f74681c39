package org.dormer.rewriter.backend;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.dormer.evaluator.column.Vector;

/** SQL text, with one argument for each of its {@code ?} marks, in order. */
public record Sql(String text, List<Argument> arguments) {
  /** What stands for a {@code ?}. */
  public sealed interface Argument {}

  /** The caller's parameter of this number, counted from 1. It may be sent many times. */
  public record Parameter(int number) implements Argument {}

  /** A value of the {@link Encoding#DYNAMIC} encoding. */
  public record Value(Vector vector, int row) implements Argument {}

  public static Sql of(String text) {
    return new Sql(text, List.of());
  }

  /** Joins pieces, each either a {@code Sql} or something whose string form is plain SQL. */
  public static Sql concat(Object... pieces) {
    return join("", Arrays.asList(pieces));
  }

  /** Like {@link #concat}, with a separator between the pieces. */
  public static Sql join(String separator, List<?> pieces) {
    StringJoiner text = new StringJoiner(separator);
    List<Argument> arguments = new ArrayList<>();
    for (Object piece : pieces) {
      text.add(piece.toString());
      if (piece instanceof Sql sql) {
        arguments.addAll(sql.arguments);
      }
    }
    return new Sql(text.toString(), arguments);
  }

  @Override
  public String toString() {
    return text;
  }
}
