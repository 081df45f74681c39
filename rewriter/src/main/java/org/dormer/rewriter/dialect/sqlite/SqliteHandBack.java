package org.dormer.rewriter.dialect.sqlite;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.HandBackRules;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.dialect.Scope;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.term.Selected;
import org.dormer.rewriter.term.Term;

/** Hands rows back as a VALUES table of bound parameters, with their affinities and collations. */
final class SqliteHandBack implements HandBackRules {
  private static final int MAX_VALUES = 4000;

  private final Traits traits;
  private final Backend backend;

  SqliteHandBack(Traits traits, Backend backend) {
    this.traits = traits;
    this.backend = backend;
  }

  @Override
  public Operand operand(List<Expr> path, Scope scope) {
    Expr expr = path.get(path.size() - 1);
    Term term = scope.term(expr);
    Affinity affinity = traits.affinity(expr, scope);
    String collate =
        Traits.explicitCollation(expr).map(name -> " COLLATE " + Names.quote(name)).orElse("");
    boolean column = collation(term, scope).isPresent();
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

  private Optional<String> collation(Term term, Scope scope) {
    return term instanceof Selected selected
        ? traits.columnCollation(selected.expr(), scope)
        : Optional.empty();
  }

  /** A compound subquery has the value of its first row and the affinity of its last SELECT. */
  private static String withAffinity(String value, Affinity affinity) {
    return affinity == Affinity.NONE
        ? value
        : "(SELECT " + value + " UNION ALL SELECT CAST(NULL AS " + affinity + "))";
  }

  /** SQLite takes a name in double quotes that it cannot find for a string. */
  @Override
  public void checkSubquery(Expr table) {
    Span span = table.span();
    List<Span> quoted =
        IntStream.range(span.from(), span.to())
            .mapToObj(span.tokens()::at)
            .filter(name -> name.text().startsWith("\""))
            .toList();
    if (!quoted.isEmpty()) {
      Sql strict =
          span.replace(
              quoted,
              quoted.stream().map(name -> Sql.of(Names.quote(name.first().text()))).toList());
      Probes.type(backend, Sql.concat("1 FROM ", strict));
    }
  }

  @Override
  public TableWriter writer(List<Term> columns, Scope scope) {
    StringJoiner names =
        new StringJoiner(", ", "WITH dormer (n, ", ") AS (VALUES ")
            .setEmptyValue("WITH dormer (n) AS (VALUES ");
    StringBuilder select = new StringBuilder(") SELECT n AS " + Names.column(0));
    for (int i = 0; i < columns.size(); i++) {
      String value = "v" + i;
      names.add(value);
      if (columns.get(i) instanceof Selected selected && collation(selected, scope).isPresent()) {
        value =
            withAffinity(value, traits.affinity(selected.expr(), scope))
                + " COLLATE "
                + Names.quote(collation(selected, scope).orElseThrow());
      }
      select.append(", ").append(value).append(" AS ").append(Names.column(i + 1));
    }
    select.append(" FROM dormer LIMIT -1 OFFSET 0");
    return (batch, first) -> write(names.toString(), select.toString(), batch, first);
  }

  private static Table write(String opening, String closing, Batch batch, int first) {
    int width = batch.columns().size();
    int rows = Math.min(batch.size() - first, Math.max(1, MAX_VALUES / (width + 1)));
    StringJoiner text = new StringJoiner(",", opening, closing);
    text.setEmptyValue(opening + "(0" + ",NULL".repeat(width) + ")" + closing);
    List<Sql.Argument> values = new ArrayList<>();
    String marks = ",?".repeat(width) + ")";
    for (int row = 0; row < rows; row++) {
      text.add("(" + row + marks);
      for (Vector column : batch.columns()) {
        values.add(new Sql.Value(column, first + row));
      }
    }
    return new Table(new Sql(text.toString(), values), rows);
  }
}
