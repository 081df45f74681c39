package org.dormer.compat.random;

import java.util.List;
import java.util.regex.Pattern;

/**
 * What stands around the window calls of an expression. Each call is replaced by its kind, as in
 * {@code ({DATE} < a_date)}.
 */
record Outline(String text) {
  /** The pattern of any call. */
  static final String CALL = "\\{[A-Z_]+}";

  static Outline of(Expression expression, List<Expression> calls) {
    String text = expression.sql();
    for (Expression call : calls) {
      text = text.replaceFirst(Pattern.quote(call.sql()), call.kind().placeholder());
    }
    return new Outline(text);
  }

  boolean has(String regex) {
    return Pattern.compile(regex).matcher(text).find();
  }

  boolean is(String regex) {
    return text.matches(regex);
  }

  /** Whether the operand of an IS NULL holds a call. */
  boolean testsCallForNull() {
    for (int end = text.indexOf(" IS NULL)"); end >= 0; end = text.indexOf(" IS NULL)", end + 1)) {
      int start = end;
      for (int depth = 1; depth > 0; ) {
        char character = text.charAt(--start);
        depth += character == ')' ? 1 : character == '(' ? -1 : 0;
      }
      if (new Outline(text.substring(start, end)).has(CALL)) {
        return true;
      }
    }
    return false;
  }
}
