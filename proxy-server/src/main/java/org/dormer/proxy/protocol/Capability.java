package org.dormer.proxy.protocol;

/** The features that two ends agree on. MariaDB's extended ones are the upper 32 bits. */
public final class Capability {
  /** MariaDB clears this bit to say that extended capabilities follow. */
  public static final long LONG_PASSWORD = 1;

  public static final long FOUND_ROWS = 1 << 1;
  public static final long LONG_FLAG = 1 << 2;
  public static final long CONNECT_WITH_DB = 1 << 3;
  public static final long NO_SCHEMA = 1 << 4;
  public static final long ODBC = 1 << 6;
  public static final long LOCAL_FILES = 1 << 7;
  public static final long IGNORE_SPACE = 1 << 8;
  public static final long PROTOCOL_41 = 1 << 9;
  public static final long INTERACTIVE = 1 << 10;
  public static final long SSL = 1 << 11;
  public static final long IGNORE_SIGPIPE = 1 << 12;
  public static final long TRANSACTIONS = 1 << 13;
  public static final long RESERVED = 1 << 14;
  public static final long SECURE_CONNECTION = 1 << 15;
  public static final long MULTI_STATEMENTS = 1 << 16;
  public static final long MULTI_RESULTS = 1 << 17;
  public static final long PS_MULTI_RESULTS = 1 << 18;
  public static final long PLUGIN_AUTH = 1 << 19;
  public static final long CONNECT_ATTRIBUTES = 1 << 20;
  public static final long LONG_AUTH_DATA = 1 << 21;
  public static final long EXPIRED_PASSWORDS = 1 << 22;
  public static final long SESSION_TRACK = 1 << 23;
  public static final long DEPRECATE_EOF = 1 << 24;
  public static final long EXTENDED_TYPES = 1L << 35;

  /**
   * All that the proxy can follow. Any other feature, such as compression, query attributes or
   * cached metadata, changes the packets, and is never offered.
   */
  public static final long UNDERSTOOD =
      LONG_PASSWORD
          | FOUND_ROWS
          | LONG_FLAG
          | CONNECT_WITH_DB
          | NO_SCHEMA
          | ODBC
          | LOCAL_FILES
          | IGNORE_SPACE
          | PROTOCOL_41
          | INTERACTIVE
          | SSL
          | IGNORE_SIGPIPE
          | TRANSACTIONS
          | RESERVED
          | SECURE_CONNECTION
          | MULTI_STATEMENTS
          | MULTI_RESULTS
          | PS_MULTI_RESULTS
          | PLUGIN_AUTH
          | CONNECT_ATTRIBUTES
          | LONG_AUTH_DATA
          | EXPIRED_PASSWORDS
          | SESSION_TRACK
          | DEPRECATE_EOF
          | EXTENDED_TYPES;

  private Capability() {}

  public static boolean has(long capabilities, long capability) {
    return (capabilities & capability) != 0;
  }
}
