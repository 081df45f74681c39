package org.dormer.compat.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.dormer.compat.Account;
import org.dormer.compat.Connector;
import org.dormer.compat.DriverAndRelay;
import org.dormer.compat.Route;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the next statement learns of a window statement is what MySQL 8 tells, or is refused. */
@Timeout(120)
@DriverAndRelay
class LastStatementTest {
  private static final String[] TABLES = {
    "CREATE TABLE t (id INT, s VARCHAR(9), row_count INT)",
    "INSERT INTO t VALUES (1, '1', 0), (2, 'two', 0), (3, '3', 0)",
    "CREATE TABLE log (n TINYINT)"
  };
  private static final String WRITE = "INSERT INTO log SELECT RANK() OVER (ORDER BY id) FROM t";
  private static final String WARNING_WRITE =
      "INSERT IGNORE INTO log SELECT 50 * RANK() OVER (ORDER BY id) FROM t";
  private static final String FAILING_WRITE = WARNING_WRITE.replace(" IGNORE", "");
  private static final String QUERY = "SELECT RANK() OVER (ORDER BY id) FROM t";
  private static final String WARNING_QUERY = "SELECT RANK() OVER (ORDER BY id) FROM t WHERE s > 0";
  private static final List<String> QUESTIONS =
      List.of(
          "SELECT ROW_COUNT()",
          "/* why */ show warnings",
          "SHOW ERRORS",
          "SHOW COUNT(*) WARNINGS",
          "SELECT @@warning_count");

  @RegisterExtension static final Scratch modern = Scratch.on(Server.MYSQL_8_4).with(TABLES);
  @RegisterExtension static final Scratch old = Scratch.on(Server.MYSQL_5_7).with(TABLES);

  @RegisterExtension
  static final Scratch oldByMariaDb = Scratch.on(Server.MYSQL_5_7, Connector.MARIADB).with(TABLES);

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void everyAnswerIsRightOrRefused(boolean autoCommit) throws SQLException {
    for (Scratch database : Sample.ALL ? List.of(old, oldByMariaDb) : List.of(old)) {
      try (Connection connection = database.connect(Account.OWNER)) {
        connection.setAutoCommit(autoCommit);
        for (String sql : List.of(WRITE, WARNING_WRITE, FAILING_WRITE, QUERY, WARNING_QUERY)) {
          for (String question : QUESTIONS) {
            assertThat(ask(connection, sql, question))
                .as("%s after %s on %s", question, sql, database)
                .isIn("refused", ask(modern.vendor(), sql, question));
          }
        }
      }
    }
  }

  @Test
  void onlyWhatWouldBeWrongIsRefused() throws SQLException {
    Connection connection = old.owner();
    assertThat(ask(connection, WRITE, "SELECT ROW_COUNT()"))
        .isEqualTo(Route.current() == Route.RELAY ? "[3 ]" : "refused");
    assertThat(ask(connection, "DELETE FROM log WHERE n = 99", "SELECT ROW_COUNT()"))
        .isEqualTo("[0 ]");
    assertThat(ask(connection, WRITE, "SHOW WARNINGS")).isEqualTo("[]");
    assertThat(ask(connection, WRITE, "SELECT MAX(row_count), 'ROW_COUNT()' FROM t"))
        .isEqualTo("[0 ROW_COUNT() ]");
    assertThat(ask(connection, WARNING_QUERY, "SHOW WARNINGS")).contains("1292");
  }

  @Test
  void aDivisionByZeroWarns() throws SQLException {
    for (String divisor : List.of("id - 2.0", "id")) {
      String sql = "SELECT RANK() OVER (ORDER BY id) / (" + divisor + ") FROM t";
      assertThat(ask(old.owner(), sql, "SHOW WARNINGS"))
          .isEqualTo(ask(modern.vendor(), sql, "SHOW WARNINGS"));
    }
  }

  /** The question is prepared first, when nothing is known of the statement that it will follow. */
  private static String ask(Connection connection, String sql, String question)
      throws SQLException {
    try (PreparedStatement asking = connection.prepareStatement(question);
        Statement statement = connection.createStatement()) {
      try {
        statement.execute(sql);
      } catch (SQLException e) {
        assertThat(sql).as(e.getMessage()).isEqualTo(FAILING_WRITE);
      }
      List<String> rows = new ArrayList<>();
      Rig.read(asking.executeQuery(), rows);
      return rows.toString();
    } catch (SQLException e) {
      assertThat(e.getErrorCode()).as(e.getMessage()).isEqualTo(1235);
      return "refused";
    }
  }
}
