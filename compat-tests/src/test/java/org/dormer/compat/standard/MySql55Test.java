package org.dormer.compat.standard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import org.dormer.compat.Account;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.driver.Options;
import org.dormer.driver.mysql.MysqlVendor;
import org.dormer.driver.vendor.Execution;
import org.dormer.evaluator.column.Batch;
import org.dormer.rewriter.QueryResult;
import org.dormer.rewriter.Session;
import org.dormer.rewriter.WindowQuery;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.ForwardingBackend;
import org.dormer.rewriter.backend.Product;
import org.dormer.rewriter.backend.Sql;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** MySQL 5.7 under the name of 5.5, which has neither WEIGHT_STRING nor fractions of a second. */
@Timeout(120)
class MySql55Test {
  @RegisterExtension
  static final Scratch database =
      Scratch.on(Server.MYSQL_5_7)
          .with(
              """
              CREATE TABLE t (id INT, ci VARCHAR(5) COLLATE utf8mb4_general_ci, bin VARCHAR(5) COLLATE utf8mb4_bin,
                swedish CHAR(5) CHARACTER SET latin1, size ENUM('small', 'Large'), seen DATETIME)""",
              """
              INSERT INTO t SELECT id, s, s, s, 1 + id % 2, '2024-01-01' + INTERVAL id HOUR FROM (
                SELECT 1 id, 'a' s UNION ALL SELECT 2, 'A ' UNION ALL SELECT 3, 'a\\t' UNION ALL SELECT 4, '\u00e4'
                UNION ALL SELECT 5, 'z' UNION ALL SELECT 6, NULL UNION ALL SELECT 7, 'B' UNION ALL SELECT 8, 'a') words""");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT RANK() OVER (ORDER BY ci), RANK() OVER (ORDER BY bin DESC), DENSE_RANK() OVER (ORDER BY swedish) FROM t ORDER BY id",
        "SELECT COUNT(*) OVER (PARTITION BY ci), MIN(size) OVER (), MAX(UPPER(bin)) OVER (ORDER BY id) FROM t ORDER BY id",
        "SELECT COUNT(*) FROM (SELECT LAG(ci) OVER (ORDER BY id) s FROM t) x GROUP BY s ORDER BY s",
        "SELECT t.id, n FROM t JOIN (SELECT ci, ROW_NUMBER() OVER (ORDER BY id) n FROM t) x ON x.ci = t.ci ORDER BY 1, 2",
        "SELECT HOUR(LAG(seen) OVER (ORDER BY id)), COUNT(*) OVER (ORDER BY seen RANGE INTERVAL 2 HOUR PRECEDING) FROM t ORDER BY id"
      })
  void answersAreThoseOf57(String sql) throws SQLException {
    List<String> sent = new ArrayList<>();
    assertThat(run("5.5.62", sql, sent))
        .isNotEmpty()
        .isEqualTo(run("5.7.20", sql, new ArrayList<>()));
    assertThat(sent)
        .isNotEmpty()
        .noneMatch(text -> text.contains("WEIGHT_STRING") || text.contains("TIME("));
  }

  @Test
  void textThatTheServerWouldSortByItsStartIsRefused() {
    assertThatThrownBy(
            () ->
                run(
                    "5.5.62",
                    "SELECT RANK() OVER (ORDER BY CONCAT(REPEAT('a', 300), ci)) FROM t",
                    new ArrayList<>()))
        .hasMessageContaining("max_sort_length");
  }

  private static List<String> run(String version, String sql, List<String> sent)
      throws SQLException {
    String url = database.url(Account.READER).replace("jdbc:dormer:", "jdbc:");
    try (Connection connection = DriverManager.getConnection(url);
        Execution execution = new Execution(null, List.of())) {
      Backend server = MysqlVendor.connectorJ(connection).backend(execution);
      Backend recording =
          new ForwardingBackend() {
            @Override
            protected Backend next() {
              return server;
            }

            @Override
            protected Sql sent(Sql text) {
              sent.add(text.text());
              return text;
            }
          };
      Session session =
          new Session(
              new Product("MySQL", version),
              Options.parse(url, new Properties(), new Properties()).settings());
      try (QueryResult result =
          ((WindowQuery) session.route(sql, recording)).execute(recording, 0, execution::check)) {
        Batch rows = result.rows().scan().next();
        return rows.columns().stream()
            .flatMap(
                column ->
                    IntStream.range(0, rows.size())
                        .mapToObj(
                            row ->
                                column.isNull(row)
                                    ? "NULL"
                                    : column.isInteger(row)
                                        ? Long.toString(column.integer(row))
                                        : column.text(row)))
            .toList();
      }
    }
  }
}
