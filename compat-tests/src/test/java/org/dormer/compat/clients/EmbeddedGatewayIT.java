package org.dormer.compat.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.dormer.proxy.gateway.Account;
import org.duckdb.DuckDBDriver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A gateway to a database that runs in its process, under an account with every right. */
@Timeout(120)
class EmbeddedGatewayIT {
  @TempDir Path directory;

  @Test
  void h2ShowsItsTablesButNoFileOfTheHost() throws Exception {
    Path file = Files.writeString(directory.resolve("private.txt"), "private");
    try (ProxyProcess proxy = start("jdbc:h2:mem:shop", Path.of("target/dependency/h2.jar"));
        Connection connection = connect(proxy);
        Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      for (String sql :
          List.of(
              "SELECT FILE_READ('%s')",
              "SELECT f\u0131le_read('%s')",
              "SELECT FILE_READ\u00a0('%s')",
              "SELECT {fn FILE_READ}('%s')",
              "SELECT U&\"FILE!005fREAD\" UESCAPE '!' ('%s')",
              "SELECT \u00a0$$'$$, FILE_READ($$%s$$) --'")) {
        assertThatThrownBy(() -> statement.execute(sql.formatted(file)))
            .as(sql)
            .hasMessageStartingWith("The gateway does not allow");
      }

      statement.execute("CREATE TABLE shop (id INT PRIMARY KEY)");
      statement.execute("CREATE TABLE sale (shop INT REFERENCES shop, note VARCHAR(9))");
      ResultSet column = connection.getMetaData().getColumns("SHOP", null, "SALE", "NOTE");
      assertThat(column.next()).isTrue();
      assertThat(column.getString("TYPE_NAME") + column.getInt("COLUMN_SIZE"))
          .isEqualTo("VARCHAR9");
      ResultSet key = connection.getMetaData().getImportedKeys("SHOP", null, "SALE");
      assertThat(key.next()).isTrue();
      assertThat(key.getString("PKCOLUMN_NAME")).isEqualTo("ID");
    }
  }

  @Test
  void duckDbTakesNoFileForATable() throws Exception {
    Path file = Files.writeString(directory.resolve("private.csv"), "a,b\n1,2\n");
    Path jar =
        Path.of(DuckDBDriver.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (ProxyProcess proxy = start("jdbc:duckdb:", jar);
        Connection connection = connect(proxy);
        Statement statement = connection.createStatement()) {
      assertThatThrownBy(() -> statement.execute("SELECT * FROM read_csv('" + file + "')"))
          .hasMessageContaining("disabled");
    }
  }

  @Test
  void aUrlThatADriverQuotesLosesItsPassword() throws Exception {
    List<String> command =
        ProxyProcess.dormer(
            "proxy",
            "--backend=jdbc:h2:relative;PASSWORD=open sesame",
            "--driver-jar=target/dependency/h2.jar",
            "--user=ann:" + Account.hash("pw"));
    assertThat(Program.execute(command, "").errors())
        .contains("jdbc:h2:relative;PASSWORD=***")
        .doesNotContain("sesame");
  }

  private static ProxyProcess start(String url, Path jar) throws IOException, InterruptedException {
    return new ProxyProcess(
        "--backend", url, "--driver-jar", jar.toString(), "--user", "ann:" + Account.hash("pw"));
  }

  private static Connection connect(ProxyProcess proxy) throws SQLException {
    return DriverManager.getConnection("jdbc:mysql://127.0.0.1:" + proxy.port() + "/", "ann", "pw");
  }
}
