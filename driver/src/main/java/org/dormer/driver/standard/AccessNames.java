package org.dormer.driver.standard;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import org.dormer.driver.vendor.Internals;

/** UCanAccess describes a statement that has not run by the names in its mirror, such as Z_2019. */
final class AccessNames {
  private AccessNames() {}

  /** The metadata that a result of the statement would have. */
  static ResultSetMetaData restore(ResultSetMetaData mirrored, PreparedStatement statement)
      throws SQLException {
    try (Statement other = statement.getConnection().createStatement();
        ResultSet any = other.executeQuery(StandardVendor.select("dormer_0"))) {
      return (ResultSetMetaData)
          Internals.create(
              any.getMetaData().getClass(), mirrored, Internals.field(statement, "aliases"), any);
    }
  }
}
