package org.dormer.compat.sql;

import java.math.BigDecimal;
import java.sql.SQLException;
import org.dormer.compat.Comparison;
import org.dormer.compat.DriverAndRelay;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@DriverAndRelay
class MySqlAnswersTest {
  @RegisterExtension static final Comparison mysql = Comparison.mysql(Scripts.read("mysql-tables"));

  static String[] answers() {
    return Scripts.read("mysql-answers", "mysql-types", "mysql-json", "nested-answers");
  }

  static String[] errors() {
    return Scripts.read("mysql-errors");
  }

  @ParameterizedTest
  @MethodSource
  void answers(String query) throws SQLException {
    mysql.assertSameRows(query);
  }

  @ParameterizedTest
  @MethodSource
  void errors(String query) throws SQLException {
    mysql.assertSameError(query);
  }

  @Test
  void takesParametersAnywhere() throws SQLException {
    mysql.assertSameRowsInOrder(
        """
        SELECT id, NTILE(?) OVER w a, LAG(price, ?, ?) OVER w b, SUM(price) OVER (w ROWS ? PRECEDING) * ? c,
          COUNT(*) OVER (ORDER BY price RANGE ? PRECEDING) d,
          COUNT(*) OVER (ORDER BY sold RANGE INTERVAL ? DAY PRECEDING) e, CONCAT(?, LAG(note) OVER w) f
        FROM sale WHERE note <> ? WINDOW w AS (ORDER BY id + ?) ORDER BY id LIMIT ? OFFSET ?\
        """,
        2,
        1,
        new BigDecimal("0.125"),
        2,
        new BigDecimal("1.5"),
        new BigDecimal("9.98"),
        30,
        "it's \\",
        "?",
        1,
        4,
        1);
  }

  @Test
  void readsADecimalVariable() throws SQLException {
    mysql.configureSessions("SET @rate = 1.25");
    mysql.assertSameRows(
        "SELECT id, CAST(@rate * SUM(price) OVER (ORDER BY id) AS DECIMAL(12, 4)), CONCAT(@rate,"
            + " RANK() OVER (ORDER BY id)) FROM sale");
    mysql.assertSameRows(
        "SELECT id FROM (SELECT id, @rate v, RANK() OVER (ORDER BY id) r FROM sale) q WHERE r > v *"
            + " @rate");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.25", "-0.500", "1 / 3", "CAST(7 AS DECIMAL)"})
  void showsADecimalVariableWithItsOwnDigits(String value) throws SQLException {
    mysql.configureSessions("SET @shown = " + value);
    mysql.assertSameRows("SELECT *, @shown, RANK() OVER (ORDER BY id) FROM shop");
    mysql.assertSameRows("WITH s AS (SELECT id FROM shop) SELECT id, @shown AS v FROM s");
  }

  @Test
  void readsAParameterAsAPosition() throws SQLException {
    String ranked = "(SELECT shop, RANK() OVER (ORDER BY id) r FROM sale) t";
    mysql.assertSameRowsInOrder("SELECT shop, r FROM " + ranked + " ORDER BY ? DESC LIMIT 2", 2);
    mysql.assertSameRowsInOrder(
        "SELECT shop, COUNT(*) FROM " + ranked + " GROUP BY ? ORDER BY 1", 1);
  }

  @Test
  void ordersByWhatTheWindowsGive() throws SQLException {
    mysql.assertSameRowsInOrder(
        "SELECT id, LAG(unicode) OVER (ORDER BY id) p FROM words ORDER BY p DESC, id");
    mysql.assertSameRowsInOrder(
        "SELECT kind, id, COUNT(*) OVER (PARTITION BY kind ORDER BY id) FROM shop ORDER BY kind,"
            + " id");
    mysql.assertSameRowsInOrder("SELECT id, SUM(id) OVER (ORDER BY id DESC) FROM shop");
  }
}
