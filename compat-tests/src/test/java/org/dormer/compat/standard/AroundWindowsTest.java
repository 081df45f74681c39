package org.dormer.compat.standard;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * What stands around a window means what it does without one. In these statements {@code <<x>>}
 * stands for {@code x}, and then for a window function that gives {@code x}.
 */
@Timeout(120)
class AroundWindowsTest {
  private static Database withRows(Release release, int rows) throws SQLException {
    Database database = release.create(false, "dormer.mode=always");
    database.execute(
        "CREATE TABLE t (id INTEGER, n INTEGER, tenth REAL)",
        "CREATE TABLE copy (a VARCHAR(9), b VARCHAR(9))");
    database.insert("t", rows, id -> List.of(id, id % 3, 0.1));
    return database;
  }

  private static String plain(String sql) {
    return sql.replace("<<", "").replace(">>", "");
  }

  private static String windowed(String sql) {
    return sql.replace("<<", "FIRST_VALUE(").replace(">>", ") OVER (PARTITION BY id)");
  }

  private static void assertSame(Database database, String... queries) throws SQLException {
    for (String sql : queries) {
      assertThat(database.lines(windowed(sql))).as(sql).isEqualTo(database.lines(plain(sql)));
    }
  }

  @ParameterizedTest
  @EnumSource(names = "DERBY_10_16", mode = EnumSource.Mode.EXCLUDE)
  void aBranchIsComputedOnlyForItsRows(Release release) throws SQLException {
    try (Database database = withRows(release, 4)) {
      assertSame(
          database,
          "SELECT CASE WHEN <<n>> = 0 THEN 0 ELSE 10 / n END FROM t ORDER BY id",
          "SELECT CASE WHEN <<n>> = 0 THEN 0 ELSE ABS(10 / <<n>>) END FROM t ORDER BY id",
          "SELECT CASE WHEN id - n > 1 AND -1 < n THEN <<id>> / 1.5 END FROM t ORDER BY id",
          "SELECT CASE <<n>> WHEN 0 THEN 0 ELSE MOD(10, n) END FROM t ORDER BY id",
          "SELECT CASE WHEN <<SUM(n)>> <> 0 THEN 10 / SUM(n) END FROM t GROUP BY id ORDER BY id",
          "SELECT CASE WHEN n <> 0 THEN MOD(10, n) END FROM (SELECT id, <<n>> n FROM t) d ORDER BY id");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DERBY_10_14", "HSQLDB", "H2_1_4", "ACCESS"})
  void aWriteDoesNotPadText(Release release) throws SQLException {
    String write = "INSERT INTO copy SELECT '', CASE WHEN <<n>> = 0 THEN 'a' ELSE 'bcd' END FROM t";
    String stored = "SELECT a, b FROM copy ORDER BY b";
    try (Database database = withRows(release, 4)) {
      database.execute(plain(write));
      List<String> expected = database.lines(stored);
      database.execute("DELETE FROM copy", windowed(write));
      assertThat(database.lines(stored)).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DERBY_10_14", "HSQLDB", "H2_1_4", "H2_2"})
  void decimalsKeepTheirDigits(Release release) throws SQLException {
    try (Database database = withRows(release, 2)) {
      assertSame(database, "SELECT ABS(<<n * 1.25>>), <<n * 1.00>> / 0.3 FROM t ORDER BY id");
      database.execute("CREATE TABLE amount (a DECIMAL(5, 2), b DECIMAL(5, 2))");
      try (PreparedStatement insert =
          database.connection.prepareStatement(
              windowed("INSERT INTO amount SELECT ?, <<n * 0.25>> FROM t WHERE id = 1"))) {
        insert.setBigDecimal(1, new BigDecimal("1.25"));
        insert.executeUpdate();
      }
      assertThat(database.lines("SELECT * FROM amount")).containsExactly("(1.25, 0.25)");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2_1_4", "H2_2"})
  void aParameterMayHaveMoreDigitsThanTheColumnBesideIt(Release release) throws SQLException {
    try (Database database = withRows(release, 0)) {
      database.execute(
          "CREATE TABLE amount (id INTEGER, d DECIMAL(5, 2))",
          "INSERT INTO amount VALUES (1, NULL)");
      for (String sql :
          List.of(
              "SELECT COALESCE(<<d>>, ?) FROM amount",
              "SELECT <<COALESCE(d, ?)>> FROM amount",
              "SELECT <<x>> FROM (SELECT id, COALESCE(d, ?) x FROM amount) filled")) {
        database.lines(windowed(sql), 1);
        for (Object value : List.of(new BigDecimal("1.2345"), 1.2345, "1.2345")) {
          assertThat(database.lines(windowed(sql), value)).as(sql).containsExactly("(1.2345)");
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"HSQLDB", "H2_2"})
  void intervalsAndZonedTimesKeepTheirDigits(Release release) throws SQLException {
    try (Database database = withRows(release, 0)) {
      database.execute(
          "CREATE TABLE event (id INTEGER, due TIMESTAMP(9) WITH TIME ZONE, took INTERVAL DAY(3) TO SECOND(8))",
          "INSERT INTO event VALUES (1, '2020-01-01 10:00:00.123456789+02:00', '365 01:02:03.12345678')");
      assertSame(
          database,
          "SELECT <<due>>, <<took>>, <<due>> - TIMESTAMP '2010-01-01 00:00:00+00:00' FROM event",
          "SELECT id FROM event WHERE (due, took) IN (SELECT <<due>>, <<took>> FROM event)",
          "SELECT (SELECT <<e.took>> FROM event) FROM event e");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"HSQLDB", "H2_1_4"})
  void theBackendNumbersRowsAndReadsUnits(Release release) throws SQLException {
    try (Database database = withRows(release, 300)) {
      assertSame(
          database,
          "SELECT id FROM (SELECT <<id>> id FROM t ORDER BY id DESC) d WHERE ROWNUM() <= 2",
          "SELECT MAX(ROWNUM() + 0) FROM (SELECT <<id>> id FROM t) d WHERE id > 7",
          "SELECT YEAR(DATEADD(MONTH, <<id>>, DATE '2020-01-01')) FROM t WHERE id = 30");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2_1_4", "H2_2"})
  void h2KeepsItsStringsAndBits(Release release) throws SQLException {
    try (Database database = withRows(release, 2)) {
      assertSame(
          database,
          "SELECT <<id>>, $$it's, -- ?$$ FROM t ORDER BY id",
          "SELECT BIT_AND(n), BIT_OR(n) FROM (SELECT <<n>> n FROM t) d WHERE n < 0");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2_1_4", "H2_2"})
  void h2TakesTextInATemporaryTable(Release release) throws SQLException {
    try (Database database = withRows(release, 600)) {
      database.execute("CREATE TABLE s AS SELECT id, CAST(id AS CHAR(5)) c, 'v' || id v FROM t");
      assertSame(
          database,
          "SELECT COUNT(*) FROM s WHERE c IN (SELECT <<c>> FROM s)",
          "SELECT COUNT(*) FROM s WHERE v IN (SELECT <<v>> FROM s)",
          "SELECT LOWER(<<COALESCE(c, c)>>) FROM s WHERE id = 1");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DERBY_10_14", "H2_2"})
  void commentsNestAndSumsKeepTheirType(Release release) throws SQLException {
    try (Database database = withRows(release, 3)) {
      assertSame(
          database,
          "SELECT <<id>> /* a /* b */ , n -- */\n FROM t ORDER BY id",
          "SELECT SUM(tenth) FROM (SELECT <<id>> id, tenth FROM t) d",
          "SELECT SUM(big) / 4 FROM (SELECT <<CAST(id AS BIGINT)>> big FROM t) d");
    }
  }
}
