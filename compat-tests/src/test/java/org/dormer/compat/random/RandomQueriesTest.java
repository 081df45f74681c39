package org.dormer.compat.random;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.TimeZone;
import org.dormer.compat.Account;
import org.dormer.compat.Comparison;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.SummerTime;
import org.dormer.compat.relay.TestRelay;
import org.dormer.rewriter.session.Mode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each family has a number of seeds for the quick run, and one for {@code -Drandom.long}. */
class RandomQueriesTest {
  private static final String SMALLEST_BUDGET = "dormer.memory=1k";
  private static final String BINARY_PROTOCOL = "useServerPrepStmts=true";

  /** In MySQL 8.4 a computed YEAR is an integer only if the plan has happened to store it. */
  private static final String YEARS = "yearIsDateType=false";

  private static final TimeZone USUAL_ZONE = TimeZone.getDefault();

  /** Its clocks change on other days than those of the sessions. */
  @BeforeAll
  static void moveTheJvm() {
    TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
  }

  @AfterAll
  static void moveTheJvmBack() {
    TimeZone.setDefault(USUAL_ZONE);
  }

  @ParameterizedTest
  @CsvSource({"SELECTS, 60, 4800", "NESTED, 30, 2400", "WRITES, 8, 800"})
  void oldSqliteAnswersLikeCurrentSqlite(Workload workload, int few, int many)
      throws SQLException, IOException {
    try (Comparison engines = Comparison.sqlite()) {
      Connection oracle = engines.modern().vendor();
      new Campaign("sqlite", new SqliteGrammar(), workload, Seeds.of(few, many))
          .run(engines, throughDriver(engines, workload.account, oracle));
    }
  }

  /** The oracle is behind a gateway too, so that values take MySQL's types in the same way. */
  @ParameterizedTest
  @CsvSource({"SELECTS, 8, 480", "NESTED, 4, 240", "WRITES, 2, 80"})
  void gatewayAnswersLikeCurrentSqlite(Workload workload, int few, int many)
      throws SQLException, IOException {
    try (Comparison engines =
            new Comparison(Scratch.onSqliteOfClassPath(), Scratch.onSqliteOfClassPath());
        TestGateway roomy = new TestGateway(engines.old(), Mode.ALWAYS, 64 << 20);
        TestGateway cramped = new TestGateway(engines.old(), Mode.ALWAYS, 1 << 10);
        TestGateway oracle = new TestGateway(engines.modern(), Mode.NEVER, 64 << 20)) {
      Subject text = new Subject("gateway", roomy.connect(), oracle.connect());
      Subject binary =
          new Subject(
              "gateway, binary, 1k",
              cramped.connect(BINARY_PROTOCOL),
              oracle.connect(BINARY_PROTOCOL));
      new Campaign("gateway", new SqliteGrammar(), workload, Seeds.of(few, many))
          .runInTurns(engines, List.of(List.of(text), List.of(binary)));
    }
  }

  @ParameterizedTest
  @CsvSource({"SELECTS, 10, 300", "NESTED, 3, 80", "WRITES, 1, 20"})
  void mysql57AnswersLikeMysql84(Workload workload, int few, int many)
      throws SQLException, IOException {
    Account account = workload.account;
    int backend = Server.MYSQL_5_7.port();
    try (TestRelay roomy = new TestRelay();
        TestRelay cramped = new TestRelay().withMemory(1 << 10);
        Comparison engines = Comparison.mysql()) {
      SummerTime.teach(engines.old());
      SummerTime.teach(engines.modern());
      engines.execute("SET time_zone = '+00:00'"); // For the tables' contents.
      Connection text = engines.modern().connectWithoutDormer(Account.OWNER, YEARS);
      Connection binary =
          engines.modern().connectWithoutDormer(Account.OWNER, YEARS, BINARY_PROTOCOL);
      Scratch old = engines.old();
      Connection usual = old.connect(account, YEARS);
      List<Subject> inText =
          List.of(
              new Subject("driver", usual, text),
              new Subject("driver, the same plan again", usual, text),
              new Subject(
                  "relay, 1k", old.connectThrough(cramped.start(backend), account, YEARS), text));
      List<Subject> inBinary =
          List.of(
              new Subject(
                  "driver, binary, 1k",
                  old.connect(account, YEARS, BINARY_PROTOCOL, SMALLEST_BUDGET),
                  binary),
              new Subject(
                  "relay, binary",
                  old.connectThrough(roomy.start(backend), account, YEARS, BINARY_PROTOCOL),
                  binary));
      new Campaign("mysql", new MySqlGrammar(), workload, Seeds.of(few, many))
          .runInTurns(engines, List.of(inText, inBinary));
    }
  }

  private static List<Subject> throughDriver(Comparison engines, Account account, Connection oracle)
      throws SQLException {
    Connection usual = engines.old().connect(account);
    return List.of(
        new Subject("default memory", usual, oracle),
        new Subject("the same plan again", usual, oracle),
        new Subject(SMALLEST_BUDGET, engines.old().connect(account, SMALLEST_BUDGET), oracle));
  }
}
