package org.dormer.compat.relay;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A statement that the server has prepared keeps its meaning when the settings change. */
class PreparedReadingTest {
  private static final String SETTINGS =
      "SELECT @@sql_mode LIKE '%ANSI%', @@sql_mode LIKE '%PIPES%', @@sql_mode LIKE '%STRICT%',"
          + " @@character_set_client, @@collation_connection, @@div_precision_increment, DATABASE()"
          + " = 'mysql'";

  @RegisterExtension
  static final Comparison mysql =
      Comparison.mysql(
          "CREATE TABLE t (x INT, n INT UNSIGNED, c CHAR(3), s VARCHAR(5))",
          "INSERT INTO t VALUES (7, 1, 'a', '\u00e9')",
          "CREATE TABLE small (x TINYINT)");

  private final TestRelay relay = new TestRelay();

  @AfterEach
  void stopRelay() {
    relay.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '~',
      textBlock =
          """
          SET sql_mode = ''                ; SET sql_mode = 'ANSI_QUOTES'             ; SELECT MAX("x") OVER () FROM t
          SET sql_mode = 'ANSI'            ; SET sql_mode = ''                        ; SELECT MAX("x" || 1) OVER () FROM t
          SET sql_mode = ''                ; SET sql_mode = 'PIPES_AS_CONCAT'         ; SELECT x || RANK() OVER () FROM t
          SET sql_mode = ''                ; SET sql_mode = 'NO_BACKSLASH_ESCAPES'    ; SELECT LENGTH(MAX('a\\n') OVER ()) FROM t
          SET sql_mode = ''                ; SET sql_mode = 'HIGH_NOT_PRECEDENCE'     ; SELECT NOT RANK() OVER () BETWEEN -5 AND 5 FROM t
          SET sql_mode = 'NO_UNSIGNED_SUBTRACTION'; SET sql_mode = ''                 ; SELECT MAX(n - 2) OVER () FROM t
          SET sql_mode = ''                ; SET sql_mode = 'PAD_CHAR_TO_FULL_LENGTH' ; SELECT MAX(LENGTH(c)) OVER () FROM t
          SET sql_mode = ''                ; SET sql_mode = 'STRICT_ALL_TABLES,ANSI'  ; INSERT INTO small SELECT MAX(x * "100") OVER () FROM t
          SET sql_mode = 'TRADITIONAL'     ; SET sql_mode = ''                        ; INSERT INTO small SELECT MAX(x * 100) OVER () FROM t
          DO 0                             ; SET div_precision_increment = 1          ; SELECT AVG(x) OVER (), MAX(x / 3) OVER () FROM t
          DO 0                             ; SET NAMES utf8mb4 COLLATE utf8mb4_bin    ; SELECT MAX('a') OVER () = 'A' FROM t
          DO 0                             ; USE mysql                                ; SELECT MAX(x) OVER () FROM t
          """)
  void throughDriverAndRelay(String before, String after, String sql) throws Exception {
    for (String where : List.of("useServerPrepStmts=true", "useServerPrepStmts=false")) {
      List<String> expected =
          story(mysql.modern().connectWithoutDormer(Account.OWNER, where), before, after, sql);
      assertThat(story(mysql.old().connect(Account.OWNER, where), before, after, sql))
          .as("driver, %s", where)
          .isEqualTo(expected);
      try (TestRelay own = new TestRelay()) {
        int port = own.start(Server.MYSQL_5_7.port());
        assertThat(
                story(mysql.old().connectThrough(port, Account.OWNER, where), before, after, sql))
            .as("relay, %s", where)
            .isEqualTo(expected);
      }
    }
  }

  private static List<String> story(Connection connection, String before, String after, String sql)
      throws SQLException {
    try (connection) {
      Scratch.execute(connection, before);
      try (PreparedStatement statement = connection.prepareStatement(sql)) {
        Scratch.execute(connection, after);
        List<String> story = new ArrayList<>(outcome(statement));
        story.addAll(Answer.of(connection, SETTINGS).lines());
        return story;
      }
    }
  }

  private static List<String> outcome(PreparedStatement statement) {
    try {
      if (!statement.execute()) {
        return List.of(statement.getUpdateCount() + " written");
      }
      ResultSet row = statement.getResultSet();
      row.next();
      List<String> values = new ArrayList<>();
      for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
        values.add(row.getString(column));
      }
      return values;
    } catch (SQLException e) {
      return List.of("error " + e.getErrorCode());
    }
  }

  /** The text is in the set of its preparation; parameters and results are in the current one. */
  @ParameterizedTest
  @CsvSource({"latin1, \u00e9, utf8mb4, 02 c3a9", "utf8mb4, \u00c3\u00a9, latin1, 01 e9"})
  void characterSets(String before, String literal, String after, String parameter)
      throws Exception {
    String sql =
        "SELECT HEX(MAX('%1$s') OVER ()) h, MAX(s) OVER () m FROM t WHERE s = '%1$s' AND s = ?"
            .formatted(literal);
    List<String> expected =
        rows(Server.MYSQL_8_4.port(), mysql.modern(), before, sql, after, parameter);
    assertThat(expected).hasSize(4);
    assertThat(
            rows(relay.start(Server.MYSQL_5_7.port()), mysql.old(), before, sql, after, parameter))
        .isEqualTo(expected);
  }

  @Test
  void whatCannotBeKeptIsRefused() throws Exception {
    int port = relay.start(Server.MYSQL_5_7.port());
    assertThat(
            rows(port, mysql.old(), "latin1", "SELECT MAX(?) OVER ()", "utf8mb4", "03 e4b8ad")
                .get(0))
        .contains("1235");
    assertThat(
            rows(
                    port,
                    mysql.old(),
                    "latin1",
                    "SELECT MAX(?) OVER (), @@collation_connection",
                    "utf8mb4",
                    "01 61")
                .get(0))
        .contains("1235");
  }

  private static List<String> rows(
      int port, Scratch database, String before, String sql, String after, String parameter)
      throws IOException, SQLException {
    try (WireClient client = WireClient.loggedIn(port, database.vendor().getCatalog(), 0)) {
      client.query("SET NAMES " + before);
      int statement = client.prepare(sql);
      client.query("SET NAMES " + after);
      List<String> lines = new ArrayList<>(client.execute(statement, "00 01 fd00" + parameter));
      lines.add(
          client.row(
              "SELECT @@character_set_client, @@character_set_connection,"
                  + " @@character_set_results"));
      return lines;
    }
  }
}
