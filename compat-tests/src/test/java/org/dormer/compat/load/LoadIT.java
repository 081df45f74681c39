package org.dormer.compat.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.Sqlite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class LoadIT {
  private static final String OTHERS =
      "SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND id <> CONNECTION_ID()";

  @TempDir Path spillDir;

  @Test
  void relay() throws Exception {
    try (Scratch database = Scratch.on(Server.MARIADB)) {
      Connection direct = database.vendor();
      assumeTrue(
          Boolean.parseBoolean(System.getenv("CI"))
              || shown(direct, "SHOW VARIABLES LIKE 'max_connections'") >= 2 * Crowd.SIZE,
          "MariaDB allows too few connections. Restart it with scripts/databases.");
      String prepared = "SHOW GLOBAL STATUS LIKE 'Prepared_stmt_count'";
      long preparedBefore = shown(direct, prepared);
      try (Trial trial =
          new Trial(
              new Data(database),
              spillDir,
              direct.getCatalog() + "?user=root",
              "--backend=mysql://127.0.0.1:" + Server.MARIADB.port())) {
        trial.run(
            Long.getLong("load.seconds", 8),
            lines -> {
              assertThat(Answer.of(direct, OTHERS).rows()).as("connections").hasSameSizeAs(lines);
              assertThat(Answer.of(direct, OTHERS + " AND command <> 'Sleep'").rows()).isEmpty();
              assertThat(shown(direct, prepared))
                  .as("prepared statements")
                  .isEqualTo(preparedBefore);
              for (Line line : lines) {
                assertUntouched(line.connection());
              }
            });
      }
    }
  }

  @Test
  @EnabledIfSystemProperty(named = "load.gatewaySeconds", matches = ".+")
  void gateway() throws Exception {
    try (Scratch database = Scratch.on(Sqlite.CURRENT);
        Trial trial =
            new Trial(
                new Data(database),
                spillDir,
                "main?user=ann&password=password",
                "--backend=" + database.url(Account.OWNER).replace("dormer:", ""),
                "--user=ann:*2470C0C06DEE42FD1618BB99005ADCA2EC9D1E19",
                "--memory=16m", // SQLite's text needs no keys, so most queries would fit the
                // default.
                "--pool-size=" + 2 * Crowd.SIZE)) {
      trial.run(
          Long.getLong("load.gatewaySeconds"),
          lines -> {
            database.execute("BEGIN EXCLUSIVE", "ROLLBACK"); // An unfinished statement has a lock.
            for (Line line : lines) {
              assertThat(Answer.of(line.connection(), "SELECT name FROM sqlite_temp_master").rows())
                  .as("temporary tables")
                  .isEmpty();
            }
          });
    }
  }

  private static void assertUntouched(Connection session) throws SQLException {
    assertThat(
            Answer.of(session, "SELECT @@autocommit + 0, @@in_transaction, @@character_set_results")
                .lines())
        .containsExactly("(1, 0, NULL)");
    // A CREATE that was killed may be counted or not, and is followed by a DROP in either case.
    assertThat(shown(session, "SHOW SESSION STATUS LIKE 'Com_create_temporary_table'"))
        .as("temporary tables")
        .isLessThanOrEqualTo(shown(session, "SHOW SESSION STATUS LIKE 'Com_drop_temporary_table'"));
  }

  private static long shown(Connection connection, String show) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(show)) {
      assertThat(result.next()).as(show).isTrue();
      return result.getLong(2);
    }
  }
}
