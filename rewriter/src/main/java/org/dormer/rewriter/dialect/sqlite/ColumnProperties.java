package org.dormer.rewriter.dialect.sqlite;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.UploadRules;
import org.dormer.rewriter.expression.BackendColumn;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Output;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Token;

/**
 * The affinity and the collation of expressions. Those of a column are asked of the backend, whose
 * metadata has neither; those of anything else follow from its shape.
 */
final class ColumnProperties implements UploadRules.Affinities {
  static final String BINARY = "BINARY";

  /** From this release on, a computed column of a derived table has no affinity. */
  private static final int NO_ADDED_AFFINITIES = 3_30_00;

  /** Any set operator but that by which rows of Dormer's get a declared type. */
  private static final Pattern COMPOUND =
      Pattern.compile("(?i)\\b(UNION|INTERSECT|EXCEPT)\\b(?! ALL SELECT CAST\\(NULL AS (?!BLOB))");

  private final Backend backend;
  private final int version;
  private final Map<Term, ColumnComparison> columns = new HashMap<>();

  ColumnProperties(Backend backend, int version) {
    this.backend = backend;
    this.version = version;
  }

  boolean addsAffinities() {
    return version < NO_ADDED_AFFINITIES;
  }

  @Override
  public boolean isComputed(Term column, Scope scope) {
    return affinityOf(column, scope) == Affinity.NONE;
  }

  @Override
  public boolean isText(Expr expr, Scope scope) {
    return affinity(expr, scope) == Affinity.TEXT;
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
    if (column instanceof SubqueryColumn passed) {
      // A compound query keeps its first affinity only if that would change no branch's values.
      List<Output> branches = passed.origins();
      List<Affinity> own =
          branches.stream().map(branch -> affinity(branch.expr(), branch.scope())).toList();
      Affinity first =
          own.stream()
              .filter(affinity -> affinity != Affinity.NONE)
              .findFirst()
              .orElse(Affinity.NONE);
      boolean harmless =
          IntStream.range(0, own.size())
              .allMatch(
                  i ->
                      own.get(i) == first
                          || (own.get(i).isNumeric() && first.isNumeric())
                          || isSureToSuit(branches.get(i).expr().bare(), first));
      boolean mixed = own.stream().anyMatch(affinity -> affinity != first);
      // REAL would turn another branch's integers into reals when they are stored.
      return !harmless ? Affinity.BLOB : mixed && first == Affinity.REAL ? Affinity.NUMERIC : first;
    }
    return column instanceof LocalCall ? Affinity.NONE : compared(column, scope).affinity();
  }

  private static boolean isSureToSuit(Expr expr, Affinity affinity) {
    boolean operator =
        expr.form() == Form.OPERATOR
            && !(expr.name().equals("+") && expr.operands().size() == 1)
            && !expr.name().startsWith("->");
    boolean text = expr.form() == Form.STRING || (operator && expr.name().equals("||"));
    boolean number = expr.form() == Form.NUMBER || (operator && !text);
    return expr.form() == Form.NULL || (affinity == Affinity.TEXT ? text : number);
  }

  private String collationOf(Term column, Scope scope) {
    if (column instanceof SubqueryColumn passed) {
      return passed.origins().stream()
          .flatMap(
              origin ->
                  explicitCollation(origin.expr())
                      .or(() -> columnCollation(origin.expr(), origin.scope()))
                      .stream())
          .findFirst()
          .orElse(BINARY);
    }
    return column instanceof LocalCall ? BINARY : compared(column, scope).collation();
  }

  /** The collation of a term that is a column, or merely passes one on. */
  Optional<String> collationAsColumn(Term term, Scope scope) {
    if (term instanceof BackendColumn selected) {
      return isColumn(selected.expr(), scope)
          ? Optional.of(collationOf(term, scope))
          : Optional.empty();
    }
    return term instanceof SubqueryColumn
        ? Optional.of(collationOf(term, scope))
        : Optional.empty();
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
        .filter(BackendColumn.class::isInstance)
        .orElseGet(() -> storedWithin(expr.operand(0), scope));
  }

  private ColumnComparison compared(Term column, Scope scope) {
    return columns.computeIfAbsent(column, term -> ask(term, scope.prototype(term)));
  }

  /**
   * To an old release, a computed column looks like one that was declared without a type. If it is
   * pulled, it is known by having no table, except under COLLATE and in a compound query, where
   * only one branch is asked for that.
   */
  private ColumnComparison ask(Term column, Sql prototype) {
    ColumnComparison compared = ColumnComparison.of(prototype, backend);
    if (!addsAffinities() || compared.affinity() != Affinity.BLOB) {
      return compared;
    }
    boolean computed =
        column instanceof BackendColumn selected
            ? selected.column().isExpression()
                && ((!COMPOUND.matcher(prototype.text()).find()
                        && selected.expr().bare().form() != Form.COLLATE)
                    || ColumnComparison.lacksAffinity(
                        selected.owner().mergeable(selected), backend))
            : ColumnComparison.lacksAffinity(prototype, backend);
    return computed ? new ColumnComparison(Affinity.NONE, compared.collation()) : compared;
  }
}
