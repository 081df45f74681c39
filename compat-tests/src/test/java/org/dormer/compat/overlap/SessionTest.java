package org.dormer.compat.overlap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.relay.TestRelay;
import org.dormer.driver.Dormer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Isolation copes with what else a MySQL session may hold or do, and leaves that as it was. */
@Timeout(120)
class SessionTest {
  private static final String JOIN =
      "SELECT SUM(t.x <> r.x), COUNT(*) FROM %s t JOIN (SELECT id, x, RANK() OVER (ORDER BY x) n"
          + " FROM %<s s) r USING (id)";

  @RegisterExtension
  static final Scratch database =
      Scratch.on(Server.MYSQL_5_7)
          .with(
              "CREATE TABLE inno (id INT PRIMARY KEY, x INT)",
              "CREATE TABLE isam (id INT PRIMARY KEY, x INT) ENGINE = MyISAM",
              "CREATE TABLE `o'd``d é` (id INT PRIMARY KEY, x INT) ENGINE = MyISAM",
              "CREATE TABLE copied (id INT, n INT)",
              "CREATE TABLE counter (n INT)",
              "CREATE FUNCTION next_key() RETURNS INT DETERMINISTIC BEGIN UPDATE counter SET n = n + 1;"
                  + " RETURN (SELECT n FROM counter); END",
              "CREATE FUNCTION x_of(k INT) RETURNS INT READS SQL DATA BEGIN DECLARE found INT;"
                  + " SELECT x INTO found FROM isam WHERE id = k; RETURN found; END",
              "CREATE VIEW drawing AS SELECT next_key() AS k FROM isam WHERE id = 1",
              "CREATE VIEW stored_view AS SELECT DISTINCT id, x FROM inno");

  private GatedLine line;
  private Connection connection;

  @BeforeEach
  void connect() throws Exception {
    for (String table : List.of("inno", "isam", "`o'd``d é`")) {
      database.execute(
          "DELETE FROM " + table, "INSERT INTO " + table + " VALUES (1, 10), (2, 20), (3, 30)");
    }
    database.execute(
        "DELETE FROM copied", "DELETE FROM counter", "INSERT INTO counter VALUES (100)");
    line = new GatedLine(Server.MYSQL_5_7);
    connection = Dormer.wrap(database.connectThrough(line.port(), Account.OWNER));
  }

  @AfterEach
  void disconnect() throws Exception {
    if (connection != null) {
      connection.close();
      line.close();
    }
  }

  private void run(String... statements) throws SQLException {
    for (String sql : statements) {
      Scratch.execute(connection, sql);
    }
  }

  private List<String> lines(String sql) throws SQLException {
    return Answer.of(connection, sql).lines();
  }

