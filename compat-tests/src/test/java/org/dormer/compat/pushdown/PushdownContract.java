package org.dormer.compat.pushdown;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.compat.CountingBackend;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds on every engine. There are 1,000 customers with ten orders each. */
@Timeout(120)
abstract class PushdownContract {
  private static final int ORDERS = 10_000;
  private static final String RANKED =
      "(SELECT id, customer, amount,"
          + " ROW_NUMBER() OVER (PARTITION BY customer ORDER BY id DESC) AS rn FROM orders)";

  abstract Comparison engines();

  /** An expression for a kilobyte of text. */
  abstract String longText();

  /** An expression with another value at each call. */
  abstract String random();

  /** The code of customer 7 is {@code '7'}, and ten customers share a city. */
  static String[] tables(String caseInsensitive) {
    return new String[] {
      "CREATE TABLE digits (d INT)",
      "INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)",
      "CREATE TABLE customers (id INT PRIMARY KEY, code VARCHAR(9), city INT)",
      """
      INSERT INTO customers SELECT a.d * 100 + b.d * 10 + c.d, a.d * 100 + b.d * 10 + c.d,
        a.d * 10 + b.d FROM digits a, digits b, digits c""",
      "CREATE TABLE orders (id INT PRIMARY KEY, customer INT, code VARCHAR(9), amount INT)",
      """
      INSERT INTO orders SELECT d * 1000 + id, id, code, (id * 7 + d * 13) % 50
      FROM customers, digits""",
      "CREATE TABLE people (id INT, name VARCHAR(9) COLLATE " + caseInsensitive + ")",
      "INSERT INTO people VALUES (1, 'ann'), (2, 'ANN'), (3, 'ann'), (4, 'bo')"
    };
  }

