package org.dormer.proxy.relay;

import io.netty.handler.ssl.SslContext;

/**
 * The MySQL server behind a relay.
 *
 * @param host is looked up anew for each connection
 * @param tls from {@link org.dormer.proxy.protocol.Tls}
 */
public record RelaySettings(String host, int port, Encryption encryption, SslContext tls) {
  /** When the leg to the backend uses TLS. */
  public enum Encryption {
    /** Whenever the client's leg does. Clients are offered TLS only if the backend has it. */
    LIKE_CLIENT,
    ALWAYS,
    /** Not even for a client that uses it: for a backend on the same host. */
    NEVER
  }
}
