package org.dormer.rewriter.dialect;

/** The names in SQL that Dormer writes. */
public final class Names {
  private Names() {}

  /** The name of a column of one of Dormer's derived tables. */
  public static String column(int number) {
    return "dormer_" + number;
  }

  /** Backticks always make a name: double quotes can make a string, in MySQL and in SQLite. */
  public static String quote(String name) {
    return "`" + name.replace("`", "``") + "`";
  }
}
