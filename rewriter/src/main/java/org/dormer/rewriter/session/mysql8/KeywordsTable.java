package org.dormer.rewriter.session.mysql8;

import static java.util.stream.Collectors.joining;

import java.util.Set;
import java.util.stream.Stream;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.Tokens;

/** {@code information_schema.KEYWORDS}, from which clients learn the names that need quotes. */
final class KeywordsTable {
  private static final Set<String> BEFORE_TABLE = Grammar.words("FROM JOIN STRAIGHT_JOIN , (");

  private KeywordsTable() {}

  static void translate(Span statement, Edits edits) {
    Tokens tokens = statement.tokens();
    if (statement.first().is("SHOW")) {
      return;
    }
    for (int i = statement.from(); i + 2 < statement.to(); i++) {
      if (!tokens.get(i + 1).is(".")
          || !isName(tokens.at(i), "information_schema")
          || !isName(tokens.at(i + 2), "keywords")) {
        continue;
      }
      Token after = tokens.get(i + 3);
      if (after.is(".")) {
        edits.remove(i, i + 2);
      } else if (tokens.get(i - 1).isAny(BEFORE_TABLE)) {
        boolean aliased =
            after.is("AS") || (after.isName() && !after.isAny(MySql8Keywords.RESERVED));
        edits.replace(i, backend -> rows() + " ");
        edits.remove(i + 1, aliased ? i + 3 : i + 2);
      }
    }
  }

  private static boolean isName(Span token, String name) {
    return token.lastName().equalsIgnoreCase(name);
  }

  private static String rows() {
    return Stream.concat(MySql8Keywords.RESERVED.stream(), MySql8Keywords.UNRESERVED.stream())
        .sorted()
        .map(word -> "'" + word + "', " + (MySql8Keywords.RESERVED.contains(word) ? 1 : 0))
        .collect(
            joining(
                " UNION ALL SELECT ",
                "(SELECT '' AS WORD, 0 AS RESERVED FROM DUAL WHERE FALSE UNION ALL SELECT ",
                ")"));
  }
}
