package org.dormer.rewriter.bind;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.relation.Boundary;
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Query;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Tokens;
import org.dormer.rewriter.syntax.WithClause;
import org.jspecify.annotations.Nullable;

/**
 * A query that WITH has named. Each use of it becomes a derived table, so that every piece of text
 * that goes to the backend stands on its own. If that could give two uses different rows, or would
 * repeat costly work, it is computed once instead.
 */
final class CommonTable {
  /** Past this, repeating the text of a query within others could grow without bound. */
  private static final int MAX_REPEATED_LENGTH = 64 << 10;

  private static final Set<String> BEFORE_TABLE =
      Grammar.words("FROM JOIN STRAIGHT_JOIN UPDATE USING IN TABLE , (");

  private static final Set<String> LIMITS = Grammar.words("LIMIT OFFSET FETCH TOP");

  private final WithClause.Definition definition;
  private final Span scope;
  private final Context context;
  private Environment environment = Environment.EMPTY;
  private boolean binding;
  private boolean costly;
  private @Nullable Relation relation;
  private @Nullable Sql text;

  CommonTable(WithClause.Definition definition, Span scope, Context context) {
    this.definition = definition;
    this.scope = scope;
    this.context = context;
  }

  WithClause.Definition definition() {
    return definition;
  }

  Environment environment() {
    return environment;
  }

  /** Whether a name that differs from this one at most by letter case means it. */
  boolean answersTo(Span name) {
    Span head = definition.head();
    return !context.has(Semantics.DialectTrait.CASE_SENSITIVE_TABLES)
        || name.lastName().equals(head.tokens().at(head.from()).lastName());
  }

  void see(Environment visible) {
    environment = visible.within(null);
  }

  /** Gives the relation for one use of the name, or else substitutes text for that use. */
  Optional<Relation> use(Span use, String alias, QueryBinder binder, Environment user) {
    if (text == null && relation == null) {
      if (binding) {
        return selfReference(use);
      }
      binding = true;
      try {
        bind(
            binder,
            uses(scope.after(definition.body())) + uses(scope.before(definition.head())) > 1
                || user.repeated() != environment.repeated());
      } finally {
        binding = false;
      }
    }
    if (text != null) {
      QueryBinder.substitute(use, Sql.concat("(", text, ") ", alias));
    }
    return Optional.ofNullable(relation);
  }

  /** A backend with WITH resolves the name itself, within the clause that {@link #bind} writes. */
  private Optional<Relation> selfReference(Span use) {
    if (!definition.body().contains(use) || !context.backendHasWith()) {
      throw use.error(
          Problem.RECURSION_MISPLACED,
          "`"
              + definition.head().first().text()
              + "` is defined through itself in a way that is not allowed");
    }
    return Optional.empty();
  }

  /** How many tokens of a span could be this table. */
  int uses(Span span) {
    Tokens tokens = span.tokens();
    return (int)
        IntStream.range(span.from(), span.to())
            .filter(i -> tokens.get(i).isName() && tokens.get(i).folded().equals(definition.name()))
            .filter(
                i ->
                    tokens.get(i - 1).isAny(BEFORE_TABLE)
                        && !tokens.get(i + 1).is(".")
                        && !tokens.get(i + 1).is("("))
            .count();
  }

  private void bind(QueryBinder binder, boolean reused) {
    Span body = definition.body();
    Query query = Query.parse(body);
    if (environment.tables().get(definition.name()) == this
        && new RecursionBinder(this, binder, context).isRecursive(query)) {
      bindRecursive(query, binder);
      return;
    }
    BoundQuery prepared = binder.query(query, environment);
    costly =
        context.sharesCostlyQueries() && BlockBinder.attempt(() -> isCostly(query)).orElse(false);
    boolean mustCompute =
        prepared.relation().isPresent()
            || (reused && !canRepeat(body))
            || nesting(body.sql()) > context.semantics().maxNesting();
    Optional<Relation> computed =
        mustCompute
            ? Optional.of(prepared.forced().get())
            : reused && costly ? faithfully(() -> whole(query, prepared)) : Optional.empty();
    if (computed.isPresent()) {
      Relation named = computed.get().renamed(definition.columns(), definition.head());
      relation = reused ? share(named) : named;
    } else if (context.backendHasWith()) {
      text = definition.columns().isEmpty() ? body.sql() : nativeWith("");
    } else {
      text =
          definition.columns().isEmpty()
              ? body.sql()
              : NamedQuery.renamed(
                  body,
                  binder.leavePlaceholder(query, prepared),
                  definition.columns(),
                  definition.head(),
                  context);
    }
    if (text != null && (context.semantics().isVolatile(body) || context.mustStoreForWrite())) {
      // Stored, a random value is drawn once, and a write may read the table that it changes.
      text = Sql.concat("SELECT * FROM (", text, ") dormer ", context.semantics().noLimit());
    }
  }

