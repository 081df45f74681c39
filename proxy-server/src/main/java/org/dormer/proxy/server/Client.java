package org.dormer.proxy.server;

import static java.util.Objects.requireNonNullElseGet;

import io.netty.buffer.ByteBuf;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.dormer.driver.wire.CharacterSet;
import org.dormer.proxy.protocol.Capability;
import org.dormer.proxy.protocol.Greeting;
import org.dormer.proxy.protocol.Login;
import org.dormer.proxy.protocol.MessageTooLargeException;
import org.dormer.proxy.protocol.PacketChannel;
import org.dormer.proxy.protocol.Packets;
import org.dormer.proxy.protocol.ReplyWriter;
import org.dormer.proxy.protocol.Tls;
import org.dormer.proxy.server.Events.Refusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One client's connection. It gives the commands, one at a time, to a {@link Handler}. */
public final class Client {
  private static final Logger LOG = LoggerFactory.getLogger(Client.class);

  /** Connection attributes, the largest part of a login, take up to 64 KB. */
  private static final int LARGEST_LOGIN = 128 << 10;

  private final PacketChannel link;
  private final EventLoop loop;
  private final InetSocketAddress address;
  private final ReplyWriter replies;
  private final ServerSettings settings;
  private final Events events;
  private final Executor workers;
  private final Consumer<Client> onFinish;
  private final CompletableFuture<Void> finished = new CompletableFuture<>();

  /** Set once the proxy has ended the connection. What the client sent ahead must not run then. */
  private volatile boolean dismissed;

  // Only the event loop uses these.
  private Runnable pump = () -> {};
  private boolean working;
  private boolean pumping;
  private boolean draining;
  private boolean interrupted;

  private interface Work {
    void run() throws IOException, SQLException;
  }

  Client(
      SocketChannel channel,
      ServerSettings settings,
      Events events,
      Executor workers,
      Consumer<Client> onFinish) {
    this.settings = settings;
    this.events = events;
    this.workers = workers;
    this.onFinish = onFinish;
    link = new PacketChannel(channel, LARGEST_LOGIN);
    loop = channel.eventLoop();
    address = channel.remoteAddress();
    replies = new ReplyWriter(link, () -> settings.rewriter().workspace(() -> {}));
  }

  public PacketChannel link() {
    return link;
  }

  public ReplyWriter replies() {
    return replies;
  }

  public ServerSettings settings() {
    return settings;
  }

  public Events events() {
    return events;
  }

  public InetSocketAddress address() {
    return address;
  }

  public boolean isLocal() {
    return address.getAddress().isLoopbackAddress();
  }

  /**
   * Sends a greeting, starts TLS if the client asks for it, and returns the payload of its {@link
   * Login}. The client is offered those of the greeting's capabilities that the proxy understands.
   */
  public byte[] greet(Greeting greeting) throws IOException, SQLException {
    long offered = greeting.capabilities() & Capability.UNDERSTOOD;
    link.request(greeting.offering(offered).toPayload());
    byte[] login = link.read();
    replies.agree(Login.capabilities(login) & offered);
    if (Capability.has(Login.capabilities(login), Capability.SSL)) {
      if (!Capability.has(offered, Capability.SSL)) {
        throw new ProtocolException("The client asks for TLS, which was not offered");
      }
      SslContext tls = requireNonNullElseGet(settings.tls(), Tls::selfSigned);
      link.startTls(tls.newHandler(link.channel().alloc()));
      login = link.read();
      replies.agree(Login.capabilities(login) & offered);
    } else if (settings.requiresTls()) {
      throw refusal(Refusal.TLS_REQUIRED);
    }
    replies.sendTextIn(CharacterSet.ofLogin(Login.parse(login).collation()));
    return login;
  }

  /** Ends the connection, from any thread. */
  public void disconnect() {
    dismissed = true;
    link.close();
  }

  /**
   * Ends the connection as soon as the client is found to be behind with its reading. Otherwise a
   * worker that waits for it would never get to free a result that is of no more use.
   */
  public void disconnectOnceStalled() {
    Future<?> watch =
        loop.scheduleWithFixedDelay(
            () -> {
              if (!link.channel().isWritable()) {
                disconnect();
              }
            },
            1,
            1,
            TimeUnit.SECONDS);
    link.channel().closeFuture().addListener(closed -> watch.cancel(false));
  }

  /** On the event loop, has the handler {@linkplain Handler#advance advance} if it is free. */
  public void wake() {
    pump.run();
  }

