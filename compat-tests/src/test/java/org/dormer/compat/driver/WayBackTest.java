package org.dormer.compat.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.Sqlite;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** With the real drivers, every result leads back to Dormer's connection or to none. */
@Timeout(120)
final class WayBackTest {
  private static final String TABLE = "CREATE TABLE t (x INT)";

  @RegisterExtension static final Scratch mysql = Scratch.on(Server.MYSQL_5_7).with(TABLE);

  @ParameterizedTest
  @EnumSource
  void onMysql(Release release) throws SQLException {
    try (Connection connection = release.throughDormer(mysql, "user=root")) {
      assertLeadsBack(connection);
    }
  }

  @ParameterizedTest
  @EnumSource
  void onSqlite(Sqlite release) throws SQLException {
    try (Scratch database = Scratch.on(release).with(TABLE)) {
      assertLeadsBack(database.owner());
    }
  }

  private static void assertLeadsBack(Connection connection) throws SQLException {
    for (String value : List.of("1", "RANK() OVER ()")) {
      try (Statement statement = connection.createStatement();
          PreparedStatement insert =
              connection.prepareStatement(
                  "INSERT INTO t SELECT " + value, Statement.RETURN_GENERATED_KEYS)) {
        insert.executeUpdate();
        assertLeadsBack(insert.getGeneratedKeys(), connection);
        assertThat(statement.executeQuery("SELECT " + value).getStatement()).isSameAs(statement);
        statement.execute("SELECT " + value);
        assertThat(statement.getResultSet().getStatement()).isSameAs(statement);
        assertThat(statement.unwrap(Statement.class).getConnection()).isSameAs(connection);
      }
    }
    DatabaseMetaData metaData = connection.getMetaData();
    assertThat(metaData.getConnection().unwrap(Connection.class)).isSameAs(connection);
    assertLeadsBack(metaData.getTables(connection.getCatalog(), null, "t", null), connection);
    assertLeadsBack(metaData.getColumns(connection.getCatalog(), null, "t", "%"), connection);
    assertLeadsBack(metaData.getTypeInfo(), connection);
  }

  private static void assertLeadsBack(ResultSet result, Connection connection) throws SQLException {
    try (result) {
      Statement statement = result.getStatement();
      assertThat(statement == null ? connection : statement.getConnection()).isSameAs(connection);
    }
  }
}
