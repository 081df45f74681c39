package org.dormer.compat.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.Sqlite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExplainTest {
  @RegisterExtension
  static final Scratch sqlite =
      Scratch.on(Sqlite.OLD).with("CREATE TABLE t (a INT, b INT, c TEXT)");

  private static String explain(String query) throws SQLException {
    return Answer.of(sqlite.reader(), "EXPLAIN " + query).lines().stream()
        .map(line -> line.substring(2, line.length() - 2) + "\n")
        .collect(joining());
  }

  @Test
  void showsTheBackendsSqlAndTheLocalSteps() throws SQLException {
    assertThat(
            explain(
                "SELECT DISTINCT a - LAG(a) OVER (ORDER BY b), hex(MAX(c) OVER (ORDER BY b)) FROM t WHERE b > 0 ORDER BY 1 LIMIT 3"))
        .isEqualTo(
            """
            Limit rows: 3
              Sort order: a - LAG(a) OVER (ORDER BY b); keeping: 3
                Distinct keys: a - LAG(a) OVER (ORDER BY b), hex(MAX(c) OVER (ORDER BY b))
                  Project values: a - LAG(a) OVER (ORDER BY b)
                    RemoteProject sql: hex((ifnull(dormer_1, NULL))); with: MAX(c) OVER (ORDER BY b)
                      Window order: b; functions: LAG(a) OVER (ORDER BY b), MAX(c) OVER (ORDER BY b)
                        Pull sql: SELECT a, c, b FROM t WHERE b > 0
                          Backend: SCAN TABLE t
            Rules: PushLimit
            """);
  }

  @Test
  void windowsShareASortEvenAcrossAnother() throws SQLException {
    assertThat(
            explain(
                    "SELECT COUNT(*) OVER (PARTITION BY b ORDER BY a), RANK() OVER (ORDER BY c), SUM(a) OVER (PARTITION BY b) FROM t")
                .lines())
        .filteredOn(line -> line.strip().startsWith("Window"))
        .hasSize(2);
  }

  @Test
  void anOrderThatTheWindowDeliversNeedsNoSort() throws SQLException {
    assertThat(
            explain(
                "SELECT RANK() OVER (PARTITION BY a ORDER BY b DESC) FROM t ORDER BY a, b DESC"))
        .doesNotContain("Sort order");
    assertThat(explain("SELECT RANK() OVER (PARTITION BY a ORDER BY b DESC) FROM t ORDER BY a, b"))
        .contains("Sort order");
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL_5_5", "MYSQL_5_7", "MYSQL_8_4", "MARIADB"})
  void namesTheIndexThatWouldHelpAndThenThatItDoes(Server server) throws SQLException {
    try (Scratch mysql =
        Scratch.on(server)
            .with(
                "CREATE TABLE t (a INT, b INT, c INT)",
                "INSERT INTO t VALUES (1, 1, 1), (1, 2, 1), (2, 2, 1)")) {
      Connection dormer = mysql.connect(Account.READER, "dormer.mode=always");
      String sql =
          "EXPLAIN SELECT c FROM t QUALIFY RANK() OVER (PARTITION BY a ORDER BY b DESC) = 1";
      assertThat(Answer.of(dormer, sql).lines())
          .anyMatch(line -> line.matches(".*Backend: t by a scan; about \\d+ rows.*"))
          .anyMatch(line -> line.contains("Advice: an index on (a, b)"))
          .anyMatch(line -> line.contains("Rules: PushRankLimit, SeekTopOfPartitions"));
      mysql.execute("CREATE INDEX ab ON t (a, b)");
      assertThat(Answer.of(dormer, sql).lines())
          .anyMatch(line -> line.contains("Seek: an index on (a, b)"));
    }
  }
}
