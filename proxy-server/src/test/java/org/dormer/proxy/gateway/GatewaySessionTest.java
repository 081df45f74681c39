package org.dormer.proxy.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.dormer.proxy.gateway.SqliteGateway.errorOf;
import static org.dormer.proxy.gateway.SqliteGateway.execute;
import static org.dormer.proxy.gateway.SqliteGateway.rows;

import com.mysql.cj.jdbc.JdbcConnection;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.Arrays;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GatewaySessionTest extends GatewayFixture {
  private static final String ENDLESS =
      "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n";

  @Test
  void onlyTheRightPasswordLogsIn() throws SQLException {
    for (String[] login :
        new String[][] {{"ann", "bob's secret"}, {"ann", ""}, {"eve", "ann's secret"}, {"", ""}}) {
      assertThatThrownBy(() -> gateway.connectAs(login[0], login[1], "main"))
          .hasMessageContaining("Access denied");
    }
    assertThatThrownBy(() -> gateway.connectAs("ann", "ann's secret", "other"))
        .hasMessageContaining("Unknown database 'other'");
    Connection switched = gateway.connect("defaultAuthenticationPlugin=caching_sha2_password");
    assertThat(rows(switched, "SELECT USER(), DATABASE()")).containsExactly("ann@127.0.0.1|main");
  }

  @Test
  void aHashIsMySqlsOwn() {
    assertThat(Account.hash("password")).isEqualTo("*2470C0C06DEE42FD1618BB99005ADCA2EC9D1E19");
  }

  @Test
  void aFailedChangeOfUserEndsTheConnection() {
    assertThatThrownBy(() -> client.unwrap(JdbcConnection.class).changeUser("bob", "wrong"))
        .isInstanceOf(SQLException.class);
    assertThatThrownBy(() -> rows(client, "SELECT 1")).isInstanceOf(SQLException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"reconnect", "reset", "change user"})
  void noStateReachesTheNextClient(String how) throws IOException, SQLException {
    String planned = "SELECT count(DISTINCT x) OVER () FROM mine LIMIT 0";
    try (SqliteGateway single = new SqliteGateway(directory, 1)) {
      Connection next = single.connect();
      execute(
          next,
          "CREATE TABLE t (x)",
          "CREATE TEMP TABLE mine (x)",
          planned,
          "PRAGMA foreign_keys = ON",
          "BEGIN",
          "INSERT INTO t VALUES (1)");
      switch (how) {
        case "reset" -> next.unwrap(JdbcConnection.class).resetServerState();
        case "change user" -> next.unwrap(JdbcConnection.class).changeUser("bob", "bob's secret");
        default -> {
          next.abort(Runnable::run);
          next = single.connect();
        }
      }
      assertThat(rows(next, "SELECT count(*), last_insert_rowid() FROM t")).containsExactly("0|0");
      assertThat(rows(next, "SELECT * FROM pragma_foreign_keys")).containsExactly("0");
      assertThat(errorOf(next, "SELECT * FROM mine")).isEqualTo(1146);
      assertThat(errorOf(next, planned)).isEqualTo(1146);
    }
  }

  @Test
  void aFullPoolIsAnErrorThatPasses() throws IOException, SQLException {
    try (SqliteGateway single = new SqliteGateway(directory, 1)) {
      Connection first = single.connect();
      Connection second = single.connect();
      execute(first, "SELECT 1");
      assertThat(errorOf(second, "SELECT 1")).isEqualTo(1040);
      first.close();
      assertThat(rows(single.connect(), "SELECT 1")).containsExactly("1");
    }
  }

  @Test
  void transactionsFollowMySql() throws SQLException {
    Connection other = gateway.connect();
    execute(client, "CREATE TABLE t (x)", "SAVEPOINT idle", "INSERT INTO t VALUES (1)");
    client.setAutoCommit(false);
    execute(client, "INSERT INTO t VALUES (2)");
    Savepoint savepoint = client.setSavepoint();
    execute(client, "INSERT INTO t VALUES (3)");
    client.rollback(savepoint);
    assertThat(rows(other, "SELECT x FROM t")).containsExactly("1");
    client.setAutoCommit(true);
    execute(
        client,
        "BEGIN",
        "INSERT INTO t VALUES (4)",
        "START TRANSACTION",
        "DELETE FROM t",
        "ROLLBACK");
    assertThat(rows(other, "SELECT x FROM t")).containsExactly("1", "2", "4");
  }

  @Test
  void afterSqliteRollsBackByItselfNothingIsCommittedUnasked() throws SQLException {
    execute(client, "CREATE TABLE t (x UNIQUE)", "BEGIN", "INSERT INTO t VALUES (1)");
    assertThat(errorOf(client, "INSERT OR ROLLBACK INTO t VALUES (1)")).isEqualTo(1062);
    execute(client, "INSERT INTO t VALUES (2)", "ROLLBACK");
    assertThat(rows(client, "SELECT x FROM t")).isEmpty();
  }

  @Test
  void aCommitThatIsLockedOutFailsAndCanBeRepeated() throws SQLException {
    Connection reader = gateway.connect();
    execute(client, "CREATE TABLE t (x)", "PRAGMA user_version = 1");
    execute(reader, "BEGIN", "SELECT * FROM t");
    assertThat(errorOf(client, "INSERT INTO t VALUES (1)")).isEqualTo(1205);
    execute(client, "BEGIN", "INSERT INTO t VALUES (2)");
    assertThat(errorOf(client, "COMMIT")).isEqualTo(1205);
    execute(reader, "COMMIT");
    execute(client, "COMMIT");
    assertThat(rows(reader, "SELECT x FROM t")).containsExactly("2");
  }

  @Test
  void readOnlyAndRowLimitsAreHonoured() throws SQLException {
    client = gateway.connect("useLocalSessionState=true"); // Or the driver refuses the writes.
    execute(client, "CREATE TABLE t (x)", "INSERT INTO t VALUES (1), (2), (3)");
    execute(client, "SET SESSION TRANSACTION READ ONLY");
    assertThat(errorOf(client, "WITH c AS (SELECT 1) DELETE FROM t")).isEqualTo(1792);
    execute(client, "SET SESSION TRANSACTION READ WRITE", "START TRANSACTION READ ONLY");
    assertThat(errorOf(client, "DELETE FROM t")).isEqualTo(1792);
    execute(client, "COMMIT", "SET sql_select_limit = 2", "INSERT INTO t SELECT x FROM t");
    assertThat(rows(client, "SELECT x FROM t")).hasSize(2);
    assertThat(rows(client, "SELECT count(*) FROM t")).containsExactly("6");
    assertThat(errorOf(client, "SET time_zone = '+02:00'")).isEqualTo(1231);
    assertThat(errorOf(client, "SET nonsense = 1")).isEqualTo(1193);
  }

  @Test
  void showDescribesTheSchema() throws SQLException {
    execute(
        client,
        "CREATE TABLE a_b (id INTEGER PRIMARY KEY, name VARCHAR(9) NOT NULL DEFAULT 'x')",
        "CREATE VIEW axb AS SELECT 1");
    assertThat(rows(client, "SHOW DATABASES")).containsExactly("main");
    assertThat(rows(client, "SHOW TABLES LIKE '%_B'")).containsExactly("a_b", "axb");
    assertThat(rows(client, "SHOW TABLES LIKE 'a\\_%'")).containsExactly("a_b");
    assertThat(rows(client, "SHOW FULL TABLES FROM `main` WHERE Table_type = 'VIEW'"))
        .containsExactly("axb|VIEW");
    assertThat(rows(client, "SHOW COLUMNS FROM main.a_b"))
        .containsExactly("id|bigint|NO|PRI|null|auto_increment", "name|varchar(9)|NO||x|")
        .isEqualTo(rows(client, "DESCRIBE `a_b`"));
    assertThat(rows(client, "SHOW VARIABLES LIKE 'autocommit'")).containsExactly("autocommit|1");
    assertThat(errorOf(client, "SHOW COLUMNS FROM absent")).isEqualTo(1146);
    assertThat(errorOf(client, "SHOW GRANTS")).isEqualTo(1235);
    ResultSet columns =
        gateway
            .connect("useInformationSchema=false")
            .getMetaData()
            .getColumns("main", null, "a_b", "name");
    assertThat(columns.next()).isTrue();
    assertThat(columns.getInt("COLUMN_SIZE")).isEqualTo(9);
  }

  @Test
  void aTimeoutKillsOnlyTheStatement() throws SQLException {
    Statement statement = client.createStatement();
    statement.setQueryTimeout(1);
    assertThatThrownBy(() -> statement.executeQuery(ENDLESS))
        .isInstanceOf(SQLTimeoutException.class);
    assertThat(rows(client, "SELECT 1")).containsExactly("1");
  }

  @Test
  void aWriteThatIsKilledAsItWaitsNeverRuns() throws Exception {
    try (SqliteGateway single = new SqliteGateway(directory, 1)) {
      Connection first = single.connect();
      Connection second = single.connect();
      String id = rows(second, "SELECT CONNECTION_ID()").get(0);
      execute(first, "CREATE TABLE t (x)");
      FutureTask<Integer> write =
          new FutureTask<>(() -> errorOf(second, "INSERT INTO t VALUES (1)"));
      new Thread(write).start();
      while (!write.isDone() && !someClientWaitsForThePool()) {
        Thread.sleep(5);
      }
      execute(first, "KILL QUERY " + id);
      first.close();
      assertThat(write.get()).isEqualTo(1317);
      assertThat(rows(second, "SELECT x FROM t")).isEmpty();
    }
  }

  private static boolean someClientWaitsForThePool() {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Arrays::stream)
        .anyMatch(frame -> frame.getMethodName().equals("borrow"));
  }

  @Test
  void noOneKillsAnotherUsersConnection() throws SQLException {
    String id = rows(client, "SELECT CONNECTION_ID()").get(0);
    assertThat(errorOf(gateway.connectAs("bob", "bob's secret", ""), "KILL " + id)).isEqualTo(1094);
    assertThat(client.isValid(10)).isTrue();
  }

  @Test
  void aClientThatLeavesFreesItsConnection() throws IOException, SQLException {
    try (SqliteGateway single = new SqliteGateway(directory, 1)) {
      Connection impatient = single.connect();
      impatient.setNetworkTimeout(Runnable::run, 500);
      assertThatThrownBy(() -> rows(impatient, ENDLESS)).isInstanceOf(SQLException.class);
      assertThat(rows(single.connect(), "SELECT 1")).containsExactly("1");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "useCursorFetch=true"})
  void aSlowReaderHoldsNoLockAndBoundedMemory(String protocol) throws SQLException {
    execute(
        client,
        "CREATE TABLE t (i)",
        "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000) INSERT INTO t SELECT i FROM n");
    PreparedStatement query =
        gateway.connect(protocol).prepareStatement("SELECT i, zeroblob(10000) FROM t");
    query.setFetchSize(protocol.isEmpty() ? Integer.MIN_VALUE : 100);
    ResultSet stalled = query.executeQuery();
    execute(client, "DELETE FROM t");
    assertThat(gateway.memory().reserved()).isLessThanOrEqualTo(SqliteGateway.MEMORY);
    int count = 0;
    while (stalled.next()) {
      assertThat(stalled.getInt(1)).isEqualTo(++count);
    }
    assertThat(count).isEqualTo(5000);
  }

  @Test
  void aResultBeyondTheLimitsIsAnError() throws SQLException {
    String endless =
        "WITH n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT zeroblob(1e6) FROM n";
    assertThat(errorOf(client, endless)).isEqualTo(1041);
    assertThatThrownBy(() -> rows(client, "SELECT zeroblob(1e9)")).hasMessageContaining("too big");
    assertThatThrownBy(() -> rows(client, "SELECT zeroblob(3e6), zeroblob(3e6)"))
        .hasMessageContaining("larger than the gateway's limit");
    assertThat(gateway.memory().reserved()).isZero();
  }
}
