package org.dormer.driver.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

class ExecutionStatsTest {
  @Test
  void aStatementHasTheFiguresOfItsLatestExecution() throws SQLException {
    try (Connection connection =
            DriverManager.getConnection(
                "jdbc:dormer:sqlite::memory:?dormer.mode=always&dormer.memory=3k");
        Statement statement = connection.createStatement()) {
      StatsSource measured = statement.unwrap(StatsSource.class);
      statement.execute(
          "CREATE TABLE t AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 20000) SELECT i FROM n");
      assertThat(measured.stats()).isEmpty();

      statement.execute("SELECT RANK() OVER (ORDER BY i) FROM t");
      ExecutionStats stats = measured.stats().orElseThrow();
      assertThat(stats.rowsPulled()).isEqualTo(20_000);
      assertThat(stats.bytesSpilled()).isPositive();
      assertThat(stats.plan()).isPositive();
      assertThat(stats.pull()).isPositive();
      assertThat(stats.evaluate()).isPositive();
      assertThat(measured.stats()).as("once the clocks have stopped").contains(stats);

      statement.execute("INSERT INTO t SELECT RANK() OVER (ORDER BY i) FROM t WHERE i <= 3");
      assertThat(measured.stats().orElseThrow().rowsPulled()).isEqualTo(3);

      assertThatThrownBy(() -> statement.execute("SELECT RANK() OVER absent FROM t"))
          .hasMessageContaining("absent");
      assertThat(measured.stats().orElseThrow().rowsPulled()).isZero();

      statement.execute("SELECT 1");
      assertThat(measured.stats()).isEmpty();
    }
  }
}
