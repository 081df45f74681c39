package org.dormer.proxy.server;

/** What a server tells its metrics. Calls come from any thread, and must not block. */
public interface Events {
  /** Why the proxy itself ended or declined a connection. */
  enum Refusal {
    NETWORK,
    TOO_MANY_CONNECTIONS,
    HANDSHAKE_TIMEOUT,
    TLS_REQUIRED,
    STATEMENT_TOO_LARGE
  }

  /** A client was admitted, and has yet to log in. */
  default void connected() {}

  /** Follows each {@link #connected}. */
  default void disconnected() {}

  default void refused(Refusal reason) {}

  /** The backend could not be reached, or left in the middle of a command. */
  default void backendFailed() {}

  /** The backend was sent a client's statement unchanged. */
  default void passedThrough() {}

  default void emulated(QueryReport report) {}
}
