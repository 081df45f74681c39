package org.dormer.rewriter.backend;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Vector;

/**
 * SQL text that knows where its parameters and placeholders are, so that it can be cut, joined and
 * filled without being lexed.
 *
 * @param slots in the order of the text, without overlaps
 */
public record Sql(String text, List<Slot> slots) {
  /** The characters {@code [start, end)}, and what they stand for. */
  public record Slot(int start, int end, Content content) {
    private Slot shift(int distance) {
      return distance == 0 ? this : new Slot(start + distance, end + distance, content);
    }
  }

  /** What a slot stands for. */
  public sealed interface Content {}

  /** What stands for a {@code ?}. */
  public sealed interface Argument extends Content {}

  /** The caller's parameter of this number, counted from 1. It may be sent many times. */
  public record Parameter(int number) implements Argument {}

  /** A value, in the encoding of its type. */
  public record Value(Vector vector, int row, DataType type) implements Argument {}

  /** One value for each time that a statement without a result is to run. */
  public record Values(Vector vector, DataType type) implements Argument {}

  /** The arguments of all the marks in a slot, which spares uploaded rows a slot for each. */
  private record Arguments(List<Argument> all) implements Content {}

  /** The caller's comment of this number, counted from 0. An empty one stands in meanwhile. */
  public record Comment(int number) implements Content {}

  /** Text that depends on rows which are not computed yet. A {@link Backend} never sees any. */
  public non-sealed interface Placeholder extends Content {
    /** Text that gives the same names and types, without any rows. */
    Sql shape();
  }

  /** What is to take the place of the characters {@code [start, end)}. */
  public record Edit(int start, int end, Sql replacement) {}

  public static Sql of(String text) {
    return new Sql(text, List.of());
  }

  /** A text that is all one slot. */
  public static Sql of(String text, Content content) {
    return new Sql(text, List.of(new Slot(0, text.length(), content)));
  }

  public static Sql of(Argument argument) {
    return of("?", argument);
  }

  public static Sql of(Placeholder placeholder) {
    return of(placeholder.toString(), placeholder);
  }

  /** A text with one argument for each of its marks, in order. It cannot be cut. */
  public static Sql withArguments(String text, List<Argument> arguments) {
    return arguments.isEmpty() ? of(text) : of(text, new Arguments(arguments));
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
    List<Slot> slots = new ArrayList<>();
    String between = "";
    for (Object piece : pieces) {
      int offset = text.append(between).length();
      if (piece instanceof Sql sql) {
        for (Slot slot : sql.slots) {
          slots.add(slot.shift(offset));
        }
      }
      text.append(piece);
      between = separator;
    }
    return new Sql(text.toString(), slots);
  }

  /** One for each {@code ?} mark, in order. The list is made anew for each call. */
  public List<Argument> arguments() {
    List<Argument> arguments = new ArrayList<>();
    for (Slot slot : slots) {
      if (slot.content instanceof Argument one) {
        arguments.add(one);
      } else if (slot.content instanceof Arguments many) {
        arguments.addAll(many.all);
      }
    }
    return arguments;
  }

  public List<Placeholder> placeholders() {
    return slots.stream()
        .map(Slot::content)
        .filter(Placeholder.class::isInstance)
        .map(Placeholder.class::cast)
        .toList();
  }

  /** The characters {@code [start, end)}, which must not start or end within a slot. */
  public Sql slice(int start, int end) {
    List<Slot> within = new ArrayList<>();
    for (int i = firstSlotPast(start); i < slots.size() && slots.get(i).start < end; i++) {
      Slot slot = slots.get(i);
      if (slot.start < start || slot.end > end) {
        throw new IllegalArgumentException("A slot of a query of Dormer's cannot be cut.");
      }
      within.add(slot.shift(-start));
    }
    return new Sql(text.substring(start, end), within);
  }

  private int firstSlotPast(int offset) {
    int low = 0;
    int high = slots.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (slots.get(middle).end > offset) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /** Applies edits, which are given in order and do not overlap. */
  public Sql edit(List<Edit> edits) {
    if (edits.isEmpty()) {
      return this;
    }
    List<Sql> pieces = new ArrayList<>();
    int copied = 0;
    for (Edit edit : edits) {
      pieces.add(slice(copied, edit.start));
      pieces.add(edit.replacement);
      copied = edit.end;
    }
    pieces.add(slice(copied, text.length()));
    return join("", pieces);
  }

  /** Replaces the slots for which there is a replacement, from left to right. */
  public Sql replace(Function<Content, Optional<Sql>> replacement) {
    List<Edit> edits = new ArrayList<>();
    for (Slot slot : slots) {
      replacement
          .apply(slot.content)
          .ifPresent(sql -> edits.add(new Edit(slot.start, slot.end, sql)));
    }
    return edit(edits);
  }

  /** The text with each placeholder filled, from left to right. */
  public Sql fill(Function<Placeholder, Sql> filling) {
    return replace(
        content ->
            content instanceof Placeholder placeholder
                ? Optional.of(filling.apply(placeholder))
                : Optional.empty());
  }

  @Override
  public String toString() {
    return text;
  }
}
