package org.dormer.driver;

import java.sql.SQLException;
import java.util.Optional;
import org.dormer.driver.vendor.Vendor;
import org.dormer.rewriter.session.Route;
import org.dormer.rewriter.session.WindowQuery;
import org.dormer.rewriter.session.WindowWrite;

/**
 * The query that the vendor's statement prepares in place of one that Dormer runs. It has the same
 * number of parameters, and no rows. The vendor's driver thus still holds the statement's settings,
 * validates each parameter, and rejects a SELECT in an update or a batch.
 */
final class PlaceholderQuery {
  private PlaceholderQuery() {}

  static String forVendor(String sql, Route route, Vendor vendor) {
    if (route instanceof Route.PassThrough pass) {
      return pass.translation() == null ? sql : pass.translation();
    }
    return vendor.placeholder(parameterCount(route));
  }

  /** What the vendor runs before a window write, so as to refuse the calls that do not suit one. */
  static Optional<String> noOpWrite(Route route, Vendor vendor) throws SQLException {
    return route instanceof WindowWrite ? vendor.writes().noOpWrite() : Optional.empty();
  }

  /** Whether this is a write for which the database has no no-op. */
  static boolean lacksDryRun(Route route, Vendor vendor) throws SQLException {
    return route instanceof WindowWrite && noOpWrite(route, vendor).isEmpty();
  }

  static SQLException notAQuery() {
    return new SQLException("This statement returns no rows. Use executeUpdate.", "07005");
  }

  /** The parameters that Dormer must keep: none for a statement that passes through. */
  static int parameterCount(Route route) {
    if (route instanceof WindowQuery query) {
      return query.parameterCount();
    }
    return route instanceof WindowWrite write ? write.parameterCount() : 0;
  }
}
