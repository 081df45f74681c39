package org.dormer.cli.demo;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;

/** Four weeks of made-up sales, the same on every run. */
final class SampleSales {
  private record Product(String name, double price) {}

  private static final List<String> SHOPS = List.of("Harbour", "Old Town", "Station");
  private static final List<Product> PRODUCTS =
      List.of(new Product("baguette", 2.25), new Product("croissant", 1.5), new Product("rye", 4));
  private static final LocalDate FIRST_DAY = LocalDate.of(2024, 4, 1);
  private static final int DAYS = 28;

  private SampleSales() {}

  /** Creates the table {@code sales}, and returns its number of rows. */
  static int create(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE TABLE sales (day TEXT, shop TEXT, product TEXT, units INTEGER, price REAL)");
    }
    Random random = new Random(7);
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO sales VALUES (?, ?, ?, ?, ?)")) {
      for (String shop : SHOPS) {
        for (Product product : PRODUCTS) {
          int usualUnits = 20 + random.nextInt(60);
          for (LocalDate day : FIRST_DAY.datesUntil(FIRST_DAY.plusDays(DAYS)).toList()) {
            int weekendRush = day.getDayOfWeek() == DayOfWeek.SATURDAY ? usualUnits / 2 : 0;
            insert.setString(1, day.toString());
            insert.setString(2, shop);
            insert.setString(3, product.name());
            insert.setInt(4, usualUnits + weekendRush + random.nextInt(-10, 11));
            insert.setDouble(5, product.price());
            insert.addBatch();
          }
        }
      }
      return insert.executeBatch().length;
    }
  }
}
