package org.dormer.proxy.gateway.database;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.dormer.driver.stats.ExecutionStats;
import org.dormer.driver.stats.StatsSource;
import org.dormer.proxy.gateway.catalog.CatalogQuery;
import org.dormer.proxy.gateway.catalog.Schema;
import org.dormer.proxy.gateway.statement.ClientStatement;
import org.dormer.proxy.gateway.statement.DatabaseKind;
import org.dormer.proxy.gateway.statement.MySqlError;
import org.dormer.proxy.gateway.statement.TranslatedStatement;
import org.dormer.proxy.protocol.OkPacket;
import org.dormer.proxy.protocol.Reply;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.syntax.Grammar;
import org.jspecify.annotations.Nullable;

/**
 * Runs one client's statements. Each is prepared, so that sqlite-jdbc compiles only one, and never
 * sees its own {@code backup} and {@code restore} commands.
 */
public final class GatewayExecutor {
  private static final Set<String> INSERTS = Grammar.words("INSERT REPLACE");

  /** After any other statement, SQLite repeats the count of the last of these. */
  private static final Set<String> COUNTED =
      Grammar.words("INSERT REPLACE UPDATE DELETE MERGE WITH");

  private static final Set<String> READS =
      Grammar.words("( SELECT WITH VALUES EXPLAIN PRAGMA SAVEPOINT RELEASE ROLLBACK");

  private final ClientConnection client;
  private final Database database;
  private final Cancellation cancellation;
  private final boolean sqlite;
  private @Nullable ExecutionStats stats;

  public GatewayExecutor(ClientConnection client, Cancellation cancellation) {
    this.client = client;
    this.cancellation = cancellation;
    database = client.database();
    sqlite = database.databaseKind() == DatabaseKind.SQLITE;
  }

  /** Checks a statement without running it. One that returns no rows has no columns. */
  public List<Column> describe(TranslatedStatement translation) throws SQLException {
    return client.use(
        connection -> {
          try (PreparedStatement statement = connection.prepareStatement(translation.sql())) {
            ResultSetMetaData columns = statement.getMetaData();
            return columns != null && hasColumns(columns)
                ? new ResultReader(database, database.databaseKind(), columns).columns()
                : List.of();
          }
        });
  }

  private static boolean hasColumns(ResultSetMetaData columns) {
    try {
      return columns.getColumnCount() > 0;
    } catch (SQLException none) {
      return false; // That is how sqlite-jdbc says zero.
    }
  }

  /** Runs a statement, and keeps at most {@code limit} rows of a query. */
  public Reply run(TranslatedStatement translation, List<@Nullable Object> given, long limit)
      throws SQLException {
    stats = null;
    List<@Nullable Object> parameters = translation.parameters(given);
    // Some drivers take read-only for a hint.
    if (client.onlyReads() && !translation.statement().get(0).isAny(READS)) {
      throw MySqlError.READ_ONLY.because("Cannot execute statement in a READ ONLY transaction.");
    }
    return client.transact(
        connection ->
            translation.statement().get(0).isAny(INSERTS)
                    && !translation.statement().has("RETURNING")
                ? insert(connection, translation, parameters)
                : run(connection, translation, parameters, limit));
  }

  /** Runs a query of information_schema, on a copy of what it needs. */
  public Reply run(CatalogQuery query, List<@Nullable Object> given, long limit)
      throws SQLException {
    List<@Nullable Object> parameters = query.translation().parameters(given);
    try (Connection scratch = database.openScratch()) {
      client.use(
          open -> {
            query.load(Schema.of(open, database.databaseKind()), scratch);
            return scratch;
          });
      try (PreparedStatement statement = scratch.prepareStatement(query.translation().sql())) {
        bind(statement, parameters);
        return cancellation.watch(
            statement, () -> read(statement.executeQuery(), DatabaseKind.SQLITE, limit));
      } catch (SQLException e) {
        throw ErrorMapping.forClient(e, DatabaseKind.SQLITE);
      }
    }
  }

