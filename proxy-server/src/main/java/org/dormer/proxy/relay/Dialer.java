package org.dormer.proxy.relay;

import static io.netty.channel.ChannelFutureListener.CLOSE_ON_FAILURE;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import java.net.InetSocketAddress;
import java.sql.SQLException;
import org.dormer.proxy.protocol.PacketChannel;
import org.dormer.proxy.server.Client;
import org.dormer.proxy.server.ServerSettings;
import org.dormer.proxy.server.Transport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens connections to the backend. */
final class Dialer {
  private static final Logger LOG = LoggerFactory.getLogger(Dialer.class);

  private Dialer() {}

  /** The connection shares the client's event loop, so bytes pass without a change of thread. */
  static PacketChannel dial(RelaySettings backend, Client client) throws SQLException {
    InetSocketAddress address = new InetSocketAddress(backend.host(), backend.port());
    if (address.isUnresolved()) {
      throw failure(client, "its host name is unknown");
    }
    // Half, so that the client hears of the cause before its own time is up.
    long timeoutMillis = client.settings().handshakeTimeout().toMillis() / 2 + 1;
    Bootstrap bootstrap = new Bootstrap();
    // However slow the server is, its host answers these probes.
    Transport.BEST.quickKeepAlive().forEach(bootstrap::option);
    ChannelFuture registered =
        bootstrap
            .group(client.link().channel().eventLoop())
            .channel(Transport.BEST.socket())
            .option(ChannelOption.SO_KEEPALIVE, true)
            .option(
                ChannelOption.CONNECT_TIMEOUT_MILLIS,
                (int) Math.min(timeoutMillis, Integer.MAX_VALUE))
            .handler(new ChannelInboundHandlerAdapter())
            .register()
            .awaitUninterruptibly();
    check(registered, client);
    // The link comes first: a backend may send an error and leave as soon as it has accepted.
    PacketChannel link = new PacketChannel(registered.channel(), ServerSettings.LARGEST_STATEMENT);
    check(
        link.channel().connect(address).addListener(CLOSE_ON_FAILURE).awaitUninterruptibly(),
        client);
    return link;
  }

  private static void check(ChannelFuture step, Client client) throws SQLException {
    if (!step.isSuccess()) {
      throw failure(client, String.valueOf(step.cause().getMessage()));
    }
  }

  /** Logs and counts a backend that is of no use, and returns the error for the client. */
  static SQLException failure(Client client, String cause) {
    String message = "The proxy cannot connect to its backend: " + cause;
    LOG.warn(message);
    client.events().backendFailed();
    return new SQLException(message, "08S01", 1429);
  }
}
