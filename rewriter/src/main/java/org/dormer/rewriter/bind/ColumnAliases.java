package org.dormer.rewriter.bind;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Query;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Tokens;
import org.dormer.rewriter.syntax.WithClause;

/** Names the columns of a query that the backend runs. */
final class ColumnAliases {
  private ColumnAliases() {}

  /** The backend would name a result without an alias by the text that it was sent. */
  static void keepLabels(Select select, Context context) {
    Tokens tokens = select.span().tokens();
    List<Expr> changed =
        select
            .results()
            .filter(result -> result.alias() == null)
            .map(Select.Result::expr)
            .filter(
                expr ->
                    expr.form() != Expr.Form.NAME && tokens.substitutions().anyWithin(expr.span()))
            .toList();
    if (changed.isEmpty()) {
      return;
    }
    List<Span> spans = changed.stream().map(Expr::span).toList();
    List<Sql> aliased =
        changed.stream()
            .map(
                expr -> Sql.words(expr.sql(), "AS", context.quote(context.semantics().label(expr))))
            .toList();
    // It starts at SELECT, so that each result by itself stays as it is.
    Span head = new Span(tokens, select.span().from(), spans.get(spans.size() - 1).to());
    QueryBinder.substitute(head, head.replace(spans, aliased));
  }

  /** Gives the columns the names that WITH lists, on a backend that has no such lists. */
  static Sql rename(Query query, WithClause.Definition definition, Context context) {
    // Results may share a label, or have one that is too long for a derived table.
    List<Select.Result> unnamed =
        firstBlock(query).stream()
            .flatMap(Select::results)
            .filter(result -> result.alias() == null)
            .toList();
    List<Span> spans = unnamed.stream().map(result -> result.expr().span()).toList();
    List<Sql> aliased =
        IntStream.range(0, spans.size())
            .mapToObj(
                i ->
                    needsAlias(unnamed, i)
                        ? Sql.words(spans.get(i).sql(), "AS", Names.column(i + 1))
                        : spans.get(i).sql())
            .toList();
    NamedQuery named = NamedQuery.of(definition.body().replace(spans, aliased), context);
    List<String> columns = named.names();
    Relation.checkNames(definition.columns(), columns.size(), definition.head());
    String list =
        IntStream.range(0, columns.size())
            .mapToObj(
                i ->
                    context.quote(columns.get(i))
                        + " AS "
                        + context.quote(definition.columns().get(i)))
            .collect(joining(", "));
    return Sql.words("SELECT", list, "FROM", named.table());
  }

  /** A column keeps its name if it can, since ORDER BY may use it. */
  private static boolean needsAlias(List<Select.Result> results, int index) {
    Expr expr = results.get(index).expr();
    return expr.form() != Expr.Form.NAME
        || results.subList(0, index).stream()
            .anyMatch(earlier -> earlier.expr().name().equals(expr.name()));
  }

  /** The SELECT that names the columns of a query. */
  static Optional<Select> firstBlock(Query query) {
    if (query instanceof Query.With with) {
      return firstBlock(with.body());
    } else if (query instanceof Query.Compound compound) {
      return firstBlock(compound.first());
    } else if (query instanceof Query.Ordered ordered) {
      return firstBlock(ordered.body());
    } else if (query instanceof Query.Nested nested) {
      return firstBlock(nested.inner());
    }
    return query instanceof Select select ? Optional.of(select) : Optional.empty();
  }
}
