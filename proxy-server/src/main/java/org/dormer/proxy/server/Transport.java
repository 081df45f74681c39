package org.dormer.proxy.server;

import io.netty.channel.ChannelOption;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.ServerSocketChannel;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.util.Map;

/** The kind of sockets and event loops in use. On Linux, Netty's own take less time for a query. */
public record Transport(
    IoHandlerFactory loops,
    Class<? extends ServerSocketChannel> listener,
    Class<? extends SocketChannel> socket,
    Map<ChannelOption<Integer>, Integer> quickKeepAlive) {
  public static final Transport BEST =
      Epoll.isAvailable()
          ? new Transport(
              EpollIoHandler.newFactory(),
              EpollServerSocketChannel.class,
              EpollSocketChannel.class,
              // A host that is gone is found out in two minutes, not in the system's two hours.
              Map.of(
                  EpollChannelOption.TCP_KEEPIDLE, 60,
                  EpollChannelOption.TCP_KEEPINTVL, 10,
                  EpollChannelOption.TCP_KEEPCNT, 6))
          : new Transport(
              NioIoHandler.newFactory(),
              NioServerSocketChannel.class,
              NioSocketChannel.class,
              Map.of());
}
