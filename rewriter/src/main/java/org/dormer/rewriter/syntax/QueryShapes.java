package org.dormer.rewriter.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the shapes of query that old releases lack by their tokens alone, erring toward a yes. */
public final class QueryShapes {
  private static final Set<String> AFTER_TABLES = Grammar.words("WHERE GROUP HAVING");
  private static final Set<String> BEFORE_GROUP_BY = Grammar.words("SELECT FROM WHERE");
  private static final Set<String> BEFORE_TABLE = Grammar.words("FROM JOIN STRAIGHT_JOIN ,");
  private static final Set<String> BEFORE_QUERY_AS_TABLE = Grammar.words("FROM JOIN AS");
  private static final Set<String> QUANTIFIERS = Grammar.words("ALL DISTINCT");

  private QueryShapes() {}

  /** Whether a query, or a clause with subqueries, may have a shape that came with MySQL 8. */
  public static boolean anyBeyondMySql5(Span span) {
    Tokens tokens = span.tokens();
    return span.first().is("(")
        || IntStream.range(span.from(), span.to()).anyMatch(i -> isBeyondMySql5(tokens, i));
  }

  private static boolean isBeyondMySql5(Tokens tokens, int index) {
    Token token = tokens.get(index);
    Token next = tokens.get(index + 1);
    if (token.is("SELECT")) {
      return tokens.get(nextClause(tokens, index)).isAny(AFTER_TABLES);
    } else if (token.is("UNION")) {
      return tokens.get(index + (next.isAny(QUANTIFIERS) ? 2 : 1)).is("(");
    } else if (token.is("(") && tokens.enclosesQuery(index)) {
      return next.is("(")
          || hasColumnList(tokens, tokens.after(index))
          || (!tokens.get(index - 1).isAny(BEFORE_QUERY_AS_TABLE)
              && anyDerivedTable(new Span(tokens, index, tokens.after(index))));
    }
    return token.isAny(Keywords.SET_OPERATORS)
        || token.is("TABLE")
        || (token.is("VALUES") && next.is("ROW"));
  }

  private static boolean hasColumnList(Tokens tokens, int afterQuery) {
    int alias = afterQuery + (tokens.get(afterQuery).is("AS") ? 1 : 0);
    return tokens.get(alias).isName()
        && !tokens.get(alias).isAny(Keywords.RESERVED)
        && tokens.get(alias + 1).is("(");
  }

  /** All but the innermost pair of those in {@code IN ((SELECT …))}. */
  public static List<Span> spareParenthesesAfterIn(Span span) {
    Tokens tokens = span.tokens();
    List<Span> spare = new ArrayList<>();
    for (int in = span.from(); in < span.to(); in++) {
      if (tokens.get(in).is("IN") && tokens.enclosesQuery(in + 1)) {
        for (int open = in + 1; !tokens.startsSubquery(open); open++) {
          spare.add(tokens.at(open));
          spare.add(tokens.at(tokens.partner(open)));
        }
      }
    }
    return spare;
  }

  /** Whether a query stands where a table could. */
  public static boolean anyDerivedTable(Span span) {
    Tokens tokens = span.tokens();
    return IntStream.range(span.from(), span.to())
        .anyMatch(i -> tokens.get(i).isAny(BEFORE_TABLE) && tokens.enclosesQuery(i + 1));
  }

  /**
   * Whether a WITH clause says MATERIALIZED, or could have several recursive parts or one with
   * DISTINCT.
   */
  public static boolean anyLateWith(Span span) {
    return WindowSites.hasWith(span)
        && (span.mentions("MATERIALIZED")
            || span.stream().filter(token -> token.is("UNION")).count()
                > (span.mentions("DISTINCT") ? 0 : 1));
  }

  /** Whether a SELECT has HAVING without GROUP BY, where the backend may not take that. */
  public static boolean anyBareHaving(Span span) {
    Tokens tokens = span.tokens();
    return tokens.grammar().has(Grammar.Trait.HAVING_NEEDS_GROUP_BY)
        && IntStream.range(span.from(), span.to())
            .filter(i -> tokens.get(i).isAny(BEFORE_GROUP_BY))
            .anyMatch(i -> tokens.get(nextClause(tokens, i)).is("HAVING"));
  }

  /** The index of the token that ends the clause with this keyword. */
  private static int nextClause(Tokens tokens, int keyword) {
    int index = keyword + 1;
    while (tokens.get(index).type() != Token.Type.END
        && !tokens.get(index).isAny(Keywords.CLAUSES)) {
      index = tokens.after(index);
    }
    return index;
  }
}
