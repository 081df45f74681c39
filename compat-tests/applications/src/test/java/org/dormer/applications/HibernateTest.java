package org.dormer.applications;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.sql.SQLException;
import org.dormer.compat.Account;
import org.dormer.compat.Scratch;
import org.dormer.compat.Shop;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(180)
final class HibernateTest {
  @Entity(name = "Sale")
  @Table(name = "sale")
  static class Sale {
    @Id int id;
    String region;
    int amount;
  }

  @ParameterizedTest
  @EnumSource
  void hqlMayHoldWindows(Shop shop) throws SQLException {
    try (Scratch database = shop.open();
        SessionFactory factory =
            new Configuration()
                .addAnnotatedClass(Sale.class)
                .setProperty("jakarta.persistence.jdbc.url", database.url(Account.OWNER))
                .buildSessionFactory()) {
      factory.inTransaction(
          session -> {
            String totals =
                "select sum(amount) over (partition by region order by id) from Sale order by id";
            assertThat(session.createQuery(totals, Long.class).list()).isEqualTo(Shop.TOTALS);
            assertThat(
                    session
                        .createQuery(totals, Long.class)
                        .setFirstResult(1)
                        .setMaxResults(2)
                        .list())
                .containsExactly(40L, 5L);

            session.find(Sale.class, 3).amount = 99; // Flushed before the next query.
            String best =
                """
                select s from Sale s
                join (select id as id, row_number() over (partition by region order by amount desc) as place from Sale) r
                  on r.id = s.id
                where r.place <= :places order by s.id
                """;
            assertThat(session.createQuery(best, Sale.class).setParameter("places", 1).list())
                .extracting(sale -> sale.id, sale -> sale.region)
                .containsExactly(tuple(2, "east"), tuple(3, "west"));
            assertThat(
                    session
                        .createQuery(
                            "select lag(amount, 1, 0) over (order by id) from Sale order by id",
                            Number.class)
                        .list())
                .map(Number::intValue)
                .containsExactly(0, 10, 30, 99, 20);
          });
    }
  }
}
