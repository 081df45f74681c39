package org.dormer.rewriter.syntax;

import java.util.Locale;

/** The limits on a statement that Dormer reads, which takes memory for each of its tokens. */
public final class StatementSize {
  private static final int MAX_CHARACTERS = 16 << 20;
  private static final int MAX_TOKENS = 1_000_000;

  private StatementSize() {}

  /** Fails if a statement is too large. This takes no memory for its tokens. */
  public static void check(String sql, Grammar grammar) {
    if (sql.length() > MAX_CHARACTERS) {
      throw tooLarge(MAX_CHARACTERS, "characters");
    } else if (sql.length() > MAX_TOKENS) {
      Lexer lexer = new Lexer(sql, grammar);
      for (int count = 1; lexer.next() != Token.Type.END; count++) {
        if (count > MAX_TOKENS) {
          throw tooLarge(MAX_TOKENS, "words, values and symbols");
        }
      }
    }
  }

  private static StatementException tooLarge(int limit, String unit) {
    return new StatementException(
        Problem.UNSUPPORTED,
        String.format(
            Locale.ROOT,
            "A statement with a window or WITH may have at most %,d %s. Put its values into a table.",
            limit,
            unit));
  }
}
