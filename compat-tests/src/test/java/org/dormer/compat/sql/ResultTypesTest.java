package org.dormer.compat.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.DriverAndRelay;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.Sqlite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The functions that a backend lacks keep its types and collations. */
@DriverAndRelay
class ResultTypesTest {
  private static final String[] MYSQL = {
    "CREATE TABLE t (id INT, d DECIMAL(6,2), f FLOAT, day DATE, e ENUM('z','a'), s VARCHAR(5) COLLATE utf8mb4_general_ci)",
    """
    INSERT INTO t VALUES (1, 0.10, 1.1, '2024-01-01', 'a', 'b'), (2, 0.20, 2, '2024-01-03', 'z', 'B '),
      (3, 0.20, 4, '2024-01-02', 'z', 'a'), (4, 0.10, NULL, NULL, 'a', 'C')"""
  };

  @RegisterExtension static final Scratch mysql = Scratch.on(Server.MYSQL_5_7).with(MYSQL);
  @RegisterExtension static final Scratch mariadb = Scratch.on(Server.MARIADB).with(MYSQL);

  @RegisterExtension
  static final Scratch sqlite =
      Scratch.on(Sqlite.OLD)
          .with(
              "CREATE TABLE t (id INT, s TEXT COLLATE NOCASE, x)",
              "INSERT INTO t VALUES (1, 'b', 1), (2, 'B', '1'), (3, 'a', 1.0), (4, 'C', 2.5)");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SUM(DISTINCT d)                                   | 0.30
          AVG(DISTINCT d)                                   | 0.150000
          MEDIAN(d)                                         | ~0.15
          MODE(d)                                           | 0.10
          PERCENTILE_DISC(day, 0.5)                         | '2024-01-02'
          PERCENTILE_DISC(e, 0)                             | 'z'
          PERCENTILE_DISC(s, 1)                             | 'C'
          MODE(s)                                           | 'b'
          COUNT(DISTINCT s)                                 | 3
          COUNT(DISTINCT s COLLATE utf8mb4_bin)             | 4
          SUM(DISTINCT s)                                   | ~0.0
          GROUP_CONCAT(DISTINCT s ORDER BY 1 DESC)          | 'C,b,a'
          GROUP_CONCAT(id, e ORDER BY e, id DESC)           | '3z,2z,4a,1a'
          GROUP_CONCAT(id ORDER BY f NULLS LAST SEPARATOR '') | '1234'
          """)
  void onMySql(String call, String value) throws SQLException {
    assertValue(mysql, call, value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          COUNT(DISTINCT s)                             | 3
          COUNT(DISTINCT x)                             | 3
          SUM(DISTINCT x)                               | ~4.5
          MODE(x)                                       | 1
          PERCENTILE_DISC(1) WITHIN GROUP (ORDER BY s)  | 'C'
          PERCENTILE_DISC(1) WITHIN GROUP (ORDER BY x)  | '1'
          GROUP_CONCAT(DISTINCT s ORDER BY s DESC)      | 'C,b,a'
          """)
  void onSqlite(String call, String value) throws SQLException {
    assertValue(sqlite, call, value);
  }

  @Test
  void aPickedValueKeepsItsCollation() throws SQLException {
    assertThat(Answer.of(mysql.reader(), "SELECT DISTINCT MODE(s) OVER () = 'B' FROM t").lines())
        .containsExactly("(1)");
  }

  @Test
  void aUnionOfIntColumnsIsAnInt() throws SQLException {
    String query =
        "WITH g AS (SELECT id FROM t GROUP BY id) SELECT id FROM g UNION ALL SELECT id FROM g ORDER BY 1";
    assertThat(firstRow(mysql.reader(), query)).containsExactly("INT 0 1");
  }

  @Test
  void percentilesAreThoseOfMariaDb() throws SQLException {
    String query =
        Stream.of("id", "d", "f", "day", "s")
            // A smaller fraction would meet two equal strings, of which either is right.
            .map(column -> "PERCENTILE_DISC(0.8) WITHIN GROUP (ORDER BY " + column + ") OVER ()")
            .collect(
                Collectors.joining(
                    ", ",
                    "SELECT MEDIAN(id) OVER (), MEDIAN(d) OVER (), MEDIAN(f) OVER (), ",
                    ", PERCENTILE_CONT(1e0 / 7) WITHIN GROUP (ORDER BY id DESC) OVER () FROM t"));
    assertThat(firstRow(mariadb.connect(Account.READER, "dormer.mode=always"), query))
        .isEqualTo(firstRow(mariadb.vendor(), query));
  }

  @Test
  void mariaDbTellsItsJsonFromItsStrings() throws SQLException {
    assertValue(mariadb, "JSON_ARRAYAGG(JSON_ARRAY(id)) FILTER (WHERE id = 1)", "'[[1]]'");
    assertValue(
        mariadb, "JSON_ARRAYAGG(CONCAT('[', id, ']')) FILTER (WHERE id = 1)", "'[\"[1]\"]'");
  }

  private static List<String> firstRow(Connection connection, String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      result.next();
      ResultSetMetaData columns = result.getMetaData();
      List<String> row = new ArrayList<>();
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        row.add(
            columns.getColumnTypeName(i) + " " + columns.getScale(i) + " " + result.getString(i));
      }
      return row;
    }
  }

  private static void assertValue(Scratch backend, String call, String value) throws SQLException {
    String query = "SELECT " + call + " OVER (ORDER BY id) FROM t ORDER BY id DESC LIMIT 1";
    assertThat(Answer.of(backend.reader(), query).lines()).containsExactly("(" + value + ")");
  }
}
