package org.dormer.proxy.gateway;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.dormer.evaluator.spill.MemoryBudget;
import org.dormer.proxy.gateway.database.Database;
import org.dormer.proxy.server.Events;
import org.dormer.proxy.server.ProxyServer;
import org.dormer.proxy.server.QueryReport;
import org.dormer.proxy.server.ServerSettings;
import org.dormer.rewriter.session.Mode;
import org.dormer.rewriter.session.Settings;

/** A gateway on a new SQLite file, for the users ann and bob. */
final class SqliteGateway implements Events, AutoCloseable {
  static final int MEMORY = 1 << 20;
  static final int MAX_BYTES = 4 << 20;
  static final int SPILL_LIMIT = 100 << 20;

  final BlockingQueue<QueryReport> reports = new LinkedBlockingQueue<>();
  final AtomicInteger passed = new AtomicInteger();

  private final MemoryBudget memory = new MemoryBudget(MEMORY);
  private final List<Connection> connections = new ArrayList<>();
  private final Database database;
  private final ProxyServer server;

  SqliteGateway(Path directory, int poolSize) throws IOException, SQLException {
    String url = "jdbc:sqlite:" + Files.createTempFile(directory, "served", ".db");
    Settings settings = new Settings(Mode.AUTO, memory, directory, SPILL_LIMIT, false, true);
    database =
        new Database(
            new Database.Source(url, new Properties(), List.of(), poolSize, MAX_BYTES), settings);
    server =
        new ProxyServer(
            new ServerSettings(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                List.of(),
                50,
                Duration.ofSeconds(30),
                MAX_BYTES,
                null,
                false,
                settings),
            new Gateway(database, List.of(account("ann"), account("bob"))),
            this);
  }

  private static Account account(String name) {
    return new Account(name, Account.hash(name + "'s secret").substring(1));
  }

  @Override
  public void emulated(QueryReport report) {
    reports.add(report);
  }

  @Override
  public void passedThrough() {
    passed.incrementAndGet();
  }

  int port() {
    return server.address().getPort();
  }

  MemoryBudget memory() {
    return memory;
  }

  Connection connect(String... options) throws SQLException {
    return connectAs("ann", "ann's secret", "main", options);
  }

  Connection connectAs(String user, String password, String name, String... options)
      throws SQLException {
    Connection connection =
        DriverManager.getConnection(
            "jdbc:mysql://127.0.0.1:%d/%s?%s".formatted(port(), name, String.join("&", options)),
            user,
            password);
    connections.add(connection);
    return connection;
  }

  static void execute(Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  static List<String> rows(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return rows(statement.executeQuery(sql));
    }
  }

  static List<String> rows(ResultSet result) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      StringJoiner row = new StringJoiner("|");
      for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
        row.add(result.getString(column));
      }
      rows.add(row.toString());
    }
    return rows;
  }

  static int errorOf(Connection connection, String sql) {
    return assertThatExceptionOfType(SQLException.class)
        .as(sql)
        .isThrownBy(() -> execute(connection, sql))
        .actual()
        .getErrorCode();
  }

  @Override
  public void close() throws SQLException {
    for (Connection connection : connections) {
      connection.abort(Runnable::run);
    }
    server.close();
    database.close();
  }
}
