package org.dormer.compat.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import org.dormer.compat.Answer;
import org.dormer.compat.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class RelayLogIT {
  @Test
  void eachEmulatedStatementIsOneLineWithoutPasswordsOrValues() throws Exception {
    Server.MYSQL_5_7.require();
    try (ProxyProcess proxy =
        new ProxyProcess("--backend", "mysql://127.0.0.1:" + Server.MYSQL_5_7.port())) {
      String url = "jdbc:mysql://127.0.0.1:" + proxy.port() + "/?sslMode=DISABLED";
      assertThatThrownBy(() -> DriverManager.getConnection(url, "root", "secret"))
          .hasMessageContaining("Access denied");
      try (Connection connection = DriverManager.getConnection(url, "root", "")) {
        Answer.of(connection, "SELECT 'secret'");
        Answer.of(
            connection, "SELECT x, RANK() OVER () FROM (SELECT 'secret' x UNION SELECT '') d");
        assertThatThrownBy(() -> Answer.of(connection, "SELECT RANK() OVER secret"))
            .hasMessageContaining("secret");
      }
      proxy.awaitLog("error=3579");
      assertThat(proxy.log()).doesNotContain("secret");
      assertThat(proxy.log().lines().filter(line -> line.contains("emulated")))
          .hasSize(2)
          .first()
          .asString()
          .containsPattern(
              "error=0 rows_pulled=2 rows=2 bytes_spilled=0 plan_ms=\\d+ pull_ms=\\d+ evaluate_ms=\\d+ serve_ms=\\d+");
    }
  }
}
