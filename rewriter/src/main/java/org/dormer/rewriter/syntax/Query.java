package org.dormer.rewriter.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A query, cut into the parts that can hold a window. */
public sealed interface Query
    permits Select, Query.With, Query.Compound, Query.Ordered, Query.Nested, Query.Opaque {
  Span span();

  /** Reads the query that fills a span. */
  static Query parse(Span span) {
    Cursor cursor = new Cursor(span.tokens(), span.from());
    Query query = new QueryParser(cursor).query();
    if (cursor.index() != span.to()) {
      throw cursor.unexpected("the end of the query");
    }
    return query;
  }

  /** The query within any parentheses and WITH clauses. */
  default Query bare() {
    if (this instanceof With with) {
      return with.body.bare();
    }
    return this instanceof Nested nested ? nested.inner.bare() : this;
  }

  /** The place for this query's own ORDER BY and LIMIT, if it has one. */
  default Optional<Tail> ownTail() {
    if (this instanceof Select select) {
      return Optional.of(select.tail());
    }
    return this instanceof Ordered ordered ? Optional.of(ordered.tail) : Optional.empty();
  }

  /** The SELECT that names the columns. */
  default Optional<Select> firstBlock() {
    Query bare = bare();
    if (bare instanceof Compound compound) {
      return compound.first.firstBlock();
    } else if (bare instanceof Ordered ordered) {
      return ordered.body.firstBlock();
    }
    return bare instanceof Select select ? Optional.of(select) : Optional.empty();
  }

  /** Whether the rows that LIMIT drops are to be counted. */
  default boolean countsFoundRows() {
    return firstBlock()
        .filter(select -> select.hints().modifiers().contains(Select.Hints.COUNT_FOUND_ROWS))
        .isPresent();
  }

  /** A WITH clause and the query that it belongs to. */
  record With(Span span, WithClause clause, Query body) implements Query {}

  /** Queries joined by set operators, which apply from left to right. */
  record Compound(Span span, Query first, List<Branch> others) implements Query {
    public List<Query> branches() {
      return Stream.concat(Stream.of(first), others.stream().map(Branch::query)).toList();
    }

    /** The query of the branches {@code [from, to)}. */
    public Query slice(int from, int to) {
      Query start = from == 0 ? first : others.get(from - 1).query;
      if (to == from + 1) {
        return start;
      }
      Span part =
          new Span(span.tokens(), start.span().from(), others.get(to - 2).query.span().to());
      return new Compound(part, start, others.subList(from, to - 1));
    }

    /** The same where INTERSECT binds more tightly than the others, as it does in standard SQL. */
    public Compound withIntersectionsFirst() {
      int[] loose =
          IntStream.rangeClosed(0, others.size())
              .filter(i -> i == others.size() || !others.get(i).operator.equals("INTERSECT"))
              .toArray();
      List<Branch> rest = new ArrayList<>();
      for (int i = 0; i + 1 < loose.length; i++) {
        Branch branch = others.get(loose[i]);
        rest.add(new Branch(branch.operator, branch.all, slice(loose[i] + 1, loose[i + 1] + 1)));
      }
      return rest.isEmpty() ? this : new Compound(span, slice(0, loose[0] + 1), rest);
    }
  }

  /** UNION, INTERSECT or EXCEPT, and the query after it. */
  record Branch(String operator, boolean all, Query query) {}

  /** The ORDER BY and LIMIT of something other than a plain SELECT. */
  record Ordered(Span span, Query body, Tail tail) implements Query {
    /**
     * {@code (SELECT …) ORDER BY t.a} as a SELECT whose own tail this is, so that it sees the
     * tables. Empty if there is another tail, or if an alias within a key could become a column.
     */
    public Optional<Query> merged() {
      return body.bare() instanceof Select select
              && select.tail().span().isEmpty()
              && !computesFromAlias(select)
          ? Optional.of(withTail(body))
          : Optional.empty();
    }

    private boolean computesFromAlias(Select select) {
      return tail.orderBy().stream()
          .map(Ordering::expr)
          .filter(key -> !key.isSimpleName())
          .anyMatch(
              key ->
                  select
                      .results()
                      .map(Select.Result::alias)
                      .filter(Objects::nonNull)
                      .anyMatch(key.span()::mentions));
    }

    private Query withTail(Query query) {
      Span longer = new Span(span.tokens(), query.span().from(), span.to());
      if (query instanceof With with) {
        return new With(longer, with.clause, withTail(with.body));
      }
      return query instanceof Nested nested
          ? withTail(nested.inner)
          : ((Select) query).with(longer, tail);
    }
  }

  /** A query in parentheses. */
  record Nested(Span span, Query inner) implements Query {}

  /** A VALUES or TABLE query. */
  record Opaque(Span span) implements Query {}

  /**
   * ORDER BY, LIMIT and OFFSET, any of which may be absent. The span covers any locking clause too.
   */
  record Tail(Span span, List<Ordering> orderBy, @Nullable Expr limit, @Nullable Expr offset) {}
}
