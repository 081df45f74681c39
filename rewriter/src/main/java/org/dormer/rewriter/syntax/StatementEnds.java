package org.dormer.rewriter.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Finds the statements of a text, without holding its tokens. */
public final class StatementEnds {
  /** Enough to get past CREATE OR REPLACE DEFINER = user. */
  private static final int HEAD_LENGTH = 10;

  private StatementEnds() {}

  /**
   * Where each statement ends, its semicolons included.
   *
   * @param takesTheRest tells by its first tokens that a statement has semicolons of its own
   */
  public static List<Integer> of(String sql, Grammar grammar, Predicate<Tokens> takesTheRest) {
    List<Integer> ends = new ArrayList<>();
    Lexer lexer = new Lexer(sql, grammar);
    Token.Type type = lexer.next();
    while (type != Token.Type.END && !takesTheRest.test(lexer.preview(HEAD_LENGTH - 1))) {
      while (type != Token.Type.END && !lexer.isSymbol(';')) {
        type = lexer.next();
      }
      int end = lexer.end();
      for (; lexer.isSymbol(';'); type = lexer.next()) {
        end = lexer.end();
      }
      if (type != Token.Type.END) {
        ends.add(end);
      }
    }
    ends.add(sql.length());
    return ends;
  }
}
