package org.dormer.compat.writes;

import static java.sql.Statement.RETURN_GENERATED_KEYS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.dormer.compat.writes.Sql.ALL_OF_LOG;
import static org.dormer.compat.writes.Sql.ALL_OF_T;
import static org.dormer.compat.writes.Sql.DELETE;
import static org.dormer.compat.writes.Sql.INSERT;
import static org.dormer.compat.writes.Sql.RANKED;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.compat.Connector;
import org.dormer.compat.DriverAndRelay;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
@DriverAndRelay
class MySqlWritesTest {
  private static final String[] TABLES = {
    "CREATE TABLE t (id INT PRIMARY KEY, g VARCHAR(9) NOT NULL, x INT)",
    "CREATE TABLE log (id INT AUTO_INCREMENT PRIMARY KEY, k INT UNIQUE, v MEDIUMTEXT)",
    "CREATE TABLE digit (d INT PRIMARY KEY)",
    Sql.DIGITS
  };

  /** Twenty rows that pass the default max_allowed_packet of MySQL 5.7. */
  private static final String LARGE =
      "SELECT ROW_NUMBER() OVER (ORDER BY a.d, b.d) AS n, REPEAT(CONCAT(a.d, b.d), 115000) AS v"
          + " FROM digit a, digit b WHERE a.d < 2";

  private static final String LOG_DIGEST = "SELECT id, k, CRC32(v) FROM log ORDER BY id";
  private static final String LAST_KEY = "SELECT LAST_INSERT_ID()";

  @RegisterExtension static final Comparison mysql = Comparison.mysql(TABLES);

  @RegisterExtension
  static final Comparison mariaDbDriver = Comparison.mysql(Connector.MARIADB, TABLES);

  private static void reset(Connection connection) throws SQLException {
    Diary.run(connection, "DELETE FROM t", Sql.ROWS, "TRUNCATE log");
  }

  private static void compare(Comparison engines, Diary.Scenario scenario, String... options)
      throws Exception {
    Diary.assertSame(
        engines,
        diary -> {
          reset(diary.connection);
          scenario.play(diary);
        },
        options);
  }

  @Test
  void inserts() throws Exception {
    compare(
        mysql,
        diary -> {
          String ranks = " log (k, v) SELECT id + 3, RANK() OVER (ORDER BY x) FROM t ORDER BY id";
          for (String sql :
              List.of(
                  INSERT,
                  "INSERT IGNORE" + ranks,
                  "REPLACE INTO" + ranks,
                  INSERT + " ON DUPLICATE KEY UPDATE v = CONCAT(VALUES(v), '!')",
                  "INSERT INTO log (k, v) SELECT * FROM ("
                      + RANKED
                      + ") r ON DUPLICATE KEY UPDATE v = r.n",
                  "INSERT INTO log (k) WITH c AS (SELECT id + 20 k FROM t) SELECT k FROM c ORDER BY k",
                  "INSERT INTO log (k) (SELECT 40 + RANK() OVER (ORDER BY id) FROM log ORDER BY id LIMIT 2)",
                  "INSERT INTO log (k) SELECT RANK() OVER () FROM t WHERE id < 0",
                  "INSERT INTO log (v) VALUES ((SELECT MAX(n) FROM (" + RANKED + ") r))")) {
            diary.write(sql, ALL_OF_LOG, LAST_KEY);
          }
          diary.write("SET @top = (SELECT MAX(n) FROM (" + RANKED + ") r)", "SELECT @top");
          diary.write("DO (SELECT MAX(n) FROM (" + RANKED + ") r)");
        });
  }

