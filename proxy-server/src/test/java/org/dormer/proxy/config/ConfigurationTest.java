package org.dormer.proxy.config;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.dormer.proxy.gateway.Account;
import org.dormer.rewriter.session.Mode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class ConfigurationTest {
  private static final String RELAY = "--backend=mysql://127.0.0.1";
  private static final String HASH = Account.hash("secret");

  @TempDir Path directory;

  @Test
  void theDefaultsStayOnLoopback() {
    Configuration configuration = read(Map.of(), RELAY);
    assertThat(configuration.server().listen()).hasToString("/127.0.0.1:3307");
    assertThat(configuration.monitor()).isNull();
    assertThat(configuration.backend()).isEqualTo(new BackendUrl.MySql("127.0.0.1", 3306));
  }

  @Test
  void argumentsOverrideTheEnvironmentWhichOverridesTheFile() throws IOException {
    Path file =
        write("mode = never\nmax-connections = 1\ndrain-timeout = 2m\nallow = 10.0.0.0/8, ::1");
    Configuration configuration =
        read(
            Map.of(
                "DORMER_PROXY_CONFIG", file.toString(),
                "DORMER_PROXY_MODE", "auto",
                "DORMER_PROXY_MAX_CONNECTIONS", "2",
                "DORMER_PROXY_SPILL_LIMIT", "1.5g",
                "DORMER_PROXY_MEMORY", "",
                "DORMER_PROXY_SERVICE_HOST", "set by Kubernetes"),
            RELAY,
            "--mode=ALWAYS");
    assertThat(configuration.server().rewriter().mode()).isEqualTo(Mode.ALWAYS);
    assertThat(configuration.server().rewriter().spillLimit()).isEqualTo(3L << 29);
    assertThat(configuration.server().maxConnections()).isEqualTo(2);
    assertThat(configuration.server().allowedNetworks()).hasSize(2);
    assertThat(configuration.drainTimeout()).isEqualTo(Duration.ofMinutes(2));
  }

  @Test
  void aFileIsReadAsPeopleSaveIt() throws IOException {
    Path file =
        write(
            String.join(
                "\r\n",
                "\uFEFF# The shop",
                "\tBackend\t=\tjdbc:sqlite:C:\\new data\\shop#1.db  # on Windows",
                "",
                "; two users",
                "user: ann:" + HASH + "\u00a0",
                "USER='bob:" + HASH + "'",
                "backend_password = \" it's # --all \" ; quoted",
                "require-tls = no"));
    Configuration configuration = read(Map.of(), "--config=" + file);
    BackendUrl.Jdbc url = new BackendUrl.Jdbc("jdbc:sqlite:C:\\new data\\shop#1.db");
    assertThat(configuration.backend()).isEqualTo(url);
    assertThat(configuration.users()).extracting(Account::name).containsExactly("ann", "bob");
    assertThat(configuration.database(url).properties())
        .containsEntry("password", " it's # --all ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          lisen = 127.0.0.1:1           | line 1: unknown setting lisen
          hunter2                       | line 1: write one setting as name = value
          memory =                      | line 1: memory needs a value
          backend-password = "hunter2   | line 1: backend-password needs a value
          backend-password = “hunter2”  | straight quotes
          memory = hunter2              | line 1: Invalid value for option '--memory': expected a size
          memory = 0                    | --memory must be above zero
          mode = auto\\nmode = never    | line 2: option '--mode' (MODE) should be specified only once
          mode = sometimes              | expected one of auto, always, never
          listen = 127.0.0.1:99999      | expected a port up to 65535
          listen = 0.0.0.0:3307         | needs --allow
          allow = 10.0.0.0/33           | expected an IP address
          user = ann:hunter2            | expected NAME:HASH
          backend = mysql://a:hunter2@b | without a user or database
          pool-size = 3                 | --pool-size does not apply to a relay
          require-tls = yes             | --require-tls needs --tls-cert
          backend-any-name = on         | needs --backend-ca
          max-statement-size = 2g       | from 1k to 1g
          config = other.conf           | cannot name another
          """)
  void aMistakeIsNamedWithoutItsValue(String lines, String expected) throws IOException {
    Path file = write(lines.replace("\\n", "\n"));
    assertThatThrownBy(() -> read(Map.of(), RELAY, "--config=" + file))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(expected)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void otherMistakesAreNamedToo() throws IOException {
    assertThatThrownBy(() -> read(Map.of("DORMER_PROXY_MEMROY", "1g"), RELAY))
        .hasMessageStartingWith("DORMER_PROXY_MEMROY: unknown setting");
    assertThatThrownBy(() -> read(Map.of(), "--backend=jdbc:sqlite:shop.db"))
        .hasMessageContaining("needs at least one --user");
    Path wide = Files.writeString(directory.resolve("wide.conf"), "mode = auto", UTF_16);
    assertThatThrownBy(() -> read(Map.of(), "--config=" + wide)).hasMessageContaining("not UTF-8");
    assertThatThrownBy(() -> read(Map.of(), RELAY, "--tls-cert=" + wide, "--tls-key=" + wide))
        .hasMessageStartingWith("--tls-cert or --tls-key");
  }

  private Path write(String text) throws IOException {
    return Files.writeString(directory.resolve("proxy.conf"), text);
  }

  private static Configuration read(Map<String, String> environment, String... arguments) {
    ProxyOptions options = new ProxyOptions();
    CommandLine line = new CommandLine(options);
    line.parseArgs(arguments);
    return new Configuration(options, SettingSources.complete(line.getCommandSpec(), environment));
  }
}
