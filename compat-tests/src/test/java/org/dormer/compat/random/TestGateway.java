package org.dormer.compat.random;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.dormer.compat.Scratch;
import org.dormer.evaluator.spill.MemoryBudget;
import org.dormer.proxy.gateway.Account;
import org.dormer.proxy.gateway.Gateway;
import org.dormer.proxy.gateway.database.Database;
import org.dormer.proxy.server.Events;
import org.dormer.proxy.server.ProxyServer;
import org.dormer.proxy.server.ServerSettings;
import org.dormer.rewriter.session.Mode;
import org.dormer.rewriter.session.Settings;

/** A gateway in this process, on a file from {@link Scratch#onSqliteOfClassPath}. */
final class TestGateway implements AutoCloseable {
  private static final String USER = "ann";
  private static final String PASSWORD = "secret";
  private static final int CLIENTS = 4;
  private static final int MAX_BYTES = 64 << 20;

  private final List<Connection> connections = new ArrayList<>();
  private final Database database;
  private final ProxyServer server;

  TestGateway(Scratch file, Mode mode, long memory) throws IOException, SQLException {
    String url = file.vendor().getMetaData().getURL() + "?synchronous=off";
    Settings settings =
        new Settings(
            mode, new MemoryBudget(memory), Path.of("target"), Long.MAX_VALUE, false, true);
    database =
        new Database(
            new Database.Source(url, new Properties(), List.of(), CLIENTS, MAX_BYTES), settings);
    server =
        new ProxyServer(
            new ServerSettings(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                List.of(),
                CLIENTS,
                Duration.ofSeconds(30),
                MAX_BYTES,
                null,
                false,
                settings),
            new Gateway(database, List.of(new Account(USER, Account.hash(PASSWORD).substring(1)))),
            new Events() {});
  }

  /** A connection of Connector/J's. */
  Connection connect(String... options) throws SQLException {
    String url =
        "jdbc:mysql://127.0.0.1:%d/main?%s"
            .formatted(server.address().getPort(), String.join("&", options));
    Connection connection = DriverManager.getConnection(url, USER, PASSWORD);
    connections.add(connection);
    return connection;
  }

  @Override
  public void close() throws SQLException {
    for (Connection connection : connections) {
      connection.close();
    }
    server.close();
    database.close();
  }
}
