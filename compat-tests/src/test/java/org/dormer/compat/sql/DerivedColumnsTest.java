package org.dormer.compat.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.List;
import org.dormer.compat.Account;
import org.dormer.compat.Comparison;
import org.dormer.compat.DriverAndRelay;
import org.dormer.compat.Scratch;
import org.dormer.compat.standard.Database;
import org.dormer.compat.standard.Release;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The table and the name that a column reports when it comes through a windowed subquery. */
@DriverAndRelay
class DerivedColumnsTest {
  private static final String[] TABLES = {
    "CREATE TABLE orders (id INTEGER PRIMARY KEY, total INT)",
    "INSERT INTO orders VALUES (1, 10), (2, 20)"
  };
  private static final String LAGGED =
      "(SELECT id, total AS amount, total + 1 AS more, LAG(id) OVER (ORDER BY id) p FROM orders o)";
  private static final List<String> QUERIES =
      List.of(
          "SELECT x.id, orders.id, amount AS a, more, p, p + 1 FROM %s x JOIN orders ON x.p = orders.id",
          "SELECT x.id, orders.id, amount AS a, more, p FROM %s x JOIN orders ON x.p <= orders.id",
          "SELECT x.*, total, RANK() OVER (ORDER BY p) FROM %s x JOIN orders ON x.p <= orders.id",
          "SELECT id, p FROM orders JOIN %s x USING (id)",
          "SELECT amount, COUNT(*) FROM %s x GROUP BY amount",
          "SELECT amount, GROUP_CONCAT(p) FROM %s x GROUP BY amount",
          "SELECT * FROM (SELECT id, amount FROM %s x LIMIT 9) y",
          "SELECT * FROM (SELECT id, p FROM %s x UNION SELECT 0, 0) u WHERE id = 0",
          "WITH x AS %s SELECT x.id, y.id, y.p FROM x JOIN x y ON y.p = x.id",
          "WITH x (a, b, c, d) AS %s SELECT a, d FROM x");

  @RegisterExtension static final Comparison mysql = Comparison.mysql(TABLES);
  @RegisterExtension static final Comparison sqlite = Comparison.sqlite(TABLES);

  /** With the old behaviour, Connector/J shows the alias as the table. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "useServerPrepStmts=false",
        "useServerPrepStmts=true",
        "useOldAliasMetadataBehavior=true"
      })
  void mysql(String option) throws SQLException {
    Connection modern = mysql.modern().connectWithoutDormer(Account.OWNER, option);
    Connection dormer = mysql.old().connect(Account.READER, option);
    for (String query : QUERIES) {
      assertSameNames(query.formatted(LAGGED), dormer, modern);
    }
  }

  @Test
  void aQualifiedLabelFindsTheColumnOfThatTable() throws SQLException {
    try (PreparedStatement query =
            mysql.old().reader().prepareStatement(QUERIES.get(0).formatted(LAGGED));
        ResultSet row = query.executeQuery()) {
      row.next();
      assertThat(List.of(row.getInt("x.id"), row.getInt("orders.id"), row.getInt("x.p")))
          .containsExactly(2, 1, 1);
    }
  }

  @Test
  void aColumnKeepsItsTypeWhereTheServerFinishesTheQuery() throws SQLException {
    mysql.execute(
        "CREATE TABLE flags (id INT PRIMARY KEY, paid TINYINT(1), seen TIMESTAMP NULL)",
        "INSERT INTO flags VALUES (1, TRUE, '2024-01-01')");
    String query =
        "SELECT paid, seen, GROUP_CONCAT(n) FROM (SELECT *, RANK() OVER () n FROM flags) x GROUP BY 1, 2";
    try (PreparedStatement statement = mysql.old().reader().prepareStatement(query);
        ResultSet row = statement.executeQuery()) {
      row.next();
      assertThat(List.of(row.getObject(1), row.getObject(2)))
          .containsExactly(true, Timestamp.valueOf("2024-01-01 00:00:00"));
    }
  }

  @Test
  void sqlite() throws SQLException {
    for (String query : QUERIES) {
      if (!query.contains("UNION")) {
        assertSameNames(query.formatted(LAGGED), sqlite.old().reader(), sqlite.modern().vendor());
      }
    }
  }

  /** These have no modern release, so a subquery without the window shows what to expect. */
  @ParameterizedTest
  @EnumSource(value = Release.class, mode = EnumSource.Mode.EXCLUDE, names = "ACCESS")
  void standard(Release release) throws SQLException {
    try (Database database = release.create(false)) {
      for (String statement : TABLES) {
        Scratch.execute(database.connection, statement);
      }
      String plain = LAGGED.replace("LAG(id) OVER (ORDER BY id)", "id - 1");
      for (String query : QUERIES.subList(0, 2)) {
        String named = query.replace(", p + 1", "");
        assertThat(withoutMadeUpTables(names(named.formatted(LAGGED), database.connection)))
            .as(named)
            .isEqualTo(withoutMadeUpTables(names(named.formatted(plain), database.connection)));
      }
    }
  }

  private static List<String> withoutMadeUpTables(List<String> names) {
    return names.stream().map(name -> name.replaceFirst("^(?!ORDERS)\\w*\\.", ".")).toList();
  }

  private static void assertSameNames(String query, Connection dormer, Connection modern)
      throws SQLException {
    assertThat(names(query, dormer)).as(query).isEqualTo(names(query, modern));
  }

  private static List<String> names(String query, Connection connection) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(query);
        ResultSet result = statement.executeQuery()) {
      ResultSetMetaData columns = result.getMetaData();
      boolean isMySql = connection.getMetaData().getDatabaseProductName().equals("MySQL");
      List<String> names = new ArrayList<>();
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        String table = columns.getTableName(i);
        // The two sides are databases of different names.
        boolean inDatabase = isMySql && !columns.getCatalogName(i).isEmpty();

        names.add(
            (inDatabase ? "db." : "")
                + table
                + "."
                + columns.getColumnName(i)
                + " AS "
                + columns.getColumnLabel(i));
      }
      return names;
    }
  }
}
