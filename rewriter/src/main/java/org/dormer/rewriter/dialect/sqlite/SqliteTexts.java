package org.dormer.rewriter.dialect.sqlite;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.dormer.evaluator.column.Kind;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Logic;
import org.dormer.evaluator.scalar.Partial;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Ascii;
import org.dormer.rewriter.dialect.Predicates;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Shortcut;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;

/** SQLite's LIKE and CAST. */
final class SqliteTexts {
  /** Far short of the length at which SQLite refuses a pattern. */
  private static final int MAX_PATTERN_BYTES = 1000;

  private SqliteTexts() {}

  static Term like(Expr test, Scope scope) {
    NotLocal.unless(test.operands().size() == 2);
    // PRAGMA case_sensitive_like may change between two executions.
    Term ignoresCase =
        LocalCall.parameter(
            "'a' LIKE 'A'",
            DataType.DYNAMIC,
            backend ->
                Scalar.constant(Probes.value(backend, Sql.of("'a' LIKE 'A'"), DataType.DYNAMIC)));
    boolean negated = Predicates.isNegated(test);
    Partial like =
        (values, row, result) -> {
          Vector texts = values[0];
          Vector patterns = values[1];
          if (patterns.kind(row) == Kind.TEXT
              && patterns.length(row) <= MAX_PATTERN_BYTES
              && texts.isNull(row)) {
            result.addNull();
            return true;
          } else if (!Ascii.isPrintable(texts, row)
              || !Ascii.isPrintable(patterns, row)
              || patterns.length(row) > MAX_PATTERN_BYTES) {
            return false;
          }
          IntUnaryOperator weight =
              Logic.isTrue(values[2], row) ? Character::toLowerCase : IntUnaryOperator.identity();
          result.addInteger(Ascii.like(texts, patterns, row, weight) != negated ? 1 : 0);
          return true;
        };
    List<Term> operands =
        List.of(scope.term(test.operand(0)), scope.term(test.operand(1)), ignoresCase);
    return scope.shortcut(test, new Shortcut(operands, like, DataType.DYNAMIC));
  }

  /** What a blob's bytes spell, and how text or a real is rounded, is left to SQLite. */
  static Term cast(Expr call, Affinity target, Scope scope) {
    Partial cast =
        switch (target) {
          case INTEGER -> SqliteTexts::toInteger;
          case REAL -> SqliteTexts::toReal;
          case TEXT -> SqliteTexts::toText;
          case NONE, BLOB, NUMERIC -> throw new NotLocal();
        };
    return scope.shortcut(
        call, Shortcut.strict(List.of(scope.term(call.operand(0))), DataType.DYNAMIC, cast));
  }

  private static boolean toInteger(Vector[] values, int row, Vector result) {
    if (values[0].kind(row) == Kind.BLOB) {
      return false;
    }
    result.addInteger(Conversions.asLong(values[0], row));
    return true;
  }

  private static boolean toReal(Vector[] values, int row, Vector result) {
    if (!values[0].isInteger(row) && !values[0].isReal(row)) {
      return false;
    }
    result.addReal(Conversions.asDouble(values[0], row));
    return true;
  }

  private static boolean toText(Vector[] values, int row, Vector result) {
    if (values[0].isInteger(row)) {
      result.addText(Long.toString(values[0].integer(row)));
    } else if (values[0].kind(row) == Kind.TEXT) {
      result.add(values[0], row);
    } else {
      return false;
    }
    return true;
  }
}
