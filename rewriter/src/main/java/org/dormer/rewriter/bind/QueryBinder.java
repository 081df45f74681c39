package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Feature;
import org.dormer.rewriter.dialect.Semantics.DialectTrait;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Placement;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Query;
import org.dormer.rewriter.syntax.QueryShapes;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.Tokens;
import org.dormer.rewriter.syntax.WindowSites;
import org.dormer.rewriter.syntax.WithClause;
import org.jspecify.annotations.Nullable;

/**
 * Walks the queries of a statement from the inside out. One with a window becomes a {@link
 * Relation}. The query around it is then computed locally if it can be; otherwise it stays text,
 * with a placeholder for that relation's rows.
 */
final class QueryBinder {
  private final Context context;

  QueryBinder(Context context) {
    this.context = context;
  }

  BoundQuery query(Query query, Environment environment) {
    if (query instanceof Select select) {
      return select(select, environment);
    } else if (query != query.bare()) {
      return query(query.bare(), enter(query, environment));
    } else if (query instanceof Query.Compound compound) {
      return compound(
          context.has(DialectTrait.SORTED_SET_OPERATIONS)
              ? compound
              : compound.withIntersectionsFirst(),
          environment);
    } else if (query instanceof Query.Ordered ordered) {
      Optional<Query> merged =
          context.has(DialectTrait.STANDARD_STATEMENTS) ? Optional.empty() : ordered.merged();
      if (merged.isPresent()) {
        MySql5Syntax.dropAllParentheses(ordered.body());
        return query(merged.get(), environment);
      }
      Placement.checkNone(ordered.tail().span(), "the ORDER BY of a set operation");

      BoundQuery body = query(ordered.body(), environment);
      subqueries(ordered.tail().span(), environment.within(null));
      return combine(
          query,
          List.of(ordered.body()),
          List.of(body),
          () -> new SetBinder(context).order(body.forced().get(), ordered));
    }
    return valuesOrTable(query.span(), environment);
  }

  private BoundQuery valuesOrTable(Span query, Environment environment) {
    Placement.checkNone(query, "VALUES");
    if (query.first().is("TABLE")) {
      substitute(query.tokens().at(query.from()), Sql.of("SELECT * FROM"));
      From from = From.parse(query.skip(1));
      Optional<Relation> relation =
          tables(
                  from,
                  leaf -> new TableReader(leaf, from, query, query.after(query), true, environment),
                  environment)
              .values()
              .stream()
              .findAny();
      if (relation.isPresent()) {
        return BoundQuery.of(relation.get());
      }
    } else {
      subqueries(query, environment.within(null));
      if (context.has(DialectTrait.MYSQL_5_SYNTAX)) {
        MySql5Syntax.uniteRows(query);
      }
    }
    return text(query, Heading.of(query, context));
  }

  private BoundQuery text(Span query, Heading heading) {
    return BoundQuery.text(
        heading,
        () -> BackendTables.wrap(NamedQuery.of(query, heading, context), query, context),
        Optional.empty());
  }

  private BoundQuery compound(Query.Compound compound, Environment environment) {
    List<Query> parts = compound.branches();
    List<BoundQuery> branches = parts.stream().map(part -> query(part, environment)).toList();
    SetBinder sets = new SetBinder(context);
    Supplier<Relation> local =
        () -> sets.combine(compound, branches.stream().map(part -> part.forced().get()).toList());
    if (!context.has(DialectTrait.MYSQL_5_SYNTAX)
        || compound.others().stream().allMatch(branch -> branch.operator().equals("UNION"))) {
      return combine(compound, parts, branches, local);
    }
    return BoundQuery.of(
        NotLocal.attempt(local)
            .or(() -> NotLocal.attempt(() -> sets.combine(compound, converted(parts, branches))))
            .orElseThrow(
                () ->
                    compound
                        .span()
                        .error(
                            Problem.UNSUPPORTED,
                            "Dormer cannot compare the columns of this INTERSECT or EXCEPT",
                            "CAST them to numbers or text.")));
  }

  /** The backend gives each branch the common types, in a UNION with no rows of the others. */
  private List<Relation> converted(List<Query> parts, List<BoundQuery> prepared) {
    List<NamedQuery> tables = new ArrayList<>();
    for (Query part : parts) {
      tables.add(
          NamedQuery.of(part.span(), leavePlaceholder(part, prepared.get(tables.size())), context));
    }
    List<Relation> branches = new ArrayList<>();
    for (Query part : parts) {
      List<Sql> union = new ArrayList<>();
      for (NamedQuery table : tables) {
        union.add(
            union.size() == branches.size()
                ? table.selectAll()
                : Sql.words(table.selectAll().fill(Sql.Placeholder::shape), "WHERE 0"));
      }
      NamedQuery named = NamedQuery.of(Sql.join(" UNION ALL ", union), context);
      branches.add(
          BackendTables.wrap(named.labelled(tables.get(0).labels()), part.span(), context));
    }
    return branches;
  }

