package org.dormer.proxy.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.dormer.proxy.gateway.SqliteGateway.execute;
import static org.dormer.proxy.gateway.SqliteGateway.rows;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import org.dormer.driver.Options;
import org.dormer.rewriter.session.cache.PlanCache;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GatewayPlansTest {
  @Test
  void aPlanOutlastsItsClient(@TempDir Path directory) throws IOException, SQLException {
    PlanCache cache =
        PlanCache.of(
            Options.parse("", new Properties(), System.getProperties()).settings().memory());
    try (SqliteGateway gateway = new SqliteGateway(directory, 4)) {
      execute(gateway.connect(), "CREATE TABLE t (x INT)", "INSERT INTO t VALUES (1), (2), (3)");
      long before = cache.plansMade();
      for (int x = 1; x <= 3; x++) {
        try (Connection client = gateway.connect()) {
          // SQLite has no STDDEV_POP of its own.
          String sql = "/* %d */ SELECT %<d, STDDEV_POP(x) OVER () < 1 FROM t WHERE x = %<d";
          assertThat(rows(client, sql.formatted(x))).containsExactly(x + "|1");
        }
      }
      assertThat(cache.plansMade() - before).isEqualTo(1);
    }
  }
}
