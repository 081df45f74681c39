package org.dormer.proxy.gateway.statement;

import java.sql.SQLException;
import java.util.Set;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Token;

/** Lets through only the statements that stay inside the database. */
final class Guard {
  private static final Set<String> EVERYWHERE =
      Grammar.words(
          "( SELECT WITH VALUES INSERT REPLACE UPDATE DELETE MERGE TRUNCATE SAVEPOINT RELEASE ROLLBACK");
  private static final Set<String> DEFINITIONS = Grammar.words("CREATE ALTER DROP");
  private static final Set<String> MODIFIERS =
      Grammar.words("OR REPLACE UNIQUE TEMP TEMPORARY GLOBAL LOCAL");

  /** Elsewhere than on SQLite, a trigger or routine can be code that runs on the host. */
  private static final Set<String> PLAIN_OBJECTS = Grammar.words("TABLE INDEX VIEW SEQUENCE");

  private static final Set<String> SQLITE_ONLY = Grammar.words("CREATE ALTER DROP ANALYZE REINDEX");
  private static final Set<String> PRAGMAS =
      Grammar.words(
          """
          TABLE_INFO TABLE_XINFO TABLE_LIST INDEX_LIST INDEX_INFO INDEX_XINFO FOREIGN_KEY_LIST
          FOREIGN_KEY_CHECK FOREIGN_KEYS DEFER_FOREIGN_KEYS INTEGRITY_CHECK QUICK_CHECK USER_VERSION""");

  /**
   * SQLite's fts3_tokenizer takes a bound parameter for a pointer. The rest are H2's and MySQL's.
   */
  private static final Set<String> DANGEROUS_FUNCTIONS =
      Grammar.words(
          "LOAD_EXTENSION FTS3_TOKENIZER FILE_READ FILE_WRITE CSVREAD CSVWRITE LINK_SCHEMA LOAD_FILE");

  private static final Set<String> FILE_TARGETS = Grammar.words("OUTFILE DUMPFILE");

  private Guard() {}

  static void check(ClientStatement statement, Flavor flavor) throws SQLException {
    checkKind(new Words(statement), flavor);
    for (int i = 0; i < statement.size(); i++) {
      Token token = statement.get(i);
      Token next = statement.get(i + 1);
      if (token.isName() && next.is("(") && DANGEROUS_FUNCTIONS.contains(token.folded())) {
        throw refusal(token.folded());
      } else if (token.is("INTO") && next.isAny(FILE_TARGETS)) {
        throw refusal("INTO " + next.text());
      } else if (token.type() == Token.Type.VARIABLE && flavor != Flavor.MYSQL) {
        throw refusal("a variable in a statement for the database");
      } else if (isReadDifferently(token, flavor)) {
        throw refusal(statement.written(i, i + 1) + " outside a string");
      }
    }
  }

  private static void checkKind(Words words, Flavor flavor) throws SQLException {
    if (words.take("EXPLAIN")) {
      words.take("QUERY", "PLAN");
    }
    Token first = words.peek();
    if (first.isAny(EVERYWHERE) || (flavor == Flavor.SQLITE && first.isAny(SQLITE_ONLY))) {
      return;
    }
    String kind = Token.fold(words.text());
    if (flavor == Flavor.SQLITE && first.is("PRAGMA")) {
      words.take("MAIN", ".");
      String name = Token.fold(words.text());
      if (!PRAGMAS.contains(name) || words.take(".")) {
        throw refusal("PRAGMA " + name);
      }
    } else if (first.isAny(DEFINITIONS)) {
      while (words.peek().isAny(MODIFIERS)) {
        words.text();
      }
      if (!words.peek().isAny(PLAIN_OBJECTS)) {
        throw refusal(kind + " " + words.text());
      }
    } else {
      throw refusal(kind);
    }
  }

  /** Whether the database, or the client, would see a parameter, a string or an end here. */
  private static boolean isReadDifferently(Token token, Flavor flavor) {
    String text = token.text();
    return switch (token.type()) {
      case WORD -> text.startsWith("$");
      case SYMBOL -> text.equals("\0") || (flavor == Flavor.SQLITE && text.startsWith(":"));
      // A client that escapes a value for double quotes expects a string.
      case NAME, VARIABLE -> text.contains("\\") || text.contains("\0") || text.startsWith("$$");
      default -> false;
    };
  }

  private static SQLException refusal(String what) {
    return Failure.UNSUPPORTED.because("The gateway does not allow " + what + ".");
  }
}
