package org.dormer.rewriter.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds the statements of a text, without holding its tokens. */
public final class StatementEnds {
  /** Enough to get past CREATE OR REPLACE DEFINER = user. */
  private static final int HEAD_LENGTH = 10;

  private static final Set<String> PROGRAMS =
      Grammar.words("PROCEDURE FUNCTION TRIGGER EVENT PACKAGE");
  private static final Set<String> PLAIN_OBJECTS =
      Grammar.words("TABLE VIEW INDEX DATABASE SCHEMA");

  /** What starts a block that MariaDB runs outside any stored program. */
  private static final Set<String> BLOCKS = Grammar.words("IF CASE LOOP WHILE REPEAT FOR DECLARE");

  private StatementEnds() {}

  /**
   * Where each statement ends, its semicolons included. A stored program has semicolons of its own,
   * so it takes all that follows.
   */
  public static List<Integer> of(String sql, Grammar grammar) {
    List<Integer> ends = new ArrayList<>();
    Lexer lexer = new Lexer(sql, grammar);
    Token.Type type = lexer.next();
    while (type != Token.Type.END && !startsProgram(lexer.preview(HEAD_LENGTH - 1).all())) {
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

  /** Whether these first tokens of a statement are those of a stored program or a block. */
  public static boolean startsProgram(Span head) {
    Token first = head.first();
    Token second = head.tokens().get(head.from() + 1);
    if (first.is("CREATE") || first.is("ALTER")) {
      return head.stream()
          .takeWhile(token -> !token.is(";") && !token.isAny(PLAIN_OBJECTS))
          .anyMatch(token -> token.isAny(PROGRAMS));
    }
    return first.isAny(BLOCKS) || second.is(":") || (first.is("BEGIN") && second.is("NOT"));
  }
}
