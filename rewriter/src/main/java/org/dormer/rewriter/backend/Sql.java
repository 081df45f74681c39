package org.dormer.rewriter.backend;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Vector;

/**
 * SQL text, with one argument for each of its {@code ?} marks, in order.
 *
 * @param gaps the places that are yet to be filled; a {@link Backend} never sees any
 */
public record Sql(String text, List<Argument> arguments, List<Gap> gaps) {
  /** What stands for a {@code ?}. */
  public sealed interface Argument {}

  /** The caller's parameter of this number, counted from 1. It may be sent many times. */
  public record Parameter(int number) implements Argument {}

  /** A value, in the encoding of its type. */
  public record Value(Vector vector, int row, DataType type) implements Argument {}

  /** One value for each time that a statement without a result is to run. */
  public record Values(Vector vector, DataType type) implements Argument {}

  /** Text that depends on rows which are not computed yet. Its string form stands in meanwhile. */
  public interface Placeholder {
    /** Text that gives the same names and types, without any rows. */
    Sql shape();
  }

  /** A placeholder at {@code [start, end)} of the text, after so many arguments. */
  public record Gap(Placeholder placeholder, int start, int end, int arguments) {}

  public Sql(String text, List<Argument> arguments) {
    this(text, arguments, List.of());
  }

  public static Sql of(String text) {
    return new Sql(text, List.of());
  }

  public static Sql of(Placeholder placeholder) {
    String text = placeholder.toString();
    return new Sql(text, List.of(), List.of(new Gap(placeholder, 0, text.length(), 0)));
  }

  /** Joins pieces, each either a {@code Sql} or something whose string form is plain SQL. */
  public static Sql concat(Object... pieces) {
    return join("", Arrays.asList(pieces));
  }

  /** Joins the pieces that are not empty, with spaces. */
  public static Sql words(Object... pieces) {
    return join(" ", Stream.of(pieces).filter(piece -> !piece.toString().isEmpty()).toList());
  }

  /** Like {@link #concat}, with a separator between the pieces. */
  public static Sql join(String separator, List<?> pieces) {
    StringBuilder text = new StringBuilder();
    List<Argument> arguments = new ArrayList<>();
    List<Gap> gaps = new ArrayList<>();
    String between = "";
    for (Object piece : pieces) {
      int offset = text.append(between).length();
      if (piece instanceof Sql sql) {
        for (Gap gap : sql.gaps) {
          gaps.add(
              new Gap(
                  gap.placeholder,
                  offset + gap.start,
                  offset + gap.end,
                  arguments.size() + gap.arguments));
        }
        arguments.addAll(sql.arguments);
      }
      text.append(piece);
      between = separator;
    }
    return new Sql(text.toString(), arguments, gaps);
  }

  /** The text with each placeholder filled, from left to right. */
  public Sql fill(Function<Placeholder, Sql> filling) {
    if (gaps.isEmpty()) {
      return this;
    }
    List<Sql> pieces = new ArrayList<>();
    int copied = 0;
    int bound = 0;
    for (Gap gap : gaps) {
      pieces.add(
          new Sql(text.substring(copied, gap.start), arguments.subList(bound, gap.arguments)));
      pieces.add(filling.apply(gap.placeholder));
      copied = gap.end;
      bound = gap.arguments;
    }
    pieces.add(new Sql(text.substring(copied), arguments.subList(bound, arguments.size())));
    return join("", pieces);
  }

  @Override
  public String toString() {
    return text;
  }
}
