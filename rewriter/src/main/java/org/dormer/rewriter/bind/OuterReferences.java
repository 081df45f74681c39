package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Ordering;
import org.dormer.rewriter.syntax.Query;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.jspecify.annotations.Nullable;

/** Finds the columns that a subquery reads from the block around it. */
final class OuterReferences {
  private static final Set<String> ROW_IDS = Grammar.words("ROWID OID _ROWID_");

  /**
   * A column of the outer block, or an aggregate of nothing but such columns.
   *
   * @param parent the expression that reads it
   * @param value the expression over the outer tables, which differs if {@code expr} is an alias
   * @param inTable whether it stands in a derived table or a WITH query
   */
  record Reference(Expr expr, @Nullable Expr parent, Expr value, boolean inTable) {}

  /**
   * The names that one block resolves: its tables' columns, by qualifier, and its aliases under "".
   */
  private record Names(List<Map.Entry<String, Set<String>>> tables, @Nullable Names outer) {
    boolean resolves(Expr name) {
      return tables.stream()
              .anyMatch(
                  table ->
                      (name.isSimpleName() || table.getKey().equals(name.qualifier()))
                          && table.getValue().contains(name.name()))
          || (outer != null && outer.resolves(name));
    }
  }

  private final Environment environment;
  private final Context context;
  private final Map<String, Set<String>> tableColumns = new HashMap<>();
  private final Set<CommonTable> expanding = new HashSet<>();

  OuterReferences(Environment environment, Context context) {
    this.environment = environment;
    this.context = context;
  }

  /** In the order of the text. */
  List<Reference> find(Span subquery, From outerTables) {
    return find(subquery, outerTables, List.of());
  }

  /** The same with the aliases of these results, where no column has their name. */
  List<Reference> find(Span subquery, From outerTables, List<Select.Result> results) {
    List<Reference> free = new ArrayList<>();
    query(Query.parse(subquery), new Names(List.of(), null), environment, free);
    if (!free.isEmpty()) {
      Names outer = new Names(tables(outerTables, environment), null);
      free.replaceAll(
          found ->
              found.expr().isSimpleName() && !outer.resolves(found.expr())
                  ? asAlias(found, results)
                  : found);
      free.removeIf(
          reference ->
              !reference.value().parts().filter(context::isColumn).allMatch(outer::resolves));
      free.sort(Comparator.comparingInt(reference -> reference.expr().span().from()));
    }
    return free;
  }

  private Reference asAlias(Reference name, List<Select.Result> results) {
    return results.stream()
        .filter(
            result ->
                result.alias() != null && context.fold(result.alias()).equals(name.expr().name()))
        .map(Select.Result::expr)
        .filter(
            value ->
                !value.hasWindow()
                    && value.span().subqueries().isEmpty()
                    && context.isDeterministic(value))
        .findFirst()
        .map(value -> new Reference(name.expr(), name.parent(), value, name.inTable()))
        .orElse(name);
  }

  private void query(Query query, Names names, Environment visible, List<Reference> free) {
    if (query instanceof Select select) {
      select(select, names, visible, free);
    } else if (query instanceof Query.With with) {
      Environment inner = visible.define(with.clause(), with.span(), context);
      with.clause()
          .definitions()
          .forEach(definition -> table(definition.body(), names, inner, free));
      query(with.body(), names, inner, free);
    } else if (query instanceof Query.Compound compound) {
      compound.branches().forEach(branch -> query(branch, names, visible, free));
    } else if (query instanceof Query.Ordered ordered) {
      query(ordered.body(), names, visible, free);
    } else if (query instanceof Query.Nested nested) {
      query(nested.inner(), names, visible, free);
    }
  }

  private void table(Span query, Names names, Environment visible, List<Reference> free) {
    List<Reference> within = new ArrayList<>();
    query(Query.parse(query), names, visible, within);
    within.forEach(
        found -> free.add(new Reference(found.expr(), found.parent(), found.value(), true)));
  }

