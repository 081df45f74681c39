package org.dormer.rewriter.session.mysql8;

import java.util.Set;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.dialect.mysql.RecursionDepth;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.StatementEnds;
import org.dormer.rewriter.syntax.StatementSize;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.TokenPatterns;
import org.dormer.rewriter.syntax.Tokens;
import org.dormer.rewriter.syntax.WindowSites;

/**
 * Translates the statements that set or read {@link RecursionDepth}. That belongs to WITH, so it is
 * done whichever version is reported.
 */
public final class RecursionVariable {
  private static final Set<String> SESSION = Grammar.words("SESSION LOCAL");
  private static final Set<String> GLOBAL = Grammar.words("GLOBAL PERSIST PERSIST_ONLY");
  private static final Set<String> TRUTH = Grammar.words("TRUE FALSE");

  private static final TokenPatterns PHRASES =
      new TokenPatterns(
          "@@(?:\\w+\\.)?`?" + RecursionDepth.NAME,
          RecursionDepth.NAME + " :?=",
          "VARIABLES|VARIABLE_NAME LIKE|= " + RecursionDepth.NAME);

  private final Span statement;
  private final Edits edits;

  private RecursionVariable(Span statement, Edits edits) {
    this.statement = statement;
    this.edits = edits;
  }

  /** A quick test that knows no strings or comments. */
  public static boolean mayOccurIn(String sql) {
    return WindowSites.mentions(sql, RecursionDepth.NAME);
  }

  /** The text for a server that lacks the variable. Stored programs are left as they are. */
  public static String translate(String sql, Grammar grammar, Backend backend) {
    if (!PHRASES.occurIn(sql, grammar)) {
      return sql;
    }
    StatementSize.check(sql, grammar, "that Dormer translates for MySQL 5");
    Tokens tokens = new Tokens(sql, grammar);
    Edits edits = new Edits(sql, tokens);
    for (Span statement : Translation.statements(tokens)) {
      if (StatementEnds.startsProgram(statement)) {
        break;
      }
      RecursionVariable variable = new RecursionVariable(statement, edits);
      variable.translateAssignments();
      variable.translateReadings();
      variable.translateShow();
      Translation.keepLabels(statement, false, edits);
    }
    return edits.apply(backend);
  }

  /** A word such as GLOBAL also holds for the later names of the same SET. */
  private void translateAssignments() {
    boolean global = false;
    boolean lostScope = false;
    for (int start = statement.from() + 1;
        statement.first().is("SET") && start < statement.to();
        start = endOfAssignment(start) + 1) {
      boolean scoped = token(start).isAny(SESSION) || token(start).isAny(GLOBAL);
      global = scoped ? token(start).isAny(GLOBAL) : global;
      int name = scoped ? start + 1 : start;
      Token target = token(name);
      boolean assigns = token(name + 1).is("=") || token(name + 1).is(":=");
      if (assigns && isThisVariable(target)) {
        if (target.isName() ? global : isGlobalReference(target)) {
          edits.refuse(
              name,
              "This server has no global cte_max_recursion_depth",
              "Set it for the session, or with a SET_VAR hint.");
        }
        edits.remove(start, name);
        edits.replace(name, RecursionDepth.HOLDER);
        translateValue(name + 2, endOfAssignment(start));
        lostScope |= scoped;
      } else if (scoped) {
        lostScope = false;
      } else if (lostScope && assigns && target.isName()) {
        edits.prepend(start, "SESSION ");
        lostScope = false;
      }
    }
  }

  private int endOfAssignment(int start) {
    int end = start;
    while (end < statement.to() && !token(end).is(",")) {
      end = statement.tokens().after(end);
    }
    return end;
  }

  /** A user variable would take any value. */
  private void translateValue(int from, int to) {
    Token value = token(from);
    if (to != from + 1) {
      return;
    } else if (value.is("DEFAULT")) {
      edits.replace(from, "NULL");
    } else if (value.type() == Token.Type.STRING
        || (value.isName() && !value.isAny(TRUTH))
        || (value.type() == Token.Type.NUMBER && !value.text().matches("\\d+"))) {
      throw statement
          .tokens()
          .at(from)
          .error(Problem.WRONG_TYPE_FOR_VARIABLE, "cte_max_recursion_depth must be a whole number");
    }
  }

  private void translateReadings() {
    String session =
        RecursionDepth.hintedIn(statement).stream()
            .mapToObj(RecursionVariable::constant)
            .findAny()
            .orElse(RecursionDepth.VALUE);
    for (int i = statement.from(); i < statement.to(); i++) {
      if (!token(i).isName()
          && isThisVariable(token(i))
          && !edits.touch(statement.tokens().at(i))) {
        edits.replace(i, isGlobalReference(token(i)) ? constant(RecursionDepth.DEFAULT) : session);
      }
    }
  }

  /** Only if it asks for this variable by its full name. */
  private void translateShow() {
    int last = statement.to() - 1;
    int keyword = last - (token(last - 2).folded().equals("VARIABLE_NAME") ? 4 : 2);
    if (statement.first().is("SHOW")
        && token(keyword).is("VARIABLES")
        && (token(last - 1).is("LIKE") || token(last - 1).is("="))
        && token(last).type() == Token.Type.STRING
        && statement.lastName().equalsIgnoreCase(RecursionDepth.NAME)) {
      edits.replace(statement.from(), listing(token(keyword - 1).is("GLOBAL")));
      edits.remove(statement.from() + 1, statement.to());
    }
  }

  /** A query for this variable's row of SHOW VARIABLES. */
  static String listing(boolean global) {
    return "SELECT 'cte_max_recursion_depth' AS Variable_name, CONCAT("
        + (global ? constant(RecursionDepth.DEFAULT) : RecursionDepth.VALUE)
        + ") AS Value";
  }

  private static String constant(long value) {
    return "CAST(" + value + " AS UNSIGNED)";
  }

  private static boolean isThisVariable(Token token) {
    return RecursionDepth.NAME.equals(
        token.isName() ? token.folded() : MySql8Variables.referencedBy(token));
  }

  private static boolean isGlobalReference(Token token) {
    return Token.fold(token.text()).startsWith("@@GLOBAL.");
  }

  private Token token(int index) {
    return statement.tokens().get(index);
  }
}
