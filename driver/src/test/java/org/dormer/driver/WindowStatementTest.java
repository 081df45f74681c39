package org.dormer.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.net.URL;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlite.Function;
import org.sqlite.SQLiteConnection;

/** The life of window queries and their results, on current SQLite. */
final class WindowStatementTest {
  private static final String RANKS = "SELECT x, RANK() OVER (ORDER BY x) AS r FROM t ORDER BY x";
  private static final String COUNTER =
      "(WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT %d) SELECT i FROM n)";
  private static final String LARGE =
      "SELECT i, RANK() OVER (ORDER BY -i) FROM " + COUNTER.formatted(60_000);

  /** Every connection of this class shares this budget, and no other does. */
  private static final String URL =
      "jdbc:dormer:sqlite::memory:?dormer.mode=always&dormer.memory=33m";

  private Connection connection;
  private Statement statement;

  @BeforeEach
  void connect() throws SQLException {
    connection = DriverManager.getConnection(URL);
    statement = connection.createStatement();
    statement.executeUpdate("CREATE TABLE t (x INT); INSERT INTO t VALUES (10), (20), (20)");
  }

  @AfterEach
  void nothingIsLeft() throws Exception {
    connection.close();
    assertThat(reserved()).isZero();
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().startsWith("dormer")) {
        thread.join(5000);
        assertThat(thread.isAlive()).as(thread.getName()).isFalse();
      }
    }
  }

  @Test
  void executeYieldsOneResultAndNoCount() throws SQLException {
    assertThat(statement.execute(RANKS)).isTrue();
    ResultSet result = statement.getResultSet();
    assertThat(statement.getUpdateCount()).isEqualTo(-1);
    assertThat(result.getStatement()).isSameAs(statement);
    assertThat(rows(result)).containsExactly("10 1", "20 2", "20 2");
    assertThat(statement.getMoreResults()).isFalse();
    assertThat(result.isClosed()).isTrue();
    assertThat(statement.getResultSet()).isNull();
    assertThat(statement.getUpdateCount()).isEqualTo(-1);
    assertThat(statement.execute("DELETE FROM t")).isFalse();
    assertThat(statement.getUpdateCount()).isEqualTo(3);
  }

  @Test
  void eachExecutionClosesTheLastResult() throws SQLException {
    statement.executeQuery("SELECT x FROM t").next();
    ResultSet windowed = statement.executeQuery(RANKS);
    assertThat(windowed.getObject("r", Long.class)).isEqualTo(1);
    connection.createStatement().execute("VACUUM"); // Fails while any statement is active.
    statement.executeQuery("SELECT 1");
    assertThat(windowed.isClosed()).isTrue();
    assertThatThrownBy(() -> windowed.getInt(1)).hasMessageContaining("closed");
  }

  @Test
  void maxRowsCapsTheResultAndNotThePull() throws SQLException {
    statement.setMaxRows(1);
    assertThat(rows(statement.executeQuery("SELECT x, SUM(x) OVER () FROM t ORDER BY x")))
        .containsExactly("10 50");
  }

  @Test
  void closeOnCompletionFollowsTheResult() throws SQLException {
    statement.closeOnCompletion();
    statement.executeQuery(RANKS);
    ResultSet result = statement.executeQuery(RANKS);
    assertThat(statement.isClosed()).isFalse();
    result.close();
    assertThat(statement.isClosed()).isTrue();
    assertThatThrownBy(() -> statement.executeQuery(RANKS)).hasMessageContaining("closed");
  }

  @Test
  void aQueryIsNoUpdate() throws SQLException {
    assertThatThrownBy(connection.prepareStatement(RANKS)::executeUpdate)
        .hasMessage(
            catchThrowable(connection.prepareStatement("SELECT 1")::executeUpdate).getMessage());
  }

  @Test
  void parametersAreCapturedWhenTheyAreSet() throws SQLException {
    PreparedStatement prepared =
        connection.prepareStatement(
            "SELECT hex(?), ?, NTILE(?) OVER (ORDER BY x), ? FROM t ORDER BY x");
    assertThat(prepared.getParameterMetaData().getParameterCount()).isEqualTo(4);
    assertThat(prepared.getMetaData().getColumnLabel(1)).isEqualTo("hex(?)");
    byte[] bytes = {1, 2};
    prepared.setBytes(1, bytes);
    bytes[0] = 9;
    prepared.setCharacterStream(2, new StringReader("abcdef"), 3);
    prepared.setInt(3, 2);
    assertThat(rows(prepared.executeQuery()))
        .containsExactly("0102 abc 1 null", "0102 abc 1 null", "0102 abc 2 null");
    prepared.setBinaryStream(1, new ByteArrayInputStream(bytes), 1);
    prepared.setInt(3, 3);
    assertThat(rows(prepared.executeQuery()))
        .containsExactly("09 abc 1 null", "09 abc 2 null", "09 abc 3 null");
  }

  @Test
  void everyWayOfEndingAResultFreesIt() throws Exception {
    ResultSet result = statement.executeQuery(LARGE);
    assertThat(reserved()).isPositive();
    result.close();
    assertThat(reserved()).isZero();

    assertThat(rows(statement.executeQuery(LARGE))).hasSize(60_000);
    assertThat(reserved()).isZero();

    statement.executeQuery(LARGE);
    statement.close();
    assertThat(reserved()).isZero();

    connection.createStatement().executeQuery(LARGE);
    for (int attempt = 0; attempt < 100 && reserved() > 0; attempt++) {
      System.gc();
      connection.createStatement().execute("SELECT 1 LIMIT 0");
    }
    assertThat(reserved()).isZero();

    result = connection.createStatement().executeQuery(LARGE);
    connection.close();
    assertThat(result.isClosed()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"i < 0", "i % 100 = 0"})
  void aTimeoutStopsAnEndlessPull(String filter) throws SQLException {
    statement.setQueryTimeout(1);
    assertThatThrownBy(() -> statement.executeQuery(endless(filter)))
        .isInstanceOf(SQLTimeoutException.class);
    assertThat(rows(statement.executeQuery(RANKS))).hasSize(3);
  }

  @Test
  void aCancelStopsTheQueryAndKeepsTheTransaction() throws Exception {
    connection.setAutoCommit(false);
    statement.execute("INSERT INTO t VALUES (30)");
    runAtEachCall(statement::cancel);
    assertThatThrownBy(() -> statement.executeQuery(endless("i = 1 AND act()")))
        .hasMessageContaining("interrupted");
    assertThat(rows(statement.executeQuery(RANKS))).hasSize(4);
  }

  @Test
  void aCancelAfterTheQueryHitsNoOtherStatement() throws SQLException {
    statement.executeQuery(RANKS);
    runAtEachCall(statement::cancel);
    assertThat(rows(connection.createStatement().executeQuery("SELECT act() FROM t"))).hasSize(3);
  }

  @Test
  void closingTheConnectionStopsTheQuery() throws Exception {
    CountDownLatch started = new CountDownLatch(1);
    runAtEachCall(started::countDown);
    CompletableFuture<Throwable> outcome =
        CompletableFuture.supplyAsync(
            () -> catchThrowable(() -> statement.executeQuery(endless("i = 1 AND act()"))));
    started.await();
    connection.close();
    assertThat(outcome.get()).hasMessageContaining("interrupted");
  }

  private interface Action {
    void run() throws SQLException;
  }

  /** Defines the SQL function {@code act()}. */
  private void runAtEachCall(Action action) throws SQLException {
    Function.create(
        connection.unwrap(SQLiteConnection.class),
        "act",
        new Function() {
          @Override
          protected void xFunc() throws SQLException {
            action.run();
            result(1);
          }
        });
  }

  private static String endless(String filter) {
    return "SELECT SUM(i) OVER () FROM " + COUNTER.formatted(-1) + " WHERE " + filter;
  }

  private static long reserved() throws SQLException {
    return Options.parse(URL, new Properties(), new Properties()).settings().memory().reserved();
  }

  private static List<String> rows(ResultSet result) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      List<String> cells = new ArrayList<>();
      for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
        cells.add(result.getString(column));
      }
      rows.add(String.join(" ", cells));
    }
    return rows;
  }
}
