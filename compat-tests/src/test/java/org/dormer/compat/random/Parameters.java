package org.dormer.compat.random;

import java.util.List;
import java.util.regex.Pattern;

/** Generated SQL marks as {@code [[5]]} each literal that a prepared statement binds instead. */
final class Parameters {
  private static final Pattern MARK = Pattern.compile("\\[\\[(.*?)]]");

  private Parameters() {}

  static String mark(int number) {
    return "[[" + number + "]]";
  }

  static String inlined(String sql) {
    return MARK.matcher(sql).replaceAll("$1");
  }

  static String withPlaceholders(String sql) {
    return MARK.matcher(sql).replaceAll("?");
  }

  static List<Object> values(String sql) {
    return MARK.matcher(sql).results().map(match -> value(match.group(1))).toList();
  }

  private static Object value(String literal) {
    if (literal.startsWith("'")) {
      return literal.substring(1, literal.length() - 1);
    }
    // Not a BigDecimal, which sqlite-jdbc binds as text.
    return literal.contains(".") ? (Object) Double.valueOf(literal) : Long.valueOf(literal);
  }
}