  void start(Handler handler) {
    events.connected();
    pump = () -> pump(handler);
    link.listen(pump);
    Future<?> deadline =
        loop.schedule(
            () -> refuse(Refusal.HANDSHAKE_TIMEOUT),
            settings.handshakeTimeout().toMillis(),
            TimeUnit.MILLISECONDS);
    work(
        () -> {
          try {
            handler.connect();
            link.limit(settings.maxStatementBytes());
          } catch (SQLException e) {
            end(e);
          } finally {
            deadline.cancel(false);
          }
        });
  }

  void refuse(Refusal reason) {
    dismiss(refusal(reason));
  }

  private void dismiss(SQLException error) {
    dismissed = true;
    link.closeWith(replies.error(error));
  }

  void drain() {
    loop.execute(
        () -> {
          draining = true;
          wake();
        });
  }

  CompletableFuture<Void> finished() {
    return finished;
  }

  private SQLException refusal(Refusal reason) {
    SQLException error =
        switch (reason) {
          case NETWORK ->
              new SQLException(
                  "Host '" + address.getHostString() + "' is not in the proxy's allowed networks",
                  "HY000",
                  1130);
          case TOO_MANY_CONNECTIONS ->
              new SQLException(
                  "Too many connections: the proxy's limit is " + settings.maxConnections(),
                  "08004",
                  1040);
          case HANDSHAKE_TIMEOUT ->
              new SQLException(
                  "The login took longer than the proxy's limit of "
                      + settings.handshakeTimeout().toMillis()
                      + " ms",
                  "08S01",
                  1159);
          case TLS_REQUIRED ->
              new SQLException("The proxy accepts only connections that use TLS", "HY000", 3159);
          case STATEMENT_TOO_LARGE ->
              new SQLException(
                  "Got a packet bigger than the proxy's limit of "
                      + settings.maxStatementBytes()
                      + " bytes",
                  "08S01",
                  1153);
        };
    LOG.warn("Refused {}: {}", address, error.getMessage());
    events.refused(reason);
    return error;
  }

  private void pump(Handler handler) {
    if (working && !link.isOpen() && !interrupted) {
      interrupted = true;
      handler.interrupt();
    }
    // Sending can change a link's writability, and so come back here.
    if (working || pumping) {
      return;
    }
    pumping = true;
    try {
      while (!working && dispatch(handler)) {}
    } catch (MessageTooLargeException e) {
      refuse(Refusal.STATEMENT_TOO_LARGE);
    } catch (IOException e) {
      disconnect();
    } catch (RuntimeException | Error e) {
      PacketChannel.logFailure(address, e);
      disconnect();
    } finally {
      pumping = false;
    }
    if (!working && !link.isOpen()) {
      finish(handler);
    }
  }

  /** Passes on the next message, if there is one and the handler is ready for it. */
  private boolean dispatch(Handler handler) throws IOException {
    if (dismissed || !handler.advance()) {
      return false;
    }
    ByteBuf message = link.pollMessage();
    if (draining && !handler.hasUnfinishedWork()) {
      if (message != null) {
        message.release();
        dismiss(new SQLException("Server shutdown in progress", "08S01", 1053));
      }
      link.closeWhenSent();
      return false;
    }
    if (message != null && !handler.take(message)) {
      work(
          () -> {
            byte[] command = Packets.payload(message);
            message.release();
            handler.handle(command);
          });
    }
    return message != null;
  }

  private void work(Work work) {
    working = true;
    workers.execute(
        () -> {
          try {
            attempt(work);
          } catch (IOException e) {
            LOG.debug("Lost {}: {}", address, e.getMessage());
            disconnect();
          } finally {
            loop.execute(
                () -> {
                  working = false;
                  wake();
                });
          }
        });
  }

  private void attempt(Work work) throws IOException {
    try {
      work.run();
    } catch (SQLException e) {
      link.write(replies.error(e));
    } catch (ProtocolException | MessageTooLargeException e) {
      end(new SQLException(e.getMessage(), "08S01", e instanceof ProtocolException ? 1835 : 1153));
    } catch (RuntimeException | Error e) {
      PacketChannel.logFailure(address, e);
      end(new SQLException("The proxy failed: " + e, "HY000", 1815));
    }
    link.flush();
  }

  /** On a worker, sends what was written and a last error, and ends the connection. */
  public void end(SQLException error) throws IOException {
    link.flush();
    dismiss(error);
    link.channel().closeFuture().awaitUninterruptibly();
  }

  private void finish(Handler handler) {
    working = true;
    interrupted = true;
    workers.execute(
        () -> {
          try {
            handler.close();
          } finally {
            link.dispose();
            onFinish.accept(this);
            events.disconnected();
            finished.complete(null);
          }
        });
  }
}
