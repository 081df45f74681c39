package org.dormer.rewriter.dialect.sqlite;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.dormer.evaluator.scalar.Comparison;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.TableWriter;
import org.dormer.rewriter.dialect.UploadRules;
import org.dormer.rewriter.expression.Output;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.jspecify.annotations.Nullable;

/** Gives values that are uploaded to SQLite the affinities and collations that they had. */
final class SqliteUploads implements UploadRules {
  private final ColumnProperties properties;

  SqliteUploads(ColumnProperties properties) {
    this.properties = properties;
  }

  @Override
  public Optional<Affinities> addedAffinities() {
    return properties.addsAffinities() ? Optional.of(properties) : Optional.empty();
  }

  @Override
  public Operand operand(List<Expr> path, Scope scope) {
    Expr expr = path.get(path.size() - 1);
    Term term = scope.term(expr);
    if (expr.form() == Expr.Form.WINDOW && expr.name().startsWith("JSON")) {
      // A JSON function around it takes it for JSON, not for a string.
      return new Operand(term, name -> Sql.concat("json(", name, ")"));
    }
    Affinity affinity = properties.affinity(expr, scope);
    String collate =
        ColumnProperties.explicitCollation(expr).map(SqliteUploads::collate).orElse("");
    boolean column = properties.collationAsColumn(term, scope).isPresent();
    return new Operand(
        term,
        name -> {
          if (column) {
            return Sql.concat(affinity == Affinity.NONE ? "(+" : "(", name, collate, ")");
          }
          // Being a column would give it an affinity and a collation that it never had.
          return Sql.concat(
              "(",
              affinity == Affinity.NONE
                  ? "ifnull(" + name + ", NULL)"
                  : withAffinity(name.text(), affinity),
              collate,
              ")");
        });
  }

  /** Old releases give every column of a table an affinity, which a unary plus takes away. */
  @Override
  public String result(String name, Term column, Scope scope) {
    // After IN, a COLLATE in the subquery's result overrides the collation of the other side.
    Optional<String> explicit =
        column instanceof SubqueryColumn passed && passed.origins().size() == 1
            ? ColumnProperties.explicitCollation(passed.origins().get(0).expr())
            : Optional.empty();
    return (properties.affinityOf(column, scope) == Affinity.NONE ? "+" + name : name)
        + explicit.map(SqliteUploads::collate).orElse("");
  }

  @Override
  public TableWriter writer(List<? extends Term> columns, Scope scope) {
    return new ValuesTable(columns.stream().map(column -> form(column, scope)).toList());
  }

  private UnaryOperator<String> form(Term column, Scope scope) {
    Optional<String> collation = properties.collationAsColumn(column, scope);
    if (collation.isEmpty()) {
      return value -> value;
    }
    Affinity affinity = properties.affinityOf(column, scope);
    return value -> withAffinity(value, affinity) + collate(collation.get());
  }

  /** A compound subquery has the value of its first row and the affinity of its last SELECT. */
  private static String withAffinity(String value, Affinity affinity) {
    return affinity == Affinity.NONE
        ? value
        : "(SELECT " + value + " UNION ALL SELECT CAST(NULL AS " + affinity + "))";
  }

  /** A subquery has no collation, so the column's is named wherever it would have won. */
  @Override
  public Sql outerValue(Sql value, Output origin, Expr column, @Nullable Expr parent) {
    String collation = properties.collation(List.of(origin.expr()), origin.scope());
    boolean compared =
        parent != null
            && parent.form() == Expr.Form.OPERATOR
            && Comparison.withSymbol(parent.name()).isPresent();
    boolean wins =
        parent == null
            || (compared
                ? !parent.contains(Expr.Form.COLLATE)
                    && (parent.operand(0).span().equals(column.span())
                        || parent.operand(0).bare().form() != Expr.Form.NAME)
                : !collation.equals(ColumnProperties.BINARY)
                    && parent.form() != Expr.Form.FUNCTION
                    && !parent.name().equals("||"));
    return wins ? Sql.concat("(", value, collate(collation), ")") : value;
  }

  @Override
  public Sql identical(Sql one, Sql other, DataType type) {
    return Sql.concat(
        one, " COLLATE BINARY IS ", other, " AND typeof(", one, ") = typeof(", other, ")");
  }

  private static String collate(String collation) {
    return " COLLATE " + Names.quote(collation);
  }
}
