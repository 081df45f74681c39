package org.dormer.compat.version;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.dormer.compat.Scratch.execute;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.mysql.cj.jdbc.JdbcConnection;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.compat.DriverAndRelay;
import org.dormer.compat.Route;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code cte_max_recursion_depth} on MySQL 5.7. MySQL 8.4 takes the same tests. */
@Timeout(120)
@DriverAndRelay
class RecursionDepthTest {
  private static final int TOO_DEEP = 3636;
  private static final String SERVER_PREPARED = "useServerPrepStmts=true";
  private static final String SCRIPTS = "allowMultiQueries=true";
  private static final String COUNT_TO =
      "WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < ?)"
          + " SELECT COUNT(*) FROM r";

  @RegisterExtension static final Comparison engines = Comparison.mysql();

  static Stream<Named<Connection>> connections() throws SQLException {
    return Stream.of(
        Named.of(
            "8.4", engines.modern().connectWithoutDormer(Account.READER, SERVER_PREPARED, SCRIPTS)),
        Named.of("5.7", engines.old().connect(Account.READER, SERVER_PREPARED, SCRIPTS)),
        Named.of(
            "5.7 that reports 8.0",
            engines.old().connect(Account.READER, "dormer.reportMysql8=true", SCRIPTS)));
  }

  @ParameterizedTest
  @MethodSource("connections")
  void everySpellingOfSetLimitsTheRounds(Connection connection) throws SQLException {
    int depth = 2;
    try (PreparedStatement count = connection.prepareStatement(COUNT_TO)) {
      for (String set :
          List.of(
              "SET cte_max_recursion_depth = %d",
              "set session CTE_MAX_RECURSION_DEPTH := %d",
              "SET LOCAL `cte_max_recursion_depth` = %d, sql_notes = 1",
              "SET @@cte_max_recursion_depth=%d",
              "SET NAMES utf8mb4, @@session.cte_max_recursion_depth = (SELECT %d)",
              "SET @d = %d; SET cte_max_recursion_depth = @d",
              "/*!40101 SET cte_max_recursion_depth = %d */",
              "SET cte_max_recursion_depth = @@cte_max_recursion_depth + 1")) {
        execute(connection, set.formatted(++depth));
        assertDepth(count, depth);
      }
      try (PreparedStatement set = connection.prepareStatement("SET cte_max_recursion_depth = ?")) {
        set.setInt(1, 2);
        set.execute();
      }
      assertDepth(count, 2);
    }
  }

  @ParameterizedTest
  @MethodSource("connections")
  void theValueReadsBack(Connection connection) throws SQLException {
    execute(connection, "SET cte_max_recursion_depth = 99999999999");
    String variables = "SELECT @@cte_max_recursion_depth, @@global.cte_max_recursion_depth";
    assertThat(Answer.of(connection, variables).lines()).containsExactly("(4294967295, 1000)");
    try (PreparedStatement read = connection.prepareStatement(variables);
        ResultSet row = read.executeQuery()) {
      row.next();
      assertThat(row.getLong("@@cte_max_recursion_depth")).isEqualTo(4294967295L);
    }
    execute(connection, "SET cte_max_recursion_depth = -1");
    for (String show :
        List.of(
            "SHOW VARIABLES LIKE 'cte_max_recursion_depth'",
            "SHOW SESSION VARIABLES WHERE Variable_name = 'cte_max_recursion_depth'")) {
      assertThat(Answer.of(connection, show).lines())
          .containsExactly("('cte_max_recursion_depth', '0')");
    }
    execute(connection, "SET cte_max_recursion_depth = DEFAULT");
    assertThat(Answer.of(connection, variables).lines()).containsExactly("(1000, 1000)");
  }

  @ParameterizedTest
  @MethodSource("connections")
  void onlyAWholeNumberIsTaken(Connection connection) {
    for (String value : List.of("NULL", "'5'", "5.0")) {
      assertThat(
              assertThrows(
                      SQLException.class,
                      () -> execute(connection, "SET cte_max_recursion_depth = " + value))
                  .getErrorCode())
          .isEqualTo(1232);
    }
  }

  @ParameterizedTest
  @MethodSource("connections")
  void aHintHoldsForItsOwnStatement(Connection connection) throws SQLException {
    execute(connection, "SET cte_max_recursion_depth = 3");
    String hint = "/*+ MAX_EXECUTION_TIME(99999) SET_VAR(cte_max_recursion_depth = 5) */ COUNT";
    try (PreparedStatement hinted = connection.prepareStatement(COUNT_TO.replace("COUNT", hint));
        PreparedStatement plain = connection.prepareStatement(COUNT_TO)) {
      assertDepth(hinted, 5);
      assertDepth(plain, 3);
    }
  }

  @ParameterizedTest
  @MethodSource("connections")
  void aResetBringsBackTheDefault(Connection connection) throws SQLException {
    execute(connection, "SET cte_max_recursion_depth = 2");
    connection.unwrap(JdbcConnection.class).resetServerState();
    assertThat(Answer.of(connection, COUNT_TO.replace("?", "5")).lines()).containsExactly("(5)");
  }

  /** The vendor's driver sets it before Dormer's has the connection. */
  @Test
  void aClientOfTheRelayMaySetItAsItConnectsAndGoBeyondTheDefault() throws SQLException {
    assumeTrue(Route.current() == Route.RELAY);
    Connection connection =
        engines.old().connect(Account.READER, "sessionVariables=cte_max_recursion_depth=1010");
    assertThat(Answer.of(connection, COUNT_TO.replace("?", "1010")).lines())
        .containsExactly("(1010)");
  }

  @Test
  void theGlobalValueIsRefused() throws SQLException {
    Connection connection = engines.old().owner();
    assertThatThrownBy(() -> execute(connection, "SET GLOBAL cte_max_recursion_depth = 5"))
        .hasMessageContaining("Set it for the session");
  }

  private static void assertDepth(PreparedStatement count, int depth) throws SQLException {
    count.setInt(1, depth);
    try (ResultSet row = count.executeQuery()) {
      row.next();
      assertThat(row.getInt(1)).isEqualTo(depth);
    }
    count.setInt(1, depth + 1);
    assertThat(assertThrows(SQLException.class, count::executeQuery).getErrorCode())
        .isEqualTo(TOO_DEEP);
  }
}
