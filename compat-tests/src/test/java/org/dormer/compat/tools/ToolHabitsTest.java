package org.dormer.compat.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.rowset.CachedRowSet;
import javax.sql.rowset.RowSetProvider;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.Shop;
import org.dormer.compat.Sqlite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(120)
final class ToolHabitsTest {
  private static final String IN_ORDER = Shop.WITH_TOTALS + " ORDER BY id";

  @RegisterExtension static final Scratch mysql = Shop.MYSQL.open();
  @RegisterExtension static final Scratch sqlite = Shop.SQLITE.open();

  static Stream<Scratch> databases() {
    return Stream.of(mysql, sqlite);
  }

  @ParameterizedTest
  @MethodSource("databases")
  void describesAQueryBeforeAnyParameterIsBound(Scratch database) throws SQLException {
    try (PreparedStatement statement =
        database
            .reader()
            .prepareStatement(
                "SELECT region, NTILE(?) OVER (ORDER BY id) AS tile, SUM(amount) OVER (ORDER BY id ROWS ? PRECEDING) AS recent FROM sale WHERE amount > ? ORDER BY id LIMIT ?")) {
      ResultSetMetaData columns = statement.getMetaData();
      assertThat(
              List.of(
                  columns.getColumnLabel(1), columns.getColumnLabel(2), columns.getColumnLabel(3)))
          .containsExactly("region", "tile", "recent");
      assertThat(columns.getColumnTypeName(1)).isEqualTo("VARCHAR");
      assertThat(statement.getParameterMetaData().getParameterCount()).isEqualTo(4);

      int index = 0;
      for (int value : new int[] {2, 1, 5, 3}) {
        statement.setInt(++index, value);
      }
      assertThat(column(statement.executeQuery(), "recent")).containsExactly(10L, 40L, 50L);
    }
  }

  @ParameterizedTest
  @MethodSource("databases")
  void fillsACachedRowSet(Scratch database) throws SQLException {
    try (CachedRowSet rows = RowSetProvider.newFactory().createCachedRowSet()) {
      try (Statement statement = database.reader().createStatement()) {
        rows.populate(statement.executeQuery(IN_ORDER));
      }
      assertThat(column(rows, "total")).isEqualTo(Shop.TOTALS);
      assertThat(rows.absolute(3)).isTrue();
      assertThat(rows.getString("region")).isEqualTo("west");
    }
  }

  @ParameterizedTest
  @MethodSource("databases")
  void limitsApplyToTheResultAlone(Scratch database) throws SQLException {
    try (Statement statement = database.reader().createStatement()) {
      statement.setMaxRows(2);
      statement.setFetchSize(1);
      statement.setMaxFieldSize(1);
      assertThat(column(statement.executeQuery(IN_ORDER + " DESC"), "total"))
          .containsExactly(20L, 60L);
    }
  }

  @ParameterizedTest
  @MethodSource("databases")
  void takesAQueryThatAToolHasWrapped(Scratch database) throws SQLException {
    String from = " FROM (" + Shop.WITH_TOTALS + "\n) q";
    Connection reader = database.reader();
    assertThat(
            Answer.of(
                    reader,
                    "/* a tool */ -- its query\nSELECT COUNT(*)" + from + " WHERE total > 10")
                .lines())
        .containsExactly("(3)");
    assertThat(
            Answer.of(reader, "SELECT region, MAX(total)" + from + " GROUP BY 1 ORDER BY 1")
                .lines())
        .containsExactly("('east', 60)", "('west', 20)");
  }

  @ParameterizedTest
  @MethodSource("databases")
  void aProbeForColumnsReadsNoRows(Scratch database) throws SQLException {
    String overflows =
        "SELECT * FROM (SELECT SUM(ABS(-9223372036854775807 - id)) OVER () AS s FROM sale) q";
    assertThatThrownBy(() -> Answer.of(database.reader(), overflows))
        .isInstanceOf(SQLException.class);
    for (String probe : List.of(" WHERE 1=0", " WHERE 0 = 1", " WHERE (0=1)", " LIMIT 0")) {
      Answer answer = Answer.of(database.reader(), overflows + probe);
      assertThat(answer.labels()).containsExactly("s");
      assertThat(answer.rows()).isEmpty();
    }
  }

