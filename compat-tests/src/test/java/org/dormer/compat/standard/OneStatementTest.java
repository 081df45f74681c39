package org.dormer.compat.standard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The database cannot tell that it is sent several statements for one of the caller's. */
@Timeout(120)
class OneStatementTest {
  private static final int ROWS = 1500;
  private static final String COPY_POSTS =
      "INSERT INTO copied SELECT RANK() OVER (ORDER BY id DESC), body, image FROM post";

  /** Each row refers to a later one. */
  @ParameterizedTest
  @EnumSource(names = {"DERBY_10_14", "HSQLDB"})
  void triggersKeysAndDefaultsSeeOneInsert(Release release) throws SQLException {
    try (Database database = filled(release)) {
      database.execute(
          """
          CREATE TABLE chain (id INTEGER PRIMARY KEY, later INTEGER REFERENCES chain (id),
            made TIMESTAMP DEFAULT CURRENT_TIMESTAMP)""",
          "CREATE TABLE audit (n INTEGER)",
          "CREATE TRIGGER noted AFTER INSERT ON chain FOR EACH STATEMENT INSERT INTO audit VALUES (1)",
          "INSERT INTO chain (id, later) SELECT id, LEAD(id) OVER (ORDER BY id) FROM t");
      assertThat(database.lines("SELECT COUNT(*), COUNT(DISTINCT made) FROM chain"))
          .containsExactly("(" + ROWS + ", 1)");
      assertThat(database.lines("SELECT n FROM audit")).hasSize(1);
    }
  }

  /** No temporary table can hold them. */
  @ParameterizedTest
  @CsvSource({"DERBY_10_14, CLOB, BLOB", "HSQLDB, CLOB, BLOB", "ACCESS, MEMO, OLE"})
  void manyRowsWithLargeObjectsAreInserted(Release release, String text, String bytes)
      throws SQLException {
    try (Database database = release.create(false)) {
      String columns = " (id INTEGER, body " + text + ", image " + bytes + ")";
      database.execute("CREATE TABLE post" + columns, "CREATE TABLE copied" + columns);
      database.insert("post", 700, id -> List.of(id, "text " + id, new byte[] {1, 2}));
      database.execute(COPY_POSTS);
      assertThat(database.lines("SELECT COUNT(*) FROM copied WHERE image IS NOT NULL"))
          .containsExactly("(700)");
      assertThat(database.lines("SELECT id FROM copied WHERE body LIKE 'text 700'"))
          .containsExactly("(1)");
    }
  }

  @Test
  void accessNamesTheLastKey() throws SQLException {
    try (Database database = Release.ACCESS.create(false);
        Statement statement = database.connection.createStatement()) {
      database.execute(
          "CREATE TABLE post (id INTEGER, body MEMO)",
          "CREATE TABLE copied (place COUNTER PRIMARY KEY, id INTEGER, body MEMO)");
      database.insert("post", 700, id -> List.of(id, "text"));
      statement.executeUpdate(
          "INSERT INTO copied (id, body) SELECT RANK() OVER (ORDER BY id), body FROM post",
          Statement.RETURN_GENERATED_KEYS);
      ResultSet keys = statement.getGeneratedKeys();
      assertThat(keys.next()).isTrue();
      assertThat(keys.getInt(1)).isEqualTo(700);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DERBY_10_14", "HSQLDB"})
  void largeObjectsAreRefusedOnlyWhereATriggerCouldTell(Release release) throws SQLException {
    try (Database database = release.create(false)) {
      database.execute(
          "CREATE TABLE post (id INTEGER, body CLOB, image BLOB)",
          "CREATE TABLE copied (id INTEGER, body CLOB, image BLOB)",
          "CREATE TABLE audit (n INTEGER)",
          "CREATE TRIGGER noted AFTER INSERT ON copied FOR EACH STATEMENT INSERT INTO audit VALUES (1)");
      database.insert("post", 700, id -> List.of(id, "text", new byte[] {1}));
      assertThatThrownBy(() -> database.execute(COPY_POSTS))
          .hasMessageContaining("a temporary table could not be made");
      assertThat(database.lines("SELECT n FROM audit")).isEmpty();
      database.execute(
          "DROP TRIGGER noted",
          "CREATE TRIGGER noted AFTER INSERT ON copied FOR EACH ROW INSERT INTO audit VALUES (1)",
          COPY_POSTS);
      assertThat(database.lines("SELECT n FROM audit")).hasSize(700);
    }
  }

  /** Its triggers are Java classes, which its class loader would not find here. */
  @ParameterizedTest
  @EnumSource(names = {"H2_1_4", "H2_2"})
  void anH2WithTriggersIsSentOneInsert(Release release) throws SQLException {
    try (Database database = filled(release)) {
      database.execute(
          "CREATE TABLE copy (place INTEGER AUTO_INCREMENT, id INTEGER, n INTEGER)",
          "CREATE FORCE TRIGGER unused AFTER DELETE ON copy CALL \"Missing\"",
          "SET QUERY_STATISTICS TRUE",
          "INSERT INTO copy (id, n) SELECT id, RANK() OVER (ORDER BY id DESC) r FROM t ORDER BY r");
      assertThat(database.lines("SELECT COUNT(*) FROM copy WHERE place = n"))
          .containsExactly("(" + ROWS + ")");
      assertThat(
              database.lines(
                  "SELECT execution_count FROM information_schema.query_statistics WHERE sql_statement LIKE 'INSERT INTO copy%'"))
          .containsExactly("(1)");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "DERBY_10_14, CURRENT_TIMESTAMP",
    "DERBY_10_16, current timestamp",
    "DERBY_10_16, CURRENT_TIME",
    "DERBY_10_16, CURRENT_DATE",
    "HSQLDB, CURRENT_TIMESTAMP",
    "HSQLDB, LOCALTIMESTAMP(3)",
    "HSQLDB, NOW()",
    "HSQLDB, CURRENT_TIME",
    "HSQLDB, CURDATE()",
    "H2_1_4, CURRENT_TIMESTAMP",
    "H2_2, CURRENT_TIMESTAMP"
  })
  void twoReadsHaveOneTime(Release release, String time) throws SQLException {
    try (Database database = filled(release)) {
      String query =
          """
          SELECT COUNT(*) FROM (SELECT %1$s a, RANK() OVER (ORDER BY id) r FROM t) x
          JOIN (SELECT %1$s b, RANK() OVER (ORDER BY id) r FROM t) y ON x.r = y.r WHERE a = b""";
      assertThat(database.lines(query.formatted(time))).containsExactly("(" + ROWS + ")");
    }
  }

  private static Database filled(Release release) throws SQLException {
    Database database = release.create(false, "dormer.mode=always");
    database.execute("CREATE TABLE t (id INTEGER)");
    database.insert("t", ROWS, List::of);
    return database;
  }
}
