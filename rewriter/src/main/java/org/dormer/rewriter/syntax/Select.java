package org.dormer.rewriter.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.Sql;
import org.jspecify.annotations.Nullable;

/**
 * One query block. Each clause includes its keyword, and one that is absent is an empty span.
 *
 * @param groupPositions the numbers and parameters in GROUP BY that may refer to results
 * @param windows the WINDOW clause, by folded name
 * @param qualify the condition after QUALIFY
 */
public record Select(
    Span span,
    Hints hints,
    boolean distinct,
    List<Item> items,
    Span from,
    Span where,
    Span groupBy,
    List<Span> groupPositions,
    Span having,
    Map<String, WindowSpec> windows,
    @Nullable Expr qualify,
    Tail tail)
    implements Query {

  /**
   * What tells the backend how to run the block, not what to compute.
   *
   * @param leading the comments before the statement, which tools use to trace and route it
   * @param optimizer the comments after SELECT
   * @param modifiers words such as STRAIGHT_JOIN, in upper case
   */
  public record Hints(Sql leading, Sql optimizer, List<String> modifiers) {
    /** MySQL's request to count the rows that LIMIT drops. */
    public static final String COUNT_FOUND_ROWS = "SQL_CALC_FOUND_ROWS";

    /** Modifiers that MySQL allows only on the outermost SELECT. */
    public static final Set<String> OUTERMOST =
        Grammar.words("HIGH_PRIORITY SQL_BUFFER_RESULT SQL_CACHE SQL_NO_CACHE");

    public static Hints of(Sql leading) {
      return new Hints(leading, Sql.of(""), List.of());
    }

    /** The hints of another query that is sent on behalf of this block. */
    public Hints onlyLeading() {
      return of(leading);
    }
  }

  /** An element of the select list. */
  public sealed interface Item {}

  /** {@code *}, or {@code table.*} if the qualifier, which ends with its dot, is not empty. */
  public record Star(Span span, Span qualifier) implements Item {
    public boolean includes(From.Leaf table) {
      return qualifier.isEmpty() || table.isCalled(span.tokens().get(qualifier.to() - 2).folded());
    }
  }

  /** An expression, with its alias if it has one. */
  public record Result(Expr expr, @Nullable String alias) implements Item {}

  /** Reads the block with which a span starts, up to its ORDER BY. */
  public static Select startOf(Span span) {
    span.tokens().checkWellFormed();
    return new SelectParser(new Cursor(span.tokens(), span.from())).select();
  }

  Select with(Span whole, Tail ending) {
    return with(whole, items, ending);
  }

  private Select with(Span whole, List<Item> list, Tail ending) {
    return new Select(
        whole,
        hints,
        distinct,
        list,
        from,
        where,
        groupBy,
        groupPositions,
        having,
        windows,
        qualify,
        ending);
  }

  /** This block with further results at the end of its select list. */
  public Select plus(List<Expr> more) {
    List<Item> all = new ArrayList<>(items);
    more.forEach(expr -> all.add(new Result(expr, null)));
    return with(span, all, tail);
  }

  public Stream<Result> results() {
    return items.stream().filter(Result.class::isInstance).map(Result.class::cast);
  }

  public boolean hasStar() {
    return items.stream().anyMatch(Star.class::isInstance);
  }

  /** The expressions of the select list, QUALIFY and ORDER BY: where windows may stand. */
  public Stream<Expr> expressions() {
    return Stream.of(
            results().map(Result::expr),
            Stream.ofNullable(qualify),
            tail.orderBy().stream().map(Ordering::expr))
        .flatMap(expressions -> expressions);
  }

  /** The terms of the condition after QUALIFY; none if it is absent. */
  public List<Expr> qualifications() {
    return Stream.ofNullable(qualify).flatMap(Expr::conjuncts).toList();
  }

  /** Whether this very block, and not just a subquery of it, has a window. */
  public boolean hasWindows() {
    return !windows.isEmpty() || expressions().anyMatch(Expr::hasWindow);
  }

  /** Whether the block aggregates all its rows into one. */
  public boolean isOneGroup() {
    return groupBy.isEmpty() && expressions().anyMatch(expr -> expr.contains(Expr.Form.AGGREGATE));
  }

  /** Whether HAVING tests the only group, in a way that the backend may not take. */
  public boolean hasBareHaving() {
    return !having.isEmpty()
        && span.tokens().grammar().has(Grammar.Trait.HAVING_NEEDS_GROUP_BY)
        && isOneGroup();
  }

  public Optional<From> tables() {
    boolean dual =
        from.to() - from.from() == 2
            && from.last().is("DUAL")
            && from.tokens().grammar().has(Grammar.Trait.DUAL);
    return from.isEmpty() || dual ? Optional.empty() : Optional.of(From.parse(from.skip(1)));
  }

  /** The elements of GROUP BY. */
  public List<Expr> groups() {
    if (groupBy.isEmpty()) {
      return List.of();
    }
    Cursor cursor = new Cursor(span.tokens(), groupBy.from() + 2);
    ExpressionParser expressions = new ExpressionParser(cursor);
    return cursor.list(() -> Ordering.parse(cursor, expressions).expr());
  }

  public boolean hasRollup() {
    return groupBy.stream().anyMatch(token -> token.is("ROLLUP"));
  }
}
