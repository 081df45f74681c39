package org.dormer.driver;

import java.sql.SQLException;
import java.util.Optional;
import org.dormer.driver.vendor.Vendor;
import org.dormer.rewriter.session.Route;
import org.dormer.rewriter.session.WindowQuery;
import org.dormer.rewriter.session.WindowWrite;

/**
 * The query that the vendor's statement is given in place of one that Dormer runs. It has as many
 * parameters, and no rows. So it is still the vendor's driver that keeps the statement's settings,
 * checks each parameter, and reacts to a SELECT in an update or a batch.
 */
final class PlaceholderQuery {
  private PlaceholderQuery() {}

  static String forVendor(String sql, Route route, Vendor vendor) {
    if (route instanceof Route.PassThrough pass) {
      return pass.translation() == null ? sql : pass.translation();
    }
    return vendor.standIn(parameterCount(route));
  }

  /** What the vendor runs before a window write, so as to refuse the calls that do not suit one. */
  static Optional<String> idleWrite(Route route, Vendor vendor) throws SQLException {
    return route instanceof WindowWrite ? vendor.writes().idleWrite() : Optional.empty();
  }

  /** Whether this is a write of which the vendor's statement is shown nothing. */
  static boolean isUnrehearsed(Route route, Vendor vendor) throws SQLException {
    return route instanceof WindowWrite && idleWrite(route, vendor).isEmpty();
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
