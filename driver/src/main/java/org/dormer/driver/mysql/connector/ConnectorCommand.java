package org.dormer.driver.mysql.connector;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import org.dormer.driver.mysql.MySqlChannel;
import org.dormer.driver.mysql.Pipeline;
import org.dormer.driver.mysql.ServerErrors;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.vendor.KeyRange;
import org.dormer.driver.vendor.Watchdog;
import org.dormer.driver.wire.ColumnDefinition;
import org.dormer.rewriter.backend.Sql;
import org.jspecify.annotations.Nullable;

/** A command that a statement of the vendor's carries. */
final class ConnectorCommand implements MySqlChannel.Command {
  private final Connection connection;
  private final Connector driver;
  private final Execution execution;
  private final boolean cancellable;
  private final Connector.Scope scope;
  private Connector.@Nullable Scope textScope;
  private @Nullable PreparedStatement statement;
  private Connector.@Nullable Scope pipelined;

  /** Kills the rest of a pipeline of which one request has been stopped. */
  private @Nullable Watchdog stopping;

  /** Set while the server has more to send. */
  private MySqlChannel.@Nullable RowPackets rows;

  ConnectorCommand(
      Connection connection, Connector driver, Execution execution, boolean cancellable)
      throws SQLException {
    this.connection = connection;
    this.driver = driver;
    this.execution = execution;
    this.cancellable = cancellable;
    execution.diagnostics().query();
    if (cancellable) {
      MySqlControl control = driver.control();
      execution.watchConnection(control);
      // Preparing waits for metadata locks, so it too must be open to an interrupt.
      execution.begin(control);
    }
    try {
      scope = driver.enter(execution.caller());
    } catch (SQLException | RuntimeException e) {
      execution.end();
      throw e;
    }
  }

  void prepare(Sql sql, boolean onServer) throws SQLException {
    statement = onServer ? driver.prepareOnServer(sql.text()) : driver.prepareOnClient(sql.text());
    execution.bind(sql, statement);
  }

  /** Has a pipeline go out just before this command. */
  void takeAlong(Pipeline pipeline, VendorSocket socket) throws SQLException {
    pipelined = socket.attach(pipeline, this::stopRest);
  }

  private void stopRest() {
    if (stopping == null) {
      stopping = execution.interruptSoon();
    }
  }

  private PreparedStatement statement() {
    return requireNonNull(statement);
  }

  @Override
  public Optional<List<ColumnDefinition>> preparedColumns() throws SQLException {
    return driver.isServerPrepared(statement()) && !driver.cachesPreparedMetaData()
        ? Optional.of(driver.definitions(statement().getMetaData()))
        : Optional.empty();
  }

  @Override
  public MySqlChannel.Result query() throws SQLException {
    textScope = driver.losslessText();
    return stream();
  }

  @Override
  public List<ColumnDefinition> describe() throws SQLException {
    return stream().columns();
  }

  private MySqlChannel.Result stream() throws SQLException {
    statement().setMaxRows(0); // The URL may set a default.
    Connector.Stream stream = driver.stream(statement());
    rows = stream.rows();
    return new MySqlChannel.Result(
        driver.definitions(stream.metaData()), stream.binary(), this::next);
  }

  /** Connector/J refuses every {@code executeUpdate} on a read-only connection, so none is used. */
  @Override
  public void execute() throws SQLException {
    execution.diagnostics().command();
    statement().execute();
  }

  @Override
  public long write() throws SQLException {
    execute();
    execution.generated(KeyRange.of(statement().getGeneratedKeys()));
    reportWarnings();
    return statement().getLargeUpdateCount();
  }

  @Override
  public boolean reportWarnings() throws SQLException {
    SQLWarning warnings = statement().getWarnings();
    execution.warn(warnings);
    return warnings != null;
  }

  private byte @Nullable [] next() throws SQLException {
    MySqlChannel.RowPackets source = rows;
    if (source == null) {
      return null;
    }
    try {
      byte[] payload = source.next();
      execution.noteArrival();
      if (payload == null) {
        rows = null;
      }
      return payload;
    } catch (SQLException e) {
      rows = null;
      throw LostConnection.isCauseOf(e) ? LostConnection.abort(connection, e) : e;
    }
  }

  @Override
  public void close() throws SQLException {
    try (scope;
        Connector.Scope text = textScope;
        PreparedStatement closing = statement;
        Connector.Scope unsent = pipelined;
        Watchdog watchdog = stopping) {
      boolean killed;
      try {
        skipRemainingRows();
      } finally {
        killed = cancellable && execution.end();
      }
      if (killed) {
        absorbKill(closing);
      }
    }
  }

  /** The protocol has no way to decline rows but to kill the query. */
  private void skipRemainingRows() throws SQLException {
    if (rows != null) {
      Watchdog watchdog = execution.interruptSoon();
      try (watchdog) {
        while (next() != null) {}
      } catch (SQLException e) {
        ignoreInterrupt(e);
      }
    }
  }

  /** An old server applies a late KILL QUERY to the next statement. */
  private void absorbKill(@Nullable Statement killed) throws SQLException {
    if (killed != null) {
      killed.close();
    }
    try (Statement next = connection.createStatement()) {
      next.execute("DO 0");
    } catch (SQLException e) {
      ignoreInterrupt(e);
    }
  }

  private static void ignoreInterrupt(SQLException error) throws SQLException {
    if (!ServerErrors.isKill(error)) {
      throw error;
    }
  }
}
