import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Prints the one value of a query, for each URL and query among its arguments. */
class Consumer {
  public static void main(String[] arguments) throws SQLException {
    for (int i = 0; i < arguments.length; i += 2) {
      try (Connection connection = DriverManager.getConnection(arguments[i]);
          ResultSet result = connection.createStatement().executeQuery(arguments[i + 1])) {
        result.next();
        System.out.println(result.getString(1));
      }
    }
  }
}
