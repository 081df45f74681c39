package org.dormer.rewriter.bind;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Placement;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Query;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Tokens;
import org.dormer.rewriter.syntax.WindowSites;
import org.dormer.rewriter.syntax.WithClause;
import org.dormer.rewriter.term.NotLocal;
import org.jspecify.annotations.Nullable;

/**
 * Walks the queries of a statement from the inside out. One with a window becomes a {@link
 * Relation}. The query around it is then computed locally if it can be; otherwise it stays text,
 * with a hole for that relation's rows.
 */
final class QueryBinder {
  private final Context context;

  QueryBinder(Context context) {
    this.context = context;
  }

  Prepared query(Query query, Environment environment) {
    if (query instanceof Select select) {
      return select(select, environment);
    } else if (query instanceof Query.Nested nested) {
      return query(nested.inner(), environment);
    } else if (query instanceof Query.With with) {
      return query(with.body(), define(with.clause(), with.span(), environment));
    } else if (query instanceof Query.Compound compound) {
      List<Prepared> branches =
          compound.branches().stream().map(branch -> query(branch, environment)).toList();
      return combine(
          query,
          compound.branches(),
          branches,
          () ->
              new SetBinder(context)
                  .combine(
                      compound, branches.stream().map(branch -> branch.forced().get()).toList()));
    } else if (query instanceof Query.Ordered ordered) {
      Placement.checkNone(ordered.tail().span(), "the ORDER BY of a set operation");
      Prepared body = query(ordered.body(), environment);
      subqueries(ordered.tail().span(), environment.within(null));
      return combine(
          query,
          List.of(ordered.body()),
          List.of(body),
          () -> new SetBinder(context).order(body.forced().get(), ordered.tail()));
    }
    Placement.checkNone(query.span(), "VALUES");
    subqueries(query.span(), environment.within(null));
    return Prepared.text(() -> BackendTables.wrap(query, context));
  }

  /** Each use of a WITH query is replaced, so the clause itself is dropped. */
  Environment define(WithClause clause, Span scope, Environment environment) {
    substitute(clause.span(), Sql.of(""));
    return environment.define(clause, scope, context);
  }

  /**
   * A query that is made of others is a relation if one of them is, and it can be computed here.
   */
  private Prepared combine(
      Query whole, List<Query> parts, List<Prepared> prepared, Supplier<Relation> local) {
    boolean beyondBackend =
        whole instanceof Query.Compound compound
            && context.backendIsMySql5()
            && compound.others().stream().anyMatch(branch -> !branch.operator().equals("UNION"));
    if (beyondBackend) {
      return Prepared.of(
          NotLocal.attempt(local)
              .orElseThrow(
                  () ->
                      whole
                          .span()
                          .error(
                              Problem.UNSUPPORTED,
                              "On this server, INTERSECT and EXCEPT need branches of like types, no ALL, and parentheses when they are mixed")));
    }
    // Over a hole too, only a local union has the modern engine's types.
    boolean touched =
        !whole.span().sql().gaps().isEmpty()
            || prepared.stream().anyMatch(part -> part.relation().isPresent());
    Optional<Relation> relation = touched ? BlockBinder.attempt(local) : Optional.empty();
    if (relation.isPresent()) {
      return Prepared.of(relation.get());
    }
    for (int i = 0; i < parts.size(); i++) {
      leaveHole(parts.get(i), prepared.get(i));
    }
    return Prepared.text(() -> BackendTables.wrap(whole, context));
  }

  /** Makes the text of a query one that the backend can run. */
  void leaveHole(Query query, Prepared prepared) {
    Span span = query instanceof Query.Nested nested ? nested.inner().span() : query.span();
    prepared.relation().ifPresent(relation -> substitute(span, context.inlineResults(relation)));
  }

  /** Prepares what is within a block, and gives those of its tables that are relations. */
  Map<From.Leaf, Relation> within(Select select, Environment environment) {
    Placement.check(select);
    boolean outerJoin = select.from().mentions("LEFT") || select.from().mentions("RIGHT");
    boolean needsWork =
        needsWork(select.from(), environment)
            || (outerJoin && context.backendIsMySql5() && !select.from().subqueries().isEmpty())
            || select.span().subqueries().stream()
                .anyMatch(subquery -> needsWork(subquery, environment));
    // A FROM clause that goes to the backend as it is, is never parsed.
    Optional<From> tables = needsWork ? select.tables() : Optional.empty();
    Environment inner =
        environment.within(
            tables
                .map(
                    from ->
                        new Environment.Frame(
                            select.hints().onlyLeading(),
                            from,
                            select.from().skip(1),
                            select.where(),
                            select.groupBy(),
                            select.groupPositions().isEmpty() && !select.hasRollup()))
                .orElse(null));
    Map<From.Leaf, Relation> relations =
        tables.map(from -> tables(from, select.span(), select.hasStar(), inner)).orElse(Map.of());
    ComputedColumns.of(select, relations, environment, context).ifPresent(ComputedColumns::expose);
    subqueries(select.span().after(select.from()), inner);
    subqueries(select.span().before(select.from()), inner);
    return relations;
  }

