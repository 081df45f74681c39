package org.dormer.compat.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.compat.DriverAndRelay;
import org.dormer.compat.Scratch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The shapes of query that MySQL 8 reads and MySQL 5 does not. */
@DriverAndRelay
class MySqlShapesTest {
  private static final int LOCK_WAIT_TIMEOUT = 1205;
  private static final int LOCK_NOWAIT = 3572;

  @RegisterExtension static final Comparison mysql = Comparison.mysql(Scripts.read("mysql-tables"));

  static String[] answers() {
    return Scripts.read("mysql-shapes");
  }

  @ParameterizedTest
  @MethodSource
  void answers(String query) throws SQLException {
    mysql.assertSameRows(query);
  }

  static String[] writes() {
    return Scripts.read("mysql-write-shapes");
  }

  @ParameterizedTest
  @MethodSource
  void writes(String statement) throws SQLException {
    List<Object> expected = outcome(mysql.modern().vendor(), statement);
    assertThat(outcome(mysql.old().owner(), statement)).isEqualTo(expected);
    try (Connection binary = mysql.old().connect(Account.OWNER, "useServerPrepStmts=true")) {
      assertThat(outcome(binary, statement)).as("prepared on the server").isEqualTo(expected);
    }
  }

  private static List<Object> outcome(Connection connection, String sql) throws SQLException {
    Scratch.execute(connection, "DROP TABLE IF EXISTS w");
    Scratch.execute(
        connection, "CREATE TABLE w (id INT PRIMARY KEY, v INT) SELECT id, 0 v FROM shop");
    Scratch.execute(connection, "SET @a = 'a', @b = 'b'");
    try (PreparedStatement write = connection.prepareStatement(sql)) {
      write.execute();
      return List.of(
          write.getUpdateCount(),
          Answer.of(connection, "SELECT * FROM w ORDER BY id").lines(),
          Answer.of(connection, "SELECT CONCAT_WS('|', @a, @b)").lines());
    }
  }

  @Test
  void aWindowCannotReadAValueThatItsUpdateHasSet() {
    String update =
        "UPDATE w SET v = 2, id = (SELECT COUNT(*) OVER () FROM sale WHERE shop = v LIMIT 1)";
    assertThatThrownBy(() -> outcome(mysql.old().owner(), update))
        .hasMessageContaining("a column which this UPDATE has already set");
  }

  @Test
  void intoTakesNoSecondRow() throws SQLException {
    Connection connection = mysql.old().reader();
    assertThatThrownBy(() -> Scratch.execute(connection, "SELECT RANK() OVER () INTO @a FROM shop"))
        .hasMessageContaining("more than one row");
  }

  @Test
  void theRowsOfAUnionAreFoundBeyondItsLimit() throws SQLException {
    Connection connection = mysql.old().reader();
    Answer.of(
        connection,
        "WITH c AS (SELECT id FROM shop) SELECT SQL_CALC_FOUND_ROWS id FROM c UNION SELECT 'x'"
            + " LIMIT 2");
    assertThat(Answer.of(connection, "SELECT FOUND_ROWS()").lines()).containsExactly("(6)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "WITH c AS (SELECT 2 id) SELECT town FROM shop JOIN c USING (id) FOR UPDATE",
        "WITH c AS (SELECT * FROM shop) SELECT town FROM c WHERE id = 2 FOR UPDATE",
        "WITH c AS (SELECT * FROM shop WHERE id = 2 FOR SHARE) SELECT town FROM c",
        "WITH c (n) AS (SELECT id FROM shop WHERE id > 1 ORDER BY id LIMIT 1 FOR UPDATE) SELECT n"
            + " FROM c",
        "WITH c AS (SELECT 2 n) SELECT id FROM shop, c WHERE id = n LIMIT 1 LOCK IN SHARE MODE",
        "WITH c AS (SELECT 4 n) (SELECT id FROM shop WHERE id = 5 FOR UPDATE) UNION TABLE c"
      })
  void aLockingReadLocksTheSameRows(String query) throws SQLException {
    assertThat(rowsAndLock(mysql.old().connect(Account.OWNER), mysql.old(), query))
        .isEqualTo(
            rowsAndLock(mysql.modern().connectWithoutDormer(Account.OWNER), mysql.modern(), query));
  }

  /** The rows of a query, and whether another client must then wait for the second shop. */
  private static List<Object> rowsAndLock(Connection connection, Scratch database, String query)
      throws SQLException {
    try (connection) {
      connection.setAutoCommit(false);
      List<String> rows = Answer.of(connection, query).lines();
      try {
        database.execute(
            "SET innodb_lock_wait_timeout = 1",
            "SELECT id FROM shop WHERE id = 2 FOR UPDATE /*!80000 NOWAIT */");
        return List.of(rows, "free");
      } catch (SQLException waited) {
        assertThat(waited.getErrorCode()).isIn(LOCK_WAIT_TIMEOUT, LOCK_NOWAIT);
        return List.of(rows, "locked");
      }
    }
  }
}
