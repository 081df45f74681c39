package org.dormer.rewriter.dialect.sqlite;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.StatementException;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.term.Local;
import org.dormer.rewriter.term.Passed;
import org.dormer.rewriter.term.Scope;
import org.dormer.rewriter.term.Selected;
import org.dormer.rewriter.term.Term;

/**
 * The affinity and the collation of expressions. Those of a column are asked of the backend, whose
 * metadata has neither; those of anything else follow from its shape.
 */
final class Traits {
  static final String BINARY = "BINARY";

  private static final int EXPLAIN_COLUMNS = 8;
  private static final int OPCODE = 1;
  private static final int FOURTH_OPERAND = 5;

  /** Old releases print {@code (NOCASE)}, and new ones {@code NOCASE-8}. */
  private static final Pattern PRINTED_COLLATION = Pattern.compile("^\\(|\\)$|-(8|16LE|16BE)$");

  private final Backend backend;
  private final Map<Term, Affinity> affinities = new HashMap<>();
  private final Map<Term, String> collations = new HashMap<>();

  Traits(Backend backend) {
    this.backend = backend;
  }

  Affinity affinity(Expr expr, Scope scope) {
    Expr value = expr;
    while (value.form() == Form.PARENTHESES
        || value.form() == Form.ALIAS
        || value.form() == Form.COLLATE) {
      value = value.operand(0);
    }
    if (isCast(value)) {
      Span type =
          new Span(value.span().tokens(), value.operand(0).span().to() + 1, value.span().to());
      return Affinity.ofTypeName(Token.fold(type.text()));
    } else if ((value.form() != Form.NAME && value.form() != Form.OPAQUE)
        || scope.isConstant(value)) {
      return Affinity.NONE;
    }
    return affinityOf(storedWithin(expr, scope), scope);
  }

  /** The affinity of a term that is a column or a subquery. */
  Affinity affinityOf(Term column, Scope scope) {
    if (column instanceof Passed passed) {
      // The branches of a compound query keep an affinity only if they agree on it.
      List<Affinity> branches =
          passed.origins().stream()
              .filter(origin -> origin.expr().form() != Form.NULL)
              .map(origin -> affinity(origin.expr(), origin.scope()))
              .distinct()
              .toList();
      return branches.size() > 1
          ? Affinity.BLOB
          : branches.stream().findFirst().orElse(Affinity.NONE);
    }
    return column instanceof Local
        ? Affinity.NONE
        : affinities.computeIfAbsent(column, term -> probeAffinity(scope.prototype(term)));
  }

  private String collationOf(Term column, Scope scope) {
    if (column instanceof Passed passed) {
      return passed.origins().stream()
          .flatMap(
              origin ->
                  explicitCollation(origin.expr())
                      .or(() -> columnCollation(origin.expr(), origin.scope()))
                      .stream())
          .findFirst()
          .orElse(BINARY);
    }
    return column instanceof Local
        ? BINARY
        : collations.computeIfAbsent(column, term -> probeCollation(scope.prototype(term)));
  }

  /** The collation of a term that is a column, or merely passes one on. */
  Optional<String> collationAsColumn(Term term, Scope scope) {
    if (term instanceof Selected selected) {
      return isColumn(selected.expr(), scope)
          ? Optional.of(collationOf(term, scope))
          : Optional.empty();
    }
    return term instanceof Passed ? Optional.of(collationOf(term, scope)) : Optional.empty();
  }

  /** The collation that a COLLATE anywhere within an expression gives to all of it. */
  static Optional<String> explicitCollation(Expr expr) {
    return expr.find(part -> part.form() == Form.COLLATE).map(Expr::name);
  }

  /** The collation of the column that an expression merely passes on. */
  Optional<String> columnCollation(Expr expr, Scope scope) {
    return isColumn(expr, scope)
        ? Optional.of(collationOf(storedWithin(expr, scope), scope))
        : Optional.empty();
  }

  private static boolean isColumn(Expr expr, Scope scope) {
    Expr value = expr.bare();
    while (isCast(value) || (value.name().equals("+") && value.operands().size() == 1)) {
      value = value.operand(0).bare();
    }
    return value.form() == Form.NAME && !scope.isConstant(value);
  }

  /** The collation by which expressions are compared with one another, or one with itself. */
  String collation(List<Expr> sides, Scope scope) {
    return Stream.concat(
            sides.stream().flatMap(side -> explicitCollation(side).stream()),
            sides.stream().flatMap(side -> columnCollation(side, scope).stream()))
        .findFirst()
        .orElse(BINARY);
  }

  private static boolean isCast(Expr expr) {
    return expr.form() == Form.FUNCTION
        && expr.name().equals("CAST")
        && expr.operands().size() == 1;
  }

  private static Term storedWithin(Expr expr, Scope scope) {
    if (expr.form() == Form.NAME || expr.form() == Form.OPAQUE) {
      return scope.term(expr);
    }
    return scope
        .stored(expr)
        .filter(Selected.class::isInstance)
        .orElseGet(() -> storedWithin(expr.operand(0), scope));
  }

  /** A compound subquery has the value of its first row and the affinity of its last SELECT. */
  private Affinity probeAffinity(Sql prototype) {
    Sql column = Sql.concat(" UNION ALL SELECT * FROM (", prototype, "))");
    Sql tests = Sql.concat("(SELECT '1.0'", column, " = 1, (SELECT '1'", column, " = 1");
    Batch row = Probes.row(backend, tests, DataType.DYNAMIC, DataType.DYNAMIC);
    if (row.column(0).integer(0) == 1) {
      return Affinity.NUMERIC;
    }
    return row.column(1).integer(0) == 1 ? Affinity.TEXT : Affinity.BLOB;
  }

  /**
   * Reads the name from the compiled program, where NULLIF is the last to choose a collation before
   * the row is returned. Trying values would take an application's own collation for a built-in
   * one.
   */
  private String probeCollation(Sql prototype) {
    Sql query =
        Sql.concat(
            "EXPLAIN SELECT nullif(", Names.column(1), ", 0) FROM (", prototype, " OFFSET 0)");
    String latest = null;
    String chosen = null;
    try (Rows program =
        backend.probe(query, Collections.nCopies(EXPLAIN_COLUMNS, DataType.DYNAMIC))) {
      for (Batch batch = program.next(); batch != null; batch = program.next()) {
        for (int row = 0; row < batch.size(); row++) {
          String opcode = batch.column(OPCODE).text(row);
          if (opcode.equals("CollSeq")) {
            latest = batch.column(FOURTH_OPERAND).text(row);
          } else if (opcode.equals("ResultRow")) {
            chosen = latest;
          }
        }
      }
    }
    if (chosen == null) {
      throw new StatementException(
          Problem.UNSUPPORTED, "This build of SQLite does not tell the collation of a column.");
    }
    return Token.fold(PRINTED_COLLATION.matcher(chosen).replaceAll(""));
  }
}
