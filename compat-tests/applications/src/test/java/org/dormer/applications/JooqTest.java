package org.dormer.applications;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.dormer.compat.Account;
import org.dormer.compat.Scratch;
import org.dormer.compat.Shop;
import org.jooq.CommonTableExpression;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.WindowDefinition;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
final class JooqTest {
  private static final Table<?> SALE = DSL.table(DSL.name("sale"));
  private static final Field<Integer> ID = DSL.field(DSL.name("id"), Integer.class);
  private static final Field<String> REGION = DSL.field(DSL.name("region"), String.class);
  private static final Field<Integer> AMOUNT = DSL.field(DSL.name("amount"), Integer.class);

  @ParameterizedTest
  @EnumSource
  void findsItsDialectAndRunsWindows(Shop shop) throws SQLException {
    try (Scratch database = shop.open();
        Connection connection = DriverManager.getConnection(database.url(Account.OWNER))) {
      DSLContext sql = DSL.using(connection);
      assertThat(sql.family().name()).isEqualTo(shop.name());

      WindowDefinition byRegion = DSL.name("w").as(DSL.partitionBy(REGION).orderBy(ID));
      assertThat(
              sql.select(DSL.sum(AMOUNT).over(byRegion))
                  .from(SALE)
                  .window(byRegion)
                  .orderBy(ID)
                  .fetch(0, Long.class))
          .isEqualTo(Shop.TOTALS);
      assertThat(
              sql.select(
                      DSL.lag(AMOUNT, 1, -1).over(DSL.orderBy(ID)),
                      DSL.max(AMOUNT).over(DSL.orderBy(ID).rowsPreceding(1)))
                  .from(SALE)
                  .where(REGION.eq("east"))
                  .orderBy(ID)
                  .limit(2)
                  .offset(1)
                  .fetch(row -> List.of(row.value1(), row.value2())))
          .containsExactly(List.of(10, 30), List.of(30, 30));

      Field<Integer> place =
          DSL.rank().over(DSL.partitionBy(REGION).orderBy(AMOUNT.desc())).as("place");
      CommonTableExpression<?> ranked = DSL.name("ranked").as(DSL.select(ID, place).from(SALE));
      assertThat(sql.with(ranked).select(ID).from(ranked).where(place.eq(1)).orderBy(ID).fetch(ID))
          .containsExactly(2, 5);
    }
  }
}
