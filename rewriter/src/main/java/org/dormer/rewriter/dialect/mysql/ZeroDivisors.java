package org.dormer.rewriter.dialect.mysql;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Logic;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;

/** What follows from dividing a number by zero, besides the NULL. */
enum ZeroDivisors {
  IGNORED,

  /** Once for each expression, since the warning costs a query. */
  WARN,

  FAIL;

  static ZeroDivisors of(SessionVariables variables, boolean strict) {
    if (!variables.has("ERROR_FOR_DIVISION_BY_ZERO")) {
      return IGNORED;
    }
    return strict ? FAIL : WARN;
  }

  /** The values of a divisor, watched for zeros. */
  Term watch(Expr division, Term dividend, Term divisor) {
    if (this == IGNORED) {
      return divisor;
    }
    return new LocalCall(
        divisor.toString(),
        divisor.type(),
        List.of(dividend, divisor),
        (operands, connection) -> {
          Scalar dividends = operands.get(0);
          Scalar divisors = operands.get(1);
          AtomicBoolean warned = new AtomicBoolean();
          return batch -> {
            Vector values = divisors.evaluate(batch);
            if (!warned.get() && dividesByZero(dividends, values, batch)) {
              report(division, connection);
              warned.set(true);
            }
            return values;
          };
        });
  }

  /** NULL may be divided by zero. */
  private static boolean dividesByZero(Scalar dividends, Vector divisors, Batch batch) {
    Vector values = null;
    for (int row = 0; row < batch.size(); row++) {
      if (!divisors.isNull(row) && !Logic.isTrue(divisors, row)) {
        values = values == null ? dividends.evaluate(batch) : values;
        if (!values.isNull(row)) {
          return true;
        }
      }
    }
    return false;
  }

  private void report(Expr division, Backend backend) {
    if (this == FAIL) {
      throw division.span().error(Problem.DIVISION_BY_ZERO, "Division by 0 in `" + division + "`");
    }
    // The warnings of a query that is read to its end reach the caller.
    try (Rows rows =
        backend.read(Sql.of("SELECT 1 DIV 0 LIMIT 1"), List.of(MySqlTypes.SIGNED), 1)) {
      rows.next();
      rows.next();
    }
  }
}
