package org.dormer.proxy.gateway.session;

import java.sql.SQLException;

/** A session's user and connection id, and its means to KILL that user's other connections. */
public interface Identity {
  long connectionId();

  /** As {@code name@host}. */
  String user();

  /** Stops the statement of a connection, and unless {@code onlyQuery} the connection too. */
  void kill(long connectionId, boolean onlyQuery) throws SQLException;
}
