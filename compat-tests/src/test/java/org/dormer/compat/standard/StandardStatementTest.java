package org.dormer.compat.standard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.dormer.driver.result.WindowResultSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Routing, transactions and the calls of JDBC on a standard backend. */
@Timeout(120)
class StandardStatementTest {
  private static final String RANKS =
      "SELECT id, RANK() OVER (ORDER BY id DESC) AS place FROM t ORDER BY id";

  /** More rows than any of these backends is sent in one statement. */
  private static final int MANY = 2_100;

  private static Database withRows(Release release, int rows, String... options)
      throws SQLException {
    Database database = release.create(false, options);
    database.execute(
        "CREATE TABLE t (id INT PRIMARY KEY)", "CREATE TABLE copy (n INT PRIMARY KEY)");
    database.insert("t", rows, List::of);
    return database;
  }

  private static boolean passesThrough(Database database, String sql) throws SQLException {
    try (Statement statement = database.connection.createStatement()) {
      return !statement.executeQuery(sql).isWrapperFor(WindowResultSet.class);
    }
  }

  @ParameterizedTest
  @EnumSource
  void whatTheBackendCanRunPassesThrough(Release release) throws SQLException {
    try (Database database = withRows(release, 2)) {
      assertThat(passesThrough(database, "SELECT ROW_NUMBER() OVER () FROM t")).isTrue();
      assertThat(passesThrough(database, "WITH w AS (SELECT id FROM t) SELECT * FROM w"))
          .isEqualTo(!release.isDerby());
      assertThat(passesThrough(database, RANKS)).isEqualTo(release == Release.H2_2);
      assertThat(
              passesThrough(
                  database, "SELECT SUM(id) OVER (ORDER BY id GROUPS 1 PRECEDING) FROM t"))
          .isEqualTo(release == Release.H2_2);
      assertThat(passesThrough(database, "SELECT AVG_RANK() OVER (ORDER BY id) FROM t")).isFalse();
    }
  }

  @Test
  void aConnectionThatRefusesToCloseStillRunsWindows() throws SQLException {
    try (Database database = withRows(Release.DERBY_10_16, 2)) {
      database.connection.setAutoCommit(false);
      database.execute("INSERT INTO t VALUES (3)");
      assertThatThrownBy(database.connection::close).hasMessageContaining("still active");
      assertThat(database.lines(RANKS)).containsExactly("(1, 3)", "(2, 2)", "(3, 1)");
    }
  }