  @Test
  void anInsertComputesOnlyWhatItReadsOfAWithQuery() throws Exception {
    compare(
        mysql,
        diary -> {
          String quotients = "WITH c AS (SELECT id, 6 DIV (id - 2) q FROM t) ";
          String own = "INSERT INTO log (k) WITH c AS (SELECT k FROM log) ";
          for (String sql :
              List.of(
                  "INSERT INTO log (k) " + quotients + "SELECT id FROM c ORDER BY id",
                  "INSERT INTO log (v) " + quotients + "SELECT q FROM c WHERE id <> 2 ORDER BY id",
                  own + "SELECT k + 100 FROM c WHERE k > 0 ORDER BY k",
                  own + "SELECT id + 200 FROM t WHERE id IN (SELECT k FROM c) ORDER BY id",
                  own + "SELECT (SELECT MAX(k) + 1 FROM c)",
                  own + "SELECT k FROM c WHERE k = 1 ON DUPLICATE KEY UPDATE v = c.k")) {
            diary.write(sql, "SELECT k, v FROM log ORDER BY id");
          }
        });
  }

  @Test
  void updatesAndDeletes() throws Exception {
    compare(
        mysql,
        diary -> {
          String ranked = "(" + RANKED + ") r";
          for (String sql :
              List.of(
                  "UPDATE t JOIN " + ranked + " USING (id) SET x = n",
                  "UPDATE IGNORE t, " + ranked + " SET t.x = r.n WHERE r.id = t.id AND n = 2",
                  "WITH r AS (" + RANKED + ") UPDATE t LEFT JOIN r ON r.id = t.id + 1 SET x = n",
                  "UPDATE t SET x = (SELECT n FROM "
                      + ranked
                      + " WHERE r.id = t.id) ORDER BY id LIMIT 3",
                  "UPDATE t SET x = (SELECT SUM(d) OVER () FROM digit WHERE d < t.id LIMIT 1)",
                  DELETE,
                  "DELETE t FROM t JOIN " + ranked + " USING (id) WHERE n = 1",
                  "DELETE QUICK FROM t USING t JOIN " + ranked + " ON r.id = t.id WHERE n = 2",
                  "WITH c AS (SELECT d FROM digit WHERE d < 3) DELETE FROM t WHERE id IN (SELECT d FROM c)")) {
            diary.run("BEGIN");
            diary.write(sql, ALL_OF_T);
            diary.run("ROLLBACK");
          }
          diary.show("rolled back", ALL_OF_T);
        });
  }

  @Test
  void createdTablesAndOddTypes() throws Exception {
    compare(
        mysql,
        diary -> {
          diary.run(
              "CREATE TABLE odd (id INT NOT NULL, e ENUM('z', 'a') NOT NULL, f FLOAT, b BIT(3), y YEAR,"
                  + " s VARCHAR(5) COLLATE utf8mb4_bin, m DECIMAL(5, 2))",
              "INSERT INTO odd VALUES (1, 'a', 1.1, 5, 2001, 'A', 1.5), (2, 'z', 1.2345678, 0, NULL, '', 2)");
          String query = " SELECT odd.*, RANK() OVER (ORDER BY e) r, SUM(m) OVER () total FROM odd";
          String rows = "SELECT *, e + 0, f + 0e0 FROM made ORDER BY id";
          diary.write(
              "CREATE TABLE made AS" + query,
              rows,
              "SELECT CONCAT_WS(' ', column_name, data_type, is_nullable, collation_name, numeric_scale,"
                  + " column_type LIKE '%unsigned') FROM information_schema.columns"
                  + " WHERE table_schema = DATABASE() AND table_name = 'made' ORDER BY ordinal_position");
          diary.fail("CREATE TABLE made AS" + query, rows);
          diary.write("CREATE TABLE IF NOT EXISTS made AS" + query, rows);
          diary.write("INSERT INTO made" + query, rows);
          diary.write("CREATE TEMPORARY TABLE IF NOT EXISTS made" + query, rows);
          diary.run("DROP TEMPORARY TABLE made", "DROP TABLE made");
          diary.run("CREATE TEMPORARY TABLE made (id INT, n INT)");
          diary.write("CREATE TABLE made " + RANKED, "SELECT * FROM made");
          diary.run("DROP TEMPORARY TABLE made", "DROP TABLE made");
          diary.write("CREATE TABLE made (e INT) ENGINE = InnoDB" + query, rows);
          diary.run("DROP TABLE made");
          diary.write(
              "INSERT INTO log (k, v) SELECT e, f FROM odd ORDER BY RANK() OVER (ORDER BY id DESC)",
              ALL_OF_LOG);
          String repeating = " SELECT n FROM (" + RANKED + ") r";
          diary.fail("CREATE TABLE made (UNIQUE (n))" + repeating, "SHOW TABLES LIKE 'mad_'");
          diary.write(
              "CREATE TABLE made (UNIQUE (n)) IGNORE AS" + repeating,
              "SELECT * FROM made ORDER BY n");
          diary.run("DROP TABLE made, odd");
        });
  }

