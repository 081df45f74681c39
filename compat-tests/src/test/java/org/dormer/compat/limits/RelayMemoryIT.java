package org.dormer.compat.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.dormer.compat.Answer;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.clients.ProxyProcess;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Many clients and wide rows, through a relay that would exit at its first OutOfMemoryError. */
@Timeout(180)
class RelayMemoryIT {
  @RegisterExtension
  static final Scratch database =
      Scratch.on(Server.MARIADB)
          .with(
              "CREATE TABLE wide (id INT PRIMARY KEY, b LONGBLOB)",
              "INSERT INTO wide SELECT seq, REPEAT(MD5(seq), 1 << 18) FROM seq_1_to_12");

  private static ProxyProcess relay;

  @BeforeAll
  static void start() throws Exception {
    relay =
        new ProxyProcess(
            List.of("-Xmx64m", "-XX:+ExitOnOutOfMemoryError", "-XX:TieredStopAtLevel=1"),
            "--backend=mysql://127.0.0.1:" + Server.MARIADB.port(),
            "--mode=always");
  }

  @AfterAll
  static void stop() throws Exception {
    if (relay != null) {
      relay.close();
    }
  }

  @Test
  void moreQueriesThanFitAtOnceAllFinish() throws Exception {
    assertAllGetTheServersRows(
        60, "SELECT MD5(seq), RANK() OVER (ORDER BY UNHEX(MD5(seq))) FROM seq_1_to_20000");
  }

  @Test
  void manyClientsWithWideRowsAllFinish() throws Exception {
    assertAllGetTheServersRows(
        24, "SELECT REPEAT(UNHEX(MD5(seq)), 1 << 16), RANK() OVER (ORDER BY -seq) FROM seq_1_to_6");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id, b, RANK() OVER (ORDER BY -id) FROM wide",
        "SELECT id, LAG(b) OVER (ORDER BY -id) FROM wide",
        "SELECT id, RANK() OVER (ORDER BY b) FROM wide",
        "SELECT * FROM (SELECT *, RANK() OVER (PARTITION BY id % 3 ORDER BY id) n FROM wide) d"
            + " WHERE n < 3"
      })
  void rowsOfAnEighthOfTheHeapPass(String sql) throws Exception {
    assertAllGetTheServersRows(1, sql);
  }

  @Test
  void aKeyThatCannotFitIsRefusedAndTheConnectionGoesOn() throws SQLException {
    try (Connection client = connect(relay.port())) {
      String sql =
          "SELECT RANK() OVER (ORDER BY CONVERT(LEFT(b, 6000000) USING utf8mb4)) FROM wide";
      assertThatThrownBy(() -> Answer.of(client, sql)).hasMessageContaining("too wide for a heap");
      assertThat(Answer.of(client, "SELECT RANK() OVER ()").lines()).containsExactly("(1)");
    }
  }

  @Test
  void clientsThatStopReadingKeepNobodyWaiting() throws Exception {
    List<Connection> stalled = new ArrayList<>();
    try {
      for (int client = 0; client < 6; client++) {
        stalled.add(connect(relay.port()));
        stream(stalled.get(client), "SELECT b, ROW_NUMBER() OVER () FROM wide WHERE id < 5").next();
      }
      assertAllGetTheServersRows(1, "SELECT b, ROW_NUMBER() OVER () FROM wide WHERE id = 1");
    } finally {
      for (Connection client : stalled) {
        client.abort(Runnable::run);
      }
    }
  }

  private static void assertAllGetTheServersRows(int clients, String sql) throws Exception {
    long expected = checksum(Server.MARIADB.port(), sql);
    Callable<Long> client = () -> checksum(relay.port(), sql);
    ExecutorService threads = Executors.newFixedThreadPool(clients);
    try {
      for (Future<Long> answer : threads.invokeAll(Collections.nCopies(clients, client))) {
        assertThat(answer.get()).isEqualTo(expected);
      }
    } finally {
      threads.shutdownNow();
    }
  }

  /** Of the rows, in any order. */
  private static long checksum(int port, String sql) throws SQLException {
    try (Connection client = connect(port);
        ResultSet rows = stream(client, sql)) {
      long sum = 0;
      int width = rows.getMetaData().getColumnCount();
      while (rows.next()) {
        int hash = 0;
        for (int column = 1; column <= width; column++) {
          Object value = rows.getObject(column);
          hash =
              31 * hash
                  + (value instanceof byte[] bytes
                      ? Arrays.hashCode(bytes)
                      : ("" + value).hashCode());
        }
        sum += (long) hash * hash;
      }
      return sum;
    }
  }

  private static ResultSet stream(Connection client, String sql) throws SQLException {
    Statement statement = client.createStatement();
    statement.setFetchSize(Integer.MIN_VALUE);
    return statement.executeQuery(sql);
  }

  private static Connection connect(int port) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:mysql://127.0.0.1:%d/%s?user=root".formatted(port, database.vendor().getCatalog()));
  }
}
