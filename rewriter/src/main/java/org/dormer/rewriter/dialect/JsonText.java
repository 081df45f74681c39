package org.dormer.rewriter.dialect;

import java.math.BigDecimal;
import java.util.HexFormat;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.PackedTime;
import org.dormer.rewriter.backend.RealText;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.StatementException;

/** Values as JSON text, in the notation that MySQL and SQLite share where they agree. */
public final class JsonText {
  private static final String ESCAPED = "\"\\\b\f\n\r\t";
  private static final String ESCAPES = "\"\\bfnrt";
  private static final int MICROSECOND_DIGITS = 6;

  private JsonText() {}

  /** The values of an argument that has one type, as MySQL 8 writes them. */
  public static Term of(Expr argument, Term value, DataType text) {
    DataType type = value.type();
    DataType precise = DataType.of(type.name(), 0, MICROSECOND_DIGITS);
    RowWise.Unary write =
        switch (type.encoding()) {
          case EXACT ->
              (values, row, result) ->
                  result.addText(new BigDecimal(values.wide(row), type.scale()).toPlainString());
          case REAL -> (values, row, result) -> result.addText(real(values.real(row)));
          case TEXT -> (values, row, result) -> result.addText(quote(values.text(row)));
          case DATE_TIME, TIME ->
              (values, row, result) ->
                  result.addText(quote(PackedTime.format(values.integer(row), precise)));
          case BYTES, DYNAMIC ->
              (values, row, result) -> {
                throw notJson(argument, type.name().toString());
              };
        };
    return LocalCall.of(value, text, values -> RowWise.of(values, write));
  }

  /** A double as MySQL 8 writes it. */
  public static String real(double value) {
    String digits = RealText.format(value, false, DataType.FLOATING);
    return digits.contains(".") || digits.contains("e") ? digits : digits + ".0";
  }

  /** A JSON string. Libraries differ from both engines in what they escape, and how. */
  public static String quote(String text) {
    StringBuilder json = new StringBuilder(text.length() + 2).append('"');
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      int escape = ESCAPED.indexOf(next);
      if (escape >= 0) {
        json.append('\\').append(ESCAPES.charAt(escape));
      } else if (next < ' ') {
        json.append("\\u").append(HexFormat.of().toHexDigits(next));
      } else {
        json.append(next);
      }
    }
    return json.append('"').toString();
  }

  public static StatementException notJson(Expr argument, String kind) {
    return argument
        .span()
        .error(
            Problem.WRONG_ARGUMENTS,
            "JSON cannot hold the " + kind + " values of `" + argument + "`",
            "Turn them into text first.");
  }
}
