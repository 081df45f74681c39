package org.dormer.applications;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.MAP;

import com.mysql.cj.jdbc.JdbcConnection;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import javax.sql.DataSource;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Scratch;
import org.dormer.compat.Shop;
import org.dormer.driver.Dormer;
import org.dormer.driver.DormerDataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

@Timeout(120)
final class DataSourceTest {
  private static final String COUNT = "SELECT DISTINCT COUNT(*) OVER () FROM sale";

  @ParameterizedTest
  @EnumSource
  void aPoolConfiguresTheDataSourceAsABean(Shop shop) throws SQLException {
    try (Scratch database = shop.open();
        HikariDataSource pool = new HikariDataSource()) {
      pool.setDataSourceClassName("org.dormer.driver.DormerDataSource");
      pool.addDataSourceProperty("url", database.url(Account.OWNER).replace("user=root&", ""));
      pool.addDataSourceProperty("user", "reader");
      pool.setMaximumPoolSize(1);
      assertThat(new JdbcTemplate(pool).queryForObject(COUNT, Long.class)).isEqualTo(5);
    }
  }

  @Test
  void aVendorsUrlIsAnError() {
    DormerDataSource source = new DormerDataSource();
    source.setUrl("jdbc:sqlite::memory:");
    assertThatThrownBy(source::getConnection).hasMessageContaining("starts with jdbc:dormer:");
  }

  @ParameterizedTest
  @EnumSource
  void aWrappedConnectionSharesItsTransaction(Shop shop) throws SQLException {
    try (Scratch database = shop.open();
        Connection vendor = DriverManager.getConnection(vendorUrl(database))) {
      vendor.setAutoCommit(false);
      vendor.createStatement().execute("DELETE FROM sale WHERE id > 2");
      try (Connection wrapped = Dormer.wrap(vendor)) {
        assertThat(Answer.of(wrapped, COUNT).lines()).containsExactly("(2)");
      }
      assertThat(vendor.isClosed()).isTrue();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aWrappedPoolReadsWritesAndCloses(Shop shop) throws Exception {
    try (Scratch database = shop.open();
        HikariDataSource pool = vendorPool(database)) {
      DataSource wrapped = Dormer.wrap(pool);
      JdbcTemplate jdbc = new JdbcTemplate(wrapped);
      assertThat(
              jdbc.query(
                  Shop.WITH_TOTALS + " WHERE id > ? ORDER BY id",
                  (row, n) -> (long) row.getFloat("total"),
                  0))
          .isEqualTo(Shop.TOTALS);
      try (Connection connection = wrapped.getConnection();
          Statement statement = connection.createStatement()) {
        String copy = "INSERT INTO sale SELECT 5 + RANK() OVER (ORDER BY id), region, 0 FROM sale";
        assertThat(statement.executeUpdate(copy)).isEqualTo(5);
        if (shop == Shop.SQLITE) {
          assertThat(statement.getGeneratedKeys().getInt(1)).isEqualTo(10);
        }
      }
      assertThat(jdbc.queryForObject(COUNT, Long.class)).isEqualTo(10);
      assertThat(wrapped.unwrap(HikariDataSource.class)).isSameAs(pool);
      ((AutoCloseable) wrapped).close();
      assertThat(pool.isClosed()).isTrue();
    }
  }

  @Test
  void aWrappedPoolGetsItsConnectionBackAsItWas() throws SQLException {
    try (Scratch database = Shop.MYSQL.open();
        HikariDataSource pool = vendorPool(database)) {
      pool.setAutoCommit(false);
      DataSource wrapped = Dormer.wrap(pool);
      try (Connection connection = wrapped.getConnection()) {
        connection.commit(); // From here on the pool takes the transaction for unused.
        assertThat(Answer.of(connection, COUNT).lines()).containsExactly("(5)");
      }
      database.execute("DELETE FROM sale WHERE id = 1");
      try (Connection connection = wrapped.getConnection()) {
        assertThat(connection.unwrap(JdbcConnection.class).getActiveStatementCount()).isZero();
        assertThat(Answer.of(connection, COUNT).lines()).containsExactly("(4)");
      }
    }
  }

  @Test
  void aConnectionThatStaysOpenKeepsNoStatementOfDormers() throws SQLException {
    try (Connection vendor = DriverManager.getConnection("jdbc:sqlite::memory:")) {
      DataSource lender = new SingleConnectionDataSource(vendor, /* suppressClose= */ true);
      JdbcTemplate jdbc = new JdbcTemplate(Dormer.wrap(lender));
      String sql = "SELECT SUM(x) OVER () FROM (SELECT 2 AS x)";
      Map<?, ?> open = assertThat(vendor).extracting("db.stmts", MAP).actual();
      List<Float> first = jdbc.queryForList(sql, Float.class);
      int vendorsOwn = open.size();
      assertThat(jdbc.queryForList(sql, Float.class)).isEqualTo(first).containsExactly(2f);
      assertThat(open).hasSize(vendorsOwn);
    }
  }

  @Test
  void wrappingTakesDormersOptionsAndNoOthers() throws SQLException {
    try (Connection vendor = DriverManager.getConnection("jdbc:sqlite::memory:")) {
      Properties options = new Properties();
      options.setProperty("dormer.mode", "never");
      assertThatThrownBy(() -> Answer.of(Dormer.wrap(vendor, options), "SELECT RANK() OVER ()"))
          .hasMessageContaining("SQLITE_ERROR");
      options.setProperty("memory", "1m");
      assertThatThrownBy(() -> Dormer.wrap(vendor, options)).hasMessageContaining("not [memory]");
    }
  }

  private static HikariDataSource vendorPool(Scratch database) throws SQLException {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(vendorUrl(database));
    pool.setMaximumPoolSize(1);
    return pool;
  }

  private static String vendorUrl(Scratch database) throws SQLException {
    return database.url(Account.OWNER).replace("jdbc:dormer:", "jdbc:");
  }
}
