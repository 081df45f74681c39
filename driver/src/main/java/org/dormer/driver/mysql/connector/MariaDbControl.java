package org.dormer.driver.mysql.connector;

import java.io.IOException;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import org.dormer.driver.vendor.Internals;

/** Kills the query, or closes the socket, of a MariaDB Connector/J connection. */
record MariaDbControl(Object vendor) implements MySqlControl {
  @Override
  public void send() throws SQLException {
    Internals.call(vendor, "cancelCurrentQuery");
  }

  @Override
  public long id() throws SQLException {
    return (Long) Internals.get(vendor, "getThreadId");
  }

  @Override
  public Connection openAnother() throws SQLException {
    Object settings = Internals.field(vendor, "conf");
    Object lock = Internals.create(type("client.util.ClosableLock"));
    Object host = Internals.get(client(), "getHostAddress");
    Object client =
        Internals.create(type("client.impl.StandardClient"), settings, host, lock, false);
    return (Connection) Internals.create(type("Connection"), settings, lock, client);
  }

  /** The driver's own abort would talk to the server, and wait for the read that it should end. */
  @Override
  public void closeSocket() throws SQLException {
    Object client = client();
    boolean severalHosts = type("client.impl.MultiPrimaryClient").isInstance(client);
    try {
      ((Socket)
              Internals.field(
                  severalHosts ? Internals.field(client, "currentClient") : client, "socket"))
          .close();
    } catch (IOException e) {
      throw new SQLException(e);
    }
  }

  private Object client() throws SQLException {
    return Internals.get(vendor, "getClient");
  }

  private Class<?> type(String name) throws SQLException {
    return Internals.type(vendor, "org.mariadb.jdbc." + name);
  }
}
