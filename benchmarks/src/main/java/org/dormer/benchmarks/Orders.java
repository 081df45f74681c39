package org.dormer.benchmarks;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;

/** The generated table. Its only index is on {@code id}, so every other window needs a sort. */
final class Orders {
  private static final List<String> CITIES =
      List.of("Antwerp", "Bergen", "Córdoba", "Dundee", "Essen", "Faro", "Graz", "Helsinki");
  private static final LocalDate FIRST_DAY = LocalDate.of(2020, 1, 1);
  private static final int DAYS = 1500;
  private static final int ORDERS_PER_CUSTOMER = 25;
  private static final int BATCH_ROWS = 5000;

  private Orders() {}

  static void create(Connection connection, int rows) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          """
          CREATE TABLE orders (id INTEGER PRIMARY KEY, customer INTEGER, city VARCHAR(20),
            item VARCHAR(40), placed DATE, quantity INTEGER, price DECIMAL(9,2), weight DOUBLE)""");
    }
    SplittableRandom random = new SplittableRandom(1);
    connection.setAutoCommit(false);
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO orders VALUES (?, ?, ?, ?, ?, ?, ?, ?)")) {
      for (int id = 1; id <= rows; id++) {
        insert.setInt(1, id);
        insert.setInt(2, random.nextInt(1 + rows / ORDERS_PER_CUSTOMER));
        insert.setString(3, CITIES.get(random.nextInt(CITIES.size())));
        // A few items are popular and most are rare, behind a long common prefix.
        insert.setString(4, "catalogue item " + random.nextInt(1 + random.nextInt(5000)));
        insert.setString(5, FIRST_DAY.plusDays(random.nextInt(DAYS)).toString());
        insert.setInt(6, random.nextInt(1, 21));
        insert.setBigDecimal(7, BigDecimal.valueOf(random.nextInt(50, 250_000), 2));
        insert.setDouble(8, random.nextDouble(0.01, 30));
        insert.addBatch();
        if (id % BATCH_ROWS == 0) {
          insert.executeBatch();
        }
      }
      insert.executeBatch();
    }
    connection.setAutoCommit(true);
  }
}
