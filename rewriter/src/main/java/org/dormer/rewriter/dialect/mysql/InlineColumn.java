package org.dormer.rewriter.dialect.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.PackedTime;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.mysql.Collations.Collation;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.StatementException;

/**
 * How the values of one type are written into an {@link InlineTable}.
 *
 * @param choice makes the expression that gives literal number {@code n}, counted from 0
 * @param overhead the bytes that this takes for each literal
 */
record InlineColumn(Literal literal, Function<List<String>, String> choice, int overhead) {
  /** Writes a value that is not NULL. */
  @FunctionalInterface
  interface Literal {
    String of(Vector values, int row);
  }

  private static final int MAX_WIDTH = 16 << 20;
  private static final int EXPLICIT = 0;
  private static final int IMPLICIT = 2;
  private static final String ZERO_DATE = "FROM_DAYS(0)";

  /** Holds the place of such a date among the literals. */
  static final String FORBIDDEN_DATE = "forbidden date";

  /** What {@link #halves} adds. */
  private static final int BYTES_PER_IF = 20;

  /**
   * Chooses the way for a term.
   *
   * @param surrogate whether the values are those of its {@link ExactValues surrogate}
   */
  static InlineColumn of(
      Term term, boolean surrogate, SessionVariables variables, Supplier<Collation> collation) {
    DataType type = term.type();
    return switch (type.encoding()) {
      case EXACT -> cast(type, (values, row) -> exact(values, row, type.scale()));
      case REAL -> element("", "''", (values, row) -> "'" + values.real(row) + "'", " * 1e0");
      case TIME -> cast(type, (values, row) -> time(values.integer(row), type));
      case DATE_TIME -> dates(type, variables);
      case BYTES ->
          element(
              "",
              type.name() == SqlType.NULL ? "NULL" : widened("CAST(' ' AS BINARY)", type),
              InlineColumn::hex,
              "");
      case TEXT ->
          type.name() == SqlType.JSON
              ? json(term, variables.server())
              : text(term, surrogate, collation.get(), variables);
      case DYNAMIC -> throw new IllegalArgumentException("MySQL has no dynamic types");
    };
  }

  /**
   * One ELT, which is far cheaper to parse and run than a UNION of one SELECT per row.
   *
   * @param before with {@code after}, turns the string that ELT gives into the type
   * @param model a first element that is never chosen, and gives the others their collation and
   *     width
   */
  private static InlineColumn element(String before, String model, Literal literal, String after) {
    return new InlineColumn(
        literal,
        literals ->
            Stream.concat(Stream.of(model), literals.stream())
                .collect(joining(",", before + "ELT(n + 2, ", ")" + after)),
        1);
  }

  /** On a server without the type, JSON is text. */
  private static InlineColumn json(Term term, ServerVersion server) {
    return server.hasJsonType()
        ? new InlineColumn(
            (values, row) -> JsonLiterals.of(values.text(row)),
            // Without the CAST, 5.7 stores the result of IF by way of its text.
            literals -> "CAST(" + halves(literals, 0, literals.size()) + " AS JSON)",
            BYTES_PER_IF + JsonLiterals.NULL.length())
        : element("", widened("_utf8mb4 ' '", term.type()), introduced("utf8mb4"), "");
  }

  /** ELT would turn JSON into text. */
  private static String halves(List<String> documents, int from, int to) {
    if (to - from <= 1) {
      return from == to || documents.get(from).equals("NULL")
          ? JsonLiterals.NULL
          : documents.get(from);
    }
    int middle = (from + to) >>> 1;
    return "IF(n < "
        + middle
        + ", "
        + halves(documents, from, middle)
        + ", "
        + halves(documents, middle, to)
        + ")";
  }

  private static InlineColumn cast(DataType type, Literal literal) {
    return element("CAST(", widened("' '", type), literal, " AS " + castTarget(type) + ")");
  }

  /** A column's type follows from the longest element, which must not depend on the rows. */
  private static String widened(String character, DataType type) {
    return "REPEAT(" + character + ", " + Math.min(type.precision(), MAX_WIDTH) + ")";
  }

  /** What CAST calls a type of numbers or times. */
  static String castTarget(DataType type) {
    if (MySqlTypes.isInteger(type)) {
      return MySqlTypes.isUnsignedInteger(type) ? "UNSIGNED" : "SIGNED";
    }
    // MySQL 5.5 takes no number here, not even 0.
    String fraction = type.scale() == 0 ? "" : "(" + type.scale() + ")";
    return switch (type.name()) {
      case DATE -> "DATE";
      case TIME -> "TIME" + fraction;
      case DATETIME, TIMESTAMP -> "DATETIME" + fraction;
      case DECIMAL ->
          "DECIMAL(" + Math.max(type.precision(), type.scale()) + ", " + type.scale() + ")";
      default -> "DECIMAL(65, 30)";
    };
  }

