package org.dormer.rewriter.session.mysql8;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.Tokens;

/** The server's version, and the system variables that 8.0 has renamed or added. */
record MySql8Variables(Span statement, int trueVersion, Edits edits) {
  /** The release from which {@code tx_isolation} and {@code tx_read_only} have 8.0's names too. */
  static final int NEW_NAMES = 5_07_20;

  /** The release that moved the tables of variables to {@code performance_schema}. */
  private static final int NEW_TABLES = 5_07_08;

  private static final Pattern REFERENCE =
      Pattern.compile("(?i)(@@(?:global\\.|session\\.|local\\.)?)`?(\\w+)`?");
  private static final Set<String> SCOPES = Grammar.words("GLOBAL SESSION LOCAL");
  private static final Set<String> RENAMED =
      Grammar.words("TRANSACTION_ISOLATION TRANSACTION_READ_ONLY");

  /** After these, {@code version()} is a table or a procedure. */
  private static final Set<String> BEFORE_NAME =
      Grammar.words(". CALL INTO TABLE INSERT REPLACE IGNORE DELAYED LOW_PRIORITY");

  private static final String REPORTED = "'" + MySql8Emulation.VERSION + "'";

  /** The variable that a token assigns, in upper case. Empty unless it does so in a SET. */
  static String assignedAt(Span statement, int index) {
    Tokens tokens = statement.tokens();
    Token token = tokens.get(index);
    Token before = tokens.get(index - (tokens.get(index - 1).isAny(SCOPES) ? 2 : 1));
    Token after = tokens.get(index + 1);
    if (!statement.first().is("SET")
        || index < statement.from()
        || tokens.depth(index) > 0
        || !(before.is("SET") || before.is(","))
        || !(after.is("=") || after.is(":="))) {
      return "";
    }
    return token.isName() ? token.folded() : referencedBy(token);
  }

  static String referencedBy(Token token) {
    if (token.type() != Token.Type.VARIABLE) {
      return "";
    }
    Matcher reference = REFERENCE.matcher(token.text());
    return reference.matches() ? Token.fold(reference.group(2)) : "";
  }

  void renameReferences() {
    for (int i = statement.from(); trueVersion < NEW_NAMES && i < statement.to(); i++) {
      if (RENAMED.contains(referencedBy(token(i)))) {
        edits.replace(i, oldName(token(i)));
      }
    }
  }

  void renameAssignments() {
    for (int i = statement.from(); i < statement.to(); i++) {
      String variable = assignedAt(statement, i);
      if (trueVersion < NEW_NAMES && token(i).isName() && RENAMED.contains(variable)) {
        edits.replace(i, oldName(token(i)));
      } else if (variable.equals("INFORMATION_SCHEMA_STATS_EXPIRY")
          && i <= statement.from() + 2
          && i + 3 == statement.to()
          && (token(i + 2).type() == Token.Type.NUMBER || token(i + 2).is("DEFAULT"))) {
        // It bounds the age of a cache that the old server does not have.
        edits.replace(statement.from(), "DO 0");
        edits.remove(statement.from() + 1, statement.to());
      }
    }
  }

  private static String oldName(Token token) {
    return token.text().toLowerCase(Locale.ROOT).replace("transaction_", "tx_");
  }

  void reportVersion() {
    for (int i = statement.from(); i < statement.to(); i++) {
      int end = endOfVersion(i);
      if (end > i && (statement.first().is("SIGNAL") || statement.first().is("RESIGNAL"))) {
        edits.replace(i, REPORTED); // These take no expression.
        edits.remove(i + 1, end);
      } else if (end > i) {
        // Unlike a literal, this keeps the character set and the coercibility of the true value.
        edits.prepend(i, "REPLACE(");
        edits.append(end - 1, ", VERSION(), " + REPORTED + ")");
      }
    }
    int second = statement.from() + 1;
    int subject = token(second).isAny(SCOPES) ? second + 1 : second;
    if (statement.first().is("SHOW") && token(subject).is("VARIABLES")) {
      showVariables(subject);
    }
  }

  /** The index after the tokens from this one on that read the version; else the same index. */
  private int endOfVersion(int index) {
    Token before = token(index - 1);
    if (namesVersion(index) && token(index + 1).is("(") && token(index + 2).is(")")) {
      return before.isAny(BEFORE_NAME) ? index : index + 3;
    } else if (token(index).text().equalsIgnoreCase("@@global.") && namesVersion(index + 1)) {
      return index + 2;
    }
    boolean reads =
        referencedBy(token(index)).equals("VERSION") && assignedAt(statement, index).isEmpty();
    return reads ? index + 1 : index;
  }

  private boolean namesVersion(int index) {
    return token(index).isName() && token(index).folded().equals("VERSION");
  }

  /** Makes a query of {@code SHOW [scope] VARIABLES [LIKE pattern | WHERE condition]}. */
  private void showVariables(int keyword) {
    String scope = token(keyword - 1).is("GLOBAL") ? "global" : "session";
    edits.replace(statement.from(), backend -> listing(scope, backend));
    edits.remove(statement.from() + 1, keyword + 1);
    if (token(keyword + 1).is("LIKE")) {
      edits.prepend(keyword + 1, "WHERE Variable_name ");
    }
  }

  private String listing(String scope, Backend backend) {
    String name =
        trueVersion < NEW_NAMES
            ? "CASE VARIABLE_NAME WHEN 'tx_isolation' THEN 'transaction_isolation'"
                + " WHEN 'tx_read_only' THEN 'transaction_read_only' ELSE LOWER(VARIABLE_NAME) END"
            : "LOWER(VARIABLE_NAME)";
    return "SELECT * FROM (SELECT "
        + name
        + " AS Variable_name, IF(VARIABLE_NAME = 'version', "
        + REPORTED
        + ", VARIABLE_VALUE) AS Value FROM "
        + (hasOldTables(backend) ? "information_schema." : "performance_schema.")
        + scope
        + "_variables UNION ALL "
        + RecursionVariable.listing(scope.equals("global"))
        + " ORDER BY BINARY Variable_name) AS variables";
  }

  private boolean hasOldTables(Backend backend) {
    return trueVersion < NEW_TABLES || isOn("show_compatibility_56", backend);
  }

  static boolean isOn(String variable, Backend backend) {
    Sql number = Sql.of("@@" + variable + " + 0");
    return Probes.value(backend, number, DataType.of(SqlType.BIGINT, 1, 0)).integer(0) != 0;
  }

  private Token token(int index) {
    return statement.tokens().get(index);
  }
}
