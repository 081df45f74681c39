package org.dormer.applications;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.dormer.compat.Account;
import org.dormer.compat.Scratch;
import org.dormer.compat.Shop;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.boot.Banner;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;

@Timeout(180)
final class SpringBootTest {
  @EnableAutoConfiguration
  static class Application {}

  @ParameterizedTest
  @EnumSource
  void theUrlAloneConfiguresThePoolAndTheTemplate(Shop shop) throws SQLException {
    try (Scratch database = shop.open();
        ConfigurableApplicationContext context =
            start(database.url(Account.OWNER), "spring.flyway.enabled=false")) {
      assertThat(context.getBean(DataSource.class)).isInstanceOf(HikariDataSource.class);
      JdbcTemplate jdbc = context.getBean(JdbcTemplate.class);
      String totals = "SELECT total FROM (" + Shop.WITH_TOTALS + ") q WHERE id >= ? ORDER BY id";
      assertThat(jdbc.queryForList(totals, Long.class, 1)).isEqualTo(Shop.TOTALS);

      context
          .getBean(TransactionTemplate.class)
          .executeWithoutResult(
              transaction -> {
                jdbc.update("INSERT INTO sale VALUES (6, 'west', 1)");
                // A refusal must not make the pool discard the connection, and this row with it.
                assertThatThrownBy(() -> jdbc.queryForList("SELECT nothing(id) OVER () FROM sale"))
                    .isInstanceOf(DataAccessException.class);
                assertThat(jdbc.queryForList(totals, Long.class, 6)).containsExactly(21L);
                transaction.setRollbackOnly();
              });
      assertThat(jdbc.queryForList(totals, Long.class, 6)).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource
  void flywayMigratesAtStartUp(Shop shop) throws SQLException {
    try (Scratch database = shop.open();
        ConfigurableApplicationContext context =
            start(database.url(Account.OWNER), "spring.flyway.baseline-on-migrate=true")) {
      assertThat(
              context
                  .getBean(JdbcTemplate.class)
                  .queryForList("SELECT total FROM running ORDER BY id", Long.class))
          .isEqualTo(Shop.TOTALS);
    }
  }

  @Test
  void otherUrlsKeepTheirDriver() {
    try (ConfigurableApplicationContext context =
        start("jdbc:sqlite::memory:", "spring.flyway.enabled=false")) {
      assertThat(context.getBean(HikariDataSource.class).getDriverClassName())
          .isEqualTo("org.sqlite.JDBC");
    }
  }

  private static ConfigurableApplicationContext start(String url, String setting) {
    return new SpringApplicationBuilder(Application.class)
        .bannerMode(Banner.Mode.OFF)
        .run("--spring.datasource.url=" + url, "--" + setting);
  }
}
