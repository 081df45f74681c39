package org.dormer.compat.reuse;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.relay.TestRelay;
import org.dormer.driver.Dormer;
import org.dormer.driver.Options;
import org.dormer.evaluator.spill.MemoryBudget;
import org.dormer.rewriter.session.cache.PlanCache;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Which executions share a plan. Each test has a memory budget, and so a cache, of its own. */
@Timeout(120)
class SharedPlansTest {
  private static final int POOL_SIZE = 4;
  private static final AtomicLong BUDGETS = new AtomicLong(50_000_000);
  private static final String[] TABLE = {
    "CREATE TABLE t (id INT, name VARCHAR(9))", "INSERT INTO t VALUES (1, 'b'), (2, 'a'), (3, 'c')"
  };

  @RegisterExtension static final Scratch mysql = Scratch.on(Server.MYSQL_5_7).with(TABLE);
  @RegisterExtension static final Scratch sqlite = Scratch.onSqliteOfClassPath().with(TABLE);

  private final Properties options = new Properties();

  SharedPlansTest() {
    options.setProperty("dormer.mode", "always");
    options.setProperty("dormer.memory", Long.toString(BUDGETS.incrementAndGet()));
  }

  static List<Scratch> databases() {
    return List.of(mysql, sqlite);
  }

  private MemoryBudget budget() throws SQLException {
    return Options.parse("", options, new Properties()).settings().memory();
  }

  private PlanCache cache() throws SQLException {
    return PlanCache.of(budget());
  }

  private Connection connect(Scratch database, Account account) throws SQLException {
    return DriverManager.getConnection(database.url(account), options);
  }