  /** What can be seen within a query's parentheses and WITH clauses, which are dropped. */
  Environment enter(Query query, Environment environment) {
    if (query instanceof Query.Nested nested) {
      if (context.has(DialectTrait.MYSQL_5_SYNTAX)) {
        MySql5Syntax.dropParentheses(nested);
      }
      return enter(nested.inner(), environment);
    }
    return query instanceof Query.With with
        ? enter(with.body(), define(with.clause(), with.span(), environment))
        : environment;
  }

  /** Each use of a WITH query is replaced, so the clause itself is dropped. */
  Environment define(WithClause clause, Span scope, Environment environment) {
    substitute(clause.span(), Sql.of(""));
    return environment.define(clause, scope, context);
  }

  /**
   * A query that is made of others is a relation if one of them is, and it can be computed here.
   */
  private BoundQuery combine(
      Query whole, List<Query> parts, List<BoundQuery> prepared, Supplier<Relation> local) {
    // Over a placeholder too, only a local union has the modern engine's types.
    boolean touched =
        !whole.span().sql().placeholders().isEmpty()
            || (whole instanceof Query.Ordered && whole.countsFoundRows())
            || prepared.stream().anyMatch(part -> part.relation().isPresent());
    Optional<Relation> relation = touched ? BlockBinder.attempt(local) : Optional.empty();
    if (relation.isPresent()) {
      return BoundQuery.of(relation.get());
    }
    List<Heading> headings = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      Heading heading = leavePlaceholder(parts.get(i), prepared.get(i));
      boolean fits =
          !context.has(DialectTrait.MYSQL_5_SYNTAX) || prepared.get(i).relation().isPresent();
      headings.add(fits ? heading : MySql5Syntax.fit(parts.get(i), heading, whole, context));
    }
    return text(whole.span(), headings.get(0));
  }

  /** Makes the text of a query one that the backend can run, and gives the heading of that text. */
  Heading leavePlaceholder(Query query, BoundQuery prepared) {
    if (prepared.heading() != null) {
      return prepared.heading();
    }
    Span span = query instanceof Query.Nested nested ? nested.inner().span() : query.span();
    Relation relation = prepared.forced().get();
    substitute(span, context.inlineResults(relation));
    return Heading.of(span, relation, context);
  }

  /** Prepares what is within a block, and gives those of its tables that are relations. */
  Map<From.Leaf, Relation> within(Select select, Environment environment) {
    Placement.check(select);
    context.lockingReads().add(select);
    if (!context.isOutermost(select)) {
      MySql5Syntax.dropOutermostModifiers(select);
    }
    if (context.has(DialectTrait.MYSQL_5_SYNTAX)) {
      MySql5Syntax.supplyFrom(select);
    }
    boolean outerJoin = select.from().mentions("LEFT") || select.from().mentions("RIGHT");
    boolean needsWork =
        needsWork(select.from(), environment)
            || (outerJoin
                && context.has(DialectTrait.UNSAFE_MERGING)
                && !select.from().subqueries().isEmpty())
            || select.span().subqueries().stream()
                .anyMatch(subquery -> subqueryNeedsWork(subquery, environment));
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
                            select.groupPositions().isEmpty() && !select.hasRollup(),
                            select.results().toList(),
                            Assignments.NONE,
                            OuterPage.of(select)))
                .orElse(null));
    tables.ifPresent(from -> from.leaves().forEach(leaf -> inlineView(leaf, environment)));
    Map<From.Leaf, Relation> relations =
        tables
            .map(
                from ->
                    tables(from, leaf -> TableReader.of(leaf, from, select, environment), inner))
            .orElse(Map.of());
    ComputedColumns.of(select, relations, environment, context).ifPresent(ComputedColumns::expose);
    tables.ifPresent(from -> new BigintComparisons(select, from, environment, context).keepExact());
    new GroupConcatOrder(select, environment, context).keep(relations);
    subqueries(select.span().after(select.from()), inner);
    subqueries(select.span().before(select.from()), inner);
    return relations;
  }

  private void inlineView(From.Leaf leaf, Environment environment) {
    Span name = leaf.source();
    boolean inMain = !leaf.derived() && name.first().is("MAIN") && name.last().isName();
    if ((leaf.isSimpleName() || inMain) && environment.table(leaf).isEmpty()) {
      context
          .semantics()
          .inlinedView(name.last().folded())
          .ifPresent(
              query -> substitute(leaf.span(), Sql.concat("(", query, ") ", leaf.simpleAlias())));
    }
  }

  private BoundQuery select(Select select, Environment environment) {
    Map<From.Leaf, Relation> relations = within(select, environment);
    Supplier<BlockBinder> binder = () -> new BlockBinder(select, relations, environment, context);
    // MySQL 5 can neither order the rows of a ROLLUP nor remove their duplicates.
    if (select.hasWindows()
        || select.hasBareHaving()
        || (select.hasRollup()
            && (select.distinct() || !select.tail().orderBy().isEmpty())
            && context.has(DialectTrait.UNSORTABLE_ROLLUP))) {
      BlockBinder block = binder.get();
      return BoundQuery.of(block.local().orElseGet(block::pulled));
    }
    Optional<BlockBinder> bound =
        relations.isEmpty() ? Optional.empty() : BlockBinder.attempt(binder);
    Optional<Relation> local = bound.flatMap(BlockBinder::local);
    if (local.isPresent()) {
      return BoundQuery.of(local.get());
    }
    ComputedColumns.of(select, relations, environment, context)
        .ifPresent(ComputedColumns::exposeResults);
    if (context.has(DialectTrait.UNSAFE_MERGING)) {
      MySql5Syntax.spellOutStars(select, context);
    }
    ColumnAliases.keepLabels(select, context);
    context.semantics().respellGrouping(select);
    return BoundQuery.text(
        Heading.of(select, context),
        () -> binder.get().pulled(),
        bound.map(BlockBinder::derivedColumns));
  }

  /** In MySQL 5, a derived table cannot read the row around its subquery. */
  private boolean subqueryNeedsWork(Span subquery, Environment environment) {
    return needsWork(subquery, environment)
        || (context.has(DialectTrait.MYSQL_5_SYNTAX)
            && (QueryShapes.anyDerivedTable(subquery) || MySql5Syntax.hasOffsetInUnion(subquery)));
  }

  private boolean needsWork(Span span, Environment environment) {
    return WindowSites.first(span).isPresent()
        || (!context.backendHasWith() && WindowSites.hasWith(span))
        || (!context.backendHas(Feature.SEVERAL_RECURSIVE_PARTS) && QueryShapes.anyLateWith(span))
        || QueryShapes.anyBareHaving(span)
        || (context.semantics().uploads().addedAffinities().isPresent() && span.mentions("FROM"))
        || (context.has(DialectTrait.MYSQL_5_SYNTAX) && QueryShapes.anyBeyondMySql5(span))
        || span.stream()
            .filter(Token::isName)
            .map(Token::folded)
            .anyMatch(
                name ->
                    environment.tables().containsKey(name)
                        || context.semantics().inlinedView(name).isPresent());
  }

  /** Prepares the tables of a FROM clause, and gives those that are relations. */
  Map<From.Leaf, Relation> tables(
      From from, Function<From.Leaf, TableReader> reader, Environment environment) {
    Map<From.Leaf, Relation> relations = new HashMap<>();
    for (From.Leaf leaf : from.leaves().toList()) {
      Optional<CommonTable> common = environment.table(leaf);
      Optional<Relation> relation = Optional.empty();
      if (common.isPresent()) {
        relation = common.get().use(leaf.span(), leaf.alias(), this, environment);
      } else if (leaf.derived()) {
        relation = derivedTable(leaf, environment);
      } else {
        subqueries(leaf.source(), environment.within(null));
      }
      if (relation.isPresent()) {
        relations.put(leaf, relation.get());
        substitute(
            leaf.span(),
            Sql.concat(
                "(",
                context.inline(relation.get(), reader.apply(leaf)),
                " ",
                context.semantics().noLimit(),
                ") ",
                leaf.alias()));
      } else if (context.has(DialectTrait.UNSAFE_MERGING) && from.isNullExtended(leaf)) {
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

  private Optional<Relation> derivedTable(From.Leaf leaf, Environment environment) {
    boolean renames = !leaf.columns().isEmpty() && context.has(DialectTrait.MYSQL_5_SYNTAX);
    if (!renames && !needsWork(leaf.source(), environment)) {
      return Optional.empty();
    }
    Query query = Query.parse(leaf.source());
    BoundQuery prepared = query(query, environment.within(null));
    if (renames && prepared.relation().isEmpty()) {
      Sql renamed =
          NamedQuery.renamed(
              leaf.source(),
              leavePlaceholder(query, prepared),
              leaf.columns(),
              leaf.span(),
              context);
      substitute(leaf.span(), Sql.concat("(", renamed, ") ", leaf.alias()));
    }
    return prepared.relation().map(found -> found.renamed(leaf.columns(), leaf.span()));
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
              leaf.alias()));
    }
  }

  /** Prepares the subqueries within expressions. */
  void subqueries(Span expressions, Environment environment) {
    Tokens tokens = expressions.tokens();
    int index = expressions.from();
    for (Span subquery : expressions.subqueries()) {
      tablesAfterIn(new Span(tokens, index, subquery.from()), environment);
      if (subqueryNeedsWork(subquery, environment)) {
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
      if (table != null && tokens.get(i - 1).is("IN") && context.has(DialectTrait.TABLE_AFTER_IN)) {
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
