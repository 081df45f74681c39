package org.dormer.compat.random;

import java.util.List;
import java.util.regex.Pattern;

/**
 * What stands around the window calls of an expression. Each call is replaced by its kind, as in
 * {@code ({DATE} < a_date)}.
 */
record Outline(String text) {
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
}
