package org.dormer.proxy.gateway.database;

import com.zaxxer.hikari.SQLExceptionOverride;
import java.sql.SQLException;

/** Keeps the pool from closing a connection, and so ending its client, over a mere SQL error. */
@SuppressWarnings("SameNameButDifferent") // The interface has a type called Override.
final class EvictOnlyIfLost implements SQLExceptionOverride {
  @java.lang.Override
  public Override adjudicate(SQLException error) {
    boolean lost = String.valueOf(error.getSQLState()).matches("(08|57P).*");
    return lost ? Override.CONTINUE_EVICT : Override.DO_NOT_EVICT;
  }
}
