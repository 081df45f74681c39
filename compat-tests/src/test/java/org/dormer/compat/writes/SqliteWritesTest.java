package org.dormer.compat.writes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.dormer.compat.writes.Sql.ALL_OF_LOG;
import static org.dormer.compat.writes.Sql.ALL_OF_T;
import static org.dormer.compat.writes.Sql.DELETE;
import static org.dormer.compat.writes.Sql.INSERT;
import static org.dormer.compat.writes.Sql.RANKED;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class SqliteWritesTest {
  /** More values than one statement can be given. */
  private static final String LARGE =
      "SELECT ROW_NUMBER() OVER (ORDER BY a.d, b.d, c.d, d.d, e.d) AS n, a.d + e.d AS v"
          + " FROM digit a, digit b, digit c, digit d, digit e WHERE a.d < 7";

  private static final String LARGE_UPDATE =
      "UPDATE t SET x = (SELECT MAX(n + v) FROM (" + LARGE + ") WHERE n % 9 = t.id)";
  private static final String LOG_DIGEST = "SELECT COUNT(*), TOTAL(id * k * v) FROM log";
  private static final String LAST_KEY = "SELECT last_insert_rowid()";

  private final Comparison sqlite =
      Comparison.sqlite(
          "CREATE TABLE t (id INTEGER PRIMARY KEY, g TEXT, x INT)",
          "CREATE TABLE log (id INTEGER PRIMARY KEY, k INT UNIQUE, v)",
          "CREATE TABLE digit (d INT)",
          Sql.ROWS,
          Sql.DIGITS);

  @AfterEach
  void drop() throws SQLException {
    sqlite.close();
  }

  @Test
  void eachKindOfWrite() throws Exception {
    Diary.assertSame(
        sqlite,
        diary -> {
          diary.run("INSERT INTO log (k) VALUES (3)");
          for (String sql :
              List.of(
                  INSERT,
                  INSERT.replace("INSERT", "REPLACE"),
                  INSERT.replace("INSERT", "INSERT OR IGNORE"),
                  INSERT.replace("INSERT", "INSERT OR FAIL"),
                  "WITH r AS ("
                      + RANKED
                      + ") INSERT INTO main.log (k, v) SELECT -id, n FROM r ORDER BY 1",
                  "INSERT INTO log (v) VALUES ((SELECT MAX(n) FROM (" + RANKED + ")))",
                  "WITH r AS ("
                      + RANKED
                      + ") UPDATE OR ABORT t SET x = (SELECT n FROM r WHERE r.id = t.id)",
                  "UPDATE t SET x = (SELECT SUM(d) OVER () FROM digit WHERE d < t.id)",
                  "WITH r AS ("
                      + RANKED
                      + ") DELETE FROM t WHERE id NOT IN (SELECT id FROM r WHERE n = 1)",
                  DELETE)) {
            diary.run("BEGIN");
            diary.write(sql, ALL_OF_T, ALL_OF_LOG, LAST_KEY);
            diary.run("ROLLBACK");
          }
          String query =
              " AS SELECT *, AVG(x) OVER (), CAST(x AS REAL) r, id, CAST(RANK() OVER () AS REAL) c FROM t";
          String[] made = {
            "SELECT * FROM made", "SELECT name, type FROM pragma_table_info('made')"
          };
          diary.write("CREATE TABLE made" + query, made);
          diary.write("CREATE TABLE IF NOT EXISTS made" + query, made);
          diary.write("CREATE TEMP TABLE made AS " + RANKED + " ORDER BY id", made);
          diary.run("DROP TABLE made");
          diary.write(
              "CREATE TEMP TABLE made AS SELECT * FROM ("
                  + RANKED
                  + ") JOIN digit ON d = abs(id + n) ORDER BY id",
              made);
          diary.run("DROP TABLE made");
          diary.write(
              "CREATE TEMP TABLE made AS SELECT id, (SELECT MAX(r.id) FROM ("
                  + RANKED
                  + ") r WHERE n < t.id) m FROM t",
              made);
        });
  }

  @Test
  void callsOfJdbc() throws Exception {
    Diary.assertSame(
        sqlite,
        diary -> {
          diary.run(
              "CREATE TRIGGER noted AFTER DELETE ON t BEGIN INSERT INTO digit VALUES (0); END");
          Statement plain = diary.connection.createStatement();
          diary.note("execute", () -> plain.execute(INSERT));
          diary.note("count", plain::getUpdateCount);
          diary.note("keys", plain::getGeneratedKeys);
          diary.note("more", plain::getMoreResults);
          diary.note("count", plain::getUpdateCount);
          diary.note("with triggers", () -> plain.executeUpdate(DELETE));
          for (String sql : List.of("DELETE FROM log", INSERT, INSERT, "DELETE FROM t")) {
            plain.addBatch(sql);
          }
          diary.note("mixed batch", plain::executeBatch);
          PreparedStatement prepared =
              diary.connection.prepareStatement(
                  "INSERT INTO log (k) SELECT ? + RANK() OVER (ORDER BY id) FROM t");
          for (int base : new int[] {10, 20}) {
            prepared.setInt(1, base);
            prepared.addBatch();
          }
          diary.note("batch", prepared::executeBatch);
          prepared.setInt(1, 30);
          diary.note("query", prepared::executeQuery);
          diary.note("update", prepared::executeUpdate);
          diary.show("at last", ALL_OF_T, ALL_OF_LOG);
        });
  }

  @Test
  void failuresLeaveTheTransactionAsTheyWouldNatively() throws Exception {
    Diary.assertSame(
        sqlite,
        diary -> {
          String large = "INSERT INTO log (k, v) " + LARGE + " ORDER BY n";
          diary.run("BEGIN", "INSERT INTO log (k) VALUES (69999)", "SAVEPOINT mine");
          diary.fail(large, LOG_DIGEST);
          diary.run("ROLLBACK TO mine");
          diary.fail(large.replace("INSERT", "INSERT OR ROLLBACK"), LOG_DIGEST);
          diary.fail(
              "INSERT OR FAIL INTO log (k) SELECT -n FROM (" + RANKED + ") ORDER BY n", LOG_DIGEST);
          diary.write(large, LOG_DIGEST, LAST_KEY);
          diary.run(
              "PRAGMA foreign_keys = ON",
              "CREATE TABLE child (id REFERENCES t DEFERRABLE INITIALLY DEFERRED)",
              "INSERT INTO child VALUES (1)");
          diary.fail(DELETE, ALL_OF_T);
          diary.run("BEGIN", "COMMIT");
        });
  }

  @Test
  void countersSeeNoneOfDormersOwnStatements() throws Exception {
    String counters = "SELECT changes(), total_changes(), last_insert_rowid()";
    Diary.assertSame(
        sqlite,
        diary -> {
          diary.write("INSERT INTO log (k, v) " + LARGE + " ORDER BY n DESC", counters, LOG_DIGEST);
          diary.write(LARGE_UPDATE, counters);
          diary.show(
              "read",
              "SELECT id FROM t WHERE x IN (SELECT n + v FROM (" + LARGE + ") WHERE n > id)",
              counters);
          diary.write(
              "INSERT INTO log (v) SELECT changes() + RANK() OVER () FROM t",
              counters,
              "SELECT v FROM log WHERE k IS NULL");
        });
  }

  @Test
  void foreignKeysAreCheckedAfterTheLastRowOfALargeInsert() throws Exception {
    Diary.assertSame(
        sqlite,
        diary -> {
          diary.run(
              "PRAGMA foreign_keys = ON",
              "CREATE TABLE node (id INTEGER PRIMARY KEY, last INT REFERENCES node)",
              "CREATE INDEX by_last ON node (last)");
          diary.write(
              "INSERT INTO node SELECT n, MAX(n) OVER () FROM (" + LARGE + ")",
              "SELECT COUNT(*) FROM node");
        });
  }

  @Test
  void temporaryTableIsDroppedOnceTheCallersResultIsClosed() throws Exception {
    Diary.assertSame(
        sqlite,
        diary -> {
          try (Statement statement = diary.connection.createStatement();
              ResultSet open = statement.executeQuery("SELECT d FROM digit")) {
            open.next();
            diary.write(LARGE_UPDATE, ALL_OF_T, LAST_KEY);
            diary.note("the open result", () -> open);
          }
          diary.show("closed", "SELECT name FROM sqlite_temp_master");
        });
  }

  @Test
  void withoutTemporaryTablesTheLimitIsNamed() {
    String query = "SELECT (SELECT MAX(n + v) FROM (" + LARGE + ") WHERE n % 9 = t.id) FROM t";
    assertThatThrownBy(() -> Answer.of(sqlite.old().reader(), query))
        .hasMessageContaining("200000 values");
  }

  @Test
  void writeWaitsForAnotherWriter() throws Exception {
    Connection other = sqlite.old().vendor();
    Connection connection = sqlite.old().connect(Account.OWNER, "busy_timeout=60000");
    Answer.of(connection, RANKED);
    Diary.run(other, "BEGIN", "DELETE FROM t WHERE id > 2");
    FutureTask<Integer> insert =
        new FutureTask<>(() -> connection.createStatement().executeUpdate(INSERT));
    new Thread(insert).start();
    Thread.sleep(500);
    Diary.run(other, "COMMIT");
    assertThat(insert.get()).isEqualTo(2);
  }

  @Test
  void timeoutChangesNothing() throws SQLException {
    Connection connection = sqlite.old().owner();
    Diary.run(
        connection,
        "CREATE TRIGGER endless AFTER INSERT ON log WHEN new.k = 1 BEGIN SELECT COUNT(*) FROM digit a"
            + ", digit".repeat(12)
            + "; END");
    try (Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(1);
      assertThatThrownBy(() -> statement.execute(INSERT)).isInstanceOf(SQLTimeoutException.class);
    }
    Diary.run(connection, "BEGIN", "COMMIT");
    assertThat(Answer.of(connection, ALL_OF_LOG).rows()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "VIEW | CREATE TEMP VIEW stored AS SELECT RANK() OVER () FROM t",
        "TRIGGER | CREATE TRIGGER stored AFTER INSERT ON t BEGIN SELECT RANK() OVER (); END"
      })
  void refusedByName(String name, String sql) {
    assertThatThrownBy(() -> Diary.run(sqlite.old().owner(), sql)).hasMessageContaining(name);
  }
}
