package org.dormer.compat.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.dormer.compat.Answer;
import org.dormer.compat.Scratch;
import org.dormer.compat.clients.ProxyProcess;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Large statements, through a gateway that would exit at its first OutOfMemoryError. */
@Timeout(180)
class ProxyLimitsIT {
  private static final String NO_ROOM = "larger heap";

  private static ProxyProcess proxy;

  @BeforeAll
  static void start(@TempDir Path directory) throws Exception {
    proxy =
        new ProxyProcess(
            List.of("-Xmx64m", "-XX:+ExitOnOutOfMemoryError", "-XX:TieredStopAtLevel=1"),
            "--backend=jdbc:sqlite:" + Files.createFile(directory.resolve("empty.db")),
            "--user=ann:*2470C0C06DEE42FD1618BB99005ADCA2EC9D1E19");
  }

  @AfterAll
  static void stop() throws Exception {
    proxy.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "SELECT 1 IN (1 | ,2 | ) AS found",
        "SELECT 1 IN (1 | ,2 | ) * MEDIAN(1) OVER () > 0 AS found",
        "SELECT length('a | bcdefgh | ') > 0 AS found",
        "SELECT length('€ | b''defgh | ') > 0 AS found"
      })
  void aStatementOfAnySizeIsAnsweredOrRefused(String head, String piece, String tail)
      throws SQLException {
    try (Connection client = connect()) {
      int pieces = 40_000;
      assertThat(Answer.of(client, head + piece.repeat(pieces) + tail).lines())
          .containsExactly("(1)");
      assertThatThrownBy(
              () -> {
                for (int more = pieces; ; more += more / 3) {
                  assertThat(Answer.of(client, head + piece.repeat(more) + tail).lines())
                      .containsExactly("(1)");
                }
              })
          .hasMessageContaining(NO_ROOM);
      String huge = head + piece.repeat((7 << 20) / piece.length()) + tail;
      assertThatThrownBy(() -> Answer.of(client, huge)).hasMessageContaining(NO_ROOM);
      assertThat(Answer.of(client, "SELECT 2").lines()).containsExactly("(2)");
    }
  }

  @Test
  void preparedStatementsHoldTheirMemoryUntilTheyAreClosed() throws SQLException {
    try (Connection client = connect()) {
      prepareUntilRefused(client).get(0).close();
      prepare(client).close();
    }
  }

  @Test
  void preparedStatementsNeverKeepATransactionFromItsEnd() throws SQLException {
    try (Connection client = connect();
        Connection other = connect()) {
      Scratch.execute(client, "CREATE TABLE kept (n INT)");
      client.setAutoCommit(false);
      Scratch.execute(client, "INSERT INTO kept VALUES (1)");
      prepareUntilRefused(client);
      prepareUntilRefused(other);
      client.commit();
      assertThat(Answer.of(other, "SELECT n FROM kept").lines()).containsExactly("(1)");
    }
  }

  /** Two of these do not fit at once. */
  @Test
  void largeStatementsTakeTurns() throws Exception {
    Callable<List<String>> large =
        () -> {
          try (Connection client = connect()) {
            return Answer.of(client, "SELECT 1 IN (1" + ",2".repeat(90_000) + ") AS found").lines();
          }
        };
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (Future<List<String>> answer : threads.invokeAll(Collections.nCopies(6, large))) {
        assertThat(answer.get()).containsExactly("(1)");
      }
    } finally {
      threads.shutdownNow();
    }
  }

  @Test
  void theLargestPacketFollowsTheHeap() throws SQLException {
    try (Connection client = connect();
        Statement statement = client.createStatement()) {
      assertThat(Answer.of(client, "SELECT @@max_allowed_packet").lines())
          .singleElement()
          .satisfies(
              size ->
                  assertThat(Long.parseLong(size.replaceAll("\\D", "")))
                      .isBetween(7L << 20, 8L << 20));
      assertThatThrownBy(() -> statement.execute("SELECT 1" + " ".repeat(60 << 20)))
          .hasMessageContaining("bigger than the proxy's limit");
    }
  }

  private static List<PreparedStatement> prepareUntilRefused(Connection client) {
    List<PreparedStatement> open = new ArrayList<>();
    assertThatThrownBy(
            () -> {
              while (open.size() < 100) {
                open.add(prepare(client));
              }
            })
        .hasMessageContaining(NO_ROOM);
    return open;
  }

  private static PreparedStatement prepare(Connection client) throws SQLException {
    PreparedStatement statement =
        client.prepareStatement("SELECT ? IN (1" + ",2".repeat(10_000) + ")");
    statement.getMetaData(); // Until now the server has not been asked.
    return statement;
  }

  private static Connection connect() throws SQLException {
    return DriverManager.getConnection(
        "jdbc:mariadb://127.0.0.1:%d/main?useServerPrepStmts=true&cachePrepStmts=false&sslMode=disable"
            .formatted(proxy.port()),
        "ann",
        "password");
  }
}
