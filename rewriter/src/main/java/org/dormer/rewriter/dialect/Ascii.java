package org.dormer.rewriter.dialect;

import java.util.function.IntUnaryOperator;
import org.dormer.evaluator.column.Kind;
import org.dormer.evaluator.column.Vector;

/** Texts of printable ASCII, in which a byte is a character and a collation is a table. */
public final class Ascii {
  public static final char FIRST = ' ';
  public static final char LAST = '~';

  private Ascii() {}

  /** Whether a value is such a text. */
  public static boolean isPrintable(Vector values, int row) {
    if (values.kind(row) != Kind.TEXT) {
      return false;
    }
    byte[] text = values.heap();
    int end = values.offset(row) + values.length(row);
    for (int at = values.offset(row); at < end; at++) {
      if (text[at] < FIRST || text[at] > LAST) {
        return false;
      }
    }
    return true;
  }

  /**
   * LIKE for two such texts, without an escape character.
   *
   * @param weight is the same for characters that match each other
   */
  public static boolean like(Vector texts, Vector patterns, int row, IntUnaryOperator weight) {
    byte[] text = texts.heap();
    byte[] pattern = patterns.heap();
    int at = texts.offset(row);
    int end = at + texts.length(row);
    int next = patterns.offset(row);
    int patternEnd = next + patterns.length(row);
    // Only the latest % need ever take more characters.
    int afterWildcard = -1;
    int resumeAt = at;
    while (at < end) {
      if (next < patternEnd && pattern[next] == '%') {
        afterWildcard = ++next;
        resumeAt = at;
        if (next == patternEnd) {
          return true;
        }
      } else if (next < patternEnd
          && (pattern[next] == '_'
              || weight.applyAsInt(pattern[next]) == weight.applyAsInt(text[at]))) {
        next++;
        at++;
      } else if (afterWildcard >= 0) {
        next = afterWildcard;
        at = ++resumeAt;
      } else {
        return false;
      }
    }
    while (next < patternEnd && pattern[next] == '%') {
      next++;
    }
    return next == patternEnd;
  }
}
