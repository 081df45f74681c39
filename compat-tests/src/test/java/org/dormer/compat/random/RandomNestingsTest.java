package org.dormer.compat.random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.dormer.compat.Scratch.execute;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.compat.Server;
import org.dormer.compat.relay.TestRelay;
import org.junit.jupiter.api.Test;

/** Statements of {@link Nestings}. Every fifth is a write. */
class RandomNestingsTest {
  private static final int STATEMENTS_PER_SEED = 25;

  @Test
  void oldSqliteAnswersLikeCurrentSqlite() throws SQLException {
    try (Comparison engines = Comparison.sqlite(Nestings.TABLES)) {
      engines.old().execute(Nestings.INDEXES);
      List<Connection> subjects =
          List.of(
              engines.old().owner(),
              engines.old().owner(),
              engines.old().connectWithoutRules("all"));
      compare(subjects, engines.modern().vendor(), false, Seeds.of(18, 400));
    }
  }

  @Test
  void mysql57AnswersLikeMysql84() throws SQLException, IOException {
    try (TestRelay relay = new TestRelay();
        Comparison engines = Comparison.mysql(Nestings.TABLES)) {
      engines.old().execute(Nestings.INDEXES);
      String binary = "useServerPrepStmts=true";
      int port = relay.start(Server.MYSQL_5_7.port());
      List<Connection> subjects =
          List.of(
              engines.old().owner(),
              engines.old().connectThrough(port, Account.OWNER),
              engines.old().connect(Account.OWNER, binary),
              engines.old().connectThrough(port, Account.OWNER, binary),
              engines.old().connectWithoutRules("all"),
              engines.old().owner());
      compare(subjects, engines.modern().vendor(), true, Seeds.of(4, 100));
    }
  }

  /** The subjects take turns. */
  private static void compare(
      List<Connection> subjects, Connection oracle, boolean mysql, List<Long> seeds) {
    List<String> failures = new ArrayList<>();
    for (long seed : seeds) {
      Dice dice = new Dice(seed);
      for (int turn = 0; turn < STATEMENTS_PER_SEED; turn++) {
        Nestings nestings = new Nestings(dice, mysql);
        boolean writes = turn % 5 == 0;
        String sql = writes ? nestings.write() : nestings.query();
        String failure = "seed " + seed + ": " + sql + "\n";
        String side = "the modern engine: ";
        try {
          Answer expected = answer(oracle, sql, writes);
          side = "Dormer: ";
          answer(subjects.get(turn % subjects.size()), sql, writes)
              .differenceFrom(expected, false)
              .ifPresent(difference -> failures.add(failure + difference));
        } catch (SQLException e) {
          failures.add(failure + side + e);
        }
      }
    }
    assertThat(failures).isEmpty();
  }

  private static Answer answer(Connection connection, String sql, boolean writes)
      throws SQLException {
    if (!writes) {
      return Answer.ofPrepared(connection, sql);
    }
    execute(connection, "DROP TABLE IF EXISTS w");
    if (!sql.startsWith("CREATE")) {
      execute(connection, "CREATE TABLE w AS SELECT * FROM t");
    }
    execute(connection, sql);
    return Answer.of(connection, "SELECT * FROM w");
  }
}
