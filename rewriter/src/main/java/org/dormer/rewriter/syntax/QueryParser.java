package org.dormer.rewriter.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the structure above query blocks: WITH, set operations and parentheses. */
final class QueryParser {
  /** MySQL's own limit on the nesting of SELECTs is 63. */
  private static final int MAX_DEPTH = 100;

  private static final Set<String> LOCKING_OPTIONS = Grammar.words("OF NOWAIT WAIT SKIP");

  private final Cursor cursor;

  QueryParser(Cursor cursor) {
    this.cursor = cursor;
  }

  Query query() {
    int start = cursor.index();
    if (cursor.tokens().depth(start) > MAX_DEPTH) {
      throw cursor.unsupported("queries within more than " + MAX_DEPTH + " parentheses");
    } else if (cursor.at("WITH")) {
      WithClause clause = WithClause.parse(cursor);
      Query body = body();
      return new Query.With(new Span(cursor.tokens(), start, body.span().to()), clause, body);
    }
    return body();
  }

  private Query body() {
    int start = cursor.index();
    Query query = operand();
    List<Query.Branch> others = new ArrayList<>();
    while (cursor.peek().isAny(Keywords.SET_OPERATORS)) {
      String operator = cursor.take().text();
      boolean all = !cursor.accept("DISTINCT") && cursor.accept("ALL");
      others.add(new Query.Branch(operator, all, operand()));
    }
    if (!others.isEmpty()) {
      query = new Query.Compound(cursor.since(start), query, others);
    }
    Query.Tail tail = new TailParser(cursor).tail();
    Span span = cursor.since(start);
    IntoClause.skip(cursor);
    if (query instanceof Select && skipLockingClause()) {
      span = cursor.since(start);
      tail =
          new Query.Tail(
              cursor.since(tail.span().from()), tail.orderBy(), tail.limit(), tail.offset());
      IntoClause.skip(cursor);
    }
    if (cursor.at("INTO")) {
      throw cursor.unsupported("this INTO with window functions or WITH");
    } else if (LockingClause.at(cursor).isPresent()) {
      throw cursor.unsupported("this locking read with window functions or WITH");
    } else if (query instanceof Select select) {
      return select.with(span, withTop(select.tail().limit(), tail));
    }
    return tail.span().isEmpty() ? query : new Query.Ordered(span, query, tail);
  }

  /** Only the kind that MySQL 5 has, without options. */
  private boolean skipLockingClause() {
    Optional<Span> clause =
        LockingClause.at(cursor)
            .filter(found -> cursor.grammar().has(Grammar.Trait.LOCKING_READS))
            .filter(found -> !cursor.tokens().get(found.to()).isAny(LOCKING_OPTIONS));
    clause.ifPresent(found -> cursor.moveTo(found.to()));
    return clause.isPresent();
  }

  private static Query.Tail withTop(@Nullable Expr top, Query.Tail tail) {
    if (top != null && tail.limit() != null) {
      throw tail.span().error(Problem.SYNTAX, "A SELECT with TOP cannot have another limit");
    }
    return top == null ? tail : new Query.Tail(tail.span(), tail.orderBy(), top, null);
  }

  private Query operand() {
    int start = cursor.index();
    if (cursor.accept("(")) {
      Query inner = query();
      cursor.expect(")");
      return new Query.Nested(cursor.since(start), inner);
    } else if (cursor.at("VALUES") || cursor.at("TABLE")) {
      return new Query.Opaque(new SelectParser(cursor).clause(cursor.peek().text()));
    }
    return new SelectParser(cursor).select();
  }
}
