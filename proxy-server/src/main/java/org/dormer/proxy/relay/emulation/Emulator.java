package org.dormer.proxy.relay.emulation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.dormer.proxy.relay.emulation.DiagnosticStatements.LAST_PREPARED;
import static org.dormer.proxy.relay.emulation.DiagnosticStatements.NO_STATEMENT;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.dormer.proxy.protocol.Capability;
import org.dormer.proxy.protocol.CommandCode;
import org.dormer.proxy.protocol.ErrPacket;
import org.dormer.proxy.protocol.Greeting;
import org.dormer.proxy.protocol.PacketParser;
import org.dormer.proxy.protocol.Packets;
import org.dormer.proxy.protocol.PreparedStatements;
import org.dormer.proxy.relay.upstream.Upstream;
import org.dormer.proxy.server.Client;
import org.dormer.rewriter.backend.Product;
import org.dormer.rewriter.session.Route;
import org.dormer.rewriter.session.Session;
import org.dormer.rewriter.session.mysql8.MySql8Emulation;
import org.dormer.rewriter.session.mysql8.MySql8Emulation.Timing;
import org.jspecify.annotations.Nullable;

/** Intercepts those commands of one client that need emulation. */
public final class Emulator {
  /** Scanning more than this would hold up the other clients of an event loop. */
  private static final int LONGEST_SCANNED = 256 << 10;

  private final Client client;
  private final Upstream upstream;
  private final String backendAddress;
  private final String version;

  private final RunningCommands running;
  private final RelayExecutor executor;
  private final PreparedStatements statements;

  private final DiagnosticStatements diagnosticStatements = new DiagnosticStatements();

  /** Made on first use, which most connections never get to. */
  private @Nullable Router router;

  /**
   * What {@link DiagnosticStatements#LAST_PREPARED} means. If the backend knows, it stands for
   * itself.
   */
  private int lastPrepared = LAST_PREPARED;

  private boolean multipleStatements;

  public Emulator(
      Client client,
      Upstream upstream,
      Greeting greeting,
      String backendAddress,
      RunningCommands running) {
    this.client = client;
    this.upstream = upstream;
    this.backendAddress = backendAddress;
    this.running = running;
    version = greeting.version();
    executor = new RelayExecutor(client, upstream, greeting.connectionId(), running);
    statements = new PreparedStatements(client.replies(), client.settings().maxStatementBytes());
    multipleStatements = Capability.has(upstream.capabilities(), Capability.MULTI_STATEMENTS);
  }

  /**
   * On the event loop, says whether a message goes straight to the backend. If not, it must be
   * given to {@link #handle}.
   */
  public boolean letsPass(ByteBuf message) {
    CommandCode command = CommandCode.of(message);
    int argument = message.readerIndex() + Packets.HEADER + 1;
    boolean passes =
        switch (command) {
          case QUERY -> executor.diagnostics == null && isPlain(message, argument);
          case PREPARE -> isPlain(message, argument);
          case EXECUTE -> executor.diagnostics == null && !namesOwn(message, argument);
          case FETCH, SEND_LONG_DATA, RESET_STATEMENT -> !namesOwn(message, argument);
          case CLOSE_STATEMENT -> diagnosticStatements.isEmpty() && !namesOwn(message, argument);
          case SET_OPTION, RESET_CONNECTION -> false;
          default -> true;
        };
    if (passes && command == CommandCode.PREPARE) {
      lastPrepared = LAST_PREPARED;
      diagnosticStatements.startPreparing();
    } else if (passes && (command == CommandCode.QUERY || command == CommandCode.EXECUTE)) {
      client.events().passedThrough();
    }
    return passes;
  }

  private boolean isPlain(ByteBuf message, int from) {
    return message.readableBytes() <= LONGEST_SCANNED
        && !KeywordPrefilter.occurIn(message, from)
        && !(mayEmulateMySql8()
            && MySql8Emulation.mayConcern(
                message.toString(from, message.writerIndex() - from, ISO_8859_1)));
  }

