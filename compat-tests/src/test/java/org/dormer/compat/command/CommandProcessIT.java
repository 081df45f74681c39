package org.dormer.compat.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** dormer.jar as a process, with the drivers from the folder beside it. */
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CommandProcessIT {
  @RegisterExtension static final Scratch database = Scratch.on(Server.MARIADB);

  private Process process;

  @AfterEach
  void endProcess() {
    if (process != null) {
      process.destroyForcibly();
    }
  }

  private void start(String sql) throws IOException, SQLException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String jar = Path.of("..", "proxy-server", "target", "dormer.jar").toString();
    String url = database.url(Account.READER);
    process =
        new ProcessBuilder(java, "-Xmx32m", "-jar", jar, "query", "--format=csv", url, sql).start();
  }

  @Test
  void streamsMoreThanItsHeapAndEndsQuietlyWhenTheReaderGoes() throws Exception {
    start("SELECT seq, REPEAT('x', 200) FROM seq_1_to_100000000000");
    try (BufferedReader rows = process.inputReader(UTF_8)) {
      assertThat(rows.lines().skip(300_000).findFirst().orElseThrow()).startsWith("300000,x");
    }
    assertThat(process.waitFor()).isEqualTo(141);
    assertThat(process.getErrorStream()).isEmpty();
  }

  @Test
  void aSignalStopsTheStatementOnTheServer() throws Exception {
    start("SELECT BENCHMARK(3000000000, MD5(RAND()))");
    while (!isRunning()) {
      Thread.sleep(50);
    }
    process.toHandle().destroy();
    assertThat(process.waitFor()).isEqualTo(143);
    while (isRunning()) {
      Thread.sleep(50);
    }
  }

  private static boolean isRunning() throws SQLException {
    String sql =
        "SELECT 1 FROM information_schema.PROCESSLIST WHERE db = DATABASE() AND info LIKE 'SELECT BENCH%'";
    return !Answer.of(database.vendor(), sql).lines().isEmpty();
  }
}
