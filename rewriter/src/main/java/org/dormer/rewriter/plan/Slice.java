package org.dormer.rewriter.plan;

import java.util.StringJoiner;
import java.util.stream.Stream;
import org.dormer.rewriter.bind.BoundQuery;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.syntax.Expr;

/** The rows that LIMIT, OFFSET, the session's own limit and the caller's maximum leave. */
record Slice(BoundQuery query, Semantics semantics, long maxRows) {
  /** Rows {@code [offset, offset + count)}. */
  record Range(long offset, long count) {
    long end() {
      return offset + Math.min(count, Long.MAX_VALUE - offset);
    }
  }

  boolean isLimited() {
    return query.limit() != null || Math.min(maxRows, semantics.defaultLimit()) < Long.MAX_VALUE;
  }

  Range range(Run run) {
    Expr limit = query.limit();
    Expr offset = query.offset();
    long count =
        limit == null
            ? semantics.defaultLimit()
            : semantics.rowCount(limit, run.backend()).orElse(Long.MAX_VALUE);
    return new Range(
        offset == null ? 0 : semantics.rowCount(offset, run.backend()).orElse(0),
        Math.min(count, maxRows));
  }

  @Override
  public String toString() {
    long cap = Math.min(maxRows, query.limit() == null ? semantics.defaultLimit() : Long.MAX_VALUE);
    StringJoiner text = new StringJoiner(", ").setEmptyValue("all");
    Stream.ofNullable(query.limit()).forEach(limit -> text.add(limit.toString()));
    Stream.ofNullable(query.offset()).forEach(offset -> text.add("after " + offset));
    return (cap < Long.MAX_VALUE ? text.add("at most " + cap) : text).toString();
  }
}
