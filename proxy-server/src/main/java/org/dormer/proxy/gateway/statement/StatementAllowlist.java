package org.dormer.proxy.gateway.statement;

import java.sql.SQLException;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Token;

/** Rejects statements that could reach beyond the database, such as the host's files. */
final class StatementAllowlist {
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

  /** The functions and tables by which one database or another reaches the host. */
  private static final Set<String> HOST_ACCESS =
      Grammar.words(
          String.join(
              " ",
              "LOAD_EXTENSION FTS3_TOKENIZER", // SQLite; the second takes a parameter for a
              // pointer.
              "FILE_READ FILE_WRITE CSVREAD CSVWRITE LINK_SCHEMA", // H2
              "LOAD_FILE", // MySQL and HSQLDB
              "SYSCS_DIAG ERRORLOGREADER STATEMENTDURATION STATEMENTCACHE")); // Derby

  /** After any other token, one of those names is just a column's. */
  private static final Set<String> AFTER_HOST_ACCESS = Grammar.words("( . { } ]");

  /** UESCAPE spells a name in a code of the client's choosing. */
  private static final Set<String> FORBIDDEN_KEYWORDS = Grammar.words("OUTFILE DUMPFILE UESCAPE");

  /** MySQL takes any other character for a letter, where H2 sees a space or the end of a number. */
  private static final Pattern STANDARD_WORD = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{Nd}_$]*");

  private StatementAllowlist() {}

  static void check(ClientStatement statement, DatabaseKind databaseKind) throws SQLException {
    checkKind(new TokenCursor(statement), databaseKind);
    for (int i = 0; i < statement.size(); i++) {
      Token token = statement.get(i);
      if (token.isName() && reachesHost(token) && statement.get(i + 1).isAny(AFTER_HOST_ACCESS)) {
        throw refusal(token.text());
      } else if (databaseKind != DatabaseKind.SQLITE
          && FORBIDDEN_KEYWORDS.contains(keyword(token))) {
        throw refusal(token.text());
      } else if (token.type() == Token.Type.VARIABLE && databaseKind != DatabaseKind.MYSQL) {
        throw refusal("a variable in a statement for the database");
      } else if (isReadDifferently(token, databaseKind)
          || (databaseKind == DatabaseKind.STANDARD && isOddWord(token))) {
        throw refusal(statement.written(i, i + 1) + " outside a string");
      }
    }
  }

  private static void checkKind(TokenCursor words, DatabaseKind databaseKind) throws SQLException {
    if (words.take("EXPLAIN")) {
      words.take("QUERY", "PLAN");
      if (words.take("ANALYZE", "SELECT") || words.take("ANALYZE", "WITH")) {
        return;
      }
    }
    Token first = words.peek();
    if (first.isAny(EVERYWHERE)
        || (databaseKind == DatabaseKind.SQLITE && first.isAny(SQLITE_ONLY))) {
      return;
    }
    String kind = Token.fold(words.text());
    if (databaseKind == DatabaseKind.SQLITE && first.is("PRAGMA")) {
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

  private static boolean reachesHost(Token name) {
    String text = name.text();
    return HOST_ACCESS.contains(upper(text.substring(text.lastIndexOf('.') + 1)));
  }

  private static String keyword(Token token) {
    return token.type() == Token.Type.WORD ? upper(token.text()) : "";
  }

  /** As databases in Java fold a name: a dotless i becomes I, and a long s becomes S. */
  private static String upper(String name) {
    return name.toUpperCase(Locale.ROOT);
  }

  private static boolean isOddWord(Token token) {
    boolean bare = token.isName() && token.end() - token.start() == token.text().length();
    return bare && !STANDARD_WORD.matcher(token.text()).matches();
  }

  /** Whether the database, or the client, would see a parameter, a string or an end here. */
  private static boolean isReadDifferently(Token token, DatabaseKind databaseKind) {
    String text = token.text();
    return switch (token.type()) {
      case WORD -> text.startsWith("$");
      case SYMBOL ->
          Character.isISOControl(text.charAt(0))
              || (databaseKind == DatabaseKind.SQLITE && text.startsWith(":"));
      // A client that escapes a value for double quotes expects a string.
      case NAME, VARIABLE -> text.contains("\\") || text.contains("\0") || text.startsWith("$$");
      default -> false;
    };
  }

  private static SQLException refusal(String what) {
    return MySqlError.UNSUPPORTED.because("The gateway does not allow " + what + ".");
  }
}
