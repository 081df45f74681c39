package org.dormer.compat.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.IsolatedDrivers;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What only a whole process shows: signals, the monitor's port, and drivers from a path. */
@Timeout(180)
class OperationIT {
  private static final String ANN = "--user=ann:*2470C0C06DEE42FD1618BB99005ADCA2EC9D1E19";

  @TempDir Path directory;

  @Test
  void sigtermWaitsForATransactionAndHealthSaysSo() throws Exception {
    String url = "jdbc:sqlite:" + Files.createFile(directory.resolve("shop.db"));
    try (ProxyProcess proxy = new ProxyProcess("--backend", url, ANN, "--monitor=127.0.0.1:0");
        Connection client = connect(proxy);
        Statement statement = client.createStatement()) {
      String monitor = "http://" + proxy.awaitLog("metrics on (\\S+)").group(1);
      statement.execute("CREATE TABLE t (x)");
      statement.execute("BEGIN");
      statement.execute("INSERT INTO t VALUES (1)");
      assertThat(get(monitor + "/health").getResponseCode()).isEqualTo(200);
      assertThat(get(monitor + "/other").getResponseCode()).isEqualTo(404);
      assertThat(new String(get(monitor + "/metrics").getInputStream().readAllBytes(), UTF_8))
          .contains("dormer_connections_open 1.0", "{route=\"passed\"} 2.0", "jvm_memory_used");

      proxy.terminate();
      while (get(monitor + "/health").getResponseCode() != 503) {
        Thread.sleep(20);
      }
      statement.execute("COMMIT");
      assertThat(proxy.awaitExit()).isEqualTo(143);
      assertThat(proxy.log()).contains("Stopped").doesNotContain("SLF4J", "Exception");
    }
    try (Connection direct = DriverManager.getConnection(url)) {
      assertThat(Answer.of(direct, "SELECT x FROM t").lines()).containsExactly("(1)");
    }
  }

  @Test
  void aDatabaseWithoutWindowsGetsThem() throws Exception {
    Path jar = Path.of("target", "dependency", "h2-old.jar");
    String url = "jdbc:h2:" + directory.resolve("old");
    try (ProxyProcess proxy = new ProxyProcess("--backend", url, ANN, "--driver-jar=" + jar);
        Connection client = connect(proxy);
        Statement statement = client.createStatement()) {
      statement.execute("CREATE TABLE t (id INT, name VARCHAR(9), price DECIMAL(5, 2))");
      statement.execute("INSERT INTO t VALUES (1, 'a', 1.50), (2, 'b', 2.25)");
      assertThat(
              statement.executeUpdate(
                  "INSERT INTO t SELECT 2 + RANK() OVER (ORDER BY id), name, 1 FROM t"))
          .isEqualTo(2);
      String query =
          "SELECT name, SUM(price) OVER (PARTITION BY name ORDER BY id) FROM t WHERE id > ? ORDER BY id LIMIT 3";
      assertThat(Answer.ofPrepared(client, query, 0).lines())
          .containsExactly("('a', 1.50)", "('b', 2.25)", "('a', 2.50)");
    }
  }

  @Test
  void anotherDatabaseIsServedThroughItsOwnDriver() throws Exception {
    Path jar = Path.of("target", "dependency", "h2.jar");
    String url = "jdbc:h2:" + directory.resolve("shop");
    try (Connection direct = new IsolatedDrivers(List.of(jar)).connect(url, new Properties());
        Statement statement = direct.createStatement()) {
      statement.execute(String.join(";", Chores.SET_UP));
    }
    try (ProxyProcess proxy = new ProxyProcess("--backend", url, ANN, "--driver-jar=" + jar);
        Connection client = connect(proxy);
        Statement statement = client.createStatement()) {
      assertThat(JdbcClient.CONNECTOR_J.doChores(login(proxy), false)).isEqualTo(Chores.TRANSCRIPT);
      assertThat(Answer.of(client, "SHOW COLUMNS FROM notes LIKE 'body'").lines())
          .singleElement()
          .asString()
          .contains("varchar(100)");

      ResultSet row =
          statement.executeQuery(
              "SELECT 1.50, CAST(1e70 AS DECIMAL(80)), TRUE, DATE '2024-02-29', X'00FF' AS `a b`");
      List<String> types = new ArrayList<>();
      for (int column = 1; column <= 5; column++) {
        types.add(row.getMetaData().getColumnTypeName(column));
      }
      assertThat(types).containsExactly("DECIMAL", "VARCHAR", "BIGINT", "DATE", "TINYBLOB");
      assertThat(row.next()).isTrue();
      assertThat(row.getString(1)).isEqualTo("1.50");
      assertThat(row.getString(2)).isEqualTo("1" + "0".repeat(70));
      assertThat(row.getBytes("a b")).containsExactly(0, -1);

      Path other = directory.resolve("other.txt");
      for (String sql :
          List.of("SCRIPT TO '%s'", "SELECT FILE_WRITE('a', '%s')", "CREATE ALIAS f AS '%s'")) {
        assertThatThrownBy(() -> statement.execute(sql.formatted(other)))
            .hasMessageStartingWith("The gateway does not allow");
      }
      assertThat(other).doesNotExist();
    }
  }

  @Test
  void aGatewayToMySqlKeepsValuesAndSurvivesALostConnection() throws Exception {
    try (Scratch database =
            Scratch.on(Server.MYSQL_5_7).with(Chores.SET_UP.toArray(String[]::new));
        ProxyProcess proxy =
            new ProxyProcess(
                "--backend=" + database.url(Account.OWNER),
                ANN,
                "--driver-jar=target/dependency/mysql-connector.jar");
        Connection client = connect(proxy)) {
      database.execute(
          "CREATE TABLE odd (flag TINYINT(1), year YEAR, huge BIGINT UNSIGNED)",
          "INSERT INTO odd VALUES (5, 2020, 18446744073709551615)");
      ResultSet row = client.createStatement().executeQuery("SELECT *, CONNECTION_ID() FROM odd");
      assertThat(row.next()).isTrue();
      assertThat(List.of(row.getString(1), row.getString(2), row.getString(3)))
          .containsExactly("5", "2020", "18446744073709551615");

      database.execute("KILL " + row.getLong(4));
      assertThatThrownBy(() -> Answer.of(client, "SELECT 1")).isInstanceOf(SQLException.class);
      assertThat(client.isValid(10)).isFalse();
      assertThat(JdbcClient.CONNECTOR_J.doChores(login(proxy), true)).isEqualTo(Chores.TRANSCRIPT);
    }
  }

  private static Login login(ProxyProcess proxy) {
    return new Login(proxy.port(), "ann", "password", "");
  }

  private static Connection connect(ProxyProcess proxy) throws SQLException {
    return JdbcClient.CONNECTOR_J.connect(login(proxy), false);
  }

  private static HttpURLConnection get(String url) throws IOException {
    return (HttpURLConnection) URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
  }
}
