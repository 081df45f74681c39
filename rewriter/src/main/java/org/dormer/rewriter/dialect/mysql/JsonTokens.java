package org.dormer.rewriter.dialect.mysql;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dormer.rewriter.dialect.mysql.JsonPath.Leg;

/** Reads JSON as MySQL and Dormer write it, keeping the very text of each value. */
final class JsonTokens {
  /** A string, with a colon if it is a name; SQL in angle brackets; a word; or a mark. */
  static final Pattern TOKEN =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\":?|<[^>]*+>|[\\w.+-]++|[\\[\\]{},]");

  private JsonTokens() {}

  /** The document with each scalar replaced, given its text and the way to its path. */
  static String replaceScalars(
      String document, BiFunction<String, Supplier<JsonPath>, String> replacement) {
    // The latest value of each open array or object.
    List<Leg> legs = new ArrayList<>();
    StringBuilder result = new StringBuilder(document.length());
    for (Matcher tokens = TOKEN.matcher(document); tokens.find(); ) {
      String token = tokens.group();
      int last = legs.size() - 1;
      switch (token) {
        case "[", "{" -> legs.add(new Leg(null, 0));
        case "]", "}" -> legs.remove(last);
        case "," -> legs.set(last, new Leg(null, legs.get(last).place() + 1));
        default -> {
          if (token.endsWith(":")) {
            legs.set(last, new Leg(token.substring(0, token.length() - 1), legs.get(last).place()));
          } else {
            token = replacement.apply(token, () -> new JsonPath(List.copyOf(legs)));
          }
        }
      }
      result.append(token);
    }
    return result.toString();
  }
}
