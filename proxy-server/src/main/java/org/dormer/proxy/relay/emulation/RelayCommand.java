package org.dormer.proxy.relay.emulation;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.dormer.driver.mysql.MySqlChannel;
import org.dormer.driver.mysql.ServerErrors;
import org.dormer.driver.wire.ColumnDefinition;
import org.dormer.driver.wire.PayloadWriter;
import org.dormer.proxy.protocol.OkPacket;
import org.dormer.proxy.relay.upstream.BackendReply;
import org.dormer.proxy.relay.upstream.Upstream;
import org.jspecify.annotations.Nullable;

/** A command that the relay sends over a client's backend connection. */
final class RelayCommand implements MySqlChannel.Command {
  private static final byte[] SHOW_WARNINGS = "SHOW WARNINGS".getBytes(US_ASCII);

  /** Sends a command, and reads up to its first row. */
  interface Sender {
    BackendReply send() throws SQLException;
  }

  private final Upstream upstream;
  private final Sender request;
  private final BackendReply.@Nullable Statement prepared;
  private final OutcomeCollector outcome;
  private final boolean tracked;
  private final Runnable checkCancelled;
  private @Nullable BackendReply answer;

  /**
   * Takes a COM_QUERY, or the COM_STMT_EXECUTE of {@code prepared}.
   *
   * @param tracked whether the client hears of what {@link #execute} changes in the session
   */
  RelayCommand(
      Upstream upstream,
      Sender request,
      BackendReply.@Nullable Statement prepared,
      OutcomeCollector outcome,
      boolean tracked,
      Runnable checkCancelled) {
    this.upstream = upstream;
    this.request = request;
    this.prepared = prepared;
    this.outcome = outcome;
    this.tracked = tracked;
    this.checkCancelled = checkCancelled;
  }

  private BackendReply send() throws SQLException {
    checkCancelled.run(); // The backend forgets a kill that came while it was idle, or preparing.
    answer = request.send();
    return answer;
  }

  @Override
  public Optional<List<ColumnDefinition>> preparedColumns() {
    return Optional.ofNullable(prepared).map(BackendReply.Statement::columns);
  }

  @Override
  public MySqlChannel.Result query() throws SQLException {
    BackendReply rows = send();
    return new MySqlChannel.Result(
        rows.columns(),
        rows.isBinary(),
        () -> {
          PayloadWriter payload = rows.next();
          return payload == null ? null : payload.array();
        });
  }

  @Override
  public List<ColumnDefinition> describe() throws SQLException {
    return send().columns();
  }

  @Override
  public void execute() throws SQLException {
    OkPacket done = send().finish();
    if (tracked) {
      outcome.addStateChanges(done);
    }
  }

  @Override
  public long write() throws SQLException {
    OkPacket done = send().finish();
    outcome.addWrite(done);
    reportWarnings();
    return done.affectedRows();
  }

  /** Keeps what the next query would make the backend forget. */
  @Override
  public boolean reportWarnings() throws SQLException {
    OkPacket done = requireNonNull(answer).finish();
    outcome.addStateChanges(done);
    if (done.warnings() > 0) {
      outcome.addWarnings(
          done.warnings(),
          BackendReply.toQuery(SHOW_WARNINGS, upstream).strings().stream()
              .map(
                  row ->
                      new OutcomeCollector.Condition(
                          row.get(0), Long.parseLong(row.get(1)), row.get(2)))
              .toList());
    }
    return done.warnings() > 0;
  }

  /** To kill a query takes a second connection, and so a password. Its rows are skipped instead. */
  @Override
  public void close() throws SQLException {
    try {
      if (answer != null) {
        answer.skip();
      }
    } catch (SQLException e) {
      if (!ServerErrors.isKill(e)) {
        throw e;
      }
    } finally {
      if (prepared != null) {
        BackendReply.close(prepared, upstream);
      }
    }
  }
}
