package org.dormer.compat.overlap;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.DriverAndRelay;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Statements finish, and rightly, on tables that another client never stops changing. */
@Timeout(300)
@SuppressWarnings("try") // The traffic only has to run.
@DriverAndRelay
class ContentionTest {
  private static final int ROUNDS = Integer.getInteger("overlap.rounds", 8);
  private static final String RANKED = "(SELECT id, x, RANK() OVER (ORDER BY x) n FROM t) r";

  /** It keeps the sum of x at zero. */
  private static final String TRANSFER =
      "UPDATE t SET x = x + IF(id = 1, 1, -1) WHERE id IN (1, 50)";

  private static Scratch database(String engine) {
    return Scratch.on(Server.MYSQL_5_7)
        .with(
            "CREATE TABLE t (id INT PRIMARY KEY, g INT, x INT) ENGINE = " + engine,
            "INSERT INTO t VALUES (1, 1, 0), (2, 2, 0), (3, 3, 0), (4, 4, 0), (5, 5, 0)",
            "INSERT INTO t SELECT a.id + 5 * b.id + 20, a.id + 5 * b.id + 20, 0 FROM t a, t b",
            "CREATE VIEW v AS SELECT DISTINCT id, g, x FROM t");
  }

  private static Connection connect(
      Scratch database, Account account, String level, boolean autocommit) throws SQLException {
    Connection connection = database.connect(account);
    Scratch.execute(connection, "SET SESSION TRANSACTION ISOLATION LEVEL " + level);
    connection.setAutoCommit(autocommit);
    return connection;
  }

  private static void commit(Connection connection) throws SQLException {
    Scratch.execute(connection, "COMMIT");
  }

  @ParameterizedTest
  @CsvSource({
    "REPEATABLE READ, true",
    "REPEATABLE READ, false",
    "READ COMMITTED, true",
    "READ COMMITTED, false"
  })
  void aWriteDoesNotDeadlockAnUpdateOfOneRow(String level, boolean autocommit) throws Exception {
    try (Scratch database = database("InnoDB")) {
      Connection connection = connect(database, Account.OWNER, level, autocommit);
      int updates;
      try (Traffic other =
          new Traffic(database, round -> "UPDATE t SET x = x + 1 WHERE id = " + (1 + round % 5))) {
        for (int round = 0; round < ROUNDS; round++) {
          Scratch.execute(connection, "UPDATE t JOIN " + RANKED + " USING (id) SET g = n");
          commit(connection);
          Scratch.execute(
              connection, "UPDATE t SET g = (SELECT n FROM " + RANKED + " WHERE r.id = t.id)");
          commit(connection);
          Scratch.execute(
              connection,
              "DELETE FROM t WHERE id NOT IN (SELECT id FROM "
                  + RANKED.replace("FROM t", "FROM v")
                  + ")");
          commit(connection);
        }
        updates = other.finish();
      }
      assertThat(Answer.of(connection, "SELECT COUNT(*), SUM(x) FROM t").lines())
          .containsExactly("(30, " + updates + ")");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "InnoDB, READER, READ COMMITTED, false",
    "MyISAM, READER, REPEATABLE READ, true",
    "MyISAM, OWNER, REPEATABLE READ, true",
    "MEMORY, OWNER, REPEATABLE READ, false"
  })
  void aQuerySeesOneState(String engine, Account account, String level, boolean autocommit)
      throws Exception {
    try (Scratch database = database(engine);
        Traffic other = new Traffic(database, round -> TRANSFER)) {
      Connection connection = connect(database, account, level, autocommit);
      for (int round = 0; round < ROUNDS; round++) {
        for (String zero :
            new String[] {
              "SELECT SUM(x) FROM (SELECT MAX(x) OVER () x FROM t WHERE id = 1 UNION ALL SELECT x"
                  + " FROM v WHERE id > 1) u",
              "SELECT SUM(t.x <> r.x) FROM t JOIN " + RANKED + " USING (id)",
              "SELECT SUM(x) FROM t WHERE id IN (SELECT id FROM " + RANKED + " WHERE n > 0)"
            }) {
          assertThat(Answer.of(connection, zero).lines()).as(zero).containsExactly("(0)");
          commit(connection);
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "InnoDB, v, REPEATABLE READ, true",
    "InnoDB, v, REPEATABLE READ, false",
    "InnoDB, t, READ COMMITTED, true",
    "MyISAM, t, REPEATABLE READ, true",
    "MEMORY, v, READ COMMITTED, true"
  })
  void noNewRowIsTakenForADuplicate(String engine, String source, String level, boolean autocommit)
      throws Exception {
    try (Scratch database = database(engine)) {
      Connection connection = connect(database, Account.OWNER, level, autocommit);
      String latest =
          "SELECT id FROM (SELECT id, ROW_NUMBER() OVER (PARTITION BY g ORDER BY id DESC) n FROM "
              + source
              + ") r WHERE n = 1";
      int inserts;
      try (Traffic other =
          new Traffic(
              database, round -> "INSERT INTO t VALUES (%d, %<d, 0)".formatted(100 + round))) {
        for (int round = 0; round < ROUNDS; round++) {
          Answer.of(connection, "SELECT COUNT(*) FROM t"); // A transaction now has a snapshot.
          Scratch.execute(connection, "DELETE FROM t WHERE id NOT IN (" + latest + ")");
          commit(connection);
        }
        inserts = other.finish();
      }
      assertThat(Answer.of(connection, "SELECT COUNT(*) FROM t").lines())
          .containsExactly("(" + (30 + inserts) + ")");
    }
  }

  @ParameterizedTest
  @CsvSource({"InnoDB", "MyISAM"})
  void aNewTableHoldsOneState(String engine) throws Exception {
    try (Scratch database = database(engine);
        Traffic other = new Traffic(database, round -> TRANSFER)) {
      for (int round = 0; round < ROUNDS; round++) {
        Scratch.execute(
            database.owner(),
            "CREATE TABLE made AS SELECT * FROM t WHERE x IN (SELECT x FROM " + RANKED + ")");
        assertThat(Answer.of(database.owner(), "SELECT COUNT(*), SUM(x) FROM made").lines())
            .containsExactly("(30, 0)");
        database.execute("DROP TABLE made");
      }
    }
  }
}
