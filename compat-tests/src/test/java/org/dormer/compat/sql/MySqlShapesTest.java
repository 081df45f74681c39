package org.dormer.compat.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.compat.Scratch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The shapes of query that MySQL 8 reads and MySQL 5 does not. */
class MySqlShapesTest {
  @RegisterExtension static final Comparison mysql = Comparison.mysql(Scripts.read("mysql-tables"));

  static String[] answers() {
    return Scripts.read("mysql-shapes");
  }

  @ParameterizedTest
  @MethodSource
  void answers(String query) throws SQLException {
    mysql.assertSameRows(query);
  }

  static String[] writes() {
    return Scripts.read("mysql-write-shapes");
  }

  @ParameterizedTest
  @MethodSource
  void writes(String statement) throws SQLException {
    assertThat(outcome(mysql.old().owner(), statement))
        .isEqualTo(outcome(mysql.modern().vendor(), statement));
  }

  private static List<Object> outcome(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("DROP TABLE IF EXISTS w");
      statement.execute("CREATE TABLE w (id INT PRIMARY KEY, v INT) SELECT id, 0 v FROM shop");
      statement.execute("SET @a = 'a', @b = 'b'");
      statement.execute(sql);
      return List.of(
          statement.getUpdateCount(),
          Answer.of(connection, "SELECT * FROM w ORDER BY id").lines(),
          Answer.of(connection, "SELECT CONCAT_WS('|', @a, @b)").lines());
    }
  }

  @Test
  void intoTakesNoSecondRow() throws SQLException {
    Connection connection = mysql.old().reader();
    assertThatThrownBy(() -> Scratch.execute(connection, "SELECT RANK() OVER () INTO @a FROM shop"))
        .hasMessageContaining("more than one row");
  }

  @Test
  void theRowsOfAUnionAreFoundBeyondItsLimit() throws SQLException {
    Connection connection = mysql.old().reader();
    Answer.of(
        connection,
        "WITH c AS (SELECT id FROM shop) SELECT SQL_CALC_FOUND_ROWS id FROM c UNION SELECT 'x'"
            + " LIMIT 2");
    assertThat(Answer.of(connection, "SELECT FOUND_ROWS()").lines()).containsExactly("(6)");
  }
}
