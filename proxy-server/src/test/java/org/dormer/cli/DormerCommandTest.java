package org.dormer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.dormer.proxy.gateway.Account;
import org.junit.jupiter.api.Test;

class DormerCommandTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @Test
  void helpListsTheSubcommands() {
    assertThat(run("--help")).isZero();
    assertThat(out.toString()).contains("demo", "proxy", "hash-password");
  }

  @Test
  void aSubcommandIsRequired() {
    assertThat(run()).isEqualTo(2);
    assertThat(err.toString()).contains("Missing required subcommand");
  }

  @Test
  void anUnknownSubcommandFailsEvenWithHelp() {
    assertThat(run("nonsense", "--help")).isEqualTo(2);
    assertThat(err.toString()).contains("nonsense");
  }

  @Test
  void theProxysHelpNamesItsOtherSources() {
    assertThat(run("proxy", "--help")).isZero();
    assertThat(out.toString()).contains("--backend", "DORMER_PROXY_SPILL_DIR");
  }

  @Test
  void wrongSettingsAndAFailedStartHaveTheirOwnStatus() throws IOException {
    assertThat(run("proxy")).isEqualTo(2);
    assertThat(err.toString()).contains("--backend", "dormer proxy --help");
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String address = "127.0.0.1:" + taken.getLocalPort();
      assertThat(run("proxy", "--listen", address, "--backend", "mysql://" + address)).isOne();
      assertThat(err.toString()).contains("Cannot listen on");
    }
  }

  @Test
  void aMissingDriverIsExplainedWithoutTheUrl() {
    String user = "--user=ann:" + Account.hash("password");
    assertThat(run("proxy", "--backend=jdbc:unheard:shop?password=hunter2", user)).isOne();
    assertThat(err.toString()).contains("jdbc:unheard", "--driver-jar").doesNotContain("hunter2");
  }

  private int run(String... arguments) {
    return DormerCommand.commandLine()
        .setOut(new PrintWriter(out))
        .setErr(new PrintWriter(err))
        .execute(arguments);
  }
}
