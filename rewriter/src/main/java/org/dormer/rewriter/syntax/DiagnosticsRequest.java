package org.dormer.rewriter.syntax;

import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The parts of MySQL's diagnostics area that a statement can read about the one before it. */
public enum DiagnosticsRequest {
  ROW_COUNT,

  /** Its notes, warnings and errors, or their number. */
  CONDITIONS;

  /** The variables that count conditions. */
  public static final Pattern CONDITION_COUNT =
      Pattern.compile("(?i)@@(\\w+\\.)?(warning|error)_count");

  /**
   * What the first statement of a text asks as it runs. A stored program asks only later. The text
   * may be of any size, since no token is kept.
   */
  public static Set<DiagnosticsRequest> in(String sql, Grammar grammar) {
    Set<DiagnosticsRequest> asked = EnumSet.noneOf(DiagnosticsRequest.class);
    Lexer lexer = new Lexer(sql, grammar);
    Token.Type type = lexer.next();
    Lexer second = lexer.fork();
    second.next();
    if (isAny(lexer, "CREATE", "ALTER") && !isAny(second, "TABLE", "TEMPORARY")) {
      return asked;
    }
    boolean diagnostics = lexer.isWord("GET");
    if (diagnostics || (lexer.isWord("SHOW") && isAny(second, "WARNINGS", "ERRORS", "COUNT"))) {
      asked.add(CONDITIONS);
    }
    while (type != Token.Type.END && !lexer.isSymbol(';')) {
      if (type == Token.Type.VARIABLE && CONDITION_COUNT.matcher(lexer.text()).matches()) {
        asked.add(CONDITIONS);
      }
      boolean rowCount = lexer.isWord("ROW_COUNT");
      type = lexer.next();
      if (rowCount && (diagnostics || lexer.isSymbol('('))) {
        asked.add(ROW_COUNT);
      }
    }
    return asked;
  }

  private static boolean isAny(Lexer lexer, String... words) {
    return Stream.of(words).anyMatch(lexer::isWord);
  }
}
