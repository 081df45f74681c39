package org.dormer.rewriter.dialect.sqlite;

import org.dormer.evaluator.column.Kind;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.dialect.JsonText;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.term.Local;
import org.dormer.rewriter.term.Term;

/** The JSON that current SQLite makes of a value. Old releases drop digits of a REAL. */
final class SqliteJson {
  private SqliteJson() {}

  static Term of(Expr argument, Term value) {
    Term written =
        Local.of(
            value,
            DataType.DYNAMIC,
            values ->
                RowWise.of(
                    values, (source, row, json) -> json.addText(write(source, row, argument))));
    if (!mayBeJson(argument)) {
      return written;
    }
    // Whether a text is JSON already, SQLite knows only until the value is stored.
    Term quoted = value.unstoredForm("json_quote({})", DataType.DYNAMIC);
    RowWise.Binary choose =
        (source, text, row, json) ->
            json.addText(
                source.kind(row) == Kind.TEXT ? text.text(row) : write(source, row, argument));
    return Local.of(
        value,
        value,
        quoted,
        DataType.DYNAMIC,
        (values, texts) -> RowWise.of(values, texts, choose));
  }

  /** Whether an expression calls a JSON function whose result is not stored on its way up. */
  static boolean mayBeJson(Expr expr) {
    return switch (expr.form()) {
      case AGGREGATE, OPAQUE, TABLE -> false;
      default ->
          (expr.form() != Form.NAME && (expr.name().startsWith("JSON") || expr.name().equals("->")))
              || expr.operands().stream().anyMatch(SqliteJson::mayBeJson);
    };
  }

  private static String write(Vector values, int row, Expr argument) {
    return switch (values.kind(row)) {
      case TEXT -> JsonText.quote(values.text(row));
      case REAL -> RealText.of(values.real(row)).replace("Inf", "9.0e+999");
      case BLOB -> throw JsonText.notJson(argument, "BLOB");
      default -> Long.toString(values.integer(row));
    };
  }
}
