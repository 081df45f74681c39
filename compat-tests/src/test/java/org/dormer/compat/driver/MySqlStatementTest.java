package org.dormer.compat.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.driver.mysql.connector.MySqlVendor;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.vendor.Vendor;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Window queries as statements of each driver, on MySQL 5.7. */
final class MySqlStatementTest {
  private static final String NUMBERS =
      "SELECT x, ROW_NUMBER() OVER (ORDER BY x) AS n FROM t ORDER BY x";

  /** The first rows fill the server's send buffer and arrive; then none follows for a minute. */
  private static final String STALLS =
      "SELECT REPEAT('x', 200000), SLEEP(IF(x < 30, 0, 60)), COUNT(*) OVER () FROM t";

  @RegisterExtension
  static final Scratch database =
      Scratch.on(Server.MYSQL_5_7)
          .with(
              "CREATE TABLE t (x INT PRIMARY KEY, b BIT(10))",
              "INSERT INTO t VALUES (10, 49), (20, 50), (30, 65)");

  @RegisterExtension
  static final Scratch modern =
      Scratch.on(Server.MYSQL_8_4)
          .with(
              "CREATE TABLE t (x INT PRIMARY KEY, b BIT(10))",
              "INSERT INTO t VALUES (10, 49), (20, 50), (30, 65)");

  static Stream<Arguments> protocols() {
    return Arrays.stream(Release.values())
        .flatMap(
            release ->
                Stream.of(false, true)
                    .map(binary -> Arguments.of(release, "useServerPrepStmts=" + binary)));
  }

