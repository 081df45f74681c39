package org.dormer.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import org.dormer.rewriter.session.Mode;
import org.dormer.rewriter.session.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class OptionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      jdbc:mysql://h/db?dormer.mode=never                         | jdbc:mysql://h/db
      jdbc:mysql://h/db?dormer.mode=never&user=a%20b+c            | jdbc:mysql://h/db?user=a%20b+c
      jdbc:mysql://h/db?a=1&DORMER.Mode=Never&b=;x&&              | jdbc:mysql://h/db?a=1&b=;x&&
      jdbc:mysql://h/db?dormer.memory=1m&dormer.mode=never&a=1    | jdbc:mysql://h/db?a=1
      jdbc:mysql://h/db?a=1?dormer.mode=never&b=2                 | jdbc:mysql://h/db?a=1&b=2
      jdbc:mysql://dormer.example/dormer.db?dormer%2Emode=%6Eever | jdbc:mysql://dormer.example/dormer.db
      jdbc:sqlite::memory:? dormer.mode = never                   | jdbc:sqlite::memory:
      jdbc:derby:memory:x;dormer.mode=never;create=true           | jdbc:derby:memory:x;create=true
      """)
  void optionsLeaveTheRestOfTheUrlAsItWas(String url, String vendorUrl) throws SQLException {
    Options options = Options.parse(url, properties(), properties());
    assertThat(options.vendorUrl()).isEqualTo(vendorUrl);
    assertThat(options.settings().mode()).isEqualTo(Mode.NEVER);
  }

  @ParameterizedTest
  @CsvSource({
    "0,0",
    "512,512",
    "512b,512",
    "2k,2048",
    "64m,67108864",
    "64MB,67108864",
    "64%20MiB,67108864",
    "1.5g,1610612736",
    "1T,1099511627776"
  })
  void sizesAreReadAsPeopleWriteThem(String text, long bytes) throws SQLException {
    assertThat(settings("dormer.spillLimit=" + text).spillLimit()).isEqualTo(bytes);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      dormer.mod=always                    | Unknown option dormer.mod.
      dormer.mode:always,password:hunter2  | Unknown option dormer.mode...
      dormer.mode=always,password=hunter2  | dormer.mode must be auto, always or never
      dormer.mode                          | dormer.mode must be
      dormer.memory=0                      | dormer.memory must be
      dormer.memory=-1m                    | dormer.memory must be
      dormer.memory=64x                    | dormer.memory must be
      dormer.memory=6%4                    | dormer.memory must be
      dormer.spillLimit=99999999t          | dormer.spillLimit must be
      dormer.reportMysql8=8                | dormer.reportMysql8 must be true or false
      dormer.spillDir=/no/such/hunter2     | dormer.spillDir must be a directory
      dormer.spillDir=                     | dormer.spillDir must be a directory
      """)
  void badOptionsAreNamedWithoutTheirValues(String option, String message) {
    assertThatThrownBy(() -> settings(option))
        .isInstanceOf(SQLException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void theUrlBeatsPropertiesWhichBeatTheSystem() throws SQLException {
    Properties system =
        properties("dormer.mode", "never", "dormer.spillLimit", "1", "dormer.memory", "3m");
    Properties given = new Properties(properties("dormer.mode", "auto", "user", "me"));
    given.put("dormer.spillLimit", 2);
    given.put("timeout", 5);
    Options options = Options.parse("jdbc:x:?dormer.mode=always", given, system);
    assertThat(options.settings().mode()).isEqualTo(Mode.ALWAYS);
    assertThat(options.settings().spillLimit()).isEqualTo(2);
    assertThat(options.settings().memory())
        .isSameAs(settings("dormer.memory=3072k").memory())
        .isNotSameAs(settings("").memory());
    assertThat(options.vendorProperties()).isEqualTo(Map.of("user", "me", "timeout", 5));
    assertThat(given).hasSize(2);
  }

  @Test
  void onlyTheSystemMayDisableRules() throws SQLException {
    Properties rulesOff = properties("dormer.optimizer.disabled", "all");
    assertThat(Options.parse("jdbc:x:", properties(), rulesOff).vendorProperties()).isEmpty();
    assertThat(rulesOff).hasSize(1);
    assertThatThrownBy(() -> Options.parse("jdbc:x:", rulesOff, properties()))
        .hasMessageContaining("Unknown option dormer.optimizer.disabled.");
  }

  @Test
  void aDirectoryMayHoldSpacesAndPlusSigns(@TempDir Path parent) throws Exception {
    Path directory = Files.createDirectory(parent.resolve("a b+c"));
    assertThat(settings("dormer.spillDir=" + directory.toString().replace(" ", "%20")).spillDir())
        .isEqualTo(directory);
  }

  @Test
  void aMissingDriverIsNamedWithoutTheUrl() {
    assertThatThrownBy(() -> DriverManager.getConnection("jdbc:dormer:absent://me:hunter2@host"))
        .hasMessageContaining("jdbc:absent:")
        .hasMessageNotContaining("hunter2");
  }

  private static Settings settings(String options) throws SQLException {
    return Options.parse("jdbc:x:?" + options, properties(), properties()).settings();
  }

  private static Properties properties(String... keysAndValues) {
    Properties properties = new Properties();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      properties.setProperty(keysAndValues[i], keysAndValues[i + 1]);
    }
    return properties;
  }
}
