package org.dormer.compat;

/** What a connection to a {@link Scratch} database may do. */
public enum Account {
  OWNER,
  /** May only read: an account with SELECT rights on a server, {@code query_only} on SQLite. */
  READER
}
