package org.dormer.compat.standard;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.dormer.compat.Answer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Transfers keep a sum at zero, and two reads that saw different states would not add up. */
@Timeout(120)
class OneStateTest {
  private static final String TOTAL =
      "SELECT SUM(x) FROM (SELECT MAX(x) OVER () x FROM debit UNION ALL SELECT x FROM credit_view) both_rows";

  private static final int ROUNDS = 30;

  static {
    System.setProperty("h2.bindAddress", "127.0.0.1");
  }

  @ParameterizedTest
  @EnumSource(names = {"DERBY_10_14", "HSQLDB", "H2_1_4", "H2_2", "ACCESS"})
  void severalReadsSeeOneState(Release release) throws Exception {
    try (Database database = release.create(false, "dormer.mode=always")) {
      // UCanAccess makes no views.
      String total = release == Release.ACCESS ? TOTAL.replace("credit_view", "credit") : TOTAL;
      assertThat(duringTransfers(database, total, 0)).hasSize(ROUNDS).containsOnly("(0)");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"HSQLDB", "H2_1_4", "H2_2"})
  void aViewThatNeverRepeatsIsNoConflict(Release release) throws Exception {
    try (Database database = release.create(false, "dormer.mode=always")) {
      Connection connection = database.connection;
      try (Statement statement = connection.createStatement()) {
        statement.execute("CREATE TABLE t (id INT, x INT)");
        statement.execute("INSERT INTO t VALUES (1, 0), (2, 0)");
        statement.execute("CREATE VIEW drawn AS SELECT id, RAND() AS v FROM t");
        statement.execute("CREATE VIEW timed AS SELECT id, CURRENT_TIMESTAMP AS v FROM t");
        statement.execute("CREATE VIEW nested AS SELECT * FROM drawn");
        connection.setAutoCommit(false);
        for (String view : List.of("drawn", "timed", "nested")) {
          statement.execute(
              "UPDATE t SET x = x + (SELECT n FROM (SELECT id, ROW_NUMBER() OVER (ORDER BY v) n FROM "
                  + view
                  + ") r WHERE r.id = t.id)");
        }
        assertThat(Answer.of(connection, "SELECT SUM(x) FROM t").lines()).containsExactly("(9)");
        connection.rollback();
      }
    }
  }

  @Test
  void anH2ServerIsReadAgainAfterAChange() throws Exception {
    Class<?> type = Release.H2_1_4.type("org.h2.tools.Server");
    Object server =
        type.getMethod("createTcpServer", String[].class)
            .invoke(null, (Object) new String[] {"-tcpPort", "0"});
    type.getMethod("start").invoke(server);
    String address =
        "h2:tcp://127.0.0.1:%s/mem:%s"
            .formatted(type.getMethod("getPort").invoke(server), UUID.randomUUID());
    try (Database database = new Database(Release.H2_1_4, address)) {
      assertThat(duringTransfers(database, TOTAL, 20)).containsOnly("(0)");
    } finally {
      type.getMethod("stop").invoke(server);
    }
  }

  /** The answers that were not given up for changes. */
  private static List<String> duringTransfers(Database database, String query, int pauseMillis)
      throws Exception {
    database.execute(
        "CREATE TABLE debit (x INTEGER)",
        "CREATE TABLE credit (x INTEGER)",
        "INSERT INTO debit VALUES (0)",
        "INSERT INTO credit VALUES (0)");
    if (query.contains("credit_view")) {
      database.execute("CREATE VIEW credit_view AS SELECT x FROM credit");
    }
    Connection writer = database.connect();
    AtomicBoolean done = new AtomicBoolean();
    FutureTask<Void> writing =
        new FutureTask<>(
            () -> {
              while (!done.get()) {
                transfer(writer);
                Thread.sleep(pauseMillis);
              }
              return null;
            });
    new Thread(writing).start();
    List<String> answers = new ArrayList<>();
    try {
      for (int round = 0; round < ROUNDS; round++) {
        try {
          answers.addAll(database.lines(query));
        } catch (SQLTransactionRollbackException givenUp) {
          assertThat(givenUp.getMessage()).contains("H2 1.4 has no snapshots");
        }
      }
    } finally {
      done.set(true);
      writing.get();
    }
    return answers;
  }

  private static void transfer(Connection writer) throws SQLException {
    writer.setAutoCommit(false);
    try (Statement statement = writer.createStatement()) {
      statement.executeUpdate("UPDATE debit SET x = x - 1");
      statement.executeUpdate("UPDATE credit SET x = x + 1");
    }
    writer.commit();
  }
}
