package org.dormer.compat.values;

import java.sql.SQLException;
import org.dormer.compat.Comparison;
import org.dormer.compat.DriverAndRelay;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Old tables hold dates that the default {@code sql_mode} forbids. */
@DriverAndRelay
class ZeroDatesTest {
  @RegisterExtension
  static final Comparison mysql =
      Comparison.mysql(
          "CREATE TABLE visit (id INT PRIMARY KEY, day DATE NOT NULL, seen DATETIME,"
              + " stamp TIMESTAMP NULL, hits INT UNSIGNED, fee DECIMAL(5, 2) ZEROFILL DEFAULT 1.5)",
          """
          INSERT IGNORE INTO visit (id, day, seen, stamp, hits)
          VALUES (1, '0000-00-00', '0000-00-00', NULL, 0),
            (2, '2021-05-06', '2021-05-07 08:00', '0000-00-00', 4294967295),
            (3, '2022-01-01', NULL, '2022-01-02', NULL)
          """);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM q WHERE day IS NULL",
        "SELECT id FROM q WHERE seen IS NULL",
        "SELECT id FROM q WHERE r > 0 AND ISNULL(day)",
        "SELECT id FROM q WHERE day IS NULL OR r = 2",
        "SELECT id, day IS NULL FROM q",
        "SELECT v.id FROM visit v LEFT JOIN q ON q.id = v.id - 1 WHERE q.day IS NULL",
        "SELECT id FROM q WHERE r < 3 AND day >= '2021-01-01'",
        "SELECT id, MONTH(day), DATE_FORMAT(seen, '%Y-%m'), day + INTERVAL r DAY FROM q",
        "SELECT id FROM q WHERE id > 1 AND COALESCE(stamp, seen) <= '2024-01-01'",
        "SELECT id, CEIL(CASE day WHEN '2021-05-06' THEN hits ELSE id END) FROM q",
        "SELECT id, CONCAT(COALESCE(hits, hits) - 1) FROM q WHERE hits > 0",
        "SELECT id, -fee FROM q",
        "SELECT GROUP_CONCAT(id ORDER BY id) FROM q WHERE day IS NULL",
        "SELECT id FROM visit WHERE day IN (SELECT day FROM q WHERE r < 3)"
      })
  void aboveAWindow(String query) throws SQLException {
    mysql.assertSameRows("WITH q AS (SELECT *, RANK() OVER (ORDER BY id) r FROM visit) " + query);
  }
}
