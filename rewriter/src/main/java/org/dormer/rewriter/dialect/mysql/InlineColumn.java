package org.dormer.rewriter.dialect.mysql;

import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.HexFormat;
import java.util.Set;
import java.util.function.Supplier;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.PackedTime;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.JsonText;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.mysql.Collations.Collation;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.StatementException;
import org.dormer.rewriter.term.Term;

/**
 * How the values of one type are written into an {@link InlineTable}.
 *
 * @param before with {@code after}, turns the string that ELT gives into the type
 * @param model a first element that is never chosen, and gives the others their collation and width
 * @param quoted whether literals hold text as it is
 */
record InlineColumn(String before, String model, Literal literal, String after, boolean quoted) {
  InlineColumn(String before, String model, Literal literal, String after) {
    this(before, model, literal, after, false);
  }

  /** Writes a value that is not NULL. */
  @FunctionalInterface
  interface Literal {
    String of(Vector values, int row);
  }

  private static final int MAX_WIDTH = 16 << 20;
  private static final int EXPLICIT = 0;
  private static final int IMPLICIT = 2;

  static InlineColumn of(Term term, Variables variables, Supplier<Collation> collation) {
    DataType type = term.type();
    return switch (type.encoding()) {
      case EXACT -> cast(type, (values, row) -> exact(values, row, type.scale()));
      case REAL ->
          new InlineColumn("", "''", (values, row) -> "'" + values.real(row) + "'", " * 1e0");
      case TIME -> cast(type, (values, row) -> time(values.integer(row), type));
      case DATE_TIME ->
          cast(type, (values, row) -> time(checkDate(values.integer(row), term, variables), type));
      case BYTES ->
          new InlineColumn(
              "",
              type.name() == SqlType.NULL ? "NULL" : widened("CAST(' ' AS BINARY)", type),
              InlineColumn::hex,
              "");
      case TEXT ->
          type.name() == SqlType.JSON
              ? json(term, variables.server())
              : text(term, collation.get(), variables);
      case DYNAMIC -> throw new IllegalArgumentException("MySQL has no dynamic types");
    };
  }

  /** On a server without the type, JSON is text. */
  private static InlineColumn json(Term term, Server server) {
    return server.hasJsonType()
        ? new InlineColumn(
            "CAST(", "_utf8mb4 ''", (values, row) -> document(term, values, row), " AS JSON)")
        : new InlineColumn("", widened("_utf8mb4 ' '", term.type()), InlineColumn::unicode, "");
  }

  /** The server reads every number with a point as a double. */
  private static String document(Term term, Vector values, int row) {
    if (JsonText.holdsDecimal(values.text(row))) {
      throw new StatementException(
          Problem.UNSUPPORTED,
          "The JSON of `"
              + term
              + "` must go back to the server, where a DECIMAL in it would lose digits."
              + " Put that value in as text, or add 0e0 to make it a DOUBLE.");
    }
    return unicode(values, row);
  }

  private static InlineColumn cast(DataType type, Literal literal) {
    return new InlineColumn(
        "CAST(", widened("' '", type), literal, " AS " + castTarget(type) + ")");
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
    // MySQL 5.5 has no fractions of a second, and so no place for their number.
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
    return "'" + PackedTime.format(value, type) + "'";
  }

  /** CAST would quietly turn a date that {@code sql_mode} forbids into NULL. */
  private static long checkDate(long date, Term term, Variables variables) {
    int month = PackedTime.month(date);
    int day = PackedTime.day(date);
    boolean allowed;
    if (month == 0 || day == 0) {
      allowed = !variables.has(date == 0 ? "NO_ZERO_DATE" : "NO_ZERO_IN_DATE");
    } else {
      allowed =
          YearMonth.of(PackedTime.year(date), month).isValidDay(day)
              || variables.has("ALLOW_INVALID_DATES");
    }
    if (!allowed) {
      throw new StatementException(
          Problem.UNSUPPORTED,
          "`"
              + term
              + "` holds "
              + time(date, term.type())
              + ", and this sql_mode has no way to write that date into the expression around a window."
              + " Turn such dates into NULL, or allow them in sql_mode.");
    }
    return date;
  }

  private static InlineColumn text(Term term, Collation collation, Variables variables) {
    String results = variables.resultsCharset();
    boolean basicPlane =
        results.startsWith("utf8") && !collation.charset().matches("utf8mb4|utf16.*|utf32|gb18030");
    if (!Set.of("", "binary", "utf8mb4").contains(results)
        && !results.equals(collation.charset())
        && !basicPlane) {
      throw new StatementException(
          Problem.UNSUPPORTED,
          "`"
              + term
              + "` is "
              + collation.charset()
              + " text, which this connection receives as "
              + results
              + " and so cannot hand back exactly. Connect with utf8mb4.");
    }
    TextLiterals literals = new TextLiterals(term, collation.charset(), variables);
    if (collation.coercibility() > IMPLICIT
        && collation.name().equals(variables.collation())
        && variables.clientCharset().startsWith("utf8")) {
      // Only a plain literal both has this collation and gives way to a column's.
      boolean escapes = !variables.has("NO_BACKSLASH_ESCAPES");
      return new InlineColumn(
          "",
          widened("' '", term.type()),
          (values, row) -> literals.quoted(values, row, escapes),
          "",
          true);
    }
    String model = "_" + collation.charset() + " '' COLLATE " + Names.quote(collation.name());
    if (collation.coercibility() != EXPLICIT) {
      // Either of these lowers COLLATE to the standing of a column. The assignment never runs.
      model =
          variables.server().isMySql8() ? "@dormer := " + model : "NAME_CONST('', " + model + ")";
    }
    return new InlineColumn(
        "", widened("CONCAT(" + model + ", ' ')", term.type()), literals::hexadecimal, "");
  }

  private static String unicode(Vector values, int row) {
    return "_utf8mb4 " + hex(values, row);
  }

  private static String hex(Vector values, int row) {
    return "x'"
        + HexFormat.of()
            .formatHex(values.heap(), values.offset(row), values.offset(row) + values.length(row))
        + "'";
  }
}
