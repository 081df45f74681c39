package org.dormer.compat.writes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.DriverAndRelay;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Writes whose rows do not fit a statement's text, with a temporary table and where none is had.
 */
@Timeout(300)
@DriverAndRelay
class LargeWritesTest {
  /** Just over the 4 MB of max_allowed_packet. */
  private static final String WIDE =
      "SELECT id, ROW_NUMBER() OVER (ORDER BY id) n, REPEAT('x', 20000) pad FROM t";

  private static Scratch database(Server server) {
    return Scratch.on(server)
        .with(
            "CREATE TABLE t (id INT PRIMARY KEY, size ENUM('small', 'large'), share FLOAT, n INT,"
                + " pad TEXT)",
            "INSERT INTO t (id) VALUES (0), (1), (2), (3), (4), (5)",
            "INSERT INTO t (id) SELECT 6 + a.id + 6 * b.id + 36 * c.id FROM t a, t b, t c",
            "UPDATE t SET size = NULLIF(id % 3, 0), share = id / 7",
            "CREATE TABLE isam (id INT, n TINYINT, pad TEXT) ENGINE = MyISAM",
            "CREATE TABLE child (k INT AUTO_INCREMENT PRIMARY KEY, id INT, n INT, pad TEXT, parent"
                + " INT)",
            "CREATE TRIGGER adopt BEFORE INSERT ON child FOR EACH ROW SET NEW.parent ="
                + " LAST_INSERT_ID()");
  }

  /** As an account that may read and write, and do nothing else. */
  private static Connection connectAsWriter(Scratch database) throws SQLException {
    database.execute(
        "CREATE USER IF NOT EXISTS writer@localhost",
        "GRANT SELECT, INSERT, UPDATE, DELETE ON *.* TO writer@localhost");
    return database.connect(Account.OWNER, "user=writer");
  }

  private static List<String> lines(Connection connection, String sql) throws SQLException {
    return Answer.of(connection, sql).lines();
  }

  @ParameterizedTest
  @CsvSource({"true, 7777", "false, 7777", "false, 1"})
  void triggersSeeTheEarlierKey(boolean owner, int earlier) throws SQLException {
    try (Scratch database = database(Server.MYSQL_5_7);
        Connection connection = owner ? database.owner() : connectAsWriter(database)) {
      Diary.run(
          connection,
          "DO LAST_INSERT_ID(" + earlier + ")",
          "INSERT INTO child (id, n, pad) " + WIDE);
      assertThat(
              lines(
                  connection,
                  "SELECT MIN(parent), MAX(parent), COUNT(*), MAX(k), LAST_INSERT_ID() FROM child"))
          .containsExactly("(%d, %<d, 222, 222, 1)".formatted(earlier));
    }
  }

  /** Past its first row, a statement that cannot be undone stores the nearest value. */
  @Test
  void aTableWithoutTransactionsGetsAllRowsOrNone() throws SQLException {
    try (Scratch database = database(Server.MYSQL_5_7);
        Connection writer = connectAsWriter(database)) {
      assertThatThrownBy(() -> Diary.run(writer, "INSERT INTO isam " + WIDE))
          .hasMessageContaining("a temporary table could not be made");
      Diary.run(database.owner(), "INSERT INTO isam " + WIDE);
      assertThat(lines(writer, "SELECT COUNT(*), MAX(n) FROM isam")).containsExactly("(222, 127)");
    }
  }

  @Test
  void gtidsAllowATemporaryTableUnderAutocommit() throws SQLException {
    try (Scratch database = database(Server.MYSQL_5_7_GTID)) {
      Connection connection = database.owner();
      Diary.run(
          connection,
          "UPDATE t JOIN (" + WIDE + ") r USING (id) SET t.n = r.n, t.pad = r.pad",
          "INSERT INTO isam " + WIDE,
          "INSERT INTO child (id, n, pad) " + WIDE,
          "BEGIN",
          "INSERT INTO child (id, n, pad) " + WIDE,
          "COMMIT");
      assertThat(
              lines(
                  connection,
                  "SELECT SUM(n = id + 1), MIN(LENGTH(pad)), (SELECT COUNT(*) FROM isam), (SELECT"
                      + " COUNT(*) FROM child), @@autocommit FROM t"))
          .containsExactly("(222, 20000, 222, 444, 1)");
      assertThat(
              lines(
                  connection,
                  "SELECT COUNT(*) FROM t WHERE pad IN (SELECT pad FROM ("
                      + WIDE
                      + ") r WHERE n > t.id)"))
          .containsExactly("(222)");
    }
  }

  /**
   * The account or the transaction may have no temporary table, which alone could hold the type.
   */
  @ParameterizedTest
  @EnumSource(names = {"MYSQL_5_7", "MYSQL_5_7_GTID"})
  void anEnumKeepsItsNumberWithoutATemporaryTable(Server server) throws SQLException {
    try (Scratch database = database(server);
        Connection connection =
            server == Server.MYSQL_5_7 ? connectAsWriter(database) : database.owner()) {
      for (boolean autocommit : new boolean[] {true, false}) {
        connection.setAutoCommit(autocommit);
        Diary.run(
            connection,
            "UPDATE t SET n = NULL, pad = NULL",
            "UPDATE t JOIN (SELECT id, size, share, RANK() OVER (ORDER BY id) r FROM t WHERE id <"
                + " 3) s USING (id) SET n = s.size + 10 * r, pad = CONCAT(s.size, ' ', s.share)");
        assertThat(lines(connection, "SELECT n, pad FROM t WHERE id < 3 ORDER BY id"))
            .containsExactly("(NULL, NULL)", "(21, 'small 0.142857')", "(32, 'large 0.285714')");
      }
    }
  }
}
