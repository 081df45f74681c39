package org.dormer.proxy.config;

/** The proxy's backend: a MySQL server or a JDBC database. */
public sealed interface BackendUrl {
  /** A server to relay to. */
  record MySql(String host, int port) implements BackendUrl {
    @Override
    public String toString() {
      return "a relay to " + host + ":" + port;
    }
  }

  /** A database to be a gateway to. */
  record Jdbc(String url) implements BackendUrl {
    /** The rest of the URL may hold a password. */
    @Override
    public String toString() {
      return "a gateway to " + url.replaceFirst("(?s)(jdbc:\\w+).*", "$1");
    }
  }
}
