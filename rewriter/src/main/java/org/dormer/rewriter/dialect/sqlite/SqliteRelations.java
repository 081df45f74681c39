package org.dormer.rewriter.dialect.sqlite;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.dialect.Conditions;
import org.dormer.rewriter.dialect.RelationRules;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Output;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Span;

/**
 * SQLite's rules for joining and uniting: values keep their types, and comparisons convert them.
 */
final class SqliteRelations implements RelationRules {
  private final ColumnProperties properties;
  private final SqliteKeys keys;

  SqliteRelations(ColumnProperties properties, SqliteKeys keys) {
    this.properties = properties;
    this.keys = keys;
  }

  @Override
  public Optional<Equality> equality(Expr left, Expr right, Scope scope) {
    List<Term> sides = keys.compared(left, right, scope);
    Affinity affinity = properties.affinity(left, scope).against(properties.affinity(right, scope));
    boolean alike = properties.affinity(left, scope) == properties.affinity(right, scope);
    String collation = properties.collation(List.of(left, right), scope);
    // IN goes by the affinity and the collation of its left side alone.
    Predicate<Expr> listed =
        side ->
            (alike || properties.affinity(side, scope).against(Affinity.NONE) == affinity)
                && properties.collation(List.of(side), scope).equals(collation);
    return Optional.of(
        new Equality(sides.get(0), sides.get(1), listed.test(left), listed.test(right)));
  }

  /** 1 equals 1.0, but their texts differ. */
  @Override
  public Term listed(Expr values, Expr column, Scope scope) {
    return properties.affinity(values, scope).against(properties.affinity(column, scope))
            == Affinity.TEXT
        ? LocalCall.of(scope.term(values), DataType.DYNAMIC, Conversions::textAffinity)
        : scope.term(values);
  }

  @Override
  public United unite(List<Output> branches) {
    return new United(DataType.DYNAMIC, branches, 0);
  }

  @Override
  public boolean respectsEquality(Expr condition, Term column, Scope scope) {
    boolean compares =
        !condition.contains(Form.COLLATE)
            && Conditions.onlyCompare(
                condition,
                side ->
                    side.form() == Form.NAME
                        || (scope.isConstant(side)
                            && properties.affinity(side, scope) == Affinity.NONE));
    // Such a column has no 1.0 beside 1, and no 'a' beside 'A'.
    return compares
        || (column instanceof SubqueryColumn
            && properties.affinityOf(column, scope) == Affinity.INTEGER
            && properties
                .collationAsColumn(column, scope)
                .equals(Optional.of(ColumnProperties.BINARY)));
  }

  @Override
  public boolean areAlike(List<Output> columns) {
    return columns.stream()
            .map(
                column ->
                    List.of(
                        properties.affinity(column.expr(), column.scope()),
                        properties.collation(List.of(column.expr()), column.scope())))
            .distinct()
            .count()
        == 1;
  }

  @Override
  public long maxRounds(Span statement) {
    return Long.MAX_VALUE;
  }

  @Override
  public boolean recursesRowByRow() {
    return true;
  }

  @Override
  public DataType recursiveType(DataType first) {
    return first;
  }

  @Override
  public Term assign(Output value, DataType column) {
    return value.term();
  }
}
