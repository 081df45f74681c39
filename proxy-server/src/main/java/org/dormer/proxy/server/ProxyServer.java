package org.dormer.proxy.server;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.dormer.proxy.server.Events.Refusal;

/** Listens for MySQL clients. A client has a thread only while a worker is busy with it. */
public final class ProxyServer implements AutoCloseable {
  /** How long handlers get to clean up once their clients are cut off. */
  private static final Duration CLEAN_UP = Duration.ofSeconds(5);

  private final ServerSettings settings;
  private final Function<Client, Handler> handlers;
  private final Events events;
  private final EventLoopGroup loops =
      new MultiThreadIoEventLoopGroup(
          Runtime.getRuntime().availableProcessors(),
          new DefaultThreadFactory("dormer-io"),
          Transport.BEST.loops());

  /** On a loop that also moves rows, new connections would queue up, and with them every cancel. */
  private final EventLoopGroup acceptor =
      new MultiThreadIoEventLoopGroup(
          1, new DefaultThreadFactory("dormer-accept"), Transport.BEST.loops());

  private final ExecutorService workers =
      Executors.newCachedThreadPool(new DefaultThreadFactory("dormer-worker", true));
  private final Set<Client> clients = ConcurrentHashMap.newKeySet();
  private final Channel listener;
  private volatile boolean draining;

  /** Starts to listen. Each client that is admitted gets a handler of its own. */
  public ProxyServer(ServerSettings settings, Function<Client, Handler> handlers, Events events)
      throws IOException {
    this.settings = settings;
    this.handlers = handlers;
    this.events = events;
    ChannelFuture bound =
        new ServerBootstrap()
            .group(acceptor, loops)
            .channel(Transport.BEST.listener())
            .childOption(ChannelOption.SO_KEEPALIVE, true)
            .childHandler(
                new ChannelInitializer<SocketChannel>() {
                  @Override
                  protected void initChannel(SocketChannel channel) {
                    admit(channel);
                  }
                })
            .bind(settings.listen())
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      stopThreads();
      throw new IOException(
          "Cannot listen on " + settings.listen() + ": " + bound.cause().getMessage(),
          bound.cause());
    }
    listener = bound.channel();
  }

  public InetSocketAddress address() {
    return (InetSocketAddress) listener.localAddress();
  }

  public boolean isDraining() {
    return draining;
  }

  private void admit(SocketChannel channel) {
    Client client = new Client(channel, settings, events, workers, clients::remove);
    if (!settings.allows(channel.remoteAddress())) {
      client.refuse(Refusal.NETWORK);
    } else if (!register(client)) {
      client.refuse(Refusal.TOO_MANY_CONNECTIONS);
    } else {
      client.start(handlers.apply(client));
      if (draining) {
        client.drain();
      }
    }
  }

  private synchronized boolean register(Client client) {
    return clients.size() < settings.maxConnections() && clients.add(client);
  }

  /**
   * Stops listening, and ends each connection once it is between commands and outside a
   * transaction. After {@code timeout} it ends the rest. It returns when the server is closed.
   */
  public void drain(Duration timeout) {
    if (loops.isShuttingDown()) {
      return;
    }
    draining = true;
    listener.close().awaitUninterruptibly();
    clients.forEach(Client::drain);
    awaitClients(timeout);
    clients.forEach(Client::disconnect);
    awaitClients(CLEAN_UP);
    stopThreads();
  }

  /** Ends every connection now. */
  @Override
  public void close() {
    drain(Duration.ZERO);
  }

  private void awaitClients(Duration timeout) {
    CompletableFuture.allOf(
            clients.stream().map(Client::finished).toArray(CompletableFuture<?>[]::new))
        .completeOnTimeout(null, timeout.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  private void stopThreads() {
    acceptor.shutdownGracefully(0, CLEAN_UP.toSeconds(), TimeUnit.SECONDS).awaitUninterruptibly();
    loops.shutdownGracefully(0, CLEAN_UP.toSeconds(), TimeUnit.SECONDS).awaitUninterruptibly();
    workers.shutdown();
  }
}
