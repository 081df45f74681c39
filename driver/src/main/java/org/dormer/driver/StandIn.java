package org.dormer.driver;

import org.dormer.rewriter.Route;
import org.dormer.rewriter.WindowQuery;
import org.dormer.rewriter.WindowWrite;

/**
 * The query that the vendor's statement is given in place of one that Dormer runs. It has as many
 * parameters, and no rows. So it is still the vendor's driver that keeps the statement's settings,
 * checks each parameter, and reacts to a SELECT in an update or a batch.
 */
final class StandIn {
  private StandIn() {}

  static String forVendor(String sql, Route route) {
    return route instanceof Route.PassThrough ? sql : of(route);
  }

  static String of(Route route) {
    return "SELECT 0 IN (0" + ", ?".repeat(parameterCount(route)) + ") LIMIT 0";
  }

  /** The parameters that Dormer must keep: none for a statement that passes through. */
  static int parameterCount(Route route) {
    if (route instanceof WindowQuery query) {
      return query.parameterCount();
    }
    return route instanceof WindowWrite write ? write.parameterCount() : 0;
  }
}
