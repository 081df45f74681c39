package org.dormer.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class DormerCommandTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @Test
  void helpListsTheSubcommands() {
    assertThat(run("--help")).isZero();
    assertThat(out.toString()).contains("demo");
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

  private int run(String... arguments) {
    return DormerCommand.commandLine()
        .setOut(new PrintWriter(out))
        .setErr(new PrintWriter(err))
        .execute(arguments);
  }
}
