package org.dormer.rewriter.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import org.dormer.rewriter.backend.Product;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.sqlite.SqliteDialect;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CurrentTimeCallsTest {
  private static final Grammar GRAMMAR =
      new SqliteDialect(new Product("SQLite", "3.23.1")).possibleGrammars().get(0);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          SELECT date('now'), Time( 'NOW', x)          | SELECT date(T), Time( T, x)
          SELECT strftime('%s'), strftime('now', 'now') | SELECT strftime('%s', T), strftime('now', T)
          SELECT date(), date(ifnull(a, 'now'), 'now') | SELECT date(T), date(ifnull(a, T), 'now')
          SELECT a, current_date, max(a, current_time) | SELECT a, date(T), max(a, time(T))
          UPDATE t SET a = 1, current_date = current_date | UPDATE t SET a = 1, current_date = date(T)
          SELECT * FROM (SELECT date() a, date(), date() AS b) | SELECT * FROM (SELECT date(T) a, date(T) AS "date()", date(T) AS b)
          (SELECT DISTINCT date() ISNULL, date() + 1 b)        | (SELECT DISTINCT date(T) ISNULL AS "date() ISNULL", date(T) + 1 b)
          (SELECT date() COLLATE "c" FROM t)                   | (SELECT date(T) COLLATE "c" AS "date() COLLATE ""c""\" FROM t)
          CREATE TABLE u AS SELECT current_date                | CREATE TABLE u AS SELECT date(T) AS "current_date"
          SELECT * FROM (SELECT a FROM t WHERE a < date())     | SELECT * FROM (SELECT a FROM t WHERE a < date(T))
          """)
  void readingsAreReplaced(String sql, String expected) {
    assertThat(CurrentTimeCalls.replace(Sql.of(sql), GRAMMAR, "T").text()).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 'now', ifnull(a, 'now'), date('now' || a), date(a = 'now'), 'date()' -- date()",
        "SELECT a AS current_date, 1 current_time, t.current_date FROM t JOIN u USING (current_date)",
        "WITH w (a, current_date) AS (SELECT 1, 2) INSERT INTO t (current_date) SELECT a FROM w",
        "SELECT )), ("
      })
  void namesAndOtherStringsStay(String sql) {
    assertThat(CurrentTimeCalls.replace(Sql.of(sql), GRAMMAR, "T").text()).isEqualTo(sql);
  }
}
