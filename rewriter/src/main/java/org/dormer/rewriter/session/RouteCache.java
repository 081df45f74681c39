package org.dormer.rewriter.session;

import java.sql.SQLException;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.session.cache.Recent;
import org.dormer.rewriter.syntax.Literals;

/** The routes of the latest statements that Dormer ran, which need not be read again. */
final class RouteCache {
  private final Routing routing;
  private final Recent<String, Route> routes = new Recent<>();

  RouteCache(Routing routing) {
    this.routing = routing;
  }

  Route route(String sql, Backend backend) throws SQLException {
    // What a backslash means can change with the session's settings.
    if (!Literals.isWorthKeeping(sql) || sql.indexOf('\\') >= 0) {
      return routing.decide(sql, backend);
    }
    Route known = routes.take(sql);
    Route route = known == null ? routing.decide(sql, backend) : known;
    if (!(route instanceof Route.PassThrough)) {
      routes.put(sql, route);
    }
    return route;
  }
}
