package org.dormer.compat.standard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import org.dormer.compat.Answer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** DuckDB stands for the databases that have windows and that Dormer does not know. */
class UnknownDatabaseTest {
  @ParameterizedTest
  @ValueSource(strings = {"auto", "always"})
  void everyStatementPassesThrough(String mode) throws SQLException {
    Properties options = new Properties();
    options.setProperty("dormer.mode", mode);
    try (Connection connection = DriverManager.getConnection("jdbc:dormer:duckdb:", options)) {
      // The window comes before the function that makes more rows.
      String sql =
          "SELECT COUNT(*) OVER (ORDER BY x NULLS LAST), unnest([1, 2]) FROM (VALUES (1)) t (x)"
              + " WHERE ? IS NULL OR x = ?";
      assertThat(Answer.ofPrepared(connection, sql, 1, 1).lines())
          .containsExactly("(1, 1)", "(1, 2)");
      assertThatThrownBy(
              () ->
                  Answer.of(
                      connection, "SELECT AVG_RANK() OVER (ORDER BY x) FROM (VALUES (1)) t (x)"))
          .hasMessageContaining("Catalog Error");
      assertThat(connection.getMetaData().getSystemFunctions()).doesNotContain("AVG_RANK");
    }
  }
}
