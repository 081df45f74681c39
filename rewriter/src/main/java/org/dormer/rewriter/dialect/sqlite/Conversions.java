package org.dormer.rewriter.dialect.sqlite;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Kind;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.dialect.StringLiterals;
import org.dormer.rewriter.syntax.Expr;

/** SQLite's conversions between its storage classes. */
final class Conversions {
  private static final Pattern NUMBER =
      Pattern.compile("\\s*+([+-]?+(?:\\d++(\\.\\d*+)?+|(\\.\\d++))([eE][+-]?+\\d++)?+)\\s*+");
  private static final Pattern INTEGER = Pattern.compile("\\s*+([+-]?+\\d++)");
  private static final Set<Kind> STRINGS = EnumSet.of(Kind.TEXT, Kind.BLOB);
  private static final int LONG_DIGITS = 18;

  private Conversions() {}

  /** The value of a constant, converted. */
  static Vector constant(Expr constant, UnaryOperator<Scalar> conversion, Backend backend) {
    Vector value = new Vector(1);
    String text =
        constant.isDigits() ? constant.name() : backend.literal(constant.sql()).orElse("");
    Optional<String> string = StringLiterals.of(constant, backend);
    if (isShortInteger(text)) {
      value.addInteger(Long.parseLong(text));
    } else if (string.isPresent()) {
      value.addText(string.get());
    } else {
      value.add(Probes.value(backend, constant.sql(), DataType.DYNAMIC), 0);
    }
    return conversion.apply(Scalar.column(0)).evaluate(new Batch(List.of(value), 1));
  }

  /** As an operand of arithmetic: text counts for the number that it starts with. */
  static Scalar operand(Scalar values) {
    return RowWise.converting(
        values, STRINGS, (value, row, result) -> addPrefix(value.text(row), result));
  }

  /** Text that is a number, and nothing more, becomes that number. */
  static Scalar numericAffinity(Scalar values) {
    return RowWise.converting(
        values,
        EnumSet.of(Kind.TEXT),
        (value, row, result) -> {
          String text = value.text(row);
          if (NUMBER.matcher(text).matches()) {
            addPrefix(text, result);
          } else {
            result.add(value, row);
          }
        });
  }

  /** Whatever equals an integer becomes one. */
  static Scalar integerAffinity(Scalar values) {
    return RowWise.converting(
        numericAffinity(values),
        EnumSet.of(Kind.REAL),
        (value, row, result) -> {
          double real = value.real(row);
          if (real == Math.rint(real) && Math.abs(real) < 0x1p63) {
            result.addInteger((long) real);
          } else {
            result.addReal(real);
          }
        });
  }

  /** As a summand: only text that is an integer, and nothing more, counts as one. */
  static Scalar summand(Scalar values) {
    return RowWise.converting(numericAffinity(values), STRINGS, Conversions::addRealPrefix);
  }

  static Scalar real(Scalar values) {
    return RowWise.converting(
        operand(values),
        EnumSet.of(Kind.INTEGER),
        (value, row, result) -> result.addReal((double) value.integer(row)));
  }

  static Scalar integer(Scalar values) {
    return RowWise.converting(
        values,
        EnumSet.of(Kind.REAL, Kind.TEXT, Kind.BLOB),
        (value, row, result) -> result.addInteger(asLong(value, row)));
  }

  /** Any value as a long. Text counts for its leading digits, whatever exponent follows. */
  static long asLong(Vector values, int row) {
    if (values.isInteger(row) || values.isReal(row)) {
      return values.isReal(row) ? (long) values.real(row) : values.integer(row);
    }
    Matcher digits = INTEGER.matcher(values.text(row));
    if (!digits.lookingAt()) {
      return 0;
    }
    try {
      return Long.parseLong(digits.group(1));
    } catch (NumberFormatException tooLarge) {
      return digits.group(1).startsWith("-") ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
  }

  /** Whether a value is a real as an {@link #operand}. */
  static boolean isRealOperand(Vector values, int row) {
    if (!STRINGS.contains(values.kind(row))) {
      return values.isReal(row);
    }
    Vector number = new Vector(1);
    addPrefix(values.text(row), number);
    return number.isReal(0);
  }

  /** Numbers become text. */
  static Scalar textAffinity(Scalar values) {
    return RowWise.converting(
        values,
        EnumSet.of(Kind.INTEGER, Kind.REAL),
        (value, row, result) ->
            result.addText(
                value.isReal(row)
                    ? SqliteRealText.of(value.real(row))
                    : Long.toString(value.integer(row))));
  }

  static Scalar text(Scalar values) {
    return RowWise.converting(
        textAffinity(values),
        EnumSet.of(Kind.BLOB),
        (value, row, result) -> result.addText(value.heap(), value.offset(row), value.length(row)));
  }

  static Scalar concatenate(Scalar left, Scalar right) {
    return RowWise.of(
        text(left),
        text(right),
        (heads, tails, row, result) -> {
          int split = heads.length(row);
          byte[] joined = new byte[split + tails.length(row)];
          System.arraycopy(heads.heap(), heads.offset(row), joined, 0, split);
          System.arraycopy(tails.heap(), tails.offset(row), joined, split, tails.length(row));
          result.addText(joined, 0, joined.length);
        });
  }

  /** An INTEGER or a REAL as a double. */
  static double asDouble(Vector numbers, int row) {
    return numbers.isReal(row) ? numbers.real(row) : (double) numbers.integer(row);
  }

  /** Whether a text is only digits, and few enough for a long. */
  private static boolean isShortInteger(String text) {
    boolean digits = !text.isEmpty() && text.length() <= LONG_DIGITS;
    for (int i = 0; digits && i < text.length(); i++) {
      digits = text.charAt(i) >= '0' && text.charAt(i) <= '9';
    }
    return digits;
  }

  private static void addPrefix(String text, Vector result) {
    if (isShortInteger(text)) {
      result.addInteger(Long.parseLong(text));
      return;
    }
    Matcher number = NUMBER.matcher(text);
    if (!number.lookingAt()) {
      result.addInteger(0);
    } else if (number.group(2) != null || number.group(3) != null || number.group(4) != null) {
      result.addReal(Double.parseDouble(number.group(1)));
    } else {
      try {
        result.addInteger(Long.parseLong(number.group(1)));
      } catch (NumberFormatException tooLarge) {
        result.addReal(Double.parseDouble(number.group(1)));
      }
    }
  }

  static void addRealPrefix(Vector strings, int row, Vector result) {
    Matcher number = NUMBER.matcher(strings.text(row));
    result.addReal(number.lookingAt() ? Double.parseDouble(number.group(1)) : 0);
  }
}
