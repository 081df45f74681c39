package org.dormer.rewriter.dialect;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.AsciiWriter;

/** A format such as {@code %Y-%m}, which writes {@link Gregorian ordinary} dates. */
public record DatePattern(List<Piece> pieces) {
  /** Writes one part of a date's text. */
  @FunctionalInterface
  public interface Piece {
    void write(long date, AsciiWriter out);
  }

  /** The letters that {@code DATE_FORMAT} and {@code strftime} read alike. */
  private static final Map<Character, Piece> COMMON =
      Map.of(
          'Y', padded(DateField.YEAR::of, 4),
          'm', padded(DateField.MONTH::of, 2),
          'd', padded(DateField.DAY::of, 2),
          'H', padded(DateField.HOUR::of, 2),
          'S', padded(DateField.SECOND::of, 2),
          'j', padded(DateField.DAY_OF_YEAR::of, 3),
          'w', padded(DateField.DAYS_SINCE_SUNDAY::of, 1),
          '%', symbol('%'));

  /**
   * Empty if the format is, or has a letter that is not known.
   *
   * @param format in ASCII
   * @param letters the dialect's own
   */
  public static Optional<DatePattern> parse(String format, Map<Character, Piece> letters) {
    List<Piece> pieces = new ArrayList<>();
    boolean escaped = false;
    for (int i = 0; i < format.length(); i++) {
      char next = format.charAt(i);
      Piece piece = escaped ? letters.getOrDefault(next, COMMON.get(next)) : symbol(next);
      if (piece == null) {
        return Optional.empty();
      }
      escaped = !escaped && next == '%';
      if (!escaped) {
        pieces.add(piece);
      }
    }
    return escaped || pieces.isEmpty() ? Optional.empty() : Optional.of(new DatePattern(pieces));
  }

  public static Piece padded(LongUnaryOperator field, int digits) {
    return (date, out) -> out.digits(field.applyAsLong(date), digits);
  }

  public static Piece unpadded(LongUnaryOperator field) {
    return (date, out) -> out.decimal(field.applyAsLong(date), 0);
  }

  private static Piece symbol(char ascii) {
    return (date, out) -> out.symbol(ascii);
  }

  /** Appends the text of a date. */
  public void format(long date, Vector result) {
    AsciiWriter out = new AsciiWriter();
    for (Piece piece : pieces) {
      piece.write(date, out);
    }
    result.addText(out.array(), 0, out.size());
  }
}
