package org.dormer.compat.reuse;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.sql.Statement;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.compat.DriverAndRelay;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@DriverAndRelay
class MySqlReuseTest extends ReuseContract {
  @Override
  Comparison open() {
    return Comparison.mysql();
  }

  @Override
  String text(boolean caseCounts) {
    return "VARCHAR(9) COLLATE " + (caseCounts ? "utf8mb4_bin" : "utf8mb4_general_ci");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          div_precision_increment = 8         | SELECT id, AVG(price) OVER (ORDER BY id) / 7 FROM t
          sql_select_limit = 2                | SELECT id, RANK() OVER (ORDER BY id) FROM t ORDER BY id
          sql_mode = 'ANSI_QUOTES'            | SELECT "name" AS n, RANK() OVER (ORDER BY id) FROM t
          sql_mode = 'PIPES_AS_CONCAT'        | 'SELECT 0 || RANK() OVER (ORDER BY id) AS n FROM t'
          collation_connection = utf8mb4_bin  | SELECT id, RANK() OVER (ORDER BY IF(id > 2, 'a', 'A')) AS n FROM t
          """)
  void followsASetting(String assignment, String sql) throws SQLException {
    engines.assertSameRows(sql);
    engines.configureSessions("SET " + assignment);
    engines.assertSameRows(sql);
  }

  @Test
  void followsUse() throws SQLException {
    engines.assertSameRows(RANKS);
    try (Comparison other = Comparison.mysql(table("TABLE", "name INT"));
        Statement statement = engines.old().reader().createStatement()) {
      statement.execute("USE " + other.old().vendor().getCatalog());
      assertThat(
              Answer.of(engines.old().reader(), RANKS)
                  .differenceFrom(Answer.of(other.modern().vendor(), RANKS), false))
          .isEmpty();
    }
  }
}
