package org.dormer.rewriter.syntax;

import java.util.Set;
import java.util.stream.IntStream;

/** Finds the shapes of query that old releases lack by their tokens alone, erring toward a yes. */
public final class QueryShapes {
  private static final Set<String> AFTER_TABLES = Grammar.words("WHERE GROUP HAVING");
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
      return next.is("(") || hasColumnList(tokens, tokens.after(index));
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

  /** Whether a SELECT has HAVING without GROUP BY. */
  public static boolean anyHavingAlone(Span span) {
    Tokens tokens = span.tokens();
    return IntStream.range(span.from(), span.to())
        .filter(
            i ->
                tokens.get(i).is("FROM") || tokens.get(i).is("WHERE") || tokens.get(i).is("SELECT"))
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