  @ParameterizedTest
  @MethodSource("protocols")
  void parametersAreTypedAsTheCallersConnectionWould(Release release, String options)
      throws SQLException {
    List<Object[]> bindings =
        List.of(
            new Object[] {
              1.5,
              new BigDecimal("1.50"),
              "it's \\ é ?",
              Timestamp.valueOf("2020-01-02 03:04:05"),
              null
            },
            new Object[] {7, 8L, "{d '2020-01-01'}", LocalDate.of(2020, 1, 2), true},
            new Object[] {-1e300, 2.5f, new byte[] {0, -1, '\''}, LocalTime.NOON, ""});
    try (Connection vendor = release.directly(database, options);
        Connection dormer = release.throughDormer(database, options)) {
      for (Object[] values : bindings) {
        String select = "SELECT ?/3 a, x * ? b, ? c, ? d, ? e, %s n FROM t WHERE x = 10";
        assertThat(Answer.ofPrepared(dormer, select.formatted("COUNT(*) OVER ()"), values))
            .isEqualTo(Answer.ofPrepared(vendor, select.formatted("1"), values));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("protocols")
  void aStreamIsReadOnceAndAnUnsetParameterIsTheVendorsError(Release release, String options)
      throws SQLException {
    try (Connection vendor = release.directly(database, options);
        Connection dormer = release.throughDormer(database, options)) {
      PreparedStatement statement =
          dormer.prepareStatement(
              "SELECT HEX(?) h, ?, LAG(x, ?) OVER (ORDER BY x) FROM t ORDER BY x DESC");
      PreparedStatement plain = vendor.prepareStatement("SELECT ?, ?, ?");
      assertThat(statement.getMetaData().getColumnLabel(1)).isEqualTo("h");
      assertThat(statement.getParameterMetaData().getParameterCount()).isEqualTo(3);
      for (PreparedStatement each : List.of(statement, plain)) {
        each.setBinaryStream(1, new ByteArrayInputStream(new byte[] {-1, '\'', 3}), 2);
        each.setCharacterStream(2, new StringReader("é'"));
      }
      assertSameFailure(
          catchThrowable(statement::executeQuery), catchThrowable(plain::executeQuery));
      for (int offset = 1; offset <= 2; offset++) {
        statement.setInt(3, offset);
        ResultSet result = statement.executeQuery();
        assertThat(result.next()).isTrue();
        assertThat(List.of(result.getString(1), result.getString(2), result.getInt(3)))
            .containsExactly("FF27", "é'", 30 - 10 * offset);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aQueryIsNoUpdate(Release release) throws SQLException {
    try (Connection dormer = release.throughDormer(database, "");
        Statement statement = dormer.createStatement()) {
      assertSameFailure(
          catchThrowable(() -> statement.executeUpdate(NUMBERS)),
          catchThrowable(() -> statement.executeUpdate("SELECT 1")));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"CONNECTOR_J_5", "CONNECTOR_J", "MARIADB"})
  void theCursorMovesAsTheVendors(Release release) throws SQLException {
    List<Observations.Call> moves =
        List.of(
            (result, n) -> result.next(),
            (result, n) -> result.previous(),
            (result, n) -> result.first(),
            (result, n) -> result.last(),
            ResultSet::absolute,
            ResultSet::relative);
    Observations.Call state =
        (result, column) ->
            List.of(
                result.getRow(),
                result.isBeforeFirst(),
                result.isFirst(),
                result.isLast(),
                result.isAfterLast(),
                result.getType(),
                Observations.outcome(ResultSet::getInt, result, column));
    try (Connection dormer = release.throughDormer(database, "")) {
      for (int type : new int[] {ResultSet.TYPE_FORWARD_ONLY, ResultSet.TYPE_SCROLL_INSENSITIVE}) {
        ResultSet plain =
            dormer
                .createStatement(type, ResultSet.CONCUR_READ_ONLY)
                .executeQuery("SELECT x, x DIV 10 FROM t ORDER BY x");
        ResultSet windowed =
            dormer.createStatement(type, ResultSet.CONCUR_READ_ONLY).executeQuery(NUMBERS);
        Random random = new Random(1);
        for (int step = 0; step < 300; step++) {
          Observations.Call move = moves.get(random.nextInt(moves.size()));
          int distance = random.nextInt(-4, 5);
          int column = random.nextInt(4);
          assertThat(Observations.outcome(move, windowed, distance))
              .as("step %d", step)
              .isEqualTo(Observations.outcome(move, plain, distance));
          assertThat(Observations.outcome(state, windowed, column))
              .as("step %d", step)
              .isEqualTo(Observations.outcome(state, plain, column));
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"CONNECTOR_J_5", "CONNECTOR_J", "MARIADB"})
  void computedColumnsReadAsOnTheModernEngine(Release release) throws SQLException {
    String sql =
        "SELECT RANK() OVER w a, PERCENT_RANK() OVER w b, SUM(x) OVER w c, AVG(x) OVER w d, COUNT(*) OVER w e, LAG(x) OVER w f, STDDEV(x) OVER w g, BIT_OR(x) OVER w h, MAX(CONCAT(x, 'é')) OVER w i, LEAD(DATE '2020-01-01' + INTERVAL x DAY) OVER w j FROM t WINDOW w AS (ORDER BY x) ORDER BY x";
    try (Connection expected = release.directly(modern, "");
        Connection dormer = release.throughDormer(database, "")) {
      Observations.assertSame(
          Observations.of(dormer.createStatement().executeQuery(sql), 10, Observations.getters()),
          Observations.of(
              expected.createStatement().executeQuery(sql), 10, Observations.getters()));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aTimeoutStopsAStalledStreamAndKeepsTheTransaction(Release release) throws SQLException {
    try (Connection dormer = release.throughDormer(database, "");
        Statement statement = dormer.createStatement()) {
      dormer.setAutoCommit(false);
      statement.execute("SAVEPOINT before_timeout");
      statement.setQueryTimeout(1);
      assertThatThrownBy(() -> statement.executeQuery(STALLS))
          .isInstanceOf(SQLTimeoutException.class);
      statement.setQueryTimeout(0);
      statement.execute("RELEASE SAVEPOINT before_timeout");
      assertThat(Answer.of(dormer, NUMBERS).rows()).hasSize(3);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"CONNECTOR_J_5", "CONNECTOR_J", "MARIADB"})
  void aCancelHitsTheQueryAndNoOtherStatement(Release release) throws Exception {
    try (Connection dormer = release.throughDormer(database, "");
        Statement statement = dormer.createStatement()) {
      CompletableFuture<Throwable> outcome =
          CompletableFuture.supplyAsync(() -> catchThrowable(() -> statement.executeQuery(STALLS)));
      while (Answer.of(
              database.vendor(),
              "SELECT id FROM information_schema.processlist WHERE state = 'User sleep' AND db = DATABASE()")
          .rows()
          .isEmpty()) {
        assertThat(outcome).isNotDone();
      }
      statement.cancel();
      assertThat(outcome.get()).hasMessageFindingMatch("cancelled|interrupted");
      statement.cancel();
      assertThat(Answer.of(dormer, "SELECT SLEEP(0.3)").lines()).containsExactly("(0)");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"CONNECTOR_J", "MARIADB"})
  void aPullThatIsClosedEarlyDoesNotWaitForTheRest(Release release) throws SQLException {
    try (Connection connection = release.directly(database, "")) {
      connection.createStatement().execute("SET @n = 0, @waited = 0");
      Vendor vendor =
          release == Release.MARIADB
              ? MySqlVendor.mariaDb(connection)
              : MySqlVendor.connectorJ(connection);
      Backend backend = vendor.backend(new Execution(null, List.of()));
      Sql stalls =
          Sql.of(
              "SELECT REPEAT('x', 600000), @waited := @waited + IF((@n := @n + 1) < 20, 0, SLEEP(5) = 0) FROM t a, t b, t c LIMIT 100");
      List<DataType> types = backend.describe(stalls).stream().map(Column::type).toList();
      try (Rows rows = backend.read(stalls, types, Long.MAX_VALUE)) {
        assertThat(rows.next().size()).isEqualTo(1);
      }
      assertThat(Answer.of(connection, "SELECT SLEEP(0.1), @waited").lines())
          .containsExactly("(0, 0)");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"CONNECTOR_J_5", "CONNECTOR_J", "MARIADB"})
  void thePullsWarningsAndErrorsAreTheCallers(Release release) throws SQLException {
    try (Connection dormer = release.throughDormer(database, "");
        Statement statement = dormer.createStatement()) {
      statement.executeQuery("SELECT SUM(CAST(CONCAT(x, 'a') AS SIGNED)) OVER () FROM t");
      assertThat((Throwable) statement.getWarnings())
          .hasMessageContaining("Truncated incorrect INTEGER value");
      statement.executeQuery(NUMBERS);
      assertThat((Throwable) statement.getWarnings()).isNull();

      String failsLate = "SELECT REPEAT('x', 200000), x * 400000000000000000%s FROM t";
      assertSameFailure(
          catchThrowable(() -> statement.executeQuery(failsLate.formatted(", COUNT(*) OVER ()"))),
          catchThrowable(() -> statement.executeQuery(failsLate.formatted(""))));
      assertThat(Answer.of(dormer, NUMBERS).rows()).hasSize(3);
    }
  }

  @Test
  void bitExpressionsAreSentAsDigits() throws SQLException {
    assertThat(
            Answer.of(
                    database.reader(),
                    "SELECT SUM(b) OVER (), LAG(IFNULL(b, b)) OVER (ORDER BY x) + 0 FROM t ORDER BY x")
                .lines())
        .containsExactly("(164, NULL)", "(164, 49)", "(164, 50)");
  }

  @Test
  void theSessionIsLeftAsItWas() throws SQLException {
    try (Connection dormer = Release.CONNECTOR_J.throughDormer(database, "maxRows=2");
        Statement statement = dormer.createStatement()) {
      statement.execute("SET net_write_timeout = 77");

      // This statement stays in the database where it was made.
      dormer.setCatalog("information_schema");
      ResultSet result = statement.executeQuery("SELECT COUNT(*) OVER () FROM t");
      assertThat(Observations.of(result, 1, Map.of("getInt", ResultSet::getInt)).values())
          .containsExactly("Integer 3", "Integer 3");
      assertThat(Answer.of(dormer, "SELECT @@net_write_timeout, DATABASE()").lines())
          .containsExactly("(77, 'information_schema')");
    }
  }

  @Test
  void theCharacterSetOfResultsDoesNotReachThePull() throws SQLException {
    try (Connection dormer =
        Release.CONNECTOR_J.throughDormer(database, "characterSetResults=latin1")) {
      assertThat(
              Answer.of(
                      dormer,
                      "SELECT CONCAT(x, '😀'), HEX(MAX(CONCAT(x, '😀')) OVER ()) FROM t WHERE x = 10")
                  .lines())
          .containsExactly("('10?', '3130F09F9880')");
      assertThat(Answer.of(dormer, "SELECT @@character_set_results").lines())
          .containsExactly("('latin1')");
    }
  }

  @Test
  void aStatementThatIsStreamingCanRunAWindowQuery() throws SQLException {
    try (Statement statement = database.reader().createStatement()) {
      statement.setFetchSize(Integer.MIN_VALUE);
      assertThat(statement.executeQuery("SELECT x FROM t").next()).isTrue();
      assertThat(statement.executeQuery(NUMBERS).next()).isTrue();
    }
  }

  @Test
  void prepareCallTakesAWindowQuery() throws SQLException {
    try (CallableStatement call =
        database.reader().prepareCall("SELECT SUM(x) OVER () FROM t WHERE x > ?")) {
      call.setInt(1, 10);
      ResultSet result = call.executeQuery();
      assertThat(result.next()).isTrue();
      assertThat(result.getInt(1)).isEqualTo(50);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"mysql:", "mysql:loadbalance:", "mysql:replication:", "mariadb:sequential:"})
  void connectionsWithSeveralHostsWork(String scheme) throws SQLException {
    String url = database.url(Account.READER).replaceFirst("mysql://([^/]*)", scheme + "//$1,$1");
    try (Connection dormer = DriverManager.getConnection(url)) {
      assertThat(
              Answer.ofPrepared(
                      dormer, "SELECT x, SUM(x) OVER () FROM t WHERE x > ? ORDER BY x", 10)
                  .lines())
          .containsExactly("(20, 50)", "(30, 50)");
    }
  }

  @Test
  void theUrlThatStartsLikeMysqlsAlsoReachesMariaDbsDriver() throws SQLException {
    String url = database.url(Account.READER).replace("dormer:mysql:", "mysql:dormer:");
    try (Connection dormer = Release.MARIADB_OLDEST.open(url + "&permitMysqlScheme")) {
      assertThat(Answer.of(dormer, NUMBERS).rows()).hasSize(3);
    }
  }

  private static void assertSameFailure(Throwable actual, Throwable expected) {
    assertThat(actual).hasSameClassAs(expected);
    assertThat(((SQLException) actual).getSQLState())
        .isEqualTo(((SQLException) expected).getSQLState());
    assertThat(((SQLException) actual).getErrorCode())
        .isEqualTo(((SQLException) expected).getErrorCode());
  }
}
