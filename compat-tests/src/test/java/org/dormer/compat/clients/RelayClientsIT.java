package org.dormer.compat.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The clients on MySQL 5.7, which has no window functions. */
class RelayClientsIT extends ClientsIT {
  @RegisterExtension
  static final Scratch database =
      Scratch.on(Server.MYSQL_5_7).with(Chores.SET_UP.toArray(String[]::new));

  private static ProxyProcess proxy;
  private static String name;

  @BeforeAll
  static void start() throws Exception {
    name = database.vendor().getCatalog();
    proxy = new ProxyProcess("--backend", "mysql://127.0.0.1:" + Server.MYSQL_5_7.port());
  }

  @AfterAll
  static void stop() throws IOException {
    if (proxy != null) {
      proxy.close();
    }
  }

  @Override
  Login login() {
    return new Login(proxy.port(), "root", "", name);
  }

  @Override
  Connection direct() throws SQLException {
    return database.vendor();
  }

  @Test
  void aDumpIsTheSameAsWithoutTheProxy() throws Exception {
    database.execute(
        """
        CREATE TABLE kinds (id INT AUTO_INCREMENT PRIMARY KEY, `over` FLOAT, exact DECIMAL(30, 10),
          moment DATETIME(6), bytes LONGBLOB, flags BIT(9), size ENUM('s', 'm'), document JSON, note TEXT)""",
        """
        INSERT INTO kinds VALUES (1, 1.2345678, -1.5, '2020-02-29 01:02:03.000004', REPEAT(X'00FF27', 50000),
          257, 'm', '{"a": [1]}', 'RANK() OVER () 😀'), (2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '')""",
        "CREATE VIEW large AS SELECT id FROM sales WHERE amount > 10",
        "CREATE TRIGGER stamp BEFORE UPDATE ON kinds FOR EACH ROW SET NEW.size = 's'",
        "CREATE FUNCTION twice(x INT) RETURNS INT DETERMINISTIC RETURN 2 * x");
    assertThat(dump(login()))
        .contains("RANK() OVER () 😀", "TRIGGER stamp", "FUNCTION `twice`")
        .isEqualTo(dump(new Login(Server.MYSQL_5_7.port(), "root", "", name)));
  }

  private static String dump(Login login) throws Exception {
    String[] options = {"--single-transaction", "--routines", "--hex-blob", "--skip-dump-date"};
    return Program.MARIADB_DUMP.run(login.commandLine(options), "").successfulOutput();
  }
}
