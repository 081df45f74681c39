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
      assertThat(measured.figures()).isEmpty();

      statement.execute("SELECT RANK() OVER (ORDER BY i) FROM t");
      ExecutionStats figures = measured.figures().orElseThrow();
      assertThat(figures.rowsPulled()).isEqualTo(20_000);
      assertThat(figures.bytesSpilled()).isPositive();
      assertThat(figures.plan()).isPositive();
      assertThat(figures.pull()).isPositive();
      assertThat(figures.evaluate()).isPositive();
      assertThat(measured.figures()).as("once the clocks have stopped").contains(figures);

      statement.execute("INSERT INTO t SELECT RANK() OVER (ORDER BY i) FROM t WHERE i <= 3");
      assertThat(measured.figures().orElseThrow().rowsPulled()).isEqualTo(3);

      assertThatThrownBy(() -> statement.execute("SELECT RANK() OVER absent FROM t"))
          .hasMessageContaining("absent");
      assertThat(measured.figures().orElseThrow().rowsPulled()).isZero();

      statement.execute("SELECT 1");
      assertThat(measured.figures()).isEmpty();
    }
  }
}
