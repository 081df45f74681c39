package org.dormer.compat.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.proxy.gateway.Account;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(120)
class MySqlGatewayIT {
  @RegisterExtension
  static final Scratch database =
      Scratch.on(Server.MYSQL_5_7)
          .with(
              "CREATE TABLE t (a VARCHAR(9) DEFAULT 'it''s so', b DATETIME DEFAULT CURRENT_TIMESTAMP)");

  @Test
  void aDefaultIsQuotedIfItIsALiteral() throws Exception {
    String url =
        "jdbc:mysql://127.0.0.1:%d/%s?user=root&sslMode=DISABLED"
            .formatted(Server.MYSQL_5_7.port(), database.vendor().getCatalog());
    try (ProxyProcess proxy =
            new ProxyProcess(
                "--backend=" + url,
                "--driver-jar=target/dependency/mysql-connector.jar",
                "--user=ann:" + Account.hash("pw"));
        Connection client =
            DriverManager.getConnection("jdbc:mysql://127.0.0.1:" + proxy.port(), "ann", "pw")) {
      ResultSet shown = client.createStatement().executeQuery("SHOW CREATE TABLE t");
      assertThat(shown.next()).isTrue();
      assertThat(shown.getString(2)).contains("DEFAULT 'it''s so',", "DEFAULT CURRENT_TIMESTAMP");
    }
  }
}