  private Reply run(
      Connection connection,
      TranslatedStatement translation,
      List<@Nullable Object> parameters,
      long limit)
      throws SQLException {
    ClientStatement source = translation.statement();
    // A write is complete, and its commit checked, only once all its rows are read.
    long kept = source.has("RETURNING") ? Long.MAX_VALUE : limit;
    try (PreparedStatement statement = connection.prepareStatement(translation.sql())) {
      statement.setFetchSize(database.fetchSize());
      bind(statement, parameters);
      return execute(
          statement,
          () -> {
            if (!statement.execute()) {
              return done(source.get(0).isAny(COUNTED) ? statement.getUpdateCount() : 0, 0);
            }
            return read(statement.getResultSet(), database.databaseKind(), kept);
          });
    }
  }

  private Reply read(ResultSet rows, DatabaseKind databaseKind, long limit) throws SQLException {
    return new ResultReader(database, databaseKind, rows.getMetaData())
        .read(rows, limit, client.status(), cancellation::isRequested);
  }

  /** The statistics of the last {@link #run}, if it was Dormer that ran the statement. */
  public Optional<ExecutionStats> stats() {
    return Optional.ofNullable(stats);
  }

  private Reply execute(PreparedStatement statement, Cancellation.Cancellable<Reply> execution)
      throws SQLException {
    StatsSource measured = statement.unwrap(StatsSource.class);
    try {
      return cancellation.watch(statement, execution);
    } finally {
      stats = measured.stats().orElse(null);
    }
  }

  /** Clients expect the key of the first new row. */
  private Reply insert(
      Connection connection, TranslatedStatement insert, List<@Nullable Object> parameters)
      throws SQLException {
    PreparedStatement asking =
        sqlite
            ? withRowIds(connection, insert)
            : connection.prepareStatement(insert.sql(), Statement.RETURN_GENERATED_KEYS);
    if (asking == null) {
      return run(connection, insert, parameters, Long.MAX_VALUE);
    }
    try (asking) {
      bind(asking, parameters);
      return execute(
          asking,
          () -> {
            asking.execute();
            long count = sqlite ? 0 : asking.getUpdateCount();
            ResultSet keys = sqlite ? asking.getResultSet() : asking.getGeneratedKeys();
            long first = 0;
            long seen = 0;
            while (keys.next()) {
              if (seen++ == 0 && keys.getObject(1) instanceof Number key) {
                first = key.longValue();
              }
            }
            return done(sqlite ? seen : count, first);
          });
    }
  }

  /**
   * SQLite's last_insert_rowid() is the last key, or even that of an earlier statement, so the
   * INSERT is made to return them all. Null if it cannot be.
   */
  private static @Nullable PreparedStatement withRowIds(
      Connection connection, TranslatedStatement insert) {
    if (insert.statement().has("OVER")) {
      return null; // Dormer may run it.
    }
    try {
      return connection.prepareStatement(insert.sql() + " RETURNING _rowid_");
    } catch (SQLException noRowIds) {
      return null;
    }
  }

  private OkPacket done(long count, long key) {
    return new OkPacket(Math.max(0, count), Math.max(0, key), client.status(), 0);
  }

  private void bind(PreparedStatement statement, List<@Nullable Object> parameters)
      throws SQLException {
    for (int i = 0; i < parameters.size(); i++) {
      Object value = parameters.get(i);
      if (sqlite && value instanceof BigDecimal exact) {
        value = asSqliteLiteral(exact);
      }
      statement.setObject(i + 1, value);
    }
  }

  /** sqlite-jdbc binds a decimal as text, which sorts above every number. */
  private static Object asSqliteLiteral(BigDecimal exact) {
    boolean integer = exact.scale() == 0 && exact.unscaledValue().bitLength() < Long.SIZE;
    return integer ? (Object) exact.longValue() : (Object) exact.doubleValue();
  }
}
