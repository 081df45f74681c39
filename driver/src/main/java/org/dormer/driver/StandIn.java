package org.dormer.driver;

import org.dormer.rewriter.Route;
import org.dormer.rewriter.WindowQuery;

/**
 * The query that the vendor's statement is given in place of a window query. It has as many
 * parameters, and no rows. So it is still the vendor's driver that keeps the statement's settings,
 * checks each parameter, and reacts to a SELECT in an update or a batch.
 */
final class StandIn {
  private StandIn() {}

  static String forVendor(String sql, Route route) {
    return route instanceof WindowQuery query ? of(query) : sql;
  }

  static String of(WindowQuery query) {
    return "SELECT 0 IN (0" + ", ?".repeat(query.parameterCount()) + ") LIMIT 0";
  }
}
