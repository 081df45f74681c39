package org.dormer.compat.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each real client does the {@link Chores} through the packaged proxy. */
@Timeout(value = 3, unit = TimeUnit.MINUTES)
abstract class ClientsIT {
  abstract Login login();

  /** A connection to the same database that does not pass the proxy. It is not to be closed. */
  abstract Connection direct() throws SQLException;

  @BeforeEach
  void emptyTheNotes() throws SQLException {
    try (Statement statement = direct().createStatement()) {
      statement.execute("DELETE FROM notes");
    }
  }

  @Test
  void commandLine() throws Exception {
    String literal = Chores.TEXT.replace("\\", "\\\\").replace("'", "\\'").replace("\0", "\\0");
    String script =
        """
        INSERT INTO notes VALUES (1, '%1$s');
        BEGIN;
        INSERT INTO notes VALUES (2, 'undone');
        ROLLBACK;
        SELECT id, CASE body WHEN '%1$s' THEN 'intact' ELSE body END FROM notes;
        %2$s;
        SELECT * FROM absent;
        """
            .formatted(literal, Chores.WINDOW_QUERY.replace("?", "1"));
    Program.Outcome outcome =
        Program.MARIADB.run(login().commandLine("--skip-column-names"), script);
    String error = outcome.errors().replaceFirst("(?s).*ERROR (\\d+).*", "error $1\n");
    assertDone(outcome.output().replace('\t', ' ') + error);
  }

  @ParameterizedTest
  @EnumSource
  void jdbcPreparingInTheClient(JdbcClient client) throws SQLException {
    assertDone(client.doChores(login(), false));
  }

  @ParameterizedTest
  @EnumSource
  void jdbcPreparingInTheServer(JdbcClient client) throws SQLException {
    assertDone(client.doChores(login(), true));
  }

  @Test
  void pyMySql() throws Exception {
    assertScriptDone(Program.PYTHON, login().script("with_pymysql.py"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"client", "server"})
  void pdo(String preparer) throws Exception {
    assertScriptDone(Program.PHP, login().script("with_pdo.php", preparer));
  }

  @ParameterizedTest
  @ValueSource(strings = {"client", "server"})
  void mysql2(String preparer) throws Exception {
    assertScriptDone(Program.NODE, login().script("with_mysql2.js", preparer));
  }

  private void assertScriptDone(Program program, List<String> arguments) throws Exception {
    assertDone(program.run(arguments, Chores.TEXT).successfulOutput());
  }

  private void assertDone(String transcript) throws SQLException {
    assertThat(transcript).isEqualTo(Chores.TRANSCRIPT);
    try (Statement statement = direct().createStatement();
        ResultSet stored = statement.executeQuery("SELECT body FROM notes")) {
      assertThat(stored.next()).isTrue();
      assertThat(stored.getString(1)).isEqualTo(Chores.TEXT);
    }
  }
}