  private boolean mayEmulateMySql8() {
    return router == null
        ? client.settings().rewriter().reportsMySql8()
        : router.mayEmulateMySql8();
  }

  private boolean namesOwn(ByteBuf message, int at) {
    return message.writerIndex() - at >= Integer.BYTES && isOwn(message.getIntLE(at));
  }

  private boolean isOwn(int id) {
    return id == LAST_PREPARED ? lastPrepared != LAST_PREPARED : statements.contains(id);
  }

  public void handle(byte[] command) throws IOException, SQLException {
    executor.beginCommand();
    try {
      switch (CommandCode.of(command)) {
        case QUERY ->
            new QueryHandler(client, upstream, router(), executor, running)
                .run(CommandCode.argument(command), multipleStatements);
        case PREPARE -> prepare(command);
        case SET_OPTION -> {
          if (!ErrPacket.is(upstream.exchange(command, 0))) {
            multipleStatements = new PacketParser(command).skip(1).integer(2) == 0;
          }
        }
        case RESET_CONNECTION -> {
          if (!ErrPacket.is(upstream.exchange(command, 0))) {
            reset();
          }
        }
        default -> useStatement(command);
      }
    } finally {
      executor.endCommand();
    }
  }

  private void prepare(byte[] command) throws IOException, SQLException {
    lastPrepared = NO_STATEMENT;
    diagnosticStatements.startPreparing();
    WindowStatement own = null;
    byte[] sql;
    try (RelayChannel channel = executor.channel(List.of())) {
      sql = router().translate(CommandCode.argument(command), Timing.LATER, channel);
      Route route = router().route(sql, channel);
      if (!(route instanceof Route.PassThrough)) {
        statements.checkRoom(command.length);
        own = new WindowStatement(sql, route, channel, executor, upstream);
      }
    }
    if (own != null) {
      lastPrepared = own.id();
      statements.add(own.id(), own, command.length, upstream.status());
      return;
    }
    lastPrepared = LAST_PREPARED;
    byte[] reply = upstream.exchange(CommandCode.PREPARE.begin().raw(sql).toBytes(), 0);
    if (!ErrPacket.is(reply)) {
      diagnosticStatements.consider((int) new PacketParser(reply).skip(1).integer(4), sql);
    }
  }

  private void useStatement(byte[] command) throws IOException, SQLException {
    int id = (int) new PacketParser(command).skip(1).integer(4);
    if (isOwn(id)) {
      Unpooled.wrappedBuffer(command).setIntLE(1, id == LAST_PREPARED ? lastPrepared : id);
      statements.handle(command, upstream.status());
      return;
    }
    if (CommandCode.of(command) == CommandCode.EXECUTE) {
      executeOnBackend(command, diagnosticStatements.get(id));
    } else {
      diagnosticStatements.remove(id);
      upstream.forward(command);
    }
  }

  /** Executes one of the backend's own statements after one that Dormer ran. */
  private void executeOnBackend(byte[] command, byte @Nullable [] diagnosticSql)
      throws IOException, SQLException {
    Diagnostics last = executor.diagnostics;
    executor.diagnostics = null;
    try (RelayChannel channel = executor.channel(List.of())) {
      router().beforePassThrough(new Route.PassThrough(diagnosticSql != null), channel);
    }
    client.events().passedThrough();
    if (last == null
        || diagnosticSql == null
        || !DiagnosticStatements.answer(diagnosticSql, last, router(), upstream)) {
      upstream.forward(command);
    }
  }

  /** From any thread, stops the statement that Dormer is running, and says if there is one. */
  public boolean cancel(SQLException reason) {
    return executor.cancel(reason);
  }

  /** Forgets the session, as the backend does on a reset or a change of user. */
  public void reset() {
    statements.close();
    diagnosticStatements.clear();
    lastPrepared = LAST_PREPARED;
    executor.diagnostics = null;
    router = router == null ? null : router.renewed();
  }

  private Router router() {
    if (router == null) {
      router =
          new Router(
              Session.announcedAs(
                  new Product("MySQL", version),
                  client.settings().rewriter(),
                  () -> backendAddress));
    }
    return router;
  }
}
