package org.dormer.rewriter.syntax;

import java.util.List;

/** Whether a session's settings change how a text is lexed. The text may be of any size. */
public final class LexicalAmbiguity {
  private static final String MODE = "SQL_MODE";

  private LexicalAmbiguity() {}

  /** Whether all these grammars cut a text into tokens at the same places. */
  public static boolean agree(String sql, List<Grammar> grammars) {
    return grammars.stream().skip(1).allMatch(other -> agree(sql, grammars.get(0), other));
  }

  private static boolean agree(String sql, Grammar one, Grammar other) {
    Lexer first = new Lexer(sql, one);
    Lexer second = new Lexer(sql, other);
    while (first.next() != Token.Type.END) {
      second.next();
      if (first.end() != second.end()) {
        return false;
      }
    }
    return true;
  }

  /** Whether another statement follows one that names {@code sql_mode}. */
  public static boolean mayChangeMidway(String sql, Grammar grammar) {
    Lexer lexer = new Lexer(sql, grammar);
    boolean named = false;
    for (Token.Type type = lexer.next(); type != Token.Type.END; type = lexer.next()) {
      if (named && lexer.isSymbol(';')) {
        return lexer.next() != Token.Type.END;
      }
      int end = lexer.end() - ("`\"".indexOf(sql.charAt(lexer.end() - 1)) >= 0 ? 1 : 0);
      named |= sql.regionMatches(true, end - MODE.length(), MODE, 0, MODE.length());
    }
    return false;
  }
}