  @ParameterizedTest
  @CsvSource({
    "false, useServerPrepStmts=false",
    "false, useServerPrepStmts=true",
    "false, rewriteBatchedStatements=true",
    "true, useServerPrepStmts=false",
    "true, useServerPrepStmts=true"
  })
  void callsOfJdbc(boolean mariaDb, String option) throws Exception {
    compare(
        mariaDb ? mariaDbDriver : mysql,
        diary -> {
          Statement plain = diary.connection.createStatement();
          diary.note("execute", () -> plain.execute(INSERT, RETURN_GENERATED_KEYS));
          diary.note("count", plain::getUpdateCount);
          diary.note("result", plain::getResultSet);
          diary.note("keys", plain::getGeneratedKeys);
          diary.note("more", plain::getMoreResults);
          diary.note("count", plain::getLargeUpdateCount);
          diary.note("ignore", () -> plain.executeLargeUpdate(INSERT.replace("INTO", "IGNORE")));
          diary.note("warning", () -> plain.getWarnings().getErrorCode());
          diary.note("keys not asked for", plain::getGeneratedKeys);
          diary.note("query", () -> plain.executeQuery(DELETE));
          if (!mariaDb) { // That driver objects only after it has made the change.
            diary.show("query", ALL_OF_T);
          }

          reset(diary.connection);
          for (String sql : List.of("INSERT INTO log (k) VALUES (9)", INSERT, INSERT, DELETE)) {
            plain.addBatch(sql);
          }
          diary.note("mixed batch", plain::executeBatch);
          diary.show("mixed batch", ALL_OF_T, ALL_OF_LOG);
          diary.note("empty batch", plain::executeBatch);

          reset(diary.connection);
          PreparedStatement prepared =
              diary.connection.prepareStatement(
                  "INSERT INTO log (k, v) SELECT ? + RANK() OVER (ORDER BY id), ? FROM t WHERE id < 4",
                  RETURN_GENERATED_KEYS);
          diary.note("parameters", () -> prepared.getParameterMetaData().getParameterCount());
          prepared.setInt(1, 0);
          diary.note("unbound", prepared::executeUpdate);
          prepared.setString(2, "{d '2020-01-01'} \\ ?");
          diary.note("update", prepared::executeUpdate);
          diary.note("keys", prepared::getGeneratedKeys);
          for (int base : new int[] {10, 20}) {
            prepared.setInt(1, base);
            prepared.addBatch();
          }
          diary.note("batch", prepared::executeLargeBatch);
          diary.note("keys", prepared::getGeneratedKeys);
          diary.show("prepared", ALL_OF_LOG);

          diary.connection.setReadOnly(true);
          diary.note("read-only", () -> plain.executeUpdate(DELETE));
          diary.note("read-only", () -> plain.execute(DELETE));
          diary.show("read-only", "SELECT * FROM (" + RANKED + ") r JOIN t USING (id) ORDER BY id");
        },
        option);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "NO_BACKSLASH_ESCAPES"})
  void inlinedTextIsNotTakenForJdbcEscapes(String mode) throws Exception {
    compare(
        mysql,
        diary -> {
          diary.run("SET sql_mode = '" + mode + "'");
          diary.write(
              "INSERT INTO log (v) SELECT LAG(ELT(d + 1, CONCAT('a', @slash), @escape, '?'))"
                      .replace("@slash", "LEFT('\\\\', 1)")
                      .replace("@escape", "CONCAT('{', 'fn now()', '}')")
                  + " OVER (ORDER BY d) FROM digit WHERE d < {fn abs(4)} ORDER BY d",
              ALL_OF_LOG);
        });
  }

  @Test
  void strictModeAppliesToWhatIsRead() throws Exception {
    compare(
        mysql,
        diary -> {
          String query = " log (v) SELECT SUM(1 / (x - 10)) OVER () FROM t";
          diary.fail("INSERT" + query, ALL_OF_LOG);
          diary.write("INSERT IGNORE" + query, "SELECT COUNT(*) FROM log");
        });
  }

  @Test
  void writesJoinTheCallersTransaction() throws Exception {
    compare(
        mysql,
        diary -> {
          String count = "SELECT COUNT(*), @@autocommit FROM log";
          diary.connection.setAutoCommit(false);
          diary.write(DELETE);
          diary.run("SAVEPOINT mine");
          diary.write(INSERT);
          diary.fail(INSERT, count);
          diary.run("ROLLBACK TO mine");
          diary.show("savepoint", ALL_OF_T, count);
          diary.write("CREATE TEMPORARY TABLE kept " + RANKED);
          diary.connection.rollback();
          diary.show("rollback", ALL_OF_T, "SELECT * FROM kept");
          diary.write(INSERT);
          diary.write("CREATE TABLE made " + RANKED);
          diary.connection.rollback();
          diary.show("DDL commits", count, "SELECT * FROM made ORDER BY id");
          diary.connection.setAutoCommit(true);
          diary.run("DROP TABLE made", "LOCK TABLES t READ, log WRITE");
          diary.write(INSERT.replace("INSERT", "REPLACE"), count);
          diary.fail("SELECT * FROM digit");
          diary.run("UNLOCK TABLES");
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"REPEATABLE READ", "READ COMMITTED"})
  void writesLockWhatTheyRead(String isolation) throws Exception {
    String ranked = "(SELECT d, RANK() OVER (ORDER BY d) n FROM digit) r";
    Connection observer = mysql.old().connectWithoutDormer(Account.OWNER);
    Connection modernObserver = mysql.modern().connectWithoutDormer(Account.OWNER);
    compare(
        mysql,
        diary -> {
          Connection other = diary.database == mysql.old() ? observer : modernObserver;
          diary.run("SET SESSION TRANSACTION ISOLATION LEVEL " + isolation);
          Diary.run(other, "SET innodb_lock_wait_timeout = 1");
          for (String sql :
              List.of(
                  "INSERT INTO log (k) SELECT n FROM " + ranked,
                  "UPDATE t JOIN " + ranked + " ON d = id SET x = n",
                  "UPDATE t SET x = (SELECT MAX(n) FROM " + ranked + ")",
                  "DELETE FROM t WHERE id IN (SELECT n FROM " + ranked + ")")) {
            diary.run("BEGIN", sql);
            diary.note(sql, () -> isLocked(other));
            diary.run("ROLLBACK");
          }
        });
  }

  private static boolean isLocked(Connection other) throws SQLException {
    try {
      Answer.of(other, "SELECT d FROM digit WHERE d = 9 FOR UPDATE /*!80000 NOWAIT */");
      return false;
    } catch (SQLException e) {
      assertThat(e.getMessage()).containsAnyOf("Lock wait timeout", "NOWAIT");
      return true;
    }
  }

  @Test
  void largeInsertActsAsOneStatement() throws Exception {
    compare(
        mysql,
        diary -> {
          String insert = "INSERT INTO log (k, v) " + LARGE + " ORDER BY n";
          Statement statement = diary.connection.createStatement();
          diary.note("count", () -> statement.executeUpdate(insert, RETURN_GENERATED_KEYS));
          diary.note("keys", statement::getGeneratedKeys);
          diary.show("inserted", LOG_DIGEST, LAST_KEY);
          diary.write(
              insert + " ON DUPLICATE KEY UPDATE v = CONCAT(LAST_INSERT_ID(), RAND(5))",
              LOG_DIGEST);
          diary.run("BEGIN", "DELETE FROM log WHERE k < 20");
          diary.fail(insert, LOG_DIGEST);
          diary.run("ROLLBACK");
          diary.write(
              "UPDATE log JOIN (" + LARGE + ") r ON k = n + 1 SET log.v = LEFT(r.v, 9)",
              LOG_DIGEST);
        });
  }

  @Test
  void withoutTemporaryTablesTheLimitIsNamed() throws SQLException {
    String query =
        "SELECT (SELECT MAX(CRC32(CONCAT(v, d))) FROM (" + LARGE + ") r WHERE n > d) FROM digit";
    Connection readOnly = mysql.old().connect(Account.OWNER);
    Diary.run(readOnly, "START TRANSACTION READ ONLY");
    try (readOnly) {
      for (Connection connection : List.of(mysql.old().reader(), readOnly)) {
        assertThatThrownBy(() -> Answer.of(connection, query))
            .hasMessageContaining("max_allowed_packet");
      }
    }
  }

  @Test
  void timeoutInALaterBatchChangesNothing() throws SQLException {
    Connection connection = mysql.old().owner();
    reset(connection);
    try (Connection other = mysql.old().connectWithoutDormer(Account.OWNER);
        Statement statement = connection.createStatement()) {
      Diary.run(other, "BEGIN", "INSERT INTO log (k) VALUES (20)");
      statement.setQueryTimeout(5);
      assertThatThrownBy(() -> statement.execute("INSERT INTO log (k, v) " + LARGE + " ORDER BY n"))
          .isInstanceOf(SQLTimeoutException.class);
    }
    assertThat(Answer.of(connection, "SELECT COUNT(*), @@autocommit FROM log").lines())
        .containsExactly("(0, 1)");
  }

  @Test
  void deadlockKeepsItsOwnError() throws Exception {
    Connection connection = mysql.old().owner();
    reset(connection);
    try (Connection other = mysql.old().connectWithoutDormer(Account.OWNER)) {
      // InnoDB rolls back the transaction that has changed less.
      Diary.run(
          other,
          "BEGIN",
          "UPDATE t SET x = 0",
          "INSERT INTO log (k) SELECT d FROM digit WHERE d > 5");
      Diary.run(connection, "BEGIN", "INSERT INTO log (k) VALUES (-1)");
      FutureTask<?> waiting =
          new FutureTask<>(() -> Answer.of(other, "SELECT k FROM log WHERE k = -1 FOR UPDATE"));
      new Thread(waiting).start();
      assertThatThrownBy(() -> Diary.run(connection, INSERT))
          .isInstanceOfSatisfying(
              SQLException.class, e -> assertThat(e.getErrorCode()).isEqualTo(1213));
      waiting.get();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "VIEW | CREATE OR REPLACE VIEW stored_one AS SELECT RANK() OVER () r FROM t",
        "VIEW | CREATE VIEW stored_one AS WITH c AS (SELECT 1) SELECT * FROM c",
        "TRIGGER | CREATE TRIGGER stored_one BEFORE INSERT ON t FOR EACH ROW SET @a = (SELECT RANK() OVER ())",
        "PROCEDURE | CREATE PROCEDURE stored_one() BEGIN DO 1; SELECT RANK() OVER (); END",
        "PROCEDURE | CREATE PROCEDURE stored_one() WITH c AS (SELECT 1) SELECT * FROM c",
        "FUNCTION | CREATE DEFINER = CURRENT_USER FUNCTION stored_one() RETURNS INT RETURN (SELECT RANK() OVER ())",
        "LATERAL | SELECT * FROM t, LATERAL (SELECT RANK() OVER (ORDER BY t.x) r FROM digit) l",
        "locking read | SELECT RANK() OVER () FROM t FOR UPDATE",
        "locking read | SELECT * FROM (SELECT RANK() OVER () r FROM t) d LOCK IN SHARE MODE"
      })
  void refusedByName(String name, String sql) {
    assertThatThrownBy(() -> Diary.run(mysql.old().owner(), sql))
        .hasMessageContaining(name)
        .isInstanceOfSatisfying(
            SQLException.class, e -> assertThat(e.getErrorCode()).isEqualTo(1235));
  }
}