  /**
   * Whether the backend would store the rows of a query for each use, and could not look them up in
   * the indexes of its tables. A list of constants costs nothing. A join with a plain table stays
   * text, since each use may need only a few rows of that table.
   */
  private boolean isCostly(Query query) {
    if (!(query.bare() instanceof Select select)) {
      return query.span().mentions("FROM");
    }
    boolean groups = select.distinct() || !select.groupBy().isEmpty() || select.isOneGroup();
    return select
        .tables()
        .filter(from -> groups || from.leaves().allMatch(this::isCostly))
        .isPresent();
  }

  private boolean isCostly(From.Leaf leaf) {
    return leaf.derived()
        ? BlockBinder.attempt(() -> isCostly(Query.parse(leaf.source()))).orElse(false)
        : environment
            .table(leaf)
            .filter(other -> other.relation != null || other.costly)
            .isPresent();
  }

  /**
   * A query that the backend can run, as a relation. It drops the duplicates before any is pulled.
   */
  private Relation whole(Query query, BoundQuery prepared) {
    Span body = definition.body();
    return query.bare() instanceof Select select && select.distinct()
        ? BackendTables.wrap(
            NamedQuery.of(body, requireNonNull(prepared.heading()), context), body, context)
        : prepared.forced().get();
  }

  /** The relation, unless its rows would reach the backend with other types. */
  private Optional<Relation> faithfully(Supplier<Relation> relation) {
    return BlockBinder.attempt(relation)
        .filter(
            rows -> {
              Boundary boundary = Boundary.of(rows);
              List<SubqueryColumn> columns =
                  IntStream.range(0, rows.columns().size()).mapToObj(boundary::column).toList();
              return context.writer(context.sent(columns)).inexact().isEmpty();
            });
  }

  private Relation share(Relation rows) {
    Span head = definition.head();
    return context.share(rows, head.tokens().at(head.from()).lastName());
  }

  private void bindRecursive(Query query, QueryBinder binder) {
    relation = new RecursionBinder(this, binder, context).bind(query).map(this::share).orElse(null);
    text = relation == null ? nativeWith("RECURSIVE") : null;
  }

  /** While the recursive part is bound, the name means the rows of the latest round. */
  void standFor(@Nullable Sql rows) {
    text = rows;
  }

  private Sql nativeWith(String recursive) {
    Span head = definition.head();
    return Sql.words(
        "WITH",
        recursive,
        head.text(),
        "AS (",
        definition.body().sql(),
        ") SELECT * FROM",
        head.tokens().at(head.from()).text());
  }

  /** How deep the parentheses of a text go. Those within strings only make it seem deeper. */
  private static int nesting(Sql text) {
    int deepest = 0;
    int depth = 0;
    for (int i = 0; i < text.text().length(); i++) {
      char next = text.text().charAt(i);
      depth = Math.max(0, depth + (next == '(' ? 1 : next == ')' ? -1 : 0));
      deepest = Math.max(deepest, depth);
    }
    return deepest;
  }

  /** Whether evaluating the query again is sure to give the same rows. */
  private boolean canRepeat(Span body) {
    return body.sql().text().length() <= MAX_REPEATED_LENGTH
        && isDeterministic(body, new HashSet<>());
  }

  private boolean isDeterministic(Span body, Set<CommonTable> seen) {
    return context.callsOnlyKnownFunctions(body)
        && body.stream().noneMatch(token -> token.isAny(LIMITS))
        && environment.tables().values().stream()
            .filter(other -> other.relation == null && other.uses(body) > 0 && seen.add(other))
            .allMatch(other -> other.isDeterministic(other.definition.body(), seen));
  }
}
