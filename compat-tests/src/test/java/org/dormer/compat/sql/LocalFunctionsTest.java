package org.dormer.compat.sql;

import java.sql.SQLException;
import java.util.List;
import org.dormer.compat.Comparison;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The constants of a function that Dormer computes are those of each execution, not of its plan.
 */
class LocalFunctionsTest {
  private static final String[] TABLE = {
    "CREATE TABLE t (id INT, day DATE, name VARCHAR(9))",
    "INSERT INTO t VALUES (1, '2024-01-31', 'ab'), (2, '2024-02-29', 'Ab'), (3, '2024-03-01', 'é'), (4, NULL, NULL)"
  };

  private static final String WHERE =
      "SELECT n FROM (SELECT RANK() OVER w n, MAX(day) OVER w day, LAG(name) OVER w name FROM t"
          + " WINDOW w AS (ORDER BY id)) q WHERE ";

  @RegisterExtension static final Comparison mysql = Comparison.mysql(TABLE);
  @RegisterExtension static final Comparison sqlite = Comparison.sqlite(TABLE);

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "day >= ?; 2024-02-29 2024-02-29T01:00 2024-3-1 20240201",
        "day IN (?, '2024-01-31'); 2024-02-29 2024-3-1",
        "name = ?; ab AB e é",
        "name LIKE ?; a% _ %B É"
      })
  void stringsChange(String condition, String values) throws SQLException {
    for (Comparison engines : List.of(mysql, sqlite)) {
      for (String value : values.split(" ", -1)) {
        engines.assertSameRows(WHERE + condition, value);
        engines.assertSameRows(WHERE + condition.replace("?", "'" + value + "'"));
      }
    }
  }

  @Test
  void numbersChange() throws SQLException {
    for (Comparison engines : List.of(mysql, sqlite)) {
      for (int number = 1; number <= 3; number++) {
        engines.assertSameRows(WHERE + "n NOT IN (?, 4)", number);
        engines.assertSameRows(WHERE + "n NOT IN (" + number + ", 4)");
      }
    }
  }

  @Test
  void likeFollowsThePragma() throws SQLException {
    for (String setting : List.of("ON", "OFF")) {
      sqlite.configureSessions("PRAGMA case_sensitive_like = " + setting);
      sqlite.assertSameRows(WHERE + "name LIKE 'a%'");
    }
  }
}
