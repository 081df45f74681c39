package org.dormer.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterClassTemplateInvocationCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * The same tables on an old engine behind Dormer and on a modern engine by itself.
 *
 * <pre>{@code
 * @RegisterExtension
 * static final Comparison mysql = Comparison.mysql("CREATE TABLE t (x INT)", "INSERT INTO t …");
 *
 * mysql.assertSameRows("SELECT NTILE(?) OVER (ORDER BY x) FROM t", 4);
 * }</pre>
 *
 * <p>Dormer's side may only read. It runs each query as a {@code PreparedStatement}, and also as a
 * {@code Statement} if there are no parameters.
 */
public record Comparison(Scratch old, Scratch modern)
    implements AfterAllCallback, AfterClassTemplateInvocationCallback, AutoCloseable {
  /** SQLite 3.23.1 against current SQLite. */
  public static Comparison sqlite(String... setUp) {
    return new Comparison(
        Scratch.on(Sqlite.OLD).with(setUp), Scratch.on(Sqlite.CURRENT).with(setUp));
  }

  /** MySQL 5.7 against MySQL 8.4. */
  public static Comparison mysql(String... setUp) {
    return mysql(Connector.MYSQL, setUp);
  }

  public static Comparison mysql(Connector connector, String... setUp) {
    return new Comparison(
        Scratch.on(Server.MYSQL_5_7, connector).with(setUp),
        Scratch.on(Server.MYSQL_8_4, connector).with(setUp));
  }

  /** Runs statements on both engines as the owner. */
  public void execute(String... statements) throws SQLException {
    old.execute(statements);
    modern.execute(statements);
  }

  /** Runs a SET or PRAGMA in both sessions that answer queries. It lasts for later tests too. */
  public void configureSessions(String sql) throws SQLException {
    Scratch.execute(old.reader(), sql);
    Scratch.execute(modern.vendor(), sql);
  }

  /** Asserts the modern engine's labels, type families and rows, in any order. */
  public void assertSameRows(String sql, Object... parameters) throws SQLException {
    assertSame(false, sql, parameters);
  }

  public void assertSameRowsInOrder(String sql, Object... parameters) throws SQLException {
    assertSame(true, sql, parameters);
  }

  /** Asserts that both sides fail with the same vendor code, and returns Dormer's error. */
  public SQLException assertSameError(String sql, Object... parameters) throws SQLException {
    SQLException expected = failure(modern.vendor(), "the modern engine", sql, parameters);
    SQLException actual = failure(old.reader(), "Dormer", sql, parameters);
    assertThat(actual.getErrorCode())
        .as("%s%nmodern: %s%nDormer: %s%n", sql, expected, actual)
        .isEqualTo(expected.getErrorCode());
    return actual;
  }

  @Override
  public void afterClassTemplateInvocation(ExtensionContext context) throws SQLException {
    afterAll(context);
  }

  @Override
  public void afterAll(ExtensionContext context) throws SQLException {
    close();
  }

  @Override
  public void close() throws SQLException {
    try (old) {
      modern.close();
    }
  }

  private void assertSame(boolean ordered, String sql, Object... parameters) throws SQLException {
    Answer expected = answer(modern.vendor(), sql, parameters);
    assertThat(answer(old.reader(), sql, parameters).differenceFrom(expected, ordered))
        .as(sql)
        .isEmpty();
    if (parameters.length == 0) {
      assertThat(Answer.ofPrepared(old.reader(), sql).differenceFrom(expected, ordered))
          .as("prepared: %s", sql)
          .isEmpty();
    }
  }

  private static SQLException failure(
      Connection connection, String side, String sql, Object... parameters) {
    return assertThrows(
        SQLException.class, () -> answer(connection, sql, parameters), side + " accepted " + sql);
  }

  private static Answer answer(Connection connection, String sql, Object... parameters)
      throws SQLException {
    return parameters.length == 0
        ? Answer.of(connection, sql)
        : Answer.ofPrepared(connection, sql, parameters);
  }
}
