package org.dormer.rewriter.plan;

import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.dormer.rewriter.syntax.Expr;
import org.jspecify.annotations.Nullable;

/**
 * The rows that LIMIT and OFFSET leave.
 *
 * @param cap the most rows in any case
 * @param counting what is done about FOUND_ROWS()
 */
record Slice(@Nullable Expr limit, @Nullable Expr offset, long cap, Counting counting) {
  /** Which rows count as found. */
  enum Counting {
    /** None: this is not the statement's result. */
    NONE,
    UP_TO_LIMIT,
    ALL
  }

  /** Rows {@code [offset, offset + count)}. */
  record Range(long offset, long count) {
    long end() {
      return offset + Math.min(count, Long.MAX_VALUE - offset);
    }
  }

  Range range(Run run) {
    return new Range(
        value(offset, run).orElse(0), Math.min(cap, value(limit, run).orElse(Long.MAX_VALUE)));
  }

  private static OptionalLong value(@Nullable Expr count, Run run) {
    return count == null ? OptionalLong.empty() : run.semantics().rowCount(count, run.backend());
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ");
    Stream.ofNullable(limit).forEach(count -> text.add(count.toString()));
    Stream.ofNullable(offset).forEach(count -> text.add("after " + count));
    return (cap < Long.MAX_VALUE ? text.add("at most " + cap) : text).toString();
  }
}
