package org.dormer.proxy.gateway;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.sql.SQLException;
import org.dormer.driver.wire.CharacterSet;
import org.dormer.proxy.gateway.database.Cancellation;
import org.dormer.proxy.gateway.session.GatewaySession;
import org.dormer.proxy.gateway.session.Identity;
import org.dormer.proxy.gateway.statement.MySqlError;
import org.dormer.proxy.protocol.CommandCode;
import org.dormer.proxy.protocol.Login;
import org.dormer.proxy.protocol.OkPacket;
import org.dormer.proxy.protocol.PacketParser;
import org.dormer.proxy.server.Client;
import org.dormer.proxy.server.Handler;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers the commands of one client of the gateway. */
final class GatewayHandler implements Handler, Identity {
  private static final Logger LOG = LoggerFactory.getLogger(GatewayHandler.class);

  private final Gateway gateway;
  private final Client client;
  private final long id;
  private final GatewayAuthentication authentication;
  private final Cancellation cancellation = new Cancellation();

  /** Both are null until the client is logged in. */
  private volatile @Nullable Login login;

  private @Nullable GatewaySession session;

  GatewayHandler(Gateway gateway, Client client, long id) {
    this.gateway = gateway;
    this.client = client;
    this.id = id;
    authentication = new GatewayAuthentication(gateway, client);
  }

  @Override
  public void connect() throws IOException, SQLException {
    logIn(authentication.greet(id));
  }

  private void logIn(Login claimed) throws IOException, SQLException {
    authentication.check(claimed);
    login = claimed;
    restart(claimed);
  }

  private void restart(Login as) throws IOException, SQLException {
    endSession();
    CharacterSet charset = CharacterSet.ofLogin(as.collation());
    session = new GatewaySession(client, this, charset, gateway.database(), cancellation);
    acknowledge(session);
  }

  @Override
  public void handle(byte[] command) throws IOException, SQLException {
    GatewaySession current = requireNonNull(session);
    cancellation.beginCommand();
    try {
      dispatch(command, current, requireNonNull(login));
    } catch (SQLException e) {
      boolean lost = current.connection().isLost();
      if (lost || MySqlError.UNREACHABLE.is(e)) {
        LOG.warn("The database failed {}", client.address());
        client.events().backendFailed();
      }
      if (!lost && CommandCode.of(command) != CommandCode.CHANGE_USER) {
        throw e;
      }
      client.end(e);
    }
  }

  private void dispatch(byte[] command, GatewaySession current, Login as)
      throws IOException, SQLException {
    switch (CommandCode.of(command)) {
      case QUERY -> client.replies().send(current.query(CommandCode.argument(command)));
      case PREPARE -> current.prepare(CommandCode.argument(command));
      case EXECUTE, SEND_LONG_DATA, CLOSE_STATEMENT, RESET_STATEMENT, FETCH ->
          current.handlePrepared(command);
      case PING -> acknowledge(current);
      case INIT_DB -> {
        current.use(CommandCode.argument(command));
        acknowledge(current);
      }
      case PROCESS_KILL -> {
        kill(new PacketParser(command).skip(1).integer(4), false);
        acknowledge(current);
      }
      // Whatever the client asks for, statements run one at a time.
      case SET_OPTION -> client.replies().end(OkPacket.of(current.connection().status()));
      case RESET_CONNECTION -> restart(as);
      case CHANGE_USER -> logIn(as.changeUser(command));
      case QUIT -> client.disconnect();
      default ->
          throw MySqlError.UNKNOWN_COMMAND.because("The gateway does not know this command.");
    }
  }

  private void acknowledge(GatewaySession current) throws IOException, SQLException {
    client.replies().send(OkPacket.of(current.connection().status()));
  }

  @Override
  public long connectionId() {
    return id;
  }

  @Override
  public String user() {
    return requireNonNull(login).user() + "@" + client.address().getHostString();
  }

  @Override
  public void kill(long connectionId, boolean onlyQuery) throws SQLException {
    GatewayHandler target = gateway.find(connectionId);
    Login owner = target == null ? null : target.login;
    if (target == null || owner == null || !owner.user().equals(requireNonNull(login).user())) {
      throw MySqlError.UNKNOWN_THREAD.because("You have no connection " + connectionId + ".");
    } else if (onlyQuery) {
      target.cancellation.request();
    } else {
      target.client.disconnect();
    }
  }

  @Override
  public boolean hasUnfinishedWork() {
    return session != null && session.connection().inTransaction();
  }

  @Override
  public void interrupt() {
    cancellation.abandon();
  }

  @Override
  public void close() {
    gateway.forget(id);
    endSession();
  }

  private void endSession() {
    try (GatewaySession ended = session) {
      session = null;
    } catch (SQLException e) {
      LOG.warn("Could not roll back for {}: SQLSTATE {}", client.address(), e.getSQLState());
    }
  }
}