  private Prepared select(Select select, Environment environment) {
    Map<From.Leaf, Relation> relations = within(select, environment);
    Supplier<BlockBinder> binder = () -> new BlockBinder(select, relations, environment, context);
    // MySQL 5 cannot order the rows of a ROLLUP.
    if (select.hasWindows()
        || (select.hasRollup()
            && !select.tail().orderBy().isEmpty()
            && context.backendIsMySql5())) {
      BlockBinder block = binder.get();
      return Prepared.of(block.local().orElseGet(block::pulled));
    }
    Optional<Relation> local =
        relations.isEmpty()
            ? Optional.empty()
            : BlockBinder.attempt(binder).flatMap(BlockBinder::local);
    if (local.isPresent()) {
      return Prepared.of(local.get());
    }
    ComputedColumns.of(select, relations, environment, context)
        .ifPresent(ComputedColumns::exposeResults);
    ColumnAliases.keepLabels(select, context);
    return Prepared.text(() -> binder.get().pulled());
  }

  private boolean needsWork(Span span, Environment environment) {
    return WindowSites.first(span).isPresent()
        || (!context.backendHasWith() && WindowSites.hasWith(span))
        || span.stream()
            .anyMatch(token -> token.isName() && environment.tables().containsKey(token.folded()));
  }

  /**
   * Prepares the tables of a FROM clause, and gives those that are relations.
   *
   * @param reader the text that may name their columns
   */
  Map<From.Leaf, Relation> tables(
      From from, Span reader, boolean everyColumn, Environment environment) {
    Map<From.Leaf, Relation> relations = new HashMap<>();
    for (From.Leaf leaf : from.leaves().toList()) {
      Optional<CommonTable> common = environment.table(leaf);
      Optional<Relation> relation = Optional.empty();
      if (common.isPresent()) {
        relation = common.get().use(leaf.span(), leaf.name().text(), this, environment);
      } else if (leaf.derived() && needsWork(leaf.source(), environment)) {
        relation =
            query(Query.parse(leaf.source()), environment.within(null))
                .relation()
                .map(found -> found.renamed(leaf.columns(), leaf.span()));
      } else if (!leaf.derived()) {
        subqueries(leaf.source(), environment.within(null));
      }
      if (relation.isPresent()) {
        relations.put(leaf, relation.get());
        substitute(
            leaf.span(),
            Sql.concat(
                "(",
                context.inline(relation.get(), usedColumns(leaf, from, reader, everyColumn)),
                " ",
                context.semantics().noLimit(),
                ") ",
                leaf.name().text()));
      } else if (context.backendIsMySql5() && from.isNullExtended(leaf)) {
        keepUnmerged(
            leaf,
            common
                .map(table -> table.definition().body())
                .orElse(leaf.derived() ? leaf.source() : null),
            environment);
      }
    }
    from.joins().forEach(join -> subqueries(join.on(), environment));
    return relations;
  }

  /** Tells by its label whether a column of a table may be read. */
  static Predicate<String> usedColumns(
      From.Leaf leaf, From from, Span reader, boolean everyColumn) {
    boolean all = everyColumn || from.joins().anyMatch(From.Join::natural);
    // Only the backend knows which spellings of other letters name the same column.
    return label ->
        all
            || !US_ASCII.newEncoder().canEncode(label)
            || reader.before(leaf.span()).mentions(label)
            || reader.after(leaf.span()).mentions(label);
  }

  /** When MySQL 5.7 merges a derived table, an outer join fails to make its constants NULL. */
  private void keepUnmerged(From.Leaf leaf, @Nullable Span body, Environment environment) {
    if (body == null) {
      return;
    }
    boolean onlyColumns =
        BlockBinder.attempt(() -> Query.parse(body))
            .filter(
                query ->
                    query instanceof Select select
                        && select
                            .results()
                            .allMatch(result -> result.expr().parts().anyMatch(context::isColumn))
                        && select.from().subqueries().isEmpty()
                        && !needsWork(select.from(), environment))
            .isPresent();
    if (!onlyColumns) {
      substitute(
          leaf.span(),
          Sql.words(
              "(SELECT * FROM",
              leaf.span().sql(),
              context.semantics().noLimit() + ")",
              leaf.name().text()));
    }
  }

  /** Prepares the subqueries within expressions. */
  void subqueries(Span expressions, Environment environment) {
    Tokens tokens = expressions.tokens();
    int index = expressions.from();
    for (Span subquery : expressions.subqueries()) {
      tablesAfterIn(new Span(tokens, index, subquery.from()), environment);
      if (needsWork(subquery, environment)) {
        new SubqueryBinder(subquery, environment, this, context).bind();
      }
      index = subquery.to();
    }
    tablesAfterIn(new Span(tokens, index, expressions.to()), environment);
  }

  /** SQLite allows {@code x IN name}. */
  private void tablesAfterIn(Span expressions, Environment environment) {
    Tokens tokens = expressions.tokens();
    for (int i = expressions.from() + 1; i < expressions.to(); i++) {
      CommonTable table =
          tokens.get(i).isName() ? environment.tables().get(tokens.get(i).folded()) : null;
      if (table != null
          && tokens.get(i - 1).is("IN")
          && context.has(Semantics.Habit.TABLE_AFTER_IN)) {
        Span name = tokens.at(i);
        table
            .use(name, "", this, environment)
            .ifPresent(
                relation ->
                    substitute(name, Sql.concat("(", context.inlineResults(relation), ")")));
      }
    }
  }

  static void substitute(Span span, Sql sql) {
    span.tokens().substitutions().put(span, sql);
  }
}