  private static void change(String table) {
    try {
      database.execute("UPDATE " + table + " SET x = x + 1");
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  /** Runs a query that takes no locks once for each gap, with a change to the table in that gap. */
  private void assertAtEachGap(String table, String query, String expected, String... before)
      throws SQLException {
    for (int gap = 0, commands = 1; gap < commands; gap++) {
      run(before);
      line.gate.arm(gap, () -> change(table));
      assertThat(lines(query)).as("before command %d", gap).containsExactly(expected);
      line.gate.disarm();
      commands = gap == 0 ? line.gate.passed() : commands;
      run("COMMIT");
    }
  }

  @Test
  void aWriteReadsAViewPastTheSnapshot() throws SQLException {
    run("BEGIN", "SELECT * FROM inno");
    database.execute("INSERT INTO inno VALUES (4, 5)");
    run("INSERT INTO copied SELECT id, RANK() OVER (ORDER BY x) FROM stored_view");
    assertThat(lines("SELECT * FROM copied ORDER BY id"))
        .containsExactly("(1, 2)", "(2, 3)", "(3, 4)", "(4, 1)");
    assertThat(lines("SELECT COUNT(*) FROM inno")).containsExactly("(3)");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLevelThatNoVariableShowsIsHeeded(boolean relayed) throws Exception {
    try (TestRelay relay = new TestRelay()) {
      if (relayed) {
        connection.close();
        connection = database.connectThrough(relay.start(line.port()), Account.OWNER);
      }
      assertAtEachGap(
          "inno",
          JOIN.formatted("inno"),
          "(0, 3)",
          "SET TRANSACTION ISOLATION LEVEL READ COMMITTED",
          "BEGIN");
    }
  }

  /** The second attempt sends both reads as one UNION, whose columns must keep their values. */
  @Test
  void readsThatAreSentAsOneKeepTheirTypes() throws SQLException {
    database.execute(
        "CREATE TABLE odd (id INT, x INT, d DATE, u BIGINT UNSIGNED, b BIT(64), f FLOAT, e"
            + " ENUM('z', 'a'), y YEAR, t TIME(3), j JSON) ENGINE = MyISAM",
        "INSERT INTO odd VALUES (1, 0, '2024-03-31', ~0, ~0, 0.1, 'a', 2000, '-18:00:00.5',"
            + " '[1.5]')");
    String side = "(SELECT id, x, d, u, b, f, e, y, t, j, RANK() OVER (ORDER BY e, f) n FROM odd)";
    String query =
        "SELECT a.x - b.x, a.d, b.d, a.u, b.u, a.b, b.b, b.f, b.e, b.y, b.t, b.j FROM "
            + side
            + " a JOIN "
            + side
            + " b USING (id)";
    run("BEGIN");
    assertAtEachGap("odd", query, lines(query).get(0), "BEGIN");
  }

  @Test
  void anyNameIsLookedUp() throws SQLException {
    assertAtEachGap("`o'd``d é`", JOIN.formatted("`o'd``d é`"), "(0, 3)");
  }

  @Test
  void theCallersTableLocksStay() throws SQLException {
    run("LOCK TABLES isam t WRITE, isam s READ");
    assertThat(lines(JOIN.formatted("isam"))).containsExactly("(0, 3)");
    run(
        "UPDATE isam t JOIN (SELECT id, RANK() OVER (ORDER BY x DESC) n FROM isam s) r USING (id)"
            + " SET x = n");
    assertThat(lines("SELECT x FROM isam t ORDER BY id")).containsExactly("(3)", "(2)", "(1)");
    assertThatThrownBy(() -> run("SELECT * FROM inno")).hasMessageContaining("not locked");
  }

  @Test
  void aCorrelatedSubqueryReadsTablesThatAreLockedUnderAliases() throws SQLException {
    run("LOCK TABLES inno t READ, inno s READ");
    assertThat(
            lines(
                "SELECT (SELECT COUNT(*) OVER () FROM inno s WHERE s.id < t.id LIMIT 1) FROM inno t WHERE id = 3"))
        .containsExactly("(2)");
  }

  @Test
  void aWriteReadsAViewOfItsTargetUnderTheCallersLocks() throws SQLException {
    run(
        "LOCK TABLES inno t WRITE, stored_view READ",
        "DELETE t FROM inno t WHERE id IN (SELECT RANK() OVER (ORDER BY x) + 1 FROM stored_view)");
    assertThat(lines("SELECT id FROM inno t")).containsExactly("(1)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"inno", "isam"})
  void noCheckRepeatsTheEffectOfAFunction(String table) throws SQLException {
    run("SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED", "BEGIN");
    run(
        "INSERT INTO "
            + table
            + " SELECT next_key(), RANK() OVER () FROM "
            + table
            + " WHERE id = 1");
    assertThat(
            lines(
                "SELECT k, RANK() OVER () FROM drawing UNION ALL SELECT MAX(id), 0 FROM " + table))
        .containsExactly("(102, 1)", "(101, 0)");
    assertThat(lines("SELECT * FROM counter")).containsExactly("(102)");
  }

  @Test
  void aQuerySeesOneStateOfWhatAFunctionReads() throws SQLException {
    assertAtEachGap(
        "isam",
        "SELECT SUM(x <> x_of(n)) FROM (SELECT x, RANK() OVER (ORDER BY id) n FROM isam) r",
        "(0)");
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "MYSQL_8_4"})
  void anAccountThatMayNotLockItsTargetStillWrites(Server server) throws SQLException {
    try (Scratch own =
        Scratch.on(server)
            .with(
                "CREATE TABLE t (id INT PRIMARY KEY)",
                "INSERT INTO t VALUES (1), (2)",
                "CREATE VIEW v AS SELECT DISTINCT id FROM t")) {
      own.execute(
          "CREATE USER IF NOT EXISTS appender@localhost",
          "GRANT SELECT, SHOW VIEW ON v TO appender@localhost",
          "GRANT INSERT ON t TO appender@localhost");
      try (Connection appender =
          DriverManager.getConnection(
              own.url(Account.OWNER).replace("user=root", "user=appender"),
              MySqlOverlapTest.always())) {
        Scratch.execute(appender, "INSERT INTO t SELECT 2 + RANK() OVER (ORDER BY id) FROM v");
      } finally {
        own.execute("DROP USER appender@localhost");
      }
      assertThat(Answer.of(own.vendor(), "SELECT SUM(id) FROM t").lines()).containsExactly("(10)");
    }
  }

  /** A later attempt would write this read twice, and so exceed max_allowed_packet. */
  @Test
  void aReadNearTheLargestStatementIsTriedAgain() throws SQLException {
    String query =
        "SELECT SUM(x <> y), MAX(n) FROM (SELECT x, RANK() OVER (ORDER BY id) n, (SELECT MAX(x)"
            + " FROM isam i WHERE i.id = isam.id) y FROM isam WHERE id IN (SELECT k FROM (SELECT RANK()"
            + " OVER (ORDER BY id) k, REPEAT('x', 800000) pad FROM isam) w WHERE k = isam.id AND CRC32(pad) <> isam.x)) r";
    run("BEGIN");
    line.gate.armAll(() -> {});
    lines(query.replace("800000", "1"));
    int firstAttempt = line.gate.passed();
    line.gate.armAll(
        () -> {
          if (line.gate.passed() <= firstAttempt) {
            change("isam");
          }
        });
    assertThat(lines(query)).containsExactly("(0, 3)");
  }

  @Test
  void aTemporaryTableMayBeReadBesideOthers() throws SQLException {
    run("CREATE TEMPORARY TABLE own SELECT id FROM isam");
    String joined = "(SELECT id, x FROM isam JOIN own USING (id))";
    assertAtEachGap("isam", JOIN.formatted(joined), "(0, 3)");
    run(
        "DELETE isam FROM isam JOIN own USING (id) WHERE id IN (SELECT RANK() OVER (ORDER BY x) + 1"
            + " FROM "
            + joined
            + " j)");
    assertThat(lines("SELECT id FROM isam")).containsExactly("(1)");
  }

  @Test
  void anotherAttemptStartsFromTheSameVariables() throws SQLException {
    String query =
        "SELECT MAX(k), SUM(a.x <> b.x) FROM (SELECT id, @k := @k + 1 k, RANK() OVER (ORDER BY x) n"
            + " FROM inno) c JOIN (SELECT id, x, RANK() OVER (ORDER BY x) n FROM isam) a USING (id)"
            + " JOIN (SELECT id, x, RANK() OVER (ORDER BY x) n FROM isam) b USING (id)";
    assertAtEachGap("isam", query, "(13, 0)", "SET @k = 10");
  }

  @Test
  void readsThatNeverRepeatStillRun() throws SQLException {
    database.execute("CREATE FUNCTION draw() RETURNS CHAR(36) NO SQL RETURN UUID()");
    for (String drawn : List.of("RAND()", "UUID()", "draw()")) {
      run(
          "UPDATE isam JOIN (SELECT id, ROW_NUMBER() OVER (ORDER BY "
              + drawn
              + ") n FROM isam) r USING (id) SET x = n");
      assertThat(lines("SELECT x FROM isam ORDER BY x")).containsExactly("(1)", "(2)", "(3)");
      run("BEGIN");
      assertThat(
              lines(
                  "SELECT COUNT(*) < 4 FROM isam WHERE id IN (SELECT RANK() OVER (ORDER BY x) FROM"
                      + " isam WHERE CRC32("
                      + drawn
                      + ") % 2)"))
          .containsExactly("(1)");
      run("COMMIT");
    }
  }

  /** Only LOCK TABLES could hold the other client off, and that would commit the transaction. */
  @Test
  void aWriteThatCannotBeIsolatedIsRefusedAndDoesNothing() throws SQLException {
    run("BEGIN", "INSERT INTO copied VALUES (0, 0)");
    line.gate.armAll(() -> change("isam"));
    assertThatThrownBy(
            () -> run("DELETE FROM isam WHERE x NOT IN (SELECT MAX(x) OVER () FROM isam)"))
        .isInstanceOfSatisfying(
            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("40001"))
        .hasMessageContaining("Other clients changed");
    line.gate.disarm();
    assertThat(lines("SELECT (SELECT COUNT(*) FROM isam), COUNT(*) FROM copied"))
        .containsExactly("(3, 1)");
    run("ROLLBACK");
    assertThat(lines("SELECT * FROM copied")).isEmpty();
  }
}
