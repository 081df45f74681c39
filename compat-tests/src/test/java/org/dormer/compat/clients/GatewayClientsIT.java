package org.dormer.compat.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The clients on a SQLite file, set up as the manual says. */
class GatewayClientsIT extends ClientsIT {
  private static final String PASSWORD = "open sesame";

  private static Connection direct;
  private static ProxyProcess proxy;

  @BeforeAll
  static void start(@TempDir Path directory) throws Exception {
    String url = "jdbc:sqlite:" + directory.resolve("shop.db");
    direct = DriverManager.getConnection(url);
    try (Statement statement = direct.createStatement()) {
      statement.execute("PRAGMA journal_mode = WAL");
      for (String sql : Chores.SET_UP) {
        statement.executeUpdate(sql);
      }
    }
    String hash =
        Program.execute(ProxyProcess.dormer("hash-password"), PASSWORD + "\r\n").successfulOutput();
    Path settings = directory.resolve("proxy.conf");
    Files.writeString(settings, "backend = " + url + "\nmode = always\nuser = ann:" + hash);
    proxy = new ProxyProcess("--config", settings.toString());
  }

  @AfterAll
  static void stop() throws IOException, SQLException {
    direct.close();
    if (proxy != null) {
      proxy.close();
    }
  }

  @Override
  Login login() {
    return new Login(proxy.port(), "ann", PASSWORD, "main");
  }

  @Override
  Connection direct() {
    return direct;
  }

  @Test
  void theCommandLineBrowsesTheFile() throws Exception {
    String script = "SHOW DATABASES;\nUSE main\nSHOW TABLES;\nSHOW COLUMNS FROM sales LIKE 'id';";
    assertThat(Program.MARIADB.run(login().commandLine("--batch"), script).successfulOutput())
        .isEqualTo(
            """
            Database
            main
            Tables_in_main
            notes
            sales
            Field\tType\tNull\tKey\tDefault\tExtra
            id\tbigint\tYES\tPRI\tNULL\t
            """);
  }

  @Test
  void aWrongPasswordIsRefusedAndNotLogged() throws Exception {
    Login wrong = new Login(proxy.port(), "ann", "guesswork", "main");
    assertThat(Program.MARIADB.run(wrong.commandLine(), "").errors()).contains("ERROR 1045");
    assertThat(proxy.log())
        .contains("wrong user or password")
        .doesNotContain("guesswork", PASSWORD);
  }
}
