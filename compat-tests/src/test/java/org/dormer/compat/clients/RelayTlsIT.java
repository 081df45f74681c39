package org.dormer.compat.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.UUID;
import org.dormer.compat.Answer;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The command's own defaults, before a server whose certificate nobody has signed. */
@Timeout(120)
class RelayTlsIT {
  private static final String BACKEND = "--backend=mysql://127.0.0.1:" + Server.MYSQL_8_4.port();

  @RegisterExtension static final Scratch modern = Scratch.on(Server.MYSQL_8_4);

  @Test
  void aClientIsEncryptedExactlyWhenItWouldBeWithoutTheRelay() throws Exception {
    String user = "dormer_" + UUID.randomUUID().toString().substring(0, 8);
    modern.execute("CREATE USER %s@localhost IDENTIFIED BY 'right' REQUIRE SSL".formatted(user));
    try (ProxyProcess proxy = new ProxyProcess(BACKEND, "--mode=always")) {
      String url = "jdbc:mysql://127.0.0.1:" + proxy.port() + "/";
      try (Connection connection = DriverManager.getConnection(url, user, "right");
          Statement statement = connection.createStatement()) {
        assertThat(backendTls(connection)).contains("TLS");
        // The driver's KILL comes on a second connection, which the account needs encrypted too.
        statement.setQueryTimeout(1);
        assertThatThrownBy(() -> statement.executeQuery("SELECT SLEEP(600), RANK() OVER ()"))
            .isInstanceOf(SQLTimeoutException.class);
      }
      try (Connection plain = DriverManager.getConnection(url + "?sslMode=DISABLED", "root", "")) {
        assertThat(backendTls(plain)).doesNotContain("TLS");
      }
      assertThatThrownBy(() -> DriverManager.getConnection(url + "?sslMode=VERIFY_CA", "root", ""))
          .hasStackTraceContaining("SSLHandshakeException");
    } finally {
      modern.execute("DROP USER " + user + "@localhost");
    }
  }

  @Test
  void aBackendThatMustUseTlsIsVerified() throws Exception {
    assertThat(Answer.of(modern.vendor(), "SELECT @@ssl_cert <> ''").lines())
        .containsExactly("(1)");
    try (ProxyProcess proxy = new ProxyProcess(BACKEND, "--backend-tls=always")) {
      String url = "jdbc:mysql://127.0.0.1:" + proxy.port() + "/";
      assertThatThrownBy(() -> DriverManager.getConnection(url, "root", ""))
          .hasMessageContaining("TLS failed");
    }
  }

  private static String backendTls(Connection connection) throws SQLException {
    return Answer.of(connection, "SHOW STATUS LIKE 'Ssl_version'").lines().get(0);
  }
}
