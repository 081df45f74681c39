package org.dormer.compat.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Scratch;
import org.dormer.compat.Sqlite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The habits of sqlite-jdbc 3.23 that its users rely on, or that could mislead Dormer. */
final class OldSqliteStatementTest {
  private static final String TOTAL = "SELECT SUM(x) OVER () FROM t";

  @RegisterExtension
  static final Scratch database =
      Scratch.on(Sqlite.OLD).with("CREATE TABLE t (x INT)", "INSERT INTO t VALUES (1), (2)");

  @Test
  void theFirstRowCanBeReadWithoutNext() throws SQLException {
    try (Statement statement = database.reader().createStatement()) {
      assertThat(statement.executeQuery(TOTAL).getInt(1)).isEqualTo(3);
      ResultSet empty = statement.executeQuery(TOTAL + " WHERE 0");
      assertThatThrownBy(() -> empty.getInt(1)).hasMessage("ResultSet closed");
    }
  }

  @Test
  void maxRowsAppliesThoughTheLargeVariantIsMissing() throws SQLException {
    try (Statement statement = database.reader().createStatement()) {
      assertThatThrownBy(() -> statement.setLargeMaxRows(1))
          .isInstanceOf(UnsupportedOperationException.class);
      statement.setMaxRows(1);
      assertThat(
              Observations.of(statement.executeQuery(TOTAL), 1, Map.of("getInt", ResultSet::getInt))
                  .values())
          .containsExactly("Integer 3");
    }
  }

  @Test
  void anUnsetParameterIsAnError() throws SQLException {
    try (PreparedStatement statement = database.reader().prepareStatement(TOTAL + " WHERE x > ?")) {
      assertThatThrownBy(statement::executeQuery).hasMessage("Values not bound to statement");
    }
  }

  @Test
  void aTimeoutInterruptsThePull() throws SQLException {
    try (Statement statement = database.connect(Account.READER).createStatement()) {
      statement.setQueryTimeout(1);
      String endless =
          "(WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n)";
      assertThatThrownBy(() -> statement.executeQuery(TOTAL + " WHERE x < " + endless))
          .isInstanceOf(SQLTimeoutException.class);
      assertThat(statement.executeQuery(TOTAL).getInt(1)).isEqualTo(3);
    }
  }

  @Test
  void theVendorsDriverIsFoundThroughTheContextClassLoader() throws Exception {
    Driver dormer = DriverManager.getDriver("jdbc:dormer:");
    List<Path> withoutSqlite =
        Sqlite.OLD.classPath().stream().filter(entry -> !entry.equals(Sqlite.OLD.jar())).toList();
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader library = loader(withoutSqlite);
        URLClassLoader application = loader(List.of(Sqlite.OLD.jar()))) {
      Driver isolated =
          (Driver) library.loadClass(dormer.getClass().getName()).getConstructor().newInstance();
      Thread.currentThread().setContextClassLoader(application);
      try (Connection connection =
          isolated.connect(database.url(Account.READER), new Properties())) {
        assertThat(connection.getMetaData().getDatabaseProductVersion()).isEqualTo("3.23.1");
        assertThat(Answer.of(connection, TOTAL).lines()).containsExactly("(3)", "(3)");
      }
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  private static URLClassLoader loader(List<Path> classPath) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path entry : classPath) {
      urls.add(entry.toUri().toURL());
    }
    return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }
}
