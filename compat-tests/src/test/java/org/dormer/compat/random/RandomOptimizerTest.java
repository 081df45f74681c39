package org.dormer.compat.random;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.dormer.compat.Account;
import org.dormer.compat.Comparison;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.Sqlite;
import org.dormer.compat.relay.TestRelay;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The optimizer changes no answer. One oracle is the modern engine. The other is Dormer with its
 * rules off, which also knows the SQL that the modern engine lacks, and is quick on large tables.
 */
class RandomOptimizerTest {
  private static final String ALWAYS = "dormer.mode=always";
  private static final String BINARY_PROTOCOL = "useServerPrepStmts=true";

  /** The last has more peers than a pull of the first rows looks ahead for. */
  private static final List<Integer> SMALL = List.of(0, 1, 6, 12, 12, 20, 20, 40, 40, 40, 400, 400);

  /**
   * More than a batch, a list of join keys or a pull of the first rows may have. Wide rows of such
   * a table are too much for the text of a statement, and go to a temporary table.
   */
  private static final List<Integer> LARGE = List.of(12_000);

  /** Enough for Dormer to look for an index. */
  private static final List<Integer> INDEXED = List.of(1_200);

  @ParameterizedTest
  @CsvSource({"small, 10, 2000", "indexed, 3, 300", "large, 1, 50"})
  void oldSqliteAnswersLikeCurrentSqlite(String size, int few, int many)
      throws SQLException, IOException {
    try (Comparison engines = Comparison.sqlite()) {
      Scratch old = engines.old();
      Connection oracle = engines.modern().vendor();
      Subject usual = new Subject("driver", old.owner(), oracle);
      Subject unoptimized = new Subject("rules off", old.connectWithoutRules("all"), oracle);
      Subject spilling = new Subject("1k", old.connect(Account.OWNER, "dormer.memory=1k"), oracle);
      new Campaign("sqlite", new SqliteGrammar(), workload(size, "sqlite"), Seeds.of(few, many))
          .runInTurns(
              engines,
              !size.equals("small")
                  ? List.of(List.of(usual))
                  : List.of(List.of(usual, unoptimized), List.of(usual, usual, spilling)));
    }
  }

  @Test
  void mysql57AnswersLikeMysql84() throws SQLException, IOException {
    try (TestRelay relay = new TestRelay();
        Comparison engines = Comparison.mysql()) {
      Scratch old = engines.old();
      int port = relay.start(Server.MYSQL_5_7.port());
      Connection oracle = engines.modern().vendor();
      Subject driver = new Subject("driver", old.owner(), oracle);
      Subject relayed =
          new Subject(
              "relay, binary",
              old.connectThrough(port, Account.OWNER, BINARY_PROTOCOL),
              engines.modern().connectWithoutDormer(Account.OWNER, BINARY_PROTOCOL));
      Subject unoptimized = new Subject("rules off", old.connectWithoutRules("all"), oracle);
      new Campaign("mysql", new MySqlGrammar(), workload("small", "mysql"), Seeds.of(2, 200))
          .runInTurns(
              engines, List.of(List.of(driver), List.of(relayed), List.of(driver, unoptimized)));
    }
  }

  @Test
  void sqliteAnswersAsWithRulesOff() throws SQLException, IOException {
    try (Comparison engines = new Comparison(Scratch.on(Sqlite.OLD), Scratch.on(Sqlite.OLD))) {
      Subject subject =
          new Subject("driver", engines.old().owner(), engines.modern().connectWithoutRules("all"));
      new Campaign(
              "sqlite-rules",
              new SqliteGrammar(),
              workload("small", "sqlite", "beyond"),
              Seeds.of(5, 1000))
          .run(engines, List.of(subject));
    }
  }

  /** MariaDB runs natively on every machine, and MySQL does not. */
  @ParameterizedTest
  @CsvSource({
    "MARIADB, small, 4, 600",
    "MARIADB, indexed, 2, 200",
    "MYSQL_5_7, indexed, 1, 50",
    "MARIADB, large, 1, 30"
  })
  void serverAnswersAsWithRulesOff(Server server, String size, int few, int many)
      throws SQLException, IOException {
    try (TestRelay relay = new TestRelay();
        Comparison engines = new Comparison(Scratch.on(server), Scratch.on(server))) {
      Scratch old = engines.old();
      int port = relay.start(server.port());
      Connection oracle = engines.modern().connectWithoutRules("all", ALWAYS);
      Subject driver = new Subject("driver", old.connect(Account.OWNER, ALWAYS), oracle);
      Subject relayed = new Subject("relay", old.connectThrough(port, Account.OWNER), oracle);
      new Campaign(
              server.name().toLowerCase(Locale.ROOT) + "-rules",
              new MySqlGrammar(),
              workload(size, "mysql", "beyond"),
              Seeds.of(few, many))
          .runInTurns(engines, List.of(List.of(driver), List.of(relayed)));
    }
  }

  private static OptimizerWorkload workload(String size, String... tags) {
    return switch (size) {
      case "large" -> new OptimizerWorkload(size, LARGE, 30, Set.of(tags));
      case "indexed" -> new OptimizerWorkload(size, INDEXED, 40, Set.of(tags));
      default -> new OptimizerWorkload(size, SMALL, 50, Set.of(tags));
    };
  }
}