  private static String exact(Vector values, int row, int scale) {
    BigDecimal number =
        values.isInteger(row)
            ? BigDecimal.valueOf(values.integer(row), scale)
            : new BigDecimal(values.wide(row), scale);
    return "'" + number.toPlainString() + "'";
  }

  private static String time(long value, DataType type) {
    if (type.scale() == 0 && PackedTime.hasFraction(value, type)) {
      throw new StatementException(
          Problem.UNSUPPORTED,
          "A time with a fraction of a second must go back to the server, and MySQL 5.5 would drop"
              + " its fraction. CAST it AS CHAR.");
    }
    return "'" + PackedTime.format(value, type) + "'";
  }

  /**
   * CAST would turn a date that {@code sql_mode} forbids into NULL. MySQL 8 makes it zero when it
   * stores a window's rows, and FROM_DAYS gives that in every mode.
   */
  private static InlineColumn dates(DataType type, SessionVariables variables) {
    InlineColumn cast = cast(type, (values, row) -> time(values.integer(row), type));
    return new InlineColumn(
        (values, row) ->
            variables.allowsDate(values.integer(row))
                ? cast.literal.of(values, row)
                : FORBIDDEN_DATE,
        literals -> {
          String allowed =
              cast.choice.apply(
                  literals.stream()
                      .map(date -> date.equals(FORBIDDEN_DATE) ? "NULL" : date)
                      .toList());
          if (!type.nullable() && !literals.contains("NULL")) {
            // The column is NOT NULL again, in which IS NULL finds the zero dates.
            return "IFNULL(" + allowed + ", " + ZERO_DATE + ")";
          }
          String zeros =
              IntStream.range(0, literals.size())
                  .filter(row -> literals.get(row).equals(FORBIDDEN_DATE))
                  .mapToObj(Integer::toString)
                  .collect(joining(","));
          return zeros.isEmpty()
              ? allowed
              : "IF(n IN (" + zeros + "), " + ZERO_DATE + ", " + allowed + ")";
        },
        cast.overhead);
  }

  private static InlineColumn text(
      Term term, boolean surrogate, Collation collation, SessionVariables variables) {
    if (!surrogate
        && collation.coercibility() > IMPLICIT
        && collation.name().equals(variables.collation())
        && variables.clientCharset().startsWith("utf8")) {
      // Only a plain literal both has this collation and gives way to a column's.
      boolean escapes = !variables.has("NO_BACKSLASH_ESCAPES");
      return element(
          "",
          widened("' '", term.type()),
          wellFormed(term, (values, row) -> quoted(values.text(row), escapes)),
          "");
    }
    String model = "_" + collation.charset() + " '' COLLATE " + Names.quote(collation.name());
    if (collation.coercibility() != EXPLICIT) {
      // Either of these lowers COLLATE to the standing of a column. The assignment never runs.
      model =
          variables.server().isMySql8() ? "@dormer := " + model : "NAME_CONST('', " + model + ")";
    }
    Literal literal =
        surrogate
            ? introduced(ExactValues.carrier(collation.charset()))
            : wellFormed(term, introduced("utf8mb4"));
    return element("", widened("CONCAT(" + model + ", ' ')", term.type()), literal, "");
  }

  private static String quoted(String text, boolean backslashEscapes) {
    String literal = "'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
    // A driver that scans for marks and JDBC escapes may not know of NO_BACKSLASH_ESCAPES, and
    // would then lose track of the quotes. Doubled, backslashes end a string alike in both modes.
    return backslashEscapes || !text.contains("\\")
        ? literal
        : "REPLACE(" + literal + ", '\\\\', LEFT('\\\\', 1))";
  }

  /** A parameter can bring bytes that are no UTF-8, and no literal of text can hold those. */
  private static Literal wellFormed(Term term, Literal literal) {
    return (values, row) -> {
      String text = values.text(row);
      if (text.indexOf('\uFFFD') >= 0 && !Arrays.equals(text.getBytes(UTF_8), values.bytes(row))) {
        throw new StatementException(
            Problem.UNSUPPORTED,
            "`"
                + term
                + "` holds bytes that are no character of utf8mb4, and so cannot go back to the"
                + " server exactly. CAST it AS BINARY.");
      }
      return literal.of(values, row);
    };
  }

  private static Literal introduced(String charset) {
    return (values, row) -> "_" + charset + " " + hex(values, row);
  }

  private static String hex(Vector values, int row) {
    return "x'"
        + HexFormat.of()
            .formatHex(values.heap(), values.offset(row), values.offset(row) + values.length(row))
        + "'";
  }
}
