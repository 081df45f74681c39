package org.dormer.compat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import java.util.UUID;
import org.dormer.driver.Options;

/** A database on a server. Its collation is fixed, since the default differs by release. */
final class ServerSite implements Site {
  private static final String DORMER = "jdbc:dormer:";
  private static final String ENCODING = "utf8mb4 COLLATE utf8mb4_general_ci";

  private final Server server;
  private final Connector connector;
  private final String name = "dormer_" + UUID.randomUUID().toString().replace("-", "");

  /**
   * Made on first use, since the tests of frameworks and tools have no proxy on their class path.
   */
  private Relays relays;

  ServerSite(Server server, Connector connector) {
    this.server = server;
    this.connector = connector;
  }

  @Override
  public void create() throws SQLException {
    server.require();
    administer("CREATE DATABASE " + name + " CHARACTER SET " + ENCODING);
  }

  @Override
  public String address(Account account) {
    return connector.address(server, name, account);
  }

  @Override
  public Connection open(String url, Account account, Properties properties) throws SQLException {
    Connection connection =
        url.startsWith(DORMER) && Route.current() == Route.RELAY
            ? relayed(
                Options.parse(url.replace(DORMER, "jdbc:"), properties, System.getProperties()))
            : DriverManager.getConnection(url, properties);
    if (!properties.containsKey("characterEncoding")) {
      Scratch.execute(connection, "SET NAMES " + ENCODING);
    }
    return connection;
  }

  @Override
  public void drop() throws SQLException {
    if (relays != null) {
      relays.close();
    }
    administer("DROP DATABASE " + name);
  }

  @Override
  public String toString() {
    return server + " with the " + connector + " connector";
  }

  private Connection relayed(Options options) throws SQLException {
    if (relays == null) {
      relays = new Relays();
    }
    return DriverManager.getConnection(
        relays.url(options, server.port()), options.vendorProperties());
  }

  private void administer(String sql) throws SQLException {
    try (Connection connection =
        DriverManager.getConnection("jdbc:" + connector.address(server, "", Account.OWNER))) {
      Scratch.execute(connection, sql);
    }
  }
}
