package org.dormer.rewriter.session;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.sql.SQLException;
import org.dormer.rewriter.backend.Backend;
import org.jspecify.annotations.Nullable;

/** The routes of the latest statements that Dormer ran on a session, which need no lexing again. */
final class RouteCache {
  private static final int MAX_CHARACTERS = 32 << 10;
  private static final int CHARACTERS_PER_ENTRY = 256;

  private final Routing routing;

  /** Null as long as everything passes through, so that the library is not even loaded. */
  private @Nullable Cache<String, Route> routes;

  RouteCache(Routing routing) {
    this.routing = routing;
  }

  Route route(String sql, Backend backend) throws SQLException {
    // What a backslash means can change with the session's settings.
    if (sql.length() > MAX_CHARACTERS / 2 || sql.indexOf('\\') >= 0) {
      return routing.decide(sql, backend);
    }
    Route route = routes == null ? null : routes.getIfPresent(sql);
    if (route == null) {
      route = routing.decide(sql, backend);
      if (!(route instanceof Route.PassThrough)) {
        routes().put(sql, route);
      }
    }
    return route;
  }

  private Cache<String, Route> routes() {
    if (routes == null) {
      routes =
          CacheBuilder.newBuilder()
              .concurrencyLevel(1)
              .maximumWeight(MAX_CHARACTERS)
              .weigher((String sql, Route route) -> sql.length() + CHARACTERS_PER_ENTRY)
              .build();
    }
    return routes;
  }
}
