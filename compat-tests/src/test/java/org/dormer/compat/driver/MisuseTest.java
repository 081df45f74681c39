package org.dormer.compat.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.dormer.compat.Account;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.Sqlite;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A getter that has no row or no column to read does on a window result what the vendor's does. A
 * closed result is the exception: it always fails, as JDBC asks, where some drivers still answer.
 */
@Timeout(120)
final class MisuseTest {
  private static final String WINDOW = "RANK() OVER ()";
  private static final String[] TABLE = {
    "CREATE TABLE t (x INT, Word VARCHAR(9))", "INSERT INTO t VALUES (1, 'a')"
  };

  @RegisterExtension static final Scratch mysql = Scratch.on(Server.MYSQL_5_7).with(TABLE);

  private enum Position {
    BEFORE_FIRST,
    ON_A_ROW,
    AFTER_LAST,
    EMPTY
  }

  @ParameterizedTest
  @EnumSource
  void onMysql(Release release) throws SQLException {
    try (Connection connection = release.throughDormer(mysql, "")) {
      assertSameAsWithoutWindow(connection);
    }
  }

  @ParameterizedTest
  @EnumSource
  void onSqlite(Sqlite release) throws SQLException {
    try (Scratch database = Scratch.on(release).with(TABLE)) {
      assertSameAsWithoutWindow(database.connect(Account.READER, "dormer.mode=always"));
    }
  }

  private static void assertSameAsWithoutWindow(Connection connection) throws SQLException {
    Observations.assertSame(observe(connection, WINDOW), observe(connection, "1"));
    try (Statement statement = connection.createStatement()) {
      ResultSet closed = open(statement, WINDOW, Position.ON_A_ROW);
      closed.close();
      Map<String, Observations.Call> getters = Observations.getters();
      getters.putAll(Observations.gettersByLabel());
      getters.forEach(
          (name, getter) ->
              assertThat(Observations.outcome(getter, closed, 1))
                  .as(name)
                  .matches("SQL\\w*Exception .*"));
    }
  }

  private static Map<String, Observations.Call> calls(Position position) {
    Map<String, Observations.Call> calls = new TreeMap<>();
    for (int index : new int[] {0, 1, 5}) {
      calls.put("getInt " + index, (result, unused) -> result.getInt(index));
      calls.put("getObject " + index, (result, unused) -> result.getObject(index));
      calls.put("getFloat " + index, (result, unused) -> result.getFloat(index));
    }
    calls.put("getString x", (result, unused) -> result.getString("x"));
    if (position == Position.ON_A_ROW) {
      for (String label : Arrays.asList("WORD", "t.Word", "n", "absent", "", null)) {
        calls.put("getString " + label, (result, unused) -> result.getString(label));
        calls.put("findColumn " + label, (result, unused) -> result.findColumn(label));
      }
      calls.put("getColumnLabel 5", (result, unused) -> result.getMetaData().getColumnLabel(5));
    }
    return calls;
  }

  private static Map<String, String> observe(Connection connection, String last)
      throws SQLException {
    Map<String, String> seen = new LinkedHashMap<>();
    try (Statement statement = connection.createStatement()) {
      for (Position position : Position.values()) {
        ResultSet result = open(statement, last, position);
        calls(position)
            .forEach(
                (name, call) ->
                    seen.put(name + ", " + position, Observations.outcome(call, result, 0)));
      }
    }
    return seen;
  }

  private static ResultSet open(Statement statement, String last, Position position)
      throws SQLException {
    ResultSet result =
        statement.executeQuery(
            "SELECT x, Word, x + 1 AS x, %s AS n FROM t WHERE x = %d"
                .formatted(last, position == Position.EMPTY ? 0 : 1));
    if (position != Position.BEFORE_FIRST) {
      result.next();
    }
    if (position == Position.AFTER_LAST) {
      result.next();
    }
    return result;
  }
}
