package org.dormer.rewriter.syntax;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One query block. A clause that is absent is an empty span or list.
 *
 * @param with the WITH clause before the block
 * @param hints the comments and modifiers around the word SELECT
 * @param from the FROM clause, like the two after it with its keyword
 * @param grouping GROUP BY and HAVING
 * @param groupPositions the numbers in GROUP BY that refer to results
 * @param windows the WINDOW clause, by folded name
 */
public record Select(
    Span with,
    Hints hints,
    boolean distinct,
    List<Item> items,
    Span from,
    Span where,
    Span grouping,
    List<Span> groupPositions,
    Map<String, WindowSpec> windows,
    List<Ordering> orderBy,
    @Nullable Expr limit,
    @Nullable Expr offset) {

  /** The expressions of the select list and of ORDER BY: where windows may stand. */
  Stream<Expr> expressions() {
    return Stream.concat(
        items.stream().filter(Result.class::isInstance).map(item -> ((Result) item).expr()),
        orderBy.stream().map(Ordering::expr));
  }

  /**
   * What tells the backend how to run the block, not what to compute.
   *
   * @param leading the comments before the statement, which tools use to trace and route it
   * @param optimizer the comments after SELECT
   * @param modifiers words such as STRAIGHT_JOIN, in upper case
   */
  public record Hints(String leading, String optimizer, List<String> modifiers) {}

  /** An element of the select list. */
  public sealed interface Item {}

  /** {@code *}, or {@code table.*} if the qualifier, which ends with its dot, is not empty. */
  public record Star(Span span, Span qualifier) implements Item {}

  /** An expression, with its alias if it has one. */
  public record Result(Expr expr, @Nullable String alias) implements Item {}
}
