package org.dormer.proxy.relay.emulation;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.dormer.driver.mysql.MySqlBackend;
import org.dormer.driver.mysql.MySqlChannel;
import org.dormer.driver.mysql.ParameterLiterals;
import org.dormer.driver.vendor.DriverErrors;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.wire.CharacterSet;
import org.dormer.driver.wire.ColumnDefinition;
import org.dormer.driver.wire.TextCodec;
import org.dormer.proxy.protocol.Parameter;
import org.dormer.proxy.protocol.ReplyWriter;
import org.dormer.proxy.protocol.Status;
import org.dormer.proxy.relay.upstream.BackendReply;
import org.dormer.proxy.relay.upstream.Upstream;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Sql;
import org.jspecify.annotations.Nullable;

/**
 * The channel of the relay: the client's own backend connection, for one statement. It sends
 * nothing until it is first asked, and closing it leaves the session's settings as they were.
 */
final class RelayChannel implements MySqlChannel, AutoCloseable {
  private final Upstream upstream;
  private final ReplyWriter replies;
  private final List<Parameter> parameters;
  private final Execution execution = new Execution(null, List.of());
  private final OutcomeCollector outcome = new OutcomeCollector();
  private final Backend backend = new MySqlBackend(this, execution);
  private @Nullable SessionSettings sessionSettings;

  /** Takes no parameters for a statement that has none bound yet. */
  RelayChannel(Upstream upstream, ReplyWriter replies, List<Parameter> parameters) {
    this.upstream = upstream;
    this.replies = replies;
    this.parameters = parameters;
  }

  Backend backend() {
    return backend;
  }

  Execution execution() {
    return execution;
  }

  OutcomeCollector outcome() {
    return outcome;
  }

  SessionSettings sessionSettings() throws SQLException {
    if (sessionSettings == null) {
      sessionSettings = new SessionSettings(upstream, replies);
    }
    return sessionSettings;
  }

  /** A client that writes its own literals leaves the relay no parameters. */
  @Override
  public boolean bindsOnServer() {
    return true;
  }

  @Override
  public Optional<String> inline(Sql statement) throws SQLException {
    CharacterSet characterSet = sessionSettings().statements();
    boolean escapes = (upstream.status() & Status.NO_BACKSLASH_ESCAPES) == 0;
    List<Optional<String>> literals =
        values(statement).stream().map(value -> value.literal(characterSet, escapes)).toList();
    return Optional.of(ParameterLiterals.substitute(statement, literals))
        .filter(inlined -> inlined.arguments().isEmpty())
        .map(Sql::text);
  }

  @Override
  public Command prepare(Sql statement, boolean cancellable) throws SQLException {
    List<Parameter> values = values(statement);
    BackendReply.Statement prepared = BackendReply.prepare(encode(statement.text()), upstream);
    return command(Parameter.execute(prepared.id(), values), prepared, statement, cancellable);
  }

  @Override
  public Command text(Sql statement, boolean cancellable) throws SQLException {
    String text =
        statement.arguments().isEmpty()
            ? statement.text()
            : inline(statement).orElseThrow(RelayChannel::cannotInline);
    return command(BackendReply.query(encode(text)), null, statement, cancellable);
  }

  private static SQLException cannotInline() {
    return DriverErrors.refusal(
        "The server will not prepare Dormer's query, and a parameter has no literal. Close other"
            + " prepared statements, or bind fewer parameters.");
  }

  private Command command(
      byte[] request,
      BackendReply.@Nullable Statement prepared,
      Sql statement,
      boolean cancellable) {
    // What Dormer sets, it sets back, so a client that tracks the session need not hear of it.
    boolean tracked = !statement.text().startsWith("SET ");
    return new RelayCommand(
        upstream, request, prepared, outcome, tracked, cancellable ? execution::check : () -> {});
  }

  private byte[] encode(String text) throws SQLException {
    return sessionSettings().statements().encode(text);
  }

  private List<Parameter> values(Sql statement) throws SQLException {
    List<Parameter> values = new ArrayList<>();
    // Only SQLite's dialect has arguments of another kind.
    for (Sql.Argument argument : statement.arguments()) {
      values.add(
          parameters.isEmpty()
              ? Parameter.NULL
              : sessionSettings().adapted(parameters.get(((Sql.Parameter) argument).number() - 1)));
    }
    return values;
  }

  @Override
  public TextCodec codec(ColumnDefinition column) throws SQLException {
    return CharacterSet.ofCollation(column.collation())
        .orElseThrow(
            () ->
                DriverErrors.refusal(
                    "Dormer does not know the character set of collation "
                        + column.collation()
                        + ". Set character_set_results to utf8mb4."))
        .codec();
  }

  @Override
  public void close() throws SQLException {
    try (SessionSettings used = sessionSettings) {
      sessionSettings = null;
      if (used != null && execution.stopReason().isPresent()) {
        // An old server applies a KILL QUERY that found it idle to the next statement.
        used.run("DO 0");
      }
    }
  }
}
