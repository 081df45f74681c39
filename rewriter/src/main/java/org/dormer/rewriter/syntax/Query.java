package org.dormer.rewriter.syntax;

import java.util.List;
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

  /** A WITH clause and the query that it belongs to. */
  record With(Span span, WithClause clause, Query body) implements Query {}

  /** Queries joined by set operators, which apply from left to right. */
  record Compound(Span span, Query first, List<Branch> others) implements Query {
    public List<Query> branches() {
      return Stream.concat(Stream.of(first), others.stream().map(Branch::query)).toList();
    }
  }

  /** UNION, INTERSECT or EXCEPT, and the query after it. */
  record Branch(String operator, boolean all, Query query) {}

  /** The ORDER BY and LIMIT of something other than a plain SELECT. */
  record Ordered(Span span, Query body, Tail tail) implements Query {}

  /** A query in parentheses. */
  record Nested(Span span, Query inner) implements Query {}

  /** A VALUES or TABLE query. */
  record Opaque(Span span) implements Query {}

  /** ORDER BY, LIMIT and OFFSET, any of which may be absent. */
  record Tail(Span span, List<Ordering> orderBy, @Nullable Expr limit, @Nullable Expr offset) {}
}
