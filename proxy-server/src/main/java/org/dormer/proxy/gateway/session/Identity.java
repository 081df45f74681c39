package org.dormer.proxy.gateway.session;

import java.sql.SQLException;

/** Who a session's client is, and its reach to that user's other connections. */
public interface Identity {
  long connectionId();

  /** As {@code name@host}. */
  String user();

  /** Stops the statement of a connection, and unless {@code onlyQuery} the connection too. */
  void kill(long connectionId, boolean onlyQuery) throws SQLException;
}
