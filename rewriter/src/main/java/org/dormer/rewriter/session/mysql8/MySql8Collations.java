package org.dormer.rewriter.session.mysql8;

import java.sql.SQLException;
import java.util.regex.Pattern;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.Tokens;

/**
 * The {@code 0900} collations, which no old collation equals: they count trailing spaces and follow
 * Unicode 9. A substitute would change which rows match and which keys are duplicates.
 *
 * <p>The exception is 8.0's default as the connection's collation. Clients name it only because of
 * the reported version, so they get the old default, which they would have named otherwise. It
 * yields to the collation of any column.
 */
final class MySql8Collations {
  private static final String NEW_DEFAULT = "utf8mb4_0900_ai_ci";
  private static final String OLD_DEFAULT = "utf8mb4_general_ci";
  private static final int NEW_DEFAULT_NUMBER = 255;
  private static final int OLD_DEFAULT_NUMBER = 45;
  private static final int LAST_NEW_NUMBER = 323;
  private static final Pattern NEW = Pattern.compile("(?i)utf8mb4_(?:\\w{1,8}_)?0900_\\w{1,8}");
  private static final String ADVICE =
      "Name one that it has, such as utf8mb4_unicode_520_ci or utf8mb4_bin.";

  private MySql8Collations() {}

  /** An old server would silently take its default character set for a number that it lacks. */
  static int forLogin(int number) throws SQLException {
    if (number > NEW_DEFAULT_NUMBER && number <= LAST_NEW_NUMBER) {
      throw Problem.UNSUPPORTED.toSqlException(lacks("number " + number) + ". " + ADVICE);
    }
    return number == NEW_DEFAULT_NUMBER ? OLD_DEFAULT_NUMBER : number;
  }

  static void translate(Span statement, Edits edits) {
    Tokens tokens = statement.tokens();
    for (int i = statement.from(); i < statement.to(); i++) {
      Token before = tokens.get(i - 1);
      boolean collates =
          before.is("COLLATE") || (before.is("=") && tokens.get(i - 2).is("COLLATE"));
      String variable = MySql8Variables.assignedAt(statement, i - 2);
      boolean ofConnection =
          (collates && statement.first().is("SET") && tokens.get(i - 3).is("NAMES"))
              || variable.equals("COLLATION_CONNECTION");
      if (!collates && !variable.startsWith("COLLATION_")) {
        continue;
      }
      Token token = tokens.get(i);
      String name =
          token.type() == Token.Type.STRING ? tokens.grammar().name(token.text()) : token.text();
      if (ofConnection && name.equalsIgnoreCase(NEW_DEFAULT)) {
        edits.replace(i, OLD_DEFAULT);
      } else if (NEW.matcher(name).matches()) {
        edits.refuse(i, lacks(tokens.at(i).text()), ADVICE);
      }
    }
  }

  private static String lacks(String collation) {
    return "The server is really MySQL 5, which has no collation equal to " + collation;
  }
}
