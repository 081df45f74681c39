package org.dormer.proxy.relay;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.net.InetSocketAddress;
import java.sql.SQLException;
import org.dormer.proxy.protocol.Link;
import org.dormer.proxy.server.Client;
import org.dormer.proxy.server.ServerSettings;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens connections to the backend. */
final class Dialer {
  private static final Logger LOG = LoggerFactory.getLogger(Dialer.class);

  private Dialer() {}

  /** The connection shares the client's event loop, so bytes pass without a change of thread. */
  static Link dial(RelaySettings backend, Client client) throws SQLException {
    InetSocketAddress address = new InetSocketAddress(backend.host(), backend.port());
    if (address.isUnresolved()) {
      throw failure(client, "its host name is unknown");
    }
    // Half, so that the client hears of the cause before its own time is up.
    long patience = client.settings().handshakeTimeout().toMillis() / 2 + 1;
    ChannelFuture connected =
        new Bootstrap()
            .group(client.link().channel().eventLoop())
            .channel(NioSocketChannel.class)
            .option(ChannelOption.SO_KEEPALIVE, true)
            .option(
                ChannelOption.CONNECT_TIMEOUT_MILLIS, (int) Math.min(patience, Integer.MAX_VALUE))
            .option(ChannelOption.AUTO_READ, false) // Until the link first asks.
            .handler(new ChannelInboundHandlerAdapter())
            .connect(address)
            .awaitUninterruptibly();
    if (!connected.isSuccess()) {
      throw failure(client, String.valueOf(connected.cause().getMessage()));
    }
    return new Link(connected.channel(), ServerSettings.LARGEST_STATEMENT);
  }

  /** Logs and counts a backend that is of no use, and returns the error for the client. */
  static SQLException failure(Client client, String cause) {
    String message = "The proxy cannot connect to its backend: " + cause;
    LOG.warn(message);
    client.events().backendFailed();
    return new SQLException(message, "08S01", 1429);
  }
}
