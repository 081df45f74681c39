package org.dormer.proxy.protocol;

/** The flags with which a server ends a reply. */
public final class Status {
  public static final int IN_TRANSACTION = 1;
  public static final int AUTOCOMMIT = 1 << 1;
  public static final int MORE_RESULTS = 1 << 3;
  public static final int CURSOR_EXISTS = 1 << 6;
  public static final int LAST_ROW_SENT = 1 << 7;
  public static final int NO_BACKSLASH_ESCAPES = 1 << 9;
  public static final int IN_READ_ONLY_TRANSACTION = 1 << 13;
  public static final int SESSION_STATE_CHANGED = 1 << 14;

  /** MariaDB only. */
  public static final int ANSI_QUOTES = 1 << 15;

  /** The flags that describe the session rather than one statement. */
  public static final int OF_SESSION =
      IN_TRANSACTION | AUTOCOMMIT | NO_BACKSLASH_ESCAPES | IN_READ_ONLY_TRANSACTION | ANSI_QUOTES;

  private Status() {}
}