  @Test
  void anEmptyResultOnSqliteHasTheModernDriversTypes() throws SQLException {
    String probe = "SELECT * FROM (" + Shop.WITH_TOTALS + ") q WHERE 1=0";
    try (Scratch modern = Shop.filled(Scratch.on(Sqlite.CURRENT));
        Statement expected = modern.vendor().createStatement();
        Statement actual = sqlite.reader().createStatement()) {
      for (Statement statement : List.of(expected, actual)) {
        ResultSetMetaData columns = statement.executeQuery(probe).getMetaData();
        assertThat(columns.getColumnType(3)).isEqualTo(Types.NUMERIC);
        assertThat(columns.getColumnTypeName(3)).isEqualTo("NUMERIC");
      }
    }
  }

  /** sqlite-jdbc has no escapes. */
  @Test
  void translatesEscapes() throws SQLException {
    String sql =
        """
        SELECT a.id, {fn UCASE(LAG(a.region) OVER w)}, COUNT(b.id) OVER w,
          MAX({d '2020-01-02'}) OVER w, {fn CONVERT(SUM(a.amount) OVER w, SQL_CHAR)},
          {fn TIMESTAMPADD(SQL_TSI_DAY, ROW_NUMBER() OVER w, {ts '2020-01-01 10:00:00'})}
        FROM {oj sale a LEFT OUTER JOIN sale b ON b.id = a.id + 3}
        WHERE a.region LIKE 'e%' AND {t '10:00:00'} < {t '11:00:00'}
        WINDOW w AS (ORDER BY a.id) ORDER BY a.id
        """;
    try (Comparison engines =
        new Comparison(Shop.MYSQL.open(), Shop.filled(Scratch.on(Server.MYSQL_8_4)))) {
      engines.assertSameRowsInOrder(sql);
    }
  }

  @ParameterizedTest
  @MethodSource("databases")
  void listsTheWindowFunctionsAfterTheVendorsOwn(Scratch database) throws SQLException {
    String own = database.vendor().getMetaData().getSystemFunctions();
    String all = database.reader().getMetaData().getSystemFunctions();
    assertThat(all).startsWith(own);
    assertThat(all.split(",", -1)).contains("ROW_NUMBER", "LAG", "MEDIAN").doesNotContain("");
    assertThat(
            database
                .connect(Account.READER, "dormer.mode=never")
                .getMetaData()
                .getSystemFunctions())
        .isEqualTo(own);
  }

  /** The pull is five rows; the hundreds of millions that follow are Dormer's own work. */
  @ParameterizedTest
  @MethodSource("databases")
  void timeoutAndCancelStopLocalWork(Scratch database) throws Exception {
    String endless =
        IntStream.range(0, 14)
            .mapToObj(i -> "(SELECT RANK() OVER (ORDER BY id) AS r" + i + " FROM sale) t" + i)
            .collect(Collectors.joining(", ", "SELECT r0 FROM ", " WHERE r0 + r13 < 0"));
    try (Statement statement = database.reader().createStatement()) {
      statement.setQueryTimeout(2);
      assertThatThrownBy(() -> statement.executeQuery(endless))
          .isInstanceOf(SQLTimeoutException.class);

      statement.setQueryTimeout(0);
      CompletableFuture<Throwable> outcome =
          CompletableFuture.supplyAsync(
              () -> catchThrowable(() -> statement.executeQuery(endless)));
      while (!outcome.isDone()) {
        Thread.sleep(500);
        statement.cancel();
      }
      assertThat(outcome.get()).hasMessageContaining("cancelled");
      assertThat(column(statement.executeQuery(IN_ORDER), "total")).isEqualTo(Shop.TOTALS);
    }
  }

  private static List<Long> column(ResultSet rows, String label) throws SQLException {
    List<Long> values = new ArrayList<>();
    while (rows.next()) {
      values.add(rows.getLong(label));
    }
    return values;
  }
}
