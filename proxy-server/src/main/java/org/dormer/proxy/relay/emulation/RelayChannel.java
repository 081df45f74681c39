package org.dormer.proxy.relay.emulation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.net.ProtocolException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.dormer.driver.mysql.MySqlBackend;
import org.dormer.driver.mysql.MySqlChannel;
import org.dormer.driver.mysql.ParameterLiterals;
import org.dormer.driver.mysql.Pipeline;
import org.dormer.driver.vendor.DriverErrors;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.wire.CharacterSet;
import org.dormer.driver.wire.ColumnDefinition;
import org.dormer.driver.wire.ReplyReader;
import org.dormer.driver.wire.TextCodec;
import org.dormer.proxy.protocol.Parameter;
import org.dormer.proxy.protocol.ReplyWriter;
import org.dormer.proxy.protocol.Status;
import org.dormer.proxy.relay.upstream.BackendReply;
import org.dormer.proxy.relay.upstream.Upstream;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Request;
import org.dormer.rewriter.backend.Sql;
import org.jspecify.annotations.Nullable;

/**
 * The channel of the relay: the client's own backend connection, for one statement. It sends
 * nothing until it is first asked, and closing it leaves the session's settings as they were.
 */
final class RelayChannel implements MySqlChannel, AutoCloseable {
  private static final Request SETTINGS = new Request.Probe(Sql.of(SessionSettings.QUERY));

  private final Upstream upstream;
  private final AtomicBoolean plainSession;
  private final ReplyWriter replies;
  private final List<Parameter> parameters;
  private final Execution execution = new Execution(null, List.of());
  private final OutcomeCollector outcome = new OutcomeCollector();
  private final Backend backend = new MySqlBackend(this, execution);
  private @Nullable SessionSettings sessionSettings;

  /**
   * Takes no parameters for a statement that has none bound yet.
   *
   * @param plainSession keeps, from one statement to the next, whether the session's settings
   *     needed no change
   */
  RelayChannel(
      Upstream upstream,
      ReplyWriter replies,
      List<Parameter> parameters,
      AtomicBoolean plainSession) {
    this.plainSession = plainSession;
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
      List<String> row = SessionSettings.read(upstream);
      plainSession.set(SessionSettings.needNoChange(row));
      sessionSettings = new SessionSettings(upstream, replies, row);
    }
    return sessionSettings;
  }

  /** ASCII is the same in every character set, so for that the backend is not asked. */
  String decode(byte[] sql) throws SQLException {
    String bytes = new String(sql, ISO_8859_1);
    return Pipeline.isAscii(bytes) ? bytes : sessionSettings().statements().decode(sql);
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
    byte[] execute = Parameter.execute(prepared.id(), values);
    return command(() -> BackendReply.to(execute, upstream), prepared, statement, cancellable);
  }

  @Override
  public Command text(Sql statement, boolean cancellable) throws SQLException {
    String text =
        statement.arguments().isEmpty()
            ? statement.text()
            : inline(statement).orElseThrow(RelayChannel::cannotInline);
    byte[] query = BackendReply.query(encode(text));
    return command(() -> BackendReply.to(query, upstream), null, statement, cancellable);
  }

  /**
   * The session's settings are asked in the same round trip, if the requests need not know them.
   */
  @Override
  public Optional<Command> textAfter(Pipeline pipeline, Sql statement, boolean cancellable)
      throws SQLException {
    boolean asks =
        sessionSettings == null
            && plainSession.get()
            && pipeline.isAscii()
            && Pipeline.isAscii(statement.text());
    if (asks) {
      pipeline.add(SETTINGS, SessionSettings.QUERY);
    }
    CharacterSet set = asks ? CharacterSet.UTF8MB4 : sessionSettings().statements();
    byte[] query = BackendReply.query(set.encode(statement.text()));
    RelayCommand.Sender sender =
        () -> {
          try {
            return upstream.request(pipeline, set::encode, query);
          } finally {
            if (asks) {
              adoptSettings(pipeline);
            }
          }
        };
    return Optional.of(command(sender, null, statement, cancellable));
  }

  private void adoptSettings(Pipeline pipeline) throws SQLException {
    List<String> row = List.of();
    if (pipeline.reply(SETTINGS).orElse(null) instanceof ReplyReader.Completed done
        && !done.rows().isEmpty()) {
      try {
        row = BackendReply.strings(done.rows().get(0));
      } catch (ProtocolException e) {
        // They are asked again by themselves, and then the error is dealt with.
      }
    }
    if (!row.isEmpty() && SessionSettings.needNoChange(row)) {
      sessionSettings = new SessionSettings(upstream, replies, row);
    } else {
      pipeline.reject();
    }
  }

  @Override
  public SQLException error(ReplyReader.Failed reply) {
    return new SQLException(reply.message(), reply.state(), reply.code());
  }

  private static SQLException cannotInline() {
    return DriverErrors.refusal(
        "The server will not prepare Dormer's query, and a parameter has no literal. Close other"
            + " prepared statements, or bind fewer parameters.");
  }

  private Command command(
      RelayCommand.Sender request,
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
