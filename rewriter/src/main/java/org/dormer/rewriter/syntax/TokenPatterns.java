package org.dormer.rewriter.syntax;

import static java.util.regex.Pattern.CASE_INSENSITIVE;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds runs of tokens in a text of any size, without holding its tokens. It is immutable. */
public final class TokenPatterns {
  private final List<String> written;
  private final List<List<Pattern>> phrases;
  private final Pattern anyStart;

  /**
   * Each phrase is a regular expression for each token, with a space between two. Letter case and a
   * token's quotes do not count. The first token is neither a string in single quotes nor a symbol.
   */
  public TokenPatterns(String... phrases) {
    written = List.of(phrases);
    this.phrases =
        Stream.of(phrases)
            .map(phrase -> Stream.of(phrase.split(" ")).map(TokenPatterns::token).toList())
            .toList();
    anyStart =
        token(Stream.of(phrases).map(phrase -> phrase.split(" ", 2)[0]).collect(joining("|")));
  }

  public TokenPatterns and(String... more) {
    return new TokenPatterns(
        Stream.concat(written.stream(), Stream.of(more)).toArray(String[]::new));
  }

  private static Pattern token(String expression) {
    return Pattern.compile("['\"`]?(?:" + expression + ")['\"`]?", CASE_INSENSITIVE);
  }

  /** False too if a quote or a comment is never closed, since then nothing of the text is sure. */
  public boolean occurIn(String sql, Grammar grammar) {
    Lexer lexer = new Lexer(sql, grammar);
    Matcher start = anyStart.matcher(sql);
    boolean found = false;
    for (Token.Type type = lexer.next(); type != Token.Type.END; type = lexer.next()) {
      if (type == Token.Type.UNTERMINATED) {
        return false;
      }
      found =
          found
              || (type != Token.Type.SYMBOL
                  && type != Token.Type.NUMBER
                  && sql.charAt(lexer.start()) != '\''
                  && start.region(lexer.start(), lexer.end()).matches()
                  && phrases.stream().anyMatch(phrase -> startsAt(lexer.fork(), phrase, sql)));
    }
    return found;
  }

  private static boolean startsAt(Lexer lexer, List<Pattern> phrase, String sql) {
    for (Pattern token : phrase) {
      if (!token.matcher(sql).region(lexer.start(), lexer.end()).matches()) {
        return false;
      }
      lexer.next();
    }
    return true;
  }

  /** The highest version that a comment which runs asks for; 0 if there is none. */
  public static int newestVersionedComment(String sql, Grammar grammar) {
    Lexer lexer = new Lexer(sql, grammar);
    for (boolean more = sql.contains("/*!"); more; ) {
      more = lexer.next() != Token.Type.END;
    }
    return lexer.newestComment();
  }
}
