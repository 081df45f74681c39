package org.dormer.applications;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.datasource.pooled.PooledDataSource;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;
import org.dormer.compat.Account;
import org.dormer.compat.Scratch;
import org.dormer.compat.Shop;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
final class MyBatisTest {
  record Total(int id, String region, long total) {}

  interface Sales {
    @Select("SELECT * FROM (" + Shop.WITH_TOTALS + ") q WHERE id >= #{first} ORDER BY id")
    List<Total> totals(int first);

    @Insert("INSERT INTO sale SELECT id + 10, #{region}, RANK() OVER (ORDER BY amount) FROM sale")
    int copyRanks(String region);
  }

  @ParameterizedTest
  @EnumSource
  void mappersMayHoldWindows(Shop shop) throws SQLException {
    try (Scratch database = shop.open()) {
      PooledDataSource pool =
          new PooledDataSource(
              "org.dormer.driver.DormerDriver", database.url(Account.OWNER), new Properties());
      Configuration configuration =
          new Configuration(new Environment("test", new JdbcTransactionFactory(), pool));
      configuration.addMapper(Sales.class);
      try (SqlSession session = new SqlSessionFactoryBuilder().build(configuration).openSession()) {
        Sales sales = session.getMapper(Sales.class);
        assertThat(sales.totals(1)).extracting(Total::total).isEqualTo(Shop.TOTALS);
        assertThat(sales.copyRanks("north")).isEqualTo(5);
        assertThat(sales.totals(15)).containsExactly(new Total(15, "north", 15));
        session.rollback();
        assertThat(sales.totals(6)).isEmpty();
      } finally {
        pool.forceCloseAll();
      }
    }
  }
}
