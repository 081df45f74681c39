package org.dormer.proxy.relay;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import org.dormer.proxy.protocol.CommandCode;
import org.dormer.proxy.protocol.PacketChannel;
import org.dormer.proxy.protocol.Status;
import org.dormer.proxy.relay.emulation.Emulator;
import org.dormer.proxy.relay.emulation.RunningCommands;
import org.dormer.proxy.relay.upstream.Upstream;
import org.dormer.proxy.server.Client;
import org.dormer.proxy.server.Handler;
import org.jspecify.annotations.Nullable;

/**
 * Forwards a client's commands to the backend on the event loop. Those that may need emulation go
 * to a worker.
 */
final class RelayHandler implements Handler {
  private final Client client;
  private final RelaySettings settings;
  private final TlsPolicy tls;
  private final RunningCommands running;
  private volatile @Nullable LoggedIn session;

  private record LoggedIn(
      PacketChannel backend,
      RelayAuthentication.Outcome login,
      Upstream upstream,
      Emulator emulator) {}

  RelayHandler(Client client, RelaySettings settings, TlsPolicy tls, RunningCommands running) {
    this.client = client;
    this.settings = settings;
    this.tls = tls;
    this.running = running;
  }

  @Override
  public void connect() throws IOException, SQLException {
    PacketChannel backend = Dialer.dial(settings, client);
    // Twice the client's time leaves room to end a handshake that it has abandoned.
    Future<?> deadline =
        backend
            .channel()
            .eventLoop()
            .schedule(
                backend::close,
                2 * client.settings().handshakeTimeout().toMillis(),
                TimeUnit.MILLISECONDS);
    RelayAuthentication authentication = new RelayAuthentication(client, backend, tls);
    try {
      RelayAuthentication.Outcome outcome = authentication.logIn();
      Upstream upstream = new Upstream(client, backend, outcome.status());
      Emulator emulator =
          new Emulator(
              client,
              upstream,
              outcome.greeting(),
              settings.host() + ":" + settings.port(),
              running);
      session = new LoggedIn(backend, outcome, upstream, emulator);
      backend.listen(
          () -> {
            if (!backend.isOpen() && emulator.cancel(Upstream.lostError())) {
              client.disconnectOnceStalled();
            }
            client.wake();
          });
    } finally {
      if (session == null) {
        authentication.abandon();
        backend.dispose();
      }
      deadline.cancel(false);
    }
  }

  @Override
  public boolean advance() throws IOException {
    LoggedIn current = session;
    return current != null && current.upstream.advance();
  }

  @Override
  public boolean take(ByteBuf message) {
    LoggedIn current = requireNonNull(session);
    if (!current.upstream.awaitsFile()
        && (CommandCode.of(message) == CommandCode.CHANGE_USER
            || !current.emulator.letsPass(message))) {
      return false;
    }
    current.upstream.forward(message);
    return true;
  }

  @Override
  public void handle(byte[] command) throws IOException, SQLException {
    LoggedIn current = requireNonNull(session);
    if (CommandCode.of(command) == CommandCode.CHANGE_USER) {
      current.emulator.reset();
      current.upstream.setStatus(
          new RelayAuthentication(client, current.backend, tls).changeUser(current.login, command));
    } else {
      current.emulator.handle(command);
    }
  }

  @Override
  public boolean hasUnfinishedWork() {
    Upstream upstream = requireNonNull(session).upstream;
    return upstream.awaitsFile() || (upstream.status() & Status.IN_TRANSACTION) != 0;
  }

  @Override
  public void interrupt() {
    LoggedIn current = session;
    if (current != null) {
      current.backend.close();
    }
  }

  @Override
  public void close() {
    LoggedIn current = session;
    if (current != null) {
      current.backend.close();
      current.emulator.reset();
      current.backend.dispose();
    }
  }
}
