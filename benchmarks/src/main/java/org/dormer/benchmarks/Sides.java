package org.dormer.benchmarks;

import static org.dormer.benchmarks.SqlCandidate.Style.PREPARED;
import static org.dormer.benchmarks.SqlCandidate.Style.TEXT;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.dbcp2.BasicDataSource;
import org.jspecify.annotations.Nullable;

/** Enters queries for the sides, and owns the connections and the proxy that they have needed. */
@SuppressWarnings("try") // Closing passes on whatever its resources throw.
final class Sides implements AutoCloseable {
  private final Dataset database;
  private final List<GeneratedTable> tables;
  private final Map<Side, Connection> connections = new EnumMap<>(Side.class);
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private @Nullable ProxyProcess proxy;

  Sides(Dataset database, List<GeneratedTable> tables) {
    this.database = database;
    this.tables = tables;
  }

  /** The side that the others are checked against and compared with. */
  Side reference(BenchmarkQuery query) {
    return query.isBeyond(database.engine()) ? Side.DUCKDB : Side.NATIVE;
  }

  /** Those of the wanted sides that can run the query, and its reference. */
  Set<Side> able(BenchmarkQuery query, Set<Side> wanted) {
    Set<Side> sides = EnumSet.of(reference(query));
    sides.addAll(wanted);
    if (query.isBeyond(database.engine())) {
      sides.removeAll(Set.of(Side.NATIVE, Side.NATIVE_PREPARED));
    }
    if (query.text("check").isPresent()) {
      sides.removeAll(Set.of(Side.FETCH, Side.DUCKDB, Side.CALCITE));
    }
    sides.removeIf(side -> side.isEmulation() && query.text(side.toString()).isEmpty());
    return sides;
  }

  Map<Side, Candidate> enter(BenchmarkQuery query, Set<Side> wanted)
      throws SQLException, IOException {
    Map<Side, Candidate> candidates = new EnumMap<>(Side.class);
    for (Side side : able(query, wanted)) {
      candidates.put(side, enter(side, query, query.text(side.toString()).orElse(query.sql())));
    }
    return candidates;
  }

  /** A new connection of the side's kind. */
  Connection connect(Side side) throws SQLException, IOException {
    return own(
        switch (side) {
          case FETCH, VARIABLES, SUBQUERY -> database.plain();
          case NATIVE, NATIVE_PREPARED -> database.modern();
          case DRIVER, PREPARED -> database.dormer();
          case PROXY, PROXY_PREPARED -> database.client(proxy());
          case DUCKDB -> DriverManager.getConnection("jdbc:duckdb:");
          case CALCITE -> {
            BasicDataSource pool = own(CalciteAdapter.pool(database));
            yield CalciteAdapter.connect(pool);
          }
        });
  }

  <T extends AutoCloseable> T own(T resource) {
    opened.push(resource);
    return resource;
  }

  @Override
  public void close() throws Exception {
    AutoCloseable last = opened.poll();
    if (last != null) {
      try (Sides others = this) {
        last.close();
      }
    }
  }

  private Candidate enter(Side side, BenchmarkQuery query, String sql)
      throws SQLException, IOException {
    Connection connection = connection(side);
    return switch (side) {
      case FETCH -> new Fetch(connection, query.inputs(tables));
      case DUCKDB ->
          new DuckDbCopy(connection(Side.FETCH), connection, query, sql, query.inputs(tables));
      case NATIVE_PREPARED, PREPARED, PROXY_PREPARED ->
          new SqlCandidate(connection, query, sql, PREPARED);
      case NATIVE, DRIVER, PROXY, CALCITE, VARIABLES, SUBQUERY ->
          new SqlCandidate(connection, query, sql, TEXT);
    };
  }

  private Connection connection(Side side) throws SQLException, IOException {
    Connection connection = connections.get(side);
    if (connection == null || connection.isClosed()) {
      connection = connect(side);
      connections.put(side, connection);
    }
    return connection;
  }

  private ProxyProcess proxy() throws IOException {
    if (proxy == null) {
      proxy = own(ProxyProcess.start(database));
    }
    return proxy;
  }
}
