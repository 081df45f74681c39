package org.dormer.rewriter.dialect.sqlite;

import java.util.Set;
import java.util.stream.IntStream;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Tokens;

/**
 * Derived tables and WITH queries with a LIMIT. Once an old release has merged a UNION ALL into the
 * query around it, it merges these into the branches too, and then applies the LIMIT to the whole
 * union or not at all. It merges no table that has an offset.
 */
final class LimitedTables {
  private static final Set<String> BEFORE_TABLE = Grammar.words("FROM AS");

  private LimitedTables() {}

  /** Gives each an offset of zero, in a statement with UNION ALL. */
  static void keepApart(Span statement) {
    Tokens tokens = statement.tokens();
    if (IntStream.range(statement.from(), statement.to())
        .anyMatch(i -> tokens.get(i).is("UNION") && tokens.get(i + 1).is("ALL"))) {
      keepAllApart(statement);
    }
  }

  static void keepAllApart(Span text) {
    Tokens tokens = text.tokens();
    IntStream.range(text.from() + 1, text.to())
        .filter(i -> tokens.get(i - 1).isAny(BEFORE_TABLE) && tokens.startsSubquery(i))
        .forEach(open -> addOffset(new Span(tokens, open + 1, tokens.after(open) - 1)));
  }

  private static void addOffset(Span query) {
    Tokens tokens = query.tokens();
    Span limit = null;
    for (int i = query.from(); i < query.to(); i = tokens.after(i)) {
      if (tokens.get(i).is("LIMIT")) {
        limit = tokens.at(i);
      } else if (tokens.get(i).is("OFFSET") || tokens.get(i).is(",")) {
        limit = null;
      }
    }
    if (limit != null) {
      tokens.substitutions().put(limit, Sql.of("LIMIT 0,"));
    }
  }
}
