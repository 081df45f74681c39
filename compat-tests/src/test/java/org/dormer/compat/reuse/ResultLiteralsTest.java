package org.dormer.compat.reuse;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.dormer.compat.Account;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.Sqlite;
import org.dormer.compat.relay.TestRelay;
import org.dormer.compat.standard.Database;
import org.dormer.compat.standard.Release;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A literal of the select list has the same value and metadata through a shared plan as in a
 * statement that is too long to share one.
 */
@Timeout(120)
class ResultLiteralsTest {
  private static final String TOO_LONG = " ".repeat(17_000);
  private static final String[] TABLE = {
    "CREATE TABLE t (id INT)", "INSERT INTO t VALUES (1)", "INSERT INTO t VALUES (2)"
  };
  private static final List<String> LITERALS =
      List.of(
          "7", "0", "0.05", "0.15", "0.95", "2147483647", "2147483648", "'ab'", "'i'''", "'id'");
  private static final List<String> QUERIES =
      List.of(
          "SELECT #, # AS tag, RANK() OVER (ORDER BY id) AS n FROM t",
          "SELECT n, #, # AS tag FROM (SELECT RANK() OVER (ORDER BY id) AS n FROM t) d",
          "SELECT DISTINCT #, # AS tag, COUNT(*) OVER () AS n FROM t ORDER BY 2",
          "SELECT #, # AS tag, COUNT(*) FROM t WHERE id IN (SELECT RANK() OVER (ORDER BY id) FROM t)");

  @ParameterizedTest
  @EnumSource(names = {"MYSQL_5_5", "MYSQL_5_7", "MARIADB"})
  void onMySql(Server server) throws SQLException {
    try (Scratch database = Scratch.on(server).with(TABLE)) {
      check(database.connect(Account.OWNER, "dormer.mode=always"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"useServerPrepStmts=false", "useServerPrepStmts=true"})
  void throughTheRelay(String protocol) throws IOException, SQLException {
    try (Scratch database = Scratch.on(Server.MYSQL_5_7).with(TABLE);
        TestRelay relay = new TestRelay();
        Connection client =
            database.connectThrough(
                relay.start(Server.MYSQL_5_7.port()), Account.OWNER, protocol)) {
      check(client);
    }
  }

  @Test
  void onSqlite() throws SQLException {
    try (Scratch database = Scratch.on(Sqlite.OLD).with(TABLE)) {
      check(database.owner());
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DERBY_10_14", "HSQLDB", "H2_1_4"})
  void onAStandardDatabase(Release release) throws SQLException {
    try (Database database = release.create(false, "dormer.mode=always")) {
      for (String sql : TABLE) {
        Scratch.execute(database.connection, sql);
      }
      // Such a database labels a literal in its own way, so only one with an alias is shared.
      check(database.connection, "#, # AS", "# AS");
    }
  }

  private static void check(Connection connection) throws SQLException {
    check(connection, "", "");
  }

  private static void check(Connection connection, String part, String replacement)
      throws SQLException {
    for (String query : QUERIES) {
      for (String literal : LITERALS) {
        String sql = query.replace(part, replacement).replace("#", literal);
        assertThat(observe(connection, sql)).as(sql).isEqualTo(observe(connection, sql + TOO_LONG));
      }
    }
  }

  private static List<Object> observe(Connection connection, String sql) throws SQLException {
    List<Object> seen = new ArrayList<>();
    try (PreparedStatement statement = connection.prepareStatement(sql);
        ResultSet rows = statement.executeQuery()) {
      ResultSetMetaData columns = rows.getMetaData();
      while (rows.next()) {
        for (int i = 1; i <= columns.getColumnCount(); i++) {
          seen.add(
              "%s (%s) %s(%d, %d) %d = %s"
                  .formatted(
                      columns.getColumnLabel(i),
                      columns.getColumnName(i),
                      columns.getColumnTypeName(i),
                      columns.getPrecision(i),
                      columns.getScale(i),
                      columns.isNullable(i),
                      rows.getString(i)));
        }
      }
    }
    return seen;
  }
}
