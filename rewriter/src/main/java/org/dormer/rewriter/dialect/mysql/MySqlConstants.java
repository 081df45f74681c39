package org.dormer.rewriter.dialect.mysql;

import java.math.BigDecimal;
import java.util.Optional;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Counts;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;

/** The values of offsets and counts: read from a literal, or else asked of the server. */
final class MySqlConstants {
  private MySqlConstants() {}

  /** Empty for NULL, and for text that is not a number. */
  static Optional<BigDecimal> number(Expr constant, Backend backend) {
    String text =
        constant.form() == Expr.Form.NUMBER
            ? constant.name()
            : backend.literal(constant.sql()).orElse("'");
    if (text.startsWith("'")) {
      Vector value =
          Probes.value(backend, Sql.concat("CAST(", constant.sql(), " AS CHAR)"), MySqlTypes.TEXT);
      text = value.isNull(0) ? "" : value.text(0).strip();
    }
    return Counts.parse(text);
  }

  static long count(Expr constant, long least, Problem problem, String role, Backend backend) {
    return Counts.whole(number(constant, backend), least, constant, problem, role);
  }
}
