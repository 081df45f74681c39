package org.dormer.rewriter.bind;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;

/**
 * MySQL lets a grouped query read any column that has one value in each group, as it does under
 * GROUP BY of a primary key. The rows of a relation have no keys, so the server is asked about the
 * relation's outline instead: its query without the windows.
 */
record FunctionalDependencies(
    Select select, Map<From.Leaf, Relation> relations, Results results, Context context) {

  /** The errors for a column that is not grouped, with GROUP BY and without. */
  private static final Set<Integer> NOT_GROUPED = Set.of(1055, 1140);

  boolean mayExplain(BackendException rejection) {
    return NOT_GROUPED.contains(rejection.error().getErrorCode())
        && !relations.isEmpty()
        && !select.hasRollup();
  }

  /** The columns in some expressions that can be added to GROUP BY without splitting a group. */
  List<Sql> dependents(List<Expr> expressions) {
    List<Sql> columns =
        expressions.stream().flatMap(this::outsideAggregates).map(Expr::sql).distinct().toList();
    return areDependent(columns)
        ? columns
        : columns.stream().filter(column -> areDependent(List.of(column))).toList();
  }

  private Stream<Expr> outsideAggregates(Expr expr) {
    if (expr.form() == Form.AGGREGATE) {
      return Stream.empty();
    }
    return context.isColumn(expr)
        ? Stream.of(expr)
        : expr.operands().stream().flatMap(this::outsideAggregates);
  }

  private boolean areDependent(List<Sql> columns) {
    Sql query = query(Stream.concat(Stream.of(Sql.of("COUNT(*)")), columns.stream()).toList());
    return BlockBinder.attempt(() -> context.describe(query)).isPresent();
  }

  /** The outline of this block, under the labels that its reader knows. */
  Sql outline(List<String> labels) {
    return query(
        IntStream.range(0, labels.size())
            .mapToObj(
                i ->
                    Sql.words(
                        withoutWindows(results.all().get(i).expr()),
                        "AS",
                        context.quote(labels.get(i))))
            .toList());
  }

  /** MySQL 8 takes a window function to depend on its arguments alone. */
  private static Sql withoutWindows(Expr expr) {
    return expr.sql(
        part ->
            switch (part.form()) {
              case WINDOW ->
                  Sql.concat(
                      "CONCAT(0",
                      Sql.join(
                          "",
                          part.operands().stream()
                              .map(argument -> Sql.concat(", ", withoutWindows(argument)))
                              .toList()),
                      ")");
              // The tables of an outline have no positions to order by.
              case AGGREGATE -> part.name().equals("GROUP_CONCAT") ? Sql.of("COUNT(*)") : null;
              default -> null;
            });
  }

  private Sql query(List<Sql> columns) {
    List<From.Leaf> leaves =
        select.tables().stream().flatMap(From::leaves).filter(relations::containsKey).toList();
    List<Span> places = leaves.stream().map(From.Leaf::span).toList();
    List<Sql> groups = select.groups().stream().map(results::grouping).map(Expr::sql).toList();
    return Sql.words(
        "SELECT",
        Sql.join(", ", columns),
        select.from().replace(places, leaves.stream().map(this::table).toList()),
        select.where().sql(),
        groups.isEmpty() ? "" : "GROUP BY",
        Sql.join(", ", groups),
        select.hasRollup() ? "WITH ROLLUP" : "");
  }

  private Sql table(From.Leaf leaf) {
    return requireNonNull(relations.get(leaf))
        .outline()
        .map(query -> Sql.concat("(", query, ") ", leaf.alias()))
        .orElseGet(leaf.span()::sql);
  }
}
