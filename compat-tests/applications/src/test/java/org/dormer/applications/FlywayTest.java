package org.dormer.applications;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Scratch;
import org.dormer.compat.Shop;
import org.dormer.driver.DormerDataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
final class FlywayTest {
  private static final String DRIVER = "org.dormer.driver.DormerDriver";

  @ParameterizedTest
  @EnumSource
  void migrationsMayHoldWindows(Shop shop) throws SQLException {
    try (Scratch database = shop.open()) {
      DormerDataSource source = new DormerDataSource();
      source.setUrl(database.url(Account.OWNER));
      assertMigrates(Flyway.configure().dataSource(source), database);
    }
  }

  @Test
  void takesTheUrlThatStartsLikeMysqls() throws SQLException {
    try (Scratch database = Shop.MYSQL.open()) {
      String usual = database.url(Account.OWNER);
      assertThatThrownBy(
              () -> Flyway.configure().driver(DRIVER).dataSource(usual, "root", "").load().info())
          .hasMessageContaining("found to handle");
      String url = usual.replace("dormer:mysql:", "mysql:dormer:");
      assertMigrates(Flyway.configure().driver(DRIVER).dataSource(url, "root", ""), database);
    }
  }

  private static void assertMigrates(FluentConfiguration configuration, Scratch database)
      throws SQLException {
    Flyway flyway = configuration.baselineOnMigrate(true).load();
    assertThat(flyway.migrate().migrationsExecuted).isEqualTo(2);
    assertThat(flyway.migrate().migrationsExecuted).isZero();
    assertThat(Answer.of(database.vendor(), "SELECT total FROM running ORDER BY id").lines())
        .containsExactly("(10)", "(40)", "(5)", "(60)", "(20)");
    assertThat(Answer.of(database.vendor(), "SELECT id FROM sale ORDER BY id").lines())
        .containsExactly("(1)", "(3)");
  }
}