  /** The delete has too many rows for one statement, so it needs a temporary table. */
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "H2_2")
  void workJoinsTheCallersTransaction(Release release) throws SQLException {
    try (Database database = withRows(release, MANY)) {
      database.connection.setAutoCommit(false);
      database.execute(
          "INSERT INTO copy VALUES (0)",
          "INSERT INTO copy VALUES (1)",
          "INSERT INTO copy VALUES (2)");
      assertThatThrownBy(() -> database.lines("SELECT missing, RANK() OVER (ORDER BY id) FROM t"))
          .isInstanceOf(SQLException.class);
      database.execute("DELETE FROM copy WHERE n IN (SELECT RANK() OVER (ORDER BY id) FROM t)");
      assertThat(database.lines("SELECT n FROM copy")).containsExactly("(0)");
      database.connection.rollback();
      assertThat(database.lines("SELECT n FROM copy")).isEmpty();
    }
  }

  /** The insert goes in several statements, and fails in the last. */
  @ParameterizedTest
  @EnumSource(names = {"DERBY_10_14", "HSQLDB", "H2_1_4", "ACCESS"})
  void aWriteIsAtomicAndLeavesTheConnectionAsItWas(Release release) throws SQLException {
    try (Database database = withRows(release, MANY)) {
      Connection connection = database.connection;
      int isolation = connection.getTransactionIsolation();
      String insert = "INSERT INTO copy SELECT RANK() OVER (ORDER BY id) FROM t";
      database.execute("INSERT INTO copy VALUES (" + MANY + ")");
      assertThatThrownBy(() -> database.execute(insert)).isInstanceOf(SQLException.class);
      assertThat(connection.getAutoCommit()).isTrue();
      assertThat(connection.getTransactionIsolation()).isEqualTo(isolation);
      connection.setAutoCommit(false);
      database.execute("INSERT INTO copy VALUES (0)");
      assertThatThrownBy(() -> database.execute(insert)).isInstanceOf(SQLException.class);
      assertThat(database.lines("SELECT COUNT(*) FROM copy")).containsExactly("(2)");
      database.execute("DELETE FROM copy");
      assertThat(connection.createStatement().executeUpdate(insert)).isEqualTo(MANY);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DERBY_10_14", "HSQLDB", "H2_1_4", "ACCESS"})
  void resultsAndBatchesFollowJdbc(Release release) throws SQLException {
    try (Database database = withRows(release, 3)) {
      Connection connection = database.connection;
      PreparedStatement query =
          connection.prepareStatement(
              RANKS, ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY);
      assertThat(query.getMetaData().getColumnLabel(2)).isEqualToIgnoringCase("place");
      query.setMaxRows(2);
      ResultSet result = query.executeQuery();
      assertThat(result.last()).isTrue();
      assertThat(result.getInt("Place")).isEqualTo(2);
      assertThat(result.getMetaData().getTableName(1)).isEqualToIgnoringCase("t");
      assertThat(result.getMetaData().getTableName(2)).isEmpty();

      String insert = "INSERT INTO copy SELECT RANK() OVER (ORDER BY id) + ? FROM t WHERE id > ?";
      PreparedStatement write = connection.prepareStatement(insert);
      assertThatThrownBy(write::executeUpdate).isInstanceOf(SQLException.class);
      for (int least = 0; least < 3; least++) {
        write.setInt(1, 10 * least);
        write.setInt(2, least);
        write.addBatch();
      }
      assertThatThrownBy(write::executeQuery).hasMessageContaining("returns no rows");
      assertThat(write.executeBatch()).containsExactly(3, 2, 1);
      Statement plain = connection.createStatement();
      plain.addBatch("DELETE FROM copy WHERE n > 10");
      plain.addBatch("DELETE FROM copy WHERE n IN (SELECT NTILE(2) OVER (ORDER BY id) FROM t)");
      assertThat(plain.executeBatch()).containsExactly(3, 2);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DERBY_10_14", "HSQLDB", "H2_1_4", "ACCESS"})
  void anOpenResultSurvivesAQueryThatReadsTwice(Release release) throws SQLException {
    try (Database database = withRows(release, 3)) {
      ResultSet open =
          database.connection.createStatement().executeQuery("SELECT id FROM t ORDER BY id");
      assertThat(open.next()).isTrue();
      assertThat(
              database.lines(
                  "SELECT id FROM t WHERE id IN (SELECT NTILE(1) OVER (ORDER BY id) FROM t)"))
          .containsExactly("(1)");
      assertThat(open.next()).isTrue();
      assertThat(open.getInt(1)).isEqualTo(2);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DERBY_10_14", "HSQLDB", "H2_1_4", "ACCESS"})
  void aLongQueryCanBeStopped(Release release) throws SQLException {
    try (Database database = withRows(release, 200)) {
      Statement statement = database.connection.createStatement();
      statement.setQueryTimeout(1);
      assertThatThrownBy(
              () ->
                  statement.executeQuery(
                      "SELECT RANK() OVER (ORDER BY COUNT(*)) FROM t a, t b, t c, t d, t e WHERE a.id + b.id + c.id + d.id + e.id = 0"))
          .isInstanceOf(SQLTimeoutException.class);
      assertThat(database.lines(RANKS)).hasSize(200);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DERBY_10_14", "HSQLDB", "H2_1_4"})
  void aReadOnlyConnectionCanHandRowsBack(Release release) throws SQLException {
    try (Database database = withRows(release, 20)) {
      database.connection.setReadOnly(true);
      assertThat(
              database.lines(
                  "SELECT COUNT(*) FROM t WHERE id IN (SELECT 2 * RANK() OVER (ORDER BY id) FROM t)"))
          .containsExactly("(10)");
    }
  }

  @Test
  void aViewIsLeftToTheBackend() throws SQLException {
    try (Database database = Release.DERBY_10_16.create(false)) {
      Statement batch = database.connection.createStatement();
      batch.addBatch("CREATE TABLE later (id INT)");
      batch.addBatch("CREATE VIEW numbered AS SELECT ROW_NUMBER() OVER () AS n FROM later");
      assertThat(batch.executeBatch()).hasSize(2);
    }
  }

  @Test
  void tablesAreCreatedAndKeysReturned() throws SQLException {
    try (Database database = withRows(Release.HSQLDB, 2)) {
      database.execute(
          "CREATE TABLE full_one AS (" + RANKS + ") WITH DATA",
          "CREATE TABLE empty_one AS (" + RANKS + ") WITH NO DATA",
          "CREATE TABLE IF NOT EXISTS full_one AS (" + RANKS + ") WITH DATA",
          "CREATE TABLE keyed (k INT GENERATED ALWAYS AS IDENTITY (START WITH 5), n INT)");
      assertThat(database.lines("SELECT * FROM full_one UNION ALL SELECT * FROM empty_one"))
          .containsExactly("(1, 2)", "(2, 1)");
      Statement statement = database.connection.createStatement();
      statement.executeUpdate(
          "INSERT INTO keyed (n) SELECT RANK() OVER (ORDER BY id) FROM t",
          Statement.RETURN_GENERATED_KEYS);
      ResultSet keys = statement.getGeneratedKeys();
      List<Long> found = new ArrayList<>();
      while (keys.next()) {
        found.add(keys.getLong(1));
      }
      assertThat(found).containsExactly(5L, 6L);
    }
  }
}
