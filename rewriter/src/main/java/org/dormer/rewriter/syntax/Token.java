package org.dormer.rewriter.syntax;

import java.util.Set;

/**
 * One token, at {@code [start, end)} of its statement.
 *
 * @param text a WORD in upper case, a NAME without its quotes, the number of a PARAMETER, and
 *     anything else as written
 * @param folded the form in which names are compared
 */
public record Token(Type type, int start, int end, String text, String folded) {
  /** The lexical classes. */
  public enum Type {
    /** A bare word: a keyword or a name. */
    WORD,
    /** A quoted name, or a word after a dot: never a keyword. */
    NAME,
    STRING,
    NUMBER,
    /** A hexadecimal or bit literal, or a date between hash signs. */
    BITS,
    PARAMETER,
    VARIABLE,
    SYMBOL,
    /** A string, name or comment that is never closed. */
    UNTERMINATED,
    END
  }

  /** Whether this is the given keyword, in upper case, or symbol. */
  public boolean is(String keyword) {
    return (type == Type.WORD || type == Type.SYMBOL) && text.equals(keyword);
  }

  public boolean isAny(Set<String> keywords) {
    return (type == Type.WORD || type == Type.SYMBOL) && keywords.contains(text);
  }

  public boolean isName() {
    return type == Type.WORD || type == Type.NAME;
  }

  /** The value of a STRING in single quotes that has no backslash. */
  String unquoted() {
    return text.substring(1, text.length() - 1).replace("''", "'");
  }

  /** Folds ASCII letters only, as SQLite does; other letters match when they are spelled alike. */
  public static String fold(String name) {
    char[] letters = name.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      if (letters[i] >= 'a' && letters[i] <= 'z') {
        letters[i] = Character.toUpperCase(letters[i]);
      }
    }
    return new String(letters);
  }
}
