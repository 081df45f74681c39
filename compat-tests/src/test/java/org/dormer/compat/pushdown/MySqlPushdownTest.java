package org.dormer.compat.pushdown;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.compat.DriverAndRelay;
import org.dormer.compat.Scratch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@DriverAndRelay
class MySqlPushdownTest extends PushdownContract {
  @RegisterExtension
  static final Comparison engines = Comparison.mysql(tables("utf8mb4_general_ci"));

  @Override
  Comparison engines() {
    return engines;
  }

  @Override
  String longText() {
    return "CONCAT(REPEAT('x', 1000), id)";
  }

  @Override
  String random() {
    return "RAND()";
  }

  @Test
  void filterUnderAnotherCollationStaysAbove() throws SQLException {
    assertKeepsWholePartition("people", "BINARY name = 'ANN'");
  }

  @Test
  void queryThatIsNotDeterministicIsEvaluatedOnceWithoutAnyWindow() throws SQLException {
    String sql =
        "WITH r AS (SELECT d, UUID() AS x FROM digits) SELECT COUNT(*) FROM r a JOIN r b USING (x)";
    assertThat(Answer.of(engines.old().reader(), sql).lines()).containsExactly("(10)");
  }

  @Test
  void groupsTooLargeToUploadAreComputedByTheBackendForEachUse() throws SQLException {
    String sql =
        """
        WITH g AS (SELECT id, MAX(REPEAT(code, 3000)) note FROM orders GROUP BY id)
        SELECT GROUP_CONCAT(DISTINCT a.id % 2), SUM(LENGTH(a.note)) FROM g a JOIN g b ON b.id = a.id + 1""";
    assertThat(Answer.of(engines().old().reader(), "EXPLAIN " + sql).lines())
        .anyMatch(line -> line.contains("Store <g>"));
    assertThat(Answer.of(engines().old().reader(), sql).lines())
        .isEqualTo(Answer.of(engines().modern().vendor(), sql).lines());
  }

  @Test
  void lockingReadOverReusedGroupsIsSentWhole() throws SQLException {
    String sql =
        """
        WITH g AS (SELECT customer, MAX(id) id FROM orders GROUP BY customer)
        SELECT o.id FROM orders o JOIN g a ON a.id = o.id JOIN g b ON b.customer = a.customer + 199 FOR UPDATE""";
    assertThat(Answer.of(engines().old().owner(), sql).lines()).containsExactly("(1800)");
  }

  @Test
  void temporaryTableIsNotOpenedTwiceToNarrowAWindow() throws SQLException {
    try (Connection dormer = engines().old().connect(Account.OWNER)) {
      Scratch.execute(dormer, "CREATE TEMPORARY TABLE wanted SELECT * FROM customers");
      String sql =
          """
          SELECT GROUP_CONCAT(r.id) FROM wanted w JOIN
            (SELECT id, customer, code, RANK() OVER (PARTITION BY customer, code ORDER BY id) n FROM orders) r
          ON r.customer = w.id AND r.code = w.code WHERE w.id = 7 AND n = 2""";
      assertThat(Answer.of(dormer, sql).lines()).containsExactly("('207')");
    }
  }
}
