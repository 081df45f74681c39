package org.dormer.compat;

/** The JDBC drivers that reach a {@link Server}. Either works with any of them. */
public enum Connector {
  MYSQL("mysql"),
  MARIADB("mariadb");

  private final String scheme;

  Connector(String scheme) {
    this.scheme = scheme;
  }

  /** The URL after {@code jdbc:} or {@code jdbc:dormer:}. */
  String address(Server server, String database, Account account) {
    return "%s://127.0.0.1:%d/%s?user=%s&sslMode=DISABLED"
        .formatted(scheme, server.port(), database, account == Account.OWNER ? "root" : "reader");
  }
}
