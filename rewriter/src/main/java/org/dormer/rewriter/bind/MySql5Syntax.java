package org.dormer.rewriter.bind;

import static org.dormer.rewriter.bind.QueryBinder.substitute;

import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.LockingClause;
import org.dormer.rewriter.syntax.Query;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Tokens;

/**
 * Writes a query that stays text in the one shape that MySQL 5 reads, and reads rightly: a flat
 * UNION of SELECTs, with parentheses only around a SELECT that has its own ORDER BY or LIMIT. Every
 * other pair is dropped, and where that would change the meaning, its query becomes a derived
 * table.
 *
 * <pre>
 * (a UNION b) UNION ALL (c UNION d)   a UNION b UNION ALL SELECT * FROM (c UNION d) dormer
 * (a LIMIT 3) ORDER BY x              SELECT * FROM (a LIMIT 3) dormer ORDER BY x
 * </pre>
 */
final class MySql5Syntax {
  private static final Set<String> DELETE_FROM =
      Grammar.words("DELETE LOW_PRIORITY QUICK IGNORE FROM");

  private MySql5Syntax() {}

  static void dropParentheses(Query.Nested nested) {
    writeParentheses(nested.span(), "", "");
  }

  static void dropAllParentheses(Query query) {
    if (query instanceof Query.Nested nested) {
      dropParentheses(nested);
      dropAllParentheses(nested.inner());
    } else if (query instanceof Query.With with) {
      dropAllParentheses(with.body());
    }
  }

  private static void writeParentheses(Span nested, String open, String close) {
    substitute(nested.tokens().at(nested.from()), Sql.of(open));
    substitute(nested.tokens().at(nested.to() - 1), Sql.of(close));
  }

  /** Fits a branch of a UNION, or the body of an ORDER BY or LIMIT, and gives its new heading. */
  static Heading fit(Query part, Heading heading, Query whole, Context context) {
    Query bare = part.bare();
    if (whole instanceof Query.Compound && bare instanceof Select select) {
      if (!select.tail().span().isEmpty()) {
        writeParentheses(part.span(), "(", ")");
      }
      return heading;
    }
    boolean flat =
        whole instanceof Query.Ordered ordered
            ? takes(bare, ordered.tail())
            : continues(part, (Query.Compound) whole);
    return flat ? heading : derive(part.span(), heading, context);
  }

  /** Whether a tail means the same right after a query. That of a SELECT would see its tables. */
  private static boolean takes(Query body, Query.Tail tail) {
    return body.ownTail()
        .map(
            own ->
                own.limit() == null
                    && tail.orderBy().isEmpty()
                    && LockingClause.ending(own.span()).isEmpty())
        .orElse(true);
  }

  /** UNIONs apply from left to right, and only like ones may be regrouped. */
  private static boolean continues(Query part, Query.Compound union) {
    Query bare = part.bare();
    Stream<Boolean> keepDuplicates =
        bare instanceof Query.Compound inner
            ? inner.others().stream().map(Query.Branch::all)
            : Stream.of(true);
    return !(bare instanceof Query.Ordered)
        && union.others().stream()
            .filter(branch -> branch.query() == part)
            .allMatch(branch -> keepDuplicates.allMatch(all -> all == branch.all()));
  }

  /** Under EXISTS, MySQL 5 finds no rows in a UNION of which one branch skips some. */
  static boolean hasOffsetInUnion(Span query) {
    Tokens tokens = query.tokens();
    return query.mentions("UNION")
        && IntStream.range(query.from(), query.to() - 2)
            .anyMatch(
                i ->
                    tokens.get(i).is("LIMIT")
                        && (tokens.get(i + 2).is("OFFSET") || tokens.get(i + 2).is(",")));
  }

  /** Makes a query a SELECT from itself. */
  static Heading derive(Span query, Heading heading, Context context) {
    NamedQuery named = NamedQuery.of(query, heading, context);
    substitute(query, named.select(context));
    return new Heading(query, named::labels, () -> named.labelled(named.names()).select(context));
  }

  /** Drops the words that a SELECT may not have within another, as which it may be sent. */
  static void dropOutermostModifiers(Select select) {
    Tokens tokens = select.span().tokens();
    int end = select.span().from() + 2 + select.hints().modifiers().size();
    IntStream.range(select.span().from(), Math.min(end, select.span().to()))
        .mapToObj(tokens::at)
        .filter(
            word ->
                word.first().isAny(Select.Hints.OUTERMOST)
                    || word.first().is(Select.Hints.COUNT_FOUND_ROWS))
        .forEach(word -> substitute(word, Sql.of("")));
  }

  /** Only ORDER BY and LIMIT may follow a select list without FROM. */
  static void supplyFrom(Select select) {
    Stream.of(select.from(), select.where(), select.groupBy(), select.having())
        .filter(clause -> !clause.isEmpty())
        .findFirst()
        .filter(clause -> select.from().isEmpty())
        .map(clause -> clause.tokens().at(clause.from()))
        .ifPresent(keyword -> substitute(keyword, Sql.words("FROM DUAL", keyword.text())));
  }

  /**
   * In a prepared statement, MySQL 5.7 loses a computed column that {@code *} took from a derived
   * table, if ORDER BY or HAVING qualifies it. With parameters, the query cannot go as text
   * instead.
   */
  static void spellOutStars(Select select, Context context) {
    Span ending = select.span().after(select.groupBy());
    if (ending.tokens().parameterCount() == 0
        || !select.hasStar()
        || !ending.tokens().substitutions().anyWithin(select.from())
        || ending.stream().noneMatch(token -> token.is("."))) {
      return;
    }
    FromColumns columns = new FromColumns(select, context.semantics(), context.backend());
    for (Select.Item item : select.items()) {
      if (item instanceof Select.Star star) {
        BlockBinder.attempt(() -> columns.expand(star).stream().map(Expr::sql).toList())
            .ifPresent(list -> substitute(star.span(), Sql.join(", ", list)));
      }
    }
  }

  /** Only the form for several tables takes an alias: {@code DELETE x FROM t AS x}. */
  static void nameAliasedTarget(Span delete, From tables) {
    Span head = delete.before(tables.span());
    if (tables instanceof From.Leaf table
        && !table.source().contains(table.name())
        && head.stream().allMatch(word -> word.isAny(DELETE_FROM))) {
      substitute(head.tokens().at(head.to() - 1), Sql.words(table.alias(), "FROM"));
    }
  }

  /** Makes {@code VALUES ROW(a, b), ROW(c, d)} a UNION ALL, with MySQL 8's labels. */
  static void uniteRows(Span values) {
    Tokens tokens = values.tokens();
    for (int row = values.from() + 1;
        row < values.to() && tokens.get(row).is("ROW") && tokens.get(row + 1).is("(");
        row = tokens.after(row + 1) + 1) {
      boolean first = row == values.from() + 1;
      substitute(
          new Span(tokens, row - 1, row + 2), Sql.of(first ? "SELECT " : " UNION ALL SELECT "));
      int column = 0;
      for (int i = row + 2; i < tokens.after(row + 1); i = tokens.after(i)) {
        if (tokens.get(i).is(",") || tokens.get(i).is(")")) {
          String end = tokens.get(i).is(",") ? "," : "";
          substitute(tokens.at(i), Sql.of(" AS column_" + column++ + end));
        }
        if (tokens.get(i).is(")")) {
          break;
        }
      }
    }
  }
}
