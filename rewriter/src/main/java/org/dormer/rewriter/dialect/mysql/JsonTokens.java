package org.dormer.rewriter.dialect.mysql;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads JSON as MySQL and Dormer write it, keeping the very text of each value. */
final class JsonTokens {
  /** A string, with a colon if it is a name; SQL in angle brackets; a word; or a mark. */
  static final Pattern TOKEN =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\":?|<[^>]*+>|[\\w.+-]++|[\\[\\]{},]");

  private JsonTokens() {}

  /** The document with each scalar replaced, given its text and the way to its path. */
  static String replaceScalars(
      String document, BiFunction<String, Supplier<String>, String> replacement) {
    // An index for each open array, and the latest name for each open object.
    List<Object> legs = new ArrayList<>();
    StringBuilder result = new StringBuilder(document.length());
    for (Matcher tokens = TOKEN.matcher(document); tokens.find(); ) {
      String token = tokens.group();
      int last = legs.size() - 1;
      switch (token) {
        case "[" -> legs.add(0);
        case "{" -> legs.add("");
        case "]", "}" -> legs.remove(last);
        case "," -> legs.set(last, legs.get(last) instanceof Integer index ? index + 1 : "");
        default -> {
          if (token.endsWith(":")) {
            legs.set(last, token.substring(0, token.length() - 1));
          } else {
            token = replacement.apply(token, () -> path(legs));
          }
        }
      }
      result.append(token);
    }
    return result.toString();
  }

  private static String path(List<Object> legs) {
    StringBuilder path = new StringBuilder("$");
    legs.forEach(leg -> path.append(leg instanceof Integer ? "[" + leg + "]" : "." + leg));
    return path.toString();
  }
}