  private HikariDataSource pool(String url, Properties properties) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(url);
    pool.setDataSourceProperties(properties);
    pool.setMaximumPoolSize(POOL_SIZE);
    return pool;
  }

  /** Runs a statement whose comments and literals all depend on a number of three digits. */
  private static void assertOwnAnswer(Connection connection, int number) throws SQLException {
    int id = 1 + number % 3;
    Answer answer =
        Answer.of(
            connection,
            ("/* request %1$d */ SELECT /* %1$d */ id, %1$d, 'x%1$d' AS tag, UPPER(MAX(name) OVER ())"
                    + " AS m FROM t -- %1$d\n WHERE id = %2$d /* span='%1$d' */")
                .formatted(number, id));
    assertThat(answer.labels()).containsExactly("id", Integer.toString(number), "tag", "m");
    assertThat(answer.lines())
        .containsExactly("(%d, %d, 'x%<d', '%s')".formatted(id, number, "BAC".charAt(id - 1)));
  }

  @ParameterizedTest(autoCloseArguments = false)
  @MethodSource("databases")
  void onePlanServesAllTheConnectionsOfAPool(Scratch database) throws SQLException {
    try (HikariDataSource pool = pool(database.url(Account.OWNER), options);
        Connection first = pool.getConnection();
        Connection second = pool.getConnection()) {
      for (int number = 100; number < 106; number++) {
        assertOwnAnswer(number % 2 == 0 ? first : second, number);
      }
    }
    assertThat(cache().plansMade()).isEqualTo(1);
  }

  @ParameterizedTest(autoCloseArguments = false)
  @MethodSource("databases")
  void aPlanOutlastsTheWrapperAboveAPool(Scratch database) throws SQLException {
    String url = database.url(Account.OWNER).replace("dormer:", "");
    try (HikariDataSource pool = pool(url, new Properties())) {
      for (int number = 100; number < 103; number++) {
        try (Connection connection = Dormer.wrap(pool, options).getConnection()) {
          assertOwnAnswer(connection, number);
        }
      }
    }
    assertThat(cache().plansMade()).isEqualTo(1);
  }

  @ParameterizedTest(autoCloseArguments = false)
  @MethodSource("databases")
  void executionsAtTheSameTimeEachGetTheirOwnAnswer(Scratch database) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(2 * POOL_SIZE);
    try (HikariDataSource pool = pool(database.url(Account.OWNER), options)) {
      List<Callable<Integer>> executions =
          IntStream.range(100, 300)
              .<Callable<Integer>>mapToObj(
                  number ->
                      () -> {
                        try (Connection connection = pool.getConnection()) {
                          assertOwnAnswer(connection, number);
                          return number;
                        }
                      })
              .toList();
      for (Future<Integer> execution : threads.invokeAll(executions)) {
        execution.get();
      }
    } finally {
      threads.shutdown();
    }
    assertThat(cache().plansMade()).isBetween(1L, (long) POOL_SIZE);
  }

  @Test
  void theClientsOfARelayShareAPlanIfTheyShareAnAccount() throws IOException, SQLException {
    MemoryBudget budget = new MemoryBudget(64 << 20);
    try (TestRelay relay = new TestRelay().spilling(budget, Path.of("target"))) {
      int port = relay.start(Server.MYSQL_5_7.port());
      List<Long> made = new ArrayList<>();
      for (Account account : List.of(Account.OWNER, Account.OWNER, Account.READER, Account.OWNER)) {
        try (Connection client = mysql.connectThrough(port, account)) {
          assertOwnAnswer(client, 100 + made.size());
        }
        made.add(PlanCache.of(budget).plansMade());
      }
      assertThat(made).containsExactly(1L, 1L, 2L, 2L);
    }
  }

  @Test
  void eachCurrentDatabaseKeepsAPlanOfItsOwn() throws SQLException {
    try (Scratch other = Scratch.on(Server.MYSQL_5_7).with(TABLE);
        Connection connection = connect(mysql, Account.OWNER)) {
      for (int number = 100; number < 104; number++) {
        connection.setCatalog((number % 2 == 0 ? mysql : other).vendor().getCatalog());
        assertOwnAnswer(connection, number);
      }
    }
    assertThat(cache().plansMade()).isEqualTo(2);
  }

  @Test
  void theServerGetsTheCommentsOfEachExecution() throws SQLException {
    String sql =
        "/* first %1$s */ SELECT /* second %1$s */ info, COUNT(*) OVER () FROM"
            + " information_schema.processlist WHERE id # third %1$s\n = CONNECTION_ID()";
    try (Connection connection = connect(mysql, Account.OWNER)) {
      for (String trace : List.of("a", "it's $1 ?", "c")) {
        assertThat(Answer.of(connection, sql.formatted(trace)).lines().get(0))
            .startsWith("('/* first %1$s */ SELECT /* second %1$s */".formatted(trace))
            .contains("# third " + trace + "\n");
      }
    }
    assertThat(cache().plansMade()).isEqualTo(1);
  }

  /** The two have one URL, and the same versions of their schemas. */
  @ParameterizedTest
  @MethodSource("kindsOfTables")
  void twoSqliteConnectionsMayMeanDifferentTables(String kind) throws SQLException {
    try (Connection binary = DriverManager.getConnection("jdbc:dormer:sqlite::memory:", options);
        Connection folded = DriverManager.getConnection("jdbc:dormer:sqlite::memory:", options)) {
      Scratch.execute(binary, "CREATE " + kind + " t (name TEXT)");
      Scratch.execute(folded, "CREATE " + kind + " t (name TEXT COLLATE NOCASE)");
      for (Connection connection : List.of(binary, folded, binary, folded)) {
        Scratch.execute(connection, "DELETE FROM t");
        Scratch.execute(connection, "INSERT INTO t VALUES ('a'), ('A')");
        assertThat(Answer.of(connection, "SELECT RANK() OVER (ORDER BY name) FROM t").lines())
            .containsExactly("(1)", connection == binary ? "(2)" : "(1)");
      }
    }
  }

  static List<String> kindsOfTables() {
    return List.of("TABLE", "TEMP TABLE");
  }

  @ParameterizedTest(autoCloseArguments = false)
  @MethodSource("databases")
  void aPlanDoesNotKeepItsConnection(Scratch database) throws SQLException {
    WeakReference<Connection> vendor = planOnAClosedConnection(database);
    for (int attempt = 0; attempt < 10 && vendor.get() != null; attempt++) {
      System.gc();
    }
    assertThat(vendor.get()).isNull();
    assertThat(cache().bytes()).as("plans are still cached").isPositive();
  }

  private WeakReference<Connection> planOnAClosedConnection(Scratch database) throws SQLException {
    Connection vendor =
        DriverManager.getConnection(database.url(Account.OWNER).replace("dormer:", ""));
    try (Connection connection = Dormer.wrap(vendor, options)) {
      assertOwnAnswer(connection, 100);
      String ranks = "(SELECT id, name, RANK() OVER (ORDER BY name) n FROM t)";
      for (String sql :
          List.of(
              "SELECT * FROM # d WHERE n <= 2",
              "SELECT * FROM t JOIN # d ON d.name LIKE t.name",
              "WITH d AS # SELECT a.n, b.n FROM d a JOIN d b ON a.id = b.n",
              "SELECT (SELECT MAX(n) FROM # d WHERE d.id < t.id) FROM t",
              "WITH RECURSIVE r (n) AS (SELECT n FROM # d UNION SELECT n + 1 FROM r WHERE n < 5)"
                  + " SELECT SUM(n) OVER (ORDER BY n) FROM r")) {
        Answer.of(connection, sql.replace("#", ranks));
      }
      Scratch.execute(
          connection, "DELETE FROM t WHERE id IN (SELECT 9 + RANK() OVER (ORDER BY id) FROM t)");
    }
    return new WeakReference<>(vendor);
  }

  @Test
  void plansTakeAnEighthOfTheBudgetBeyondTheirAllowance() throws SQLException {
    options.setProperty("dormer.memory", "4000000");
    try (Connection connection = connect(sqlite, Account.OWNER)) {
      for (int i = 0; i < 60; i++) {
        Answer.of(connection, "SELECT RANK() OVER (ORDER BY name) AS n" + i + " FROM t");
      }
    }
    assertThat(cache().bytes()).isBetween(900_000L, 500_000L + (512 << 10));
    assertThat(budget().reserve(1).tryGrow(4_000_000)).as("all of the budget, for rows").isFalse();
  }
}