  @Test
  void unusedColumnsAndWindowsAreDropped() throws SQLException {
    String sql =
        """
        SELECT SUM(rn) AS total FROM (
          SELECT code, %s AS note, RANK() OVER (PARTITION BY customer ORDER BY id) AS rn,
            MAX(amount) OVER (PARTITION BY code) AS unused
          FROM orders) r"""
            .formatted(longText());
    assertPulls(sql, ORDERS);
    assertThat(plan(sql)).contains("RANK").doesNotContain("MAX", "amount", "code");
    assertThat(CountingBackend.pulledBy(engines().old(), sql).bytes()).isLessThan(ORDERS * 40L);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id, ROW_NUMBER() OVER (ORDER BY amount DESC, id) FROM orders ORDER BY 2 LIMIT 5 OFFSET 10",
        "SELECT id, SUM(amount) OVER w, LAG(code) OVER w FROM orders WINDOW w AS (ORDER BY id) ORDER BY id LIMIT 20",
        "SELECT customer, SUM(amount) OVER (ORDER BY customer) FROM orders ORDER BY customer LIMIT 15",
        "SELECT * FROM (SELECT id, ROW_NUMBER() OVER (ORDER BY id DESC) n FROM orders) r WHERE n BETWEEN 11 AND 20",
        "SELECT * FROM (SELECT id, RANK() OVER (ORDER BY customer) n FROM orders) r WHERE n <= 12",
        "SELECT ROW_NUMBER() OVER () FROM orders LIMIT 3"
      })
  void backendPicksTheFirstRows(String sql) throws SQLException {
    assertPulls(sql, 240); // MySQL is asked twice if there are ties.
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT amount, COUNT(*) OVER (ORDER BY amount) FROM orders ORDER BY amount LIMIT 5",
        "SELECT id, SUM(amount) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 500 FOLLOWING) FROM orders ORDER BY id LIMIT 5",
        "SELECT id, COUNT(*) OVER (), RANK() OVER (ORDER BY id) FROM orders ORDER BY id LIMIT 5",
        "SELECT id, COUNT(*) OVER (ORDER BY amount), RANK() OVER (ORDER BY amount, id) FROM orders ORDER BY amount, id LIMIT 5",
        "SELECT id, CUME_DIST() OVER (ORDER BY id), LEAD(id, 500) OVER (ORDER BY id) FROM orders ORDER BY id LIMIT 5",
        "SELECT * FROM (SELECT id, RANK() OVER (ORDER BY amount) n FROM orders) r WHERE n <= 2",
        "SELECT * FROM (SELECT id, DENSE_RANK() OVER (ORDER BY customer) n FROM orders) r WHERE n <= 30",
        "SELECT * FROM (SELECT id, ROW_NUMBER() OVER (ORDER BY name, id DESC) n FROM people) r WHERE n = 1"
      })
  void firstRowsSeeTheLaterOnesThatTheyDependOn(String sql) throws SQLException {
    engines().assertSameRows(sql);
  }

  @Test
  void noWindowStepRemainsIfNoWindowIsUsed() throws SQLException {
    String sql = "SELECT id FROM " + RANKED + " r WHERE customer = 7";
    assertPulls(sql, 10);
    assertThat(plan(sql)).doesNotContain("ROW_NUMBER");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "customer = 123",
        "123 = customer AND rn <= 3",
        "customer IN (123, 124, 125)",
        "customer BETWEEN 123 AND 125",
        "customer > 122 AND customer < 124",
        "customer = 123 OR customer = 125",
        "customer IS NULL OR customer = 123"
      })
  void filterOnPartitionKeyReachesTheBackend(String condition) throws SQLException {
    for (String form :
        List.of("SELECT * FROM %s r WHERE ", "WITH r AS %s SELECT * FROM r WHERE ")) {
      String sql = form.formatted(RANKED) + condition;
      assertPulls(sql, 30);
      assertThat(plan(sql)).containsPattern("Pull .*WHERE.*12[23]");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"*", "o.*", "o.customer", "customer AS customer"})
  void partitionKeyMayBeSelectedInAnySpelling(String item) throws SQLException {
    String sql =
        """
        SELECT * FROM (
          SELECT %s, RANK() OVER (PARTITION BY customer ORDER BY id) AS rn FROM orders o) r
        WHERE customer = 123"""
            .formatted(item);
    assertPulls(sql, 10);
    assertThat(plan(sql)).containsPattern("Pull .*WHERE.*123");
  }

  @Test
  void filterOnTextKeyCrossesStackedWindows() throws SQLException {
    String sql =
        """
        SELECT * FROM (
          SELECT code, SUM(rn) OVER (PARTITION BY code ORDER BY id) AS total FROM (
            SELECT id, code, RANK() OVER (PARTITION BY code ORDER BY amount) AS rn FROM orders) a
        ) b WHERE code = '123'""";
    assertPulls(sql, 10);
    assertThat(plan(sql)).containsPattern("Pull .*WHERE.*123");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "customers c JOIN %s r ON r.customer = c.id WHERE c.city = 42 AND r.rn = 1",
        "%s r JOIN customers c ON r.customer = c.id WHERE c.city = 42 AND r.rn = 1",
        "customers c LEFT JOIN %s r ON r.customer = c.id AND r.rn = 1 WHERE c.city = 42",
        "customers c, %s r WHERE r.customer = c.id AND c.id BETWEEN 420 AND 429 AND r.rn = 1"
      })
  void latestOrdersOfTenCustomersPullOnlyTheirOrders(String from) throws SQLException {
    String sql = "SELECT c.code, r.id, r.amount FROM " + from.formatted(RANKED);
    assertPulls(sql, 200);
    assertThat(plan(sql)).containsPattern("Pull .*orders.*WHERE");
  }

  @Test
  void latestOrdersOfTenCustomersByTextKey() throws SQLException {
    String sql =
        """
        SELECT c.id, r.amount FROM customers c JOIN (
          SELECT code, amount, ROW_NUMBER() OVER (PARTITION BY code ORDER BY id DESC) AS rn
          FROM orders) r USING (code)
        WHERE c.city = 42 AND rn = 1""";
    assertPulls(sql, 200);
    assertThat(plan(sql)).containsPattern("Pull .*orders.*WHERE");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%s r JOIN orders o ON o.id = r.d",
        "orders o JOIN %s r ON o.id = r.d",
        "%s r LEFT JOIN orders o ON o.customer = r.rn",
        "orders o WHERE o.id IN (SELECT rn FROM %s r)"
      })
  void smallWindowedResultDoesNotPullTheTableItMeets(String from) throws SQLException {
    String small = "(SELECT d, RANK() OVER (ORDER BY d DESC) AS rn FROM digits)";
    String sql = "SELECT * FROM " + from.formatted(small);
    assertPulls(sql, 200);
    assertThat(plan(sql)).containsPattern("orders.*(WHERE|JOIN| ON )");
  }

  @ParameterizedTest
  @ValueSource(strings = {"amount = 49", "id = 4949", "customer = 49 OR amount = 49"})
  void noOtherFilterCrossesAWindow(String condition) throws SQLException {
    String sql = "SELECT id, rn FROM " + RANKED + " r WHERE " + condition;
    engines().assertSameRows(sql);
    assertThat(rowsPulled(sql)).isGreaterThanOrEqualTo(ORDERS);
    assertThat(plan(sql)).doesNotContainPattern("Pull .*WHERE.*49");
  }

  @Test
  void filterOnTheKeyOfOnlyOneWindowStaysAbove() throws SQLException {
    String sql =
        """
        SELECT * FROM (
          SELECT customer, COUNT(*) OVER (PARTITION BY customer) AS own, COUNT(*) OVER () AS every
          FROM orders) r WHERE customer = 49""";
    engines().assertSameRows(sql);
    assertThat(rowsPulled(sql)).isGreaterThanOrEqualTo(ORDERS);
    assertThat(plan(sql)).doesNotContainPattern("Pull .*WHERE.*49");
  }

  @Test
  void filterOnTheBytesOfAKeyStaysAbove() throws SQLException {
    assertKeepsWholePartition("people", "HEX(name) = '414E4E'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ROW_NUMBER", "RANK", "DENSE_RANK"})
  void topRanksNeedNoFullSort(String function) throws SQLException {
    String sql =
        """
        SELECT * FROM (
          SELECT id, %s AS note, %s() OVER (PARTITION BY customer %% 3 ORDER BY amount, id) AS rn
          FROM orders) r WHERE\s"""
            .formatted(longText(), function);
    for (String top : List.of("rn <= 2", "rn < 3", "rn = 2", "2 >= rn", "rn BETWEEN 1 AND 2")) {
      assertThat(plan(sql + top)).as(top).contains("Top ");
    }
    try (Connection noDisk =
        engines().old().connect(Account.READER, "dormer.memory=6m", "dormer.spillLimit=1")) {
      Answer expected = Answer.of(engines().modern().vendor(), sql + "rn <= 2");
      assertThat(Answer.of(noDisk, sql + "rn <= 2").differenceFrom(expected, false)).isEmpty();
      assertThatThrownBy(() -> Answer.of(noDisk, sql + "rn % 5000 = 1"))
          .hasMessageContaining("spillLimit");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM %s r WHERE 1=0",
        "SELECT * FROM %s r LIMIT 0",
        "SELECT * FROM (SELECT * FROM %s r WHERE rn = 1) q WHERE 1=0",
        "SELECT * FROM (SELECT rn, COUNT(*) AS n FROM %s r GROUP BY rn) q LIMIT 0",
        "SELECT COUNT(*) AS n FROM %s r WHERE 1=0",
        "SELECT * FROM %s r JOIN customers c ON c.id = r.customer WHERE 1=0",
        "SELECT * FROM (SELECT rn FROM %s r UNION SELECT d FROM digits) q WHERE 1=0",
        "SELECT * FROM orders WHERE id IN (SELECT id FROM %s r WHERE rn = 1) LIMIT 0",
        "SELECT * FROM (SELECT GROUP_CONCAT(rn) AS g FROM %s r GROUP BY customer) q WHERE 1=0",
        "SELECT * FROM (SELECT d, (SELECT MAX(rn) FROM %s r WHERE amount < d) AS m FROM digits) q"
            + " WHERE 1=0",
        "SELECT d FROM digits WHERE EXISTS (SELECT 1 FROM %s r WHERE rn > d) LIMIT 0",
        "SELECT d FROM digits WHERE 1=0 AND EXISTS (SELECT 1 FROM %s r WHERE rn > d)"
      })
  void probesPullNoRows(String form) throws SQLException {
    String sql = form.formatted(RANKED);
    assertPulls(sql, form.startsWith("SELECT COUNT") ? 1 : 0);
    assertThat(plan(sql)).containsAnyOf("Filter condition: 1=0", "Limit rows: 0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ", RANK() OVER (ORDER BY d) AS rn"})
  void queryThatIsNotDeterministicIsEvaluatedOnce(String window) throws SQLException {
    String sql =
        """
        WITH r AS (SELECT d, %s AS x%s FROM digits)
        SELECT COUNT(*) OVER () FROM r a JOIN r b ON a.d = b.d AND a.x = b.x"""
            .formatted(random(), window);
    assertThat(Answer.of(engines().old().reader(), sql).lines()).hasSize(10).containsOnly("(10)");
    assertThat(plan(sql)).contains(random());
    assertThat(rowsPulled(sql)).isLessThanOrEqualTo(20);
  }

  /** The condition selects row 2 alone. Modern engines push it down and count only that row. */
  final void assertKeepsWholePartition(String table, String condition) throws SQLException {
    String sql =
        "SELECT id, n FROM (SELECT id, name, COUNT(*) OVER (PARTITION BY name) AS n FROM %s) r"
                .formatted(table)
            + (" WHERE " + condition);
    assertThat(Answer.of(engines().old().reader(), sql).lines()).containsExactly("(2, 3)");
    assertThat(rowsPulled(sql)).isGreaterThanOrEqualTo(4);
  }

  final String plan(String sql) throws SQLException {
    return String.join("\n", Answer.of(engines().old().reader(), "EXPLAIN " + sql).lines());
  }

  private void assertPulls(String sql, long mostRows) throws SQLException {
    engines().assertSameRows(sql);
    assertThat(rowsPulled(sql)).as("%s%n%s%n", sql, plan(sql)).isLessThanOrEqualTo(mostRows);
  }

  private long rowsPulled(String sql) throws SQLException {
    return CountingBackend.pulledBy(engines().old(), sql).rows();
  }
}
