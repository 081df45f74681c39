package org.dormer.driver.sqlite;

import java.util.Locale;
import java.util.Properties;

/**
 * sqlite-jdbc already lets only one thread into a connection at a time. SQLite's own lock, which is
 * taken again for every value, costs a fifth of the time of reading rows.
 */
public final class OpenMode {
  private static final String PROPERTY = "open_mode";
  private static final String PREFIX = "jdbc:sqlite:";
  private static final int READ_WRITE_CREATE = 0x6;
  private static final int NO_MUTEX = 0x8000;

  private OpenMode() {}

  /** Leaves that lock out of a connection to SQLite, unless the caller has chosen a mode. */
  public static void choose(String url, Properties properties) {
    if (url.regionMatches(true, 0, PREFIX, 0, PREFIX.length())
        && !url.toLowerCase(Locale.ROOT).contains(PROPERTY)
        && properties.getProperty(PROPERTY) == null) {
      properties.setProperty(PROPERTY, Integer.toString(READ_WRITE_CREATE | NO_MUTEX));
    }
  }
}
