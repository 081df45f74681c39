package org.dormer.compat.values;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.compat.DriverAndRelay;
import org.dormer.compat.Scratch;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Text goes back to MySQL with its very bytes, whatever the connection could show of it. */
@Timeout(120)
@DriverAndRelay
class CharacterCodesTest {
  /** In cp932, 8754 and FA4A are one character. 81 is none in cp1250, nor is 80 in ASCII. */
  @RegisterExtension
  static final Comparison mysql =
      Comparison.mysql(
          "SET sql_mode = ''",
          """
          CREATE TABLE t (id INT PRIMARY KEY, j VARCHAR(9) CHARSET cp932, w VARCHAR(9) CHARSET cp1250,
            a VARCHAR(9) CHARSET ascii, l VARCHAR(9) CHARSET latin1,
            m VARCHAR(9) CHARSET utf8mb4 COLLATE utf8mb4_bin, u VARCHAR(9) CHARSET utf16)""",
          """
          INSERT INTO t VALUES (1, x'8754', x'81', x'80', x'e9', x'f09f9880', x'd83dde00'),
            (2, x'fa4a', x'3f', x'3f', x'81', x'f09f9881', x'003f'),
            (3, x'ed405c', x'8a', x'41', x'3f', x'3f', x'8868'), (4, NULL, NULL, NULL, NULL, NULL, NULL)""",
          "CREATE TABLE copy LIKE t");

  private static final List<String> QUERIES =
      List.of(
          """
          SELECT HEX(LAG(j) OVER w) j, HEX(LAG(w) OVER w) w, HEX(LAG(l) OVER w) l,
            HEX(MAX(m) OVER w) m, HEX(CONCAT(u, LEAD(u, 1, u) OVER w)) u
          FROM t WINDOW w AS (ORDER BY id) ORDER BY id""",
          "SELECT id FROM t ORDER BY LAG(m) OVER (ORDER BY id) DESC, id",
          """
          SELECT HEX(j) j, HEX(m) m FROM (
            SELECT id, CONCAT(LAG(j) OVER (ORDER BY id), j) j, m FROM t
            UNION ALL SELECT id + 9, j, m FROM t) d ORDER BY id""",
          """
          SELECT id FROM t WHERE (m, BINARY j) IN (SELECT LAG(m) OVER w, BINARY LAG(j) OVER w FROM t
            WINDOW w AS (ORDER BY id)) ORDER BY id""",
          """
          SELECT t.id, d.n FROM t JOIN (SELECT m, COUNT(*) OVER (PARTITION BY m) n FROM t) d ON d.m = t.m
          WHERE t.id < 3 ORDER BY t.id""",
          """
          SELECT (SELECT HEX(MAX(CONCAT(o.j, i.j)) OVER ()) FROM t i WHERE i.id = 2) h FROM t o
          ORDER BY id""",
          """
          SELECT HEX(x) h FROM (SELECT id, CONCAT(LAG(j) OVER (ORDER BY id), LEFT(j, RAND(RANK() OVER ()) * 0)) x FROM t) d
          ORDER BY id""",
          """
          WITH RECURSIVE r AS (SELECT id, j, m FROM t WHERE id = 2
            UNION ALL SELECT id + 1, CONCAT(j, j), CONCAT(m, m) FROM r WHERE id < 5)
          SELECT HEX(j) j, HEX(m) m FROM r ORDER BY id""");

  @ParameterizedTest
  @ValueSource(strings = {"NULL", "utf8mb4", "utf8", "latin1", "cp932"})
  void everyCodeSurvives(String results) throws SQLException {
    Scratch old = mysql.old();
    try (Connection connection = old.connect(Account.OWNER)) {
      Scratch.execute(connection, "SET sql_mode = '', character_set_results = " + results);
      for (String query : QUERIES) {
        assertThat(Answer.of(connection, query).lines())
            .as(query)
            .isEqualTo(Answer.of(mysql.modern().vendor(), query).lines());
      }
      assertThat(
              Answer.of(
                      connection, "SELECT HEX(GROUP_CONCAT(j ORDER BY id) OVER ()) FROM t LIMIT 1")
                  .lines())
          .containsExactly("('87542CFA4A2CED405C')");

      old.execute("DELETE FROM copy");
      Scratch.execute(
          connection,
          "INSERT INTO copy SELECT ROW_NUMBER() OVER (ORDER BY id), j, w, a, l, m, u FROM t");
      String bytes = "SELECT id, HEX(j), HEX(w), HEX(a), HEX(l), HEX(m), HEX(u) FROM ";
      assertThat(Answer.of(old.vendor(), bytes + "copy").lines())
          .isEqualTo(Answer.of(old.vendor(), bytes + "t").lines());
    }
  }
}
