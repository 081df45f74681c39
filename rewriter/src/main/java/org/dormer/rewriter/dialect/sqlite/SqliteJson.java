package org.dormer.rewriter.dialect.sqlite;

import java.util.Set;
import java.util.function.Predicate;
import org.dormer.evaluator.column.Kind;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.dialect.JsonText;
import org.dormer.rewriter.expression.BackendColumn;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Problem;

/** The JSON that current SQLite makes of a value. Old releases drop digits of a REAL. */
final class SqliteJson {
  /** The functions and the operator whose every result is JSON. */
  private static final Set<String> ALWAYS_JSON =
      Grammar.words(
          "JSON JSON_ARRAY JSON_OBJECT JSON_QUOTE JSON_INSERT JSON_REPLACE JSON_SET JSON_REMOVE JSON_PATCH ->");

  private SqliteJson() {}

  static Term of(Expr argument, Term value) {
    if (calls(argument.bare(), ALWAYS_JSON::contains)) {
      return value;
    } else if (!mayBeJson(argument)) {
      RowWise.Unary write = (source, row, json) -> json.addText(write(source, row, argument));
      return LocalCall.of(value, DataType.DYNAMIC, values -> RowWise.of(values, write));
    }
    RowWise.Binary choose =
        (source, quoted, row, json) ->
            json.addText(
                source.kind(row) == Kind.TEXT ? quoted.text(row) : write(source, row, argument));
    return LocalCall.of(
        value,
        value,
        quoted(argument, value),
        DataType.DYNAMIC,
        (values, texts) -> RowWise.of(values, texts, choose));
  }

  /** Whether a text is JSON already, SQLite knows only until the value is stored. */
  private static Term quoted(Expr argument, Term value) {
    if (value instanceof BackendColumn
        && value.unstoredForm("json_quote({})", DataType.DYNAMIC) instanceof BackendColumn quoted) {
      return quoted;
    }
    throw argument
        .span()
        .error(
            Problem.UNSUPPORTED,
            "Beside a random value, Dormer cannot tell whether `"
                + argument
                + "` is JSON or a string",
            "Put json_quote() around it.");
  }

  /** Whether an expression calls a JSON function whose result is not stored on its way up. */
  private static boolean mayBeJson(Expr expr) {
    return switch (expr.form()) {
      case AGGREGATE, OPAQUE, TABLE -> false;
      default ->
          calls(expr, name -> name.startsWith("JSON") || ALWAYS_JSON.contains(name))
              || expr.operands().stream().anyMatch(SqliteJson::mayBeJson);
    };
  }

  private static boolean calls(Expr expr, Predicate<String> name) {
    return (expr.form() == Form.FUNCTION || expr.form() == Form.OPERATOR) && name.test(expr.name());
  }

  private static String write(Vector values, int row, Expr argument) {
    return switch (values.kind(row)) {
      case TEXT -> JsonText.quote(values.text(row));
      case REAL -> SqliteRealText.of(values.real(row)).replace("Inf", "9.0e+999");
      case BLOB -> throw JsonText.notJson(argument, "BLOB");
      default -> Long.toString(values.integer(row));
    };
  }
}
