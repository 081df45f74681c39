package org.dormer.proxy.server;

import io.netty.channel.IoHandlerFactory;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.ServerSocketChannel;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;

/** The kind of sockets and event loops in use. On Linux, Netty's own take less time for a query. */
public record Transport(
    IoHandlerFactory loops,
    Class<? extends ServerSocketChannel> listener,
    Class<? extends SocketChannel> socket) {
  public static final Transport BEST =
      Epoll.isAvailable()
          ? new Transport(
              EpollIoHandler.newFactory(), EpollServerSocketChannel.class, EpollSocketChannel.class)
          : new Transport(
              NioIoHandler.newFactory(), NioServerSocketChannel.class, NioSocketChannel.class);
}
