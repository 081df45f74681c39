package org.dormer.proxy.server;

import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.handler.ssl.SslContext;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import org.dormer.rewriter.session.Settings;
import org.jspecify.annotations.Nullable;

/**
 * A server's address, access rules and limits.
 *
 * @param allowedNetworks may be empty only on a loopback address, and then admits every client
 * @param maxStatementBytes the largest message from a client, at most 1 GiB
 * @param tls from {@link org.dormer.proxy.protocol.Tls#server}, or null for a self-signed
 *     certificate
 */
public record ServerSettings(
    InetSocketAddress listen,
    List<IpSubnetFilterRule> allowedNetworks,
    int maxConnections,
    Duration handshakeTimeout,
    int maxStatementBytes,
    @Nullable SslContext tls,
    boolean requiresTls,
    Settings rewriter) {
  /** MySQL's own ceiling for max_allowed_packet. */
  public static final int LARGEST_STATEMENT = 1 << 30;

  public ServerSettings {
    if (listen.isUnresolved()) {
      throw new IllegalArgumentException("The host " + listen.getHostString() + " is unknown.");
    }
    if (allowedNetworks.isEmpty() && !listen.getAddress().isLoopbackAddress()) {
      throw new IllegalArgumentException(
          "Listening on " + listen.getHostString() + " needs a list of allowed client networks.");
    }
    if (requiresTls && tls == null) {
      throw new IllegalArgumentException("Requiring TLS needs a certificate and its key.");
    }
    if (maxStatementBytes < 1 || maxStatementBytes > LARGEST_STATEMENT) {
      throw new IllegalArgumentException("The limit on a statement must be from 1 byte to 1 GiB.");
    }
  }

  boolean allows(InetSocketAddress client) {
    return allowedNetworks.isEmpty()
        || allowedNetworks.stream().anyMatch(network -> network.matches(client));
  }
}
