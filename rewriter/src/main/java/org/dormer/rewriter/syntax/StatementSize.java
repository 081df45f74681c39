package org.dormer.rewriter.syntax;

import java.util.Locale;

/** The limits on a statement that Dormer reads, which takes memory for each of its tokens. */
public final class StatementSize {
  private static final int MAX_CHARACTERS = 16 << 20;
  private static final int MAX_TOKENS = 1_000_000;

  /** Reading and planning take about 300 bytes a token, and the heap has other users. */
  private static final long TOKENS_FOR_HEAP = Runtime.getRuntime().maxMemory() / 640;

  private StatementSize() {}

  /**
   * Fails if a statement is too large. This takes no memory for its tokens.
   *
   * @param reason why it has to be read: the words after "A statement" in the error
   */
  public static void check(String sql, Grammar grammar, String reason) {
    if (sql.length() > MAX_CHARACTERS) {
      throw tooLarge(reason, MAX_CHARACTERS, "characters");
    } else if (sql.length() > Math.min(MAX_TOKENS, TOKENS_FOR_HEAP)) {
      int tokens = tokens(sql, grammar);
      if (tokens > MAX_TOKENS) {
        throw tooLarge(reason, MAX_TOKENS, "words, values and symbols");
      } else if (tokens > TOKENS_FOR_HEAP) {
        throw tooLarge(
            reason, TOKENS_FOR_HEAP, "words, values and symbols without a larger heap (-Xmx)");
      }
    }
  }

  /** Counts a statement's tokens, without memory for any. */
  public static int tokens(String sql, Grammar grammar) {
    Lexer lexer = new Lexer(sql, grammar);
    int count = 0;
    while (lexer.next() != Token.Type.END) {
      count++;
    }
    return count;
  }

  private static StatementException tooLarge(String reason, long limit, String unit) {
    return new StatementException(
        Problem.UNSUPPORTED,
        String.format(
            Locale.ROOT,
            "A statement %s may have at most %,d %s. Put its values into a table.",
            reason,
            limit,
            unit));
  }
}
