package org.dormer.compat.pushdown;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds on every engine. There are 200 customers with ten orders each. */
@Timeout(120)
abstract class PushdownContract {
  abstract Comparison engines();

  /** An expression for a kilobyte of text. */
  abstract String longText();

  /** An expression with another value at each call. */
  abstract String random();

  /**
   * The code of customer 7 is {@code '7'}, and ten customers share a city. Forty orders share an
   * amount, and five their points.
   */
  static String[] tables(String caseInsensitive) {
    return new String[] {
      "CREATE TABLE digits (d INT)",
      "INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)",
      "CREATE TABLE customers (id INT PRIMARY KEY, code VARCHAR(9), city INT)",
      """
      INSERT INTO customers SELECT a.d * 100 + b.d * 10 + c.d, a.d * 100 + b.d * 10 + c.d,
        a.d * 10 + b.d FROM digits a, digits b, digits c WHERE a.d < 2""",
      """
      CREATE TABLE orders (id INT PRIMARY KEY, customer INT, code VARCHAR(9), amount INT,
        points INT, reference VARCHAR(9))""",
      """
      INSERT INTO orders SELECT d * 200 + id, id, code, (id * 7 + d * 13) % 50,
        (d * 200 + id) * 7 % 400, 10000 + (d * 200 + id) * 7 % 2000
      FROM customers, digits""",
      "CREATE INDEX by_customer ON orders (customer)",
      "CREATE INDEX by_code ON orders (code)",
      "CREATE INDEX by_points ON orders (points)",
      "CREATE UNIQUE INDEX by_reference ON orders (reference)",
      "CREATE INDEX by_city ON customers (city)",
      "CREATE TABLE visits (id INT PRIMARY KEY, seen DATETIME, token VARBINARY(16))",
      "INSERT INTO visits SELECT id, 20240101000000 + customer % 60 + id % 59 * 100, reference FROM orders",
      "CREATE TABLE people (id INT, name VARCHAR(9) COLLATE " + caseInsensitive + ")",
      "INSERT INTO people VALUES (1, 'ann'), (2, 'ANN'), (3, 'ann'), (4, 'bo')"
    };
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
    try (Connection noDisk =
        engines().old().connect(Account.READER, "dormer.memory=1500k", "dormer.spillLimit=1")) {
      Answer expected = Answer.of(engines().modern().vendor(), sql + "rn <= 2");
      for (String top : List.of("rn <= 2", "rn < 3", "2 >= rn", "rn BETWEEN 1 AND 2")) {
        assertThat(Answer.of(noDisk, sql + top).differenceFrom(expected, false)).as(top).isEmpty();
      }
      assertThat(Answer.of(noDisk, sql + "rn = 2").rows()).hasSize(3);
      assertThatThrownBy(() -> Answer.of(noDisk, sql + "rn % 5000 = 1"))
          .hasMessageContaining("spillLimit");
    }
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
  }

  /** The condition selects row 2 alone. Modern engines push it down and count only that row. */
  final void assertKeepsWholePartition(String table, String condition) throws SQLException {
    String sql =
        "SELECT id, n FROM (SELECT id, name, COUNT(*) OVER (PARTITION BY name) AS n FROM %s) r"
                .formatted(table)
            + (" WHERE " + condition);
    assertThat(Answer.of(engines().old().reader(), sql).lines()).containsExactly("(2, 3)");
  }
}
