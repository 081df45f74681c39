package org.dormer.proxy.gateway.statement;

import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Grammar.Trait;

/** The kinds of database that need different quoting or access checks. */
public enum DatabaseKind {
  SQLITE,
  MYSQL,
  STANDARD;

  /** The release that the gateway claims to be, as executable comments spell it. */
  private static final int VERSION = 8_00_36;

  public static DatabaseKind ofUrl(String url) {
    if (url.matches("(?is)jdbc:sqlite:.*")) {
      return SQLITE;
    }
    return url.matches("(?is)jdbc:(mysql|mariadb)\\b.*") ? MYSQL : STANDARD;
  }

  /** How a client's statement is read: as by MySQL under ANSI_QUOTES. */
  Grammar grammar() {
    Set<Trait> traits =
        EnumSet.of(Trait.BACKSLASH_ESCAPES, Trait.HASH_COMMENTS, Trait.EXECUTABLE_COMMENTS);
    if (this == SQLITE) {
      traits.add(Trait.BRACKETED_NAMES);
    }
    return new Grammar(traits, VERSION, Map.of(), Map.of());
  }

  /** Whether the text means itself between single quotes, whatever the database's settings. */
  boolean canQuote(String text) {
    return text.indexOf('\0') < 0 && (this == SQLITE || text.indexOf('\\') < 0);
  }

  /** SQLite takes a double-quoted name that it does not know for a string. */
  String quoteName(String name) {
    String quote = this == STANDARD ? "\"" : "`";
    return quote + name.replace(quote, quote + quote) + quote;
  }
}
