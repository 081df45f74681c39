package org.dormer.driver;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Set;

/**
 * Keeps Spark from reading column names as data. Unless a URL starts with {@code jdbc:mysql}, Spark
 * writes {@code SELECT "a" FROM t WHERE "b" > 1}, which MySQL reads as strings and answers without
 * an error. Neither that text nor the connection's properties show who sent it; the stack does.
 */
final class SparkGuard {
  private static final String JDBC_SOURCE = "org.apache.spark.sql.execution.datasources.jdbc.";
  private static final Set<String> INTERMEDIARIES =
      Set.of(
          SparkGuard.class.getName(), DormerDriver.class.getName(), DriverManager.class.getName());

  private SparkGuard() {}

  static void check(String url, Connection vendor) throws SQLException {
    if (!url.regionMatches(true, 0, "jdbc:mysql", 0, "jdbc:mysql".length())
        && caller().startsWith(JDBC_SOURCE)
        && readsDoubleQuotesAsText(vendor.getMetaData())) {
      throw new SQLException(
          "With this URL Spark would put column names in double quotes, and MySQL would return the"
              + " names in place of the data. Start the URL with jdbc:mysql:dormer:// instead.",
          "08001");
    }
  }

  /** Only the nearest counts: further down, Spark may be running a user's own function. */
  private static String caller() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .map(StackWalker.StackFrame::getClassName)
                    .dropWhile(INTERMEDIARIES::contains)
                    .findFirst())
        .orElse("");
  }

  private static boolean readsDoubleQuotesAsText(DatabaseMetaData database) throws SQLException {
    return Set.of("MySQL", "MariaDB").contains(database.getDatabaseProductName())
        && !database.getIdentifierQuoteString().equals("\"");
  }
}
