package org.dormer.compat.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.dormer.compat.command.Outcome.query;

import java.sql.SQLException;
import org.dormer.compat.Account;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class ExplainAnalyzeTest {
  private static Outcome run(String sql) {
    return query(
        "CREATE TABLE t AS WITH c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c LIMIT 50000) SELECT x FROM c;"
            + sql,
        "jdbc:sqlite::memory:?dormer.mode=always&dormer.memory=1k",
        "--format=csv",
        "--no-header",
        "--force");
  }

  @Test
  void eachStepHasItsRowsTimeAndSpill() {
    assertThat(
            run("explain analyze SELECT * FROM (SELECT SUM(x) OVER (ORDER BY -x) s FROM t) WHERE s < 100000")
                .out())
        .containsPattern("Filter .*\\(rows=2 time=[\\d.]+ms spilled=0B\\)")
        .containsPattern("Window .*\\(rows=50000 time=[\\d.]+ms spilled=[1-9]\\d*B\\)")
        .containsPattern("Pull .*\\(rows=50000 time=[\\d.]+ms spilled=0B\\)")
        .containsPattern("Total \\(rows=2 time=[\\d.]+ms spilled=[1-9]\\d*B\\)");
  }

  @Test
  void storedRowsAreMeasuredToo() {
    assertThat(
            run("EXPLAIN ANALYZE SELECT x FROM t WHERE x IN (SELECT SUM(x) OVER (ORDER BY x) FROM t WHERE x < 4)")
                .out())
        .containsPattern("(?s)Store .*Window [^\\n]*\\(rows=3 ");
  }

  @Test
  void aStepThatIsSkippedSaysSo() {
    assertThat(
            run("EXPLAIN ANALYZE SELECT * FROM (SELECT RANK() OVER () FROM t) WHERE 1 = 0").out())
        .containsPattern("Pull .*\\(never run\\)");
  }

  @Test
  void aWriteIsRefusedAndNotRun() {
    Outcome outcome =
        run("EXPLAIN ANALYZE INSERT INTO t SELECT RANK() OVER () FROM t; SELECT COUNT(*) FROM t");
    assertThat(outcome.err()).contains("would have to run this write");
    assertThat(outcome.out()).isEqualTo("50000\n");
  }

  @Test
  void aBackendThatRunsTheQueryExplainsItItself() throws SQLException {
    try (Scratch mysql = Scratch.on(Server.MYSQL_8_4).with("CREATE TABLE t AS SELECT 1 x")) {
      assertThat(
              query(
                      "EXPLAIN ANALYZE SELECT RANK() OVER (ORDER BY x) FROM t",
                      mysql.url(Account.READER))
                  .out())
          .contains("Window aggregate", "actual time");
    }
  }
}