  private void select(Select select, Names around, Environment visible, List<Reference> free) {
    Optional<From> from = select.tables();
    from.stream()
        .flatMap(From::leaves)
        .filter(From.Leaf::derived)
        .forEach(leaf -> table(leaf.source(), around, visible, free));
    Names columns =
        new Names(from.map(tables -> tables(tables, visible)).orElse(List.of()), around);
    Set<String> aliases =
        select
            .results()
            .flatMap(result -> Stream.ofNullable(result.alias()))
            .map(context::fold)
            .collect(Collectors.toSet());
    Names withAliases = new Names(List.of(Map.entry("", aliases)), columns);
    boolean anywhere = context.has(Semantics.DialectTrait.WHERE_SEES_ALIASES);
    Stream.of(
            select.results().map(Select.Result::expr),
            select.windows().values().stream().flatMap(window -> window.inputs().stream()))
        .flatMap(expressions -> expressions)
        .forEach(expr -> expression(expr, null, columns, visible, free));
    Stream.concat(from.stream().flatMap(From::joins).map(From.Join::on), Stream.of(select.where()))
        .flatMap(clause -> Expr.conjuncts(clause).stream())
        .forEach(expr -> expression(expr, null, anywhere ? withAliases : columns, visible, free));
    Stream.of(
            select.groups().stream(),
            Expr.conjuncts(select.having()).stream(),
            select.qualifications().stream(),
            select.tail().orderBy().stream().map(Ordering::expr))
        .flatMap(expressions -> expressions)
        .forEach(expr -> expression(expr, null, withAliases, visible, free));
  }

  private void expression(
      Expr expr, @Nullable Expr parent, Names names, Environment visible, List<Reference> free) {
    List<Expr> columns =
        expr.form() == Form.NAME || expr.form() == Form.AGGREGATE
            ? expr.parts().filter(context::isColumn).toList()
            : List.of();
    if (context.isReplaced(expr)) {
      return;
    } else if (!columns.isEmpty() && columns.stream().noneMatch(names::resolves)) {
      free.add(new Reference(expr, parent, expr, false));
      return;
    } else if (expr.operands().isEmpty() && expr.form() != Form.WINDOW) {
      expr.span()
          .subqueries()
          .forEach(subquery -> query(Query.parse(subquery), names, visible, free));
    } else if (expr.form() == Form.WINDOW) {
      Stream.concat(expr.over().window().inputs().stream(), expr.over().inputs().stream())
          .forEach(part -> expression(part, null, names, visible, free));
    }
    expr.operands()
        .forEach(
            operand ->
                expression(
                    operand, expr.form() == Form.WINDOW ? null : expr, names, visible, free));
  }

  private List<Map.Entry<String, Set<String>>> tables(From from, Environment visible) {
    return from.leaves()
        .map(
            leaf ->
                Map.entry(
                    leaf.name().isEmpty() ? "" : leaf.name().last().folded(),
                    columns(leaf, visible)))
        .toList();
  }

  private Set<String> columns(From.Leaf leaf, Environment visible) {
    CommonTable common = visible.table(leaf).orElse(null);
    if (leaf.derived()) {
      return labels(leaf.columns(), leaf.source(), visible);
    } else if (common == null) {
      return tableColumns.computeIfAbsent(leaf.source().text(), name -> describe(leaf));
    }
    NotLocal.unless(expanding.add(common));
    Set<String> labels =
        labels(common.definition().columns(), common.definition().body(), common.environment());
    expanding.remove(common);
    return labels;
  }

  private Set<String> describe(From.Leaf table) {
    // LOCK TABLES admits a table only under the alias that it was locked with.
    String alias = table.source().contains(table.name()) ? "" : table.alias();
    Stream<String> labels =
        context.describe(Sql.words("SELECT * FROM", table.source().sql(), alias)).stream()
            .map(column -> context.fold(column.label()));
    return Stream.concat(
            labels, context.has(Semantics.DialectTrait.ROW_IDS) ? ROW_IDS.stream() : Stream.empty())
        .collect(Collectors.toSet());
  }

  /** The names of a query's columns, which its text tells even where it cannot be run alone. */
  private Set<String> labels(List<String> listed, Span text, Environment visible) {
    Set<String> labels =
        listed.stream().map(context::fold).collect(Collectors.toCollection(HashSet::new));
    Query query = Query.parse(text);
    Select select = listed.isEmpty() ? query.firstBlock().orElse(null) : null;
    if (select == null) {
      return labels;
    }
    Environment inner =
        query instanceof Query.With with
            ? visible.define(with.clause(), with.span(), context)
            : visible;
    for (Select.Item item : select.items()) {
      if (item instanceof Select.Result result) {
        Expr expr = result.expr().bare();
        labels.add(
            context.fold(
                Objects.requireNonNullElse(
                    result.alias(),
                    expr.form() == Form.NAME ? expr.name() : result.expr().span().text())));
      } else {
        Span qualifier = ((Select.Star) item).qualifier();
        select.tables().stream()
            .flatMap(from -> tables(from, inner).stream())
            .filter(
                table ->
                    qualifier.isEmpty()
                        || table
                            .getKey()
                            .equals(qualifier.tokens().get(qualifier.to() - 2).folded()))
            .flatMap(table -> table.getValue().stream())
            .filter(column -> !ROW_IDS.contains(column))
            .forEach(labels::add);
      }
    }
    return labels;
  }
}
