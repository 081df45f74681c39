package org.dormer.rewriter.syntax;

import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;

/** What a statement of MySQL's can ask about the one before it. */
public enum Inquiry {
  ROW_COUNT,

  /** Its notes, warnings and errors, or their number. */
  CONDITIONS;

  /** The variables that count conditions. */
  public static final Pattern CONDITION_COUNT =
      Pattern.compile("(?i)@@(\\w+\\.)?(warning|error)_count");

  private static final Set<String> SHOWN = Grammar.words("WARNINGS ERRORS COUNT");
  private static final Set<String> DEFINING = Grammar.words("CREATE ALTER");
  private static final Set<String> TABLE = Grammar.words("TABLE TEMPORARY");

  /** What the first statement of a text asks as it runs. A stored program asks only later. */
  public static Set<Inquiry> in(Tokens tokens) {
    Set<Inquiry> asked = EnumSet.noneOf(Inquiry.class);
    Token first = tokens.get(0);
    if (first.isAny(DEFINING) && !tokens.get(1).isAny(TABLE)) {
      return asked;
    }
    if (first.is("GET") || (first.is("SHOW") && tokens.get(1).isAny(SHOWN))) {
      asked.add(CONDITIONS);
    }
    for (int i = 0; i < tokens.all().to() && !tokens.get(i).is(";"); i++) {
      Token token = tokens.get(i);
      if (token.is("ROW_COUNT") && (first.is("GET") || tokens.get(i + 1).is("("))) {
        asked.add(ROW_COUNT);
      } else if (token.type() == Token.Type.VARIABLE
          && CONDITION_COUNT.matcher(token.text()).matches()) {
        asked.add(CONDITIONS);
      }
    }
    return asked;
  }
}
