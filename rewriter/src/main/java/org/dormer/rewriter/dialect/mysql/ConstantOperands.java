package org.dormer.rewriter.dialect.mysql;

import java.util.List;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.dialect.StringLiterals;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.LiteralType;
import org.dormer.rewriter.syntax.Span;

/** Strings and dates that are constants, as terms. Each execution reads them anew. */
record ConstantOperands(Backend backend) {
  /** To upload the rows of a small result takes no more round trips than this. */
  private static final int MAX_QUERIES = 3;

  /** Throws {@link NotLocal} if the server would have to be asked for many of these operands. */
  static void requireFewQueries(List<Expr> operands, Scope scope) {
    long asked =
        operands.stream()
            .filter(operand -> scope.isConstant(operand) && LiteralType.of(operand).isEmpty())
            .filter(operand -> operand.contains(Form.PARAMETER) || operand.contains(Form.FUNCTION))
            .count();
    NotLocal.unless(asked <= MAX_QUERIES);
  }

  /** A string or a parameter that has the connection's collation. */
  Term text(Expr constant) {
    NotLocal.unless(
        isString(constant)
            || (LiteralType.of(constant).isEmpty() && type(constant).encoding() == Encoding.TEXT));
    return LocalCall.parameter(
        constant,
        MySqlTypes.TEXT,
        connection ->
            StringLiterals.of(constant, connection)
                .map(ConstantOperands::scalar)
                .orElseGet(
                    () ->
                        Scalar.constant(
                            Probes.value(connection, constant.sql(), MySqlTypes.TEXT))));
  }

  /** What a function of dates reads. */
  Term dateOrText(Expr constant, Scope scope) {
    NotLocal.unless(scope.isConstant(constant) && LiteralType.largest(constant).isEmpty());
    if (isString(constant)) {
      return text(constant);
    }
    Span span = constant.span();
    if (constant.form() == Form.LITERAL
        && (span.first().is("DATE") || span.first().is("TIMESTAMP"))) {
      String written = StringLiterals.plain(span.skip(1).first().text()).orElseThrow(NotLocal::new);
      return LocalCall.constant(constant, MySqlTypes.TEXT, scalar(written));
    }
    DataType type = type(constant);
    NotLocal.unless(
        type.encoding() == Encoding.DATE_TIME
            || (type.encoding() == Encoding.TEXT && type.name() != SqlType.JSON));
    // A NULL may have come with a warning, which only the server can give. So it becomes no date.
    return LocalCall.parameter(
        constant,
        type,
        connection -> {
          Vector value = Probes.value(connection, constant.sql(), type);
          return value.isNull(0) ? scalar("") : Scalar.constant(value);
        });
  }

  private DataType type(Expr constant) {
    return Probes.type(
        constant.contains(Form.PARAMETER) ? backend : backend.implied(), constant.sql());
  }

  private static boolean isString(Expr constant) {
    return constant.form() == Form.STRING
        || (LiteralType.of(constant).isPresent() && LiteralType.largest(constant).isEmpty());
  }

  private static Scalar scalar(String text) {
    Vector value = new Vector(1);
    value.addText(text);
    return Scalar.constant(value);
  }
}
