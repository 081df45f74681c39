package org.dormer.rewriter.session.cache;

import java.util.List;

/** Tells which of the statements that pass through may change a definition or a setting. */
public final class SchemaChanges {
  private static final List<String> ABOUT_ROWS =
      List.of("SELECT", "INSERT", "UPDATE", "DELETE", "REPLACE", "WITH", "BEGIN", "COMMIT");

  private SchemaChanges() {}

  /** False only for what is plainly one statement about rows, or about keeping them. */
  public static boolean mayOccurIn(String sql) {
    int semicolon = sql.indexOf(';');
    return !isAboutRows(sql, skipBlanks(sql, 0))
        || (semicolon >= 0 && skipBlanks(sql, semicolon + 1) < sql.length());
  }

  private static boolean isAboutRows(String sql, int start) {
    for (String verb : ABOUT_ROWS) {
      if (sql.regionMatches(true, start, verb, 0, verb.length())) {
        return true;
      }
    }
    return false;
  }

  /** Stripping would copy a text of any size. */
  private static int skipBlanks(String sql, int from) {
    int end = from;
    while (end < sql.length() && Character.isWhitespace(sql.charAt(end))) {
      end++;
    }
    return end;
  }
}
