package org.dormer.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.List;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.dormer.compat.Account;
import org.dormer.compat.Scratch;
import org.dormer.compat.Shop;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
final class SparkIT {
  private static final String TOTALS = "(" + Shop.WITH_TOTALS + ") totals";

  private static SparkSession spark;

  @BeforeAll
  static void start() {
    spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.sql.shuffle.partitions", 2)
            .config("spark.sql.warehouse.dir", "target/warehouse")
            .getOrCreate();
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  @ParameterizedTest
  @EnumSource
  void eachPartitionSeesWindowsOverAllRows(Shop shop) throws SQLException {
    try (Scratch database = shop.open()) {
      Dataset<Row> totals =
          reader(urlForSpark(database))
              .option("dbtable", TOTALS)
              .option("partitionColumn", "id")
              .option("lowerBound", 1)
              .option("upperBound", 6)
              .option("numPartitions", 3)
              .load();
      assertThat(totals.rdd().getNumPartitions()).isEqualTo(3);
      assertThat(lines(totals))
          .containsExactly("1 east 10", "2 east 40", "3 west 5", "4 east 60", "5 west 20");
      assertThat(lines(totals.where("region = 'east' AND total > 10").select("id")))
          .containsExactly("2", "4");
      assertThat(totals.where("total >= 20").count()).isEqualTo(3);
    }
  }

  @ParameterizedTest
  @EnumSource
  void fractionsAndTextKeepTheirValues(Shop shop) throws SQLException {
    try (Scratch database = shop.open()) {
      String query =
          "SELECT AVG(amount) OVER w AS mean, CUME_DIST() OVER w AS share, LAG(region) OVER w AS earlier FROM sale WHERE id > 3 WINDOW w AS (ORDER BY id)";
      DataFrameReader reader = reader(urlForSpark(database)).option("query", query);
      if (shop == Shop.SQLITE) {
        // SQLite has no type for a computed column, and Spark then expects numbers.
        assertThatThrownBy(() -> reader.load().collectAsList())
            .hasStackTraceContaining("Bad value for type BigDecimal");
        reader.option("customSchema", "earlier STRING");
      }
      Row last = reader.load().where("mean < 20").head();
      assertThat(last.<Number>getAs("mean").doubleValue()).isEqualTo(17.5);
      assertThat(last.<Number>getAs("share").doubleValue()).isEqualTo(1);
      assertThat(last.<String>getAs("earlier")).isEqualTo("east");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sale", TOTALS})
  void theUrlThatWouldGiveColumnNamesIsRefused(String table) throws SQLException {
    try (Scratch database = Shop.MYSQL.open()) {
      DataFrameReader reader = reader(database.url(Account.READER)).option("dbtable", table);
      assertThatThrownBy(() -> reader.load().select("region").collectAsList())
          .hasStackTraceContaining("Start the URL with jdbc:mysql:dormer://");
    }
  }

  @Test
  void thatUrlWorksWhereDoubleQuotesMarkNames() throws SQLException {
    try (Scratch database = Shop.MYSQL.open()) {
      String url = database.url(Account.READER) + "&sessionVariables=sql_mode=ANSI_QUOTES";
      assertThat(lines(reader(url).option("dbtable", TOTALS).load().where("total > 40")))
          .containsExactly("4 east 60");
    }
  }

  /** This query passes through, and sqlite-jdbc 3.23 gives its column the type NULL. */
  @Test
  void aComputedColumnWithoutAWindowNeedsItsTypeOnOldSqlite() throws SQLException {
    try (Scratch database = Shop.SQLITE.open()) {
      DataFrameReader reader =
          reader(urlForSpark(database)).option("query", "SELECT MAX(amount) AS most FROM sale");
      assertThat(lines(reader.option("customSchema", "most INT").load())).containsExactly("30");
    }
  }

  private static String urlForSpark(Scratch database) throws SQLException {
    return database.url(Account.READER).replace("dormer:mysql:", "mysql:dormer:");
  }

  private static DataFrameReader reader(String url) {
    return spark.read().format("jdbc").option("url", url);
  }

  /** Without the zeros that a decimal has after its point. */
  private static List<String> lines(Dataset<Row> rows) {
    return rows.collectAsList().stream()
        .map(row -> row.mkString(" ").replaceAll("\\.0+\\b", ""))
        .sorted()
        .toList();
  }
}
