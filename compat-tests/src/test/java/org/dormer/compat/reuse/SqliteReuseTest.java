package org.dormer.compat.reuse;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.compat.StatementCounter;
import org.junit.jupiter.api.Test;

class SqliteReuseTest extends ReuseContract {
  private static final String LETTERS = "INSERT INTO t VALUES (5, 'a', 0), (6, 'A', 0)";

  @Override
  Comparison open() {
    return Comparison.sqlite();
  }

  @Override
  String text(boolean caseCounts) {
    return caseCounts ? "TEXT" : "TEXT COLLATE NOCASE";
  }

  private static void execute(Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  /** The rank of 'a', which shares that of 'A' unless case counts. */
  private static void assertCase(boolean counts, Connection connection) throws SQLException {
    assertThat(Answer.of(connection, RANKS).lines()).contains(counts ? "(5, 6)" : "(5, 5)");
  }

  @Test
  void aVersionOfTheSchemaThatWasRolledBackCanComeAgain() throws SQLException {
    Connection own = engines.old().owner();
    own.setAutoCommit(false);
    for (Connection changer : List.of(own, engines.old().vendor())) {
      for (boolean caseCounts : changer == own ? List.of(true, false) : List.of(true)) {
        own.rollback();
        execute(changer, "DROP TABLE t");
        execute(changer, table("TABLE", "name " + text(caseCounts)));
        execute(changer, LETTERS);
        assertCase(caseCounts, own);
      }
    }
  }

  @Test
  void aTemporaryTableHidesTheOneThatWasPlannedFor() throws SQLException {
    Connection own = engines.old().owner();
    execute(own, LETTERS);
    assertCase(true, own);
    execute(own, table("TEMP TABLE", "name " + text(false)));
    execute(own, LETTERS);
    assertCase(false, own);
  }

  @Test
  void anotherDatabaseIsAttachedUnderTheSameName() throws SQLException {
    Connection own = engines.old().owner();
    execute(own, "DROP TABLE t");
    for (boolean caseCounts : new boolean[] {true, false}) {
      String[] table = table("TABLE", "name " + text(caseCounts));
      execute(own, "ATTACH ':memory:' AS x", table[0].replace(" t ", " x.t "), table[1], LETTERS);
      assertCase(caseCounts, own);
      execute(own, "DETACH x");
    }
  }

  @Test
  void aNewTableHidesAnAttachedOne() throws SQLException {
    Connection own = engines.old().owner();
    String sql = "SELECT SUM(a) OVER () FROM u";
    execute(own, "ATTACH ':memory:' AS x", "CREATE TABLE x.u AS SELECT 1 a");
    assertThat(Answer.of(own, sql).lines()).containsExactly("(1)");
    execute(own, "CREATE TABLE main.u AS SELECT 2 a");
    assertThat(Answer.of(own, sql).lines()).containsExactly("(2)");
  }

  @Test
  void otherLiteralsNeedNoNewPlan() throws SQLException {
    String sql =
        "SELECT * FROM (SELECT id, RANK() OVER (ORDER BY name) n FROM t WHERE id > %d) WHERE n < %<d";
    StatementCounter counter =
        new StatementCounter(engines.old().connectWithoutDormer(Account.READER));
    List<Long> statements = new ArrayList<>();
    for (String query : List.of(sql.formatted(1), sql.formatted(1), sql.formatted(25))) {
      long before = counter.executed();
      Answer.of(counter.connection(), query);
      statements.add(counter.executed() - before);
    }
    assertThat(statements.get(2))
        .isLessThanOrEqualTo(statements.get(1))
        .isLessThan(statements.get(0));
  }
}
