package org.dormer.driver.mysql;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.dormer.driver.mysql.MySqlChannel.Command;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.wire.ColumnDefinition;
import org.dormer.driver.wire.RowDecoder;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.PackedTime;
import org.dormer.rewriter.backend.Request;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.backend.TransactionState;

/**
 * Runs backend queries on MySQL or MariaDB, for the driver and the relay alike.
 *
 * <p>A bound parameter can have another type than its literal, so each travels the way that the
 * caller sent it. Otherwise a query is prepared only if the binary protocol is worth a round trip.
 * What the server cannot do with a prepared statement is done as text.
 */
public final class MySqlBackend implements Backend {
  private enum Protocol {
    /** Prepared, if the server will do that. */
    BINARY,
    /** Prepared only in order to bind the caller's parameters. */
    CHEAPEST,
    TEXT
  }

  private interface Use<T> {
    /** Must close the command, or return something that will. */
    T apply(Command command) throws SQLException;
  }

  private final MySqlChannel channel;
  private final Execution execution;
  private final SentAhead ahead;

  /** Whether the latest read may have warned. Its rows are not kept, since one may be large. */
  private AtomicBoolean warned = new AtomicBoolean(true);

  public MySqlBackend(MySqlChannel channel, Execution execution) {
    this.channel = channel;
    this.execution = execution;
    ahead = new SentAhead(channel);
  }

  @Override
  public void pipeline(List<Request> requests) {
    try {
      ahead.send(requests);
    } catch (SQLException e) {
      throw failure(channel, execution, e);
    }
  }

  @Override
  public boolean mayHaveWarned() {
    return warned.get();
  }

  @Override
  public TransactionState transaction() {
    return ahead.autocommits() ? TransactionState.AUTOCOMMIT : TransactionState.OPEN;
  }

  @Override
  public List<Column> describe(Sql query) {
    try {
      return ahead
          .columns(query)
          .map(MySqlBackend::asColumns)
          .orElseGet(() -> describe(query, Protocol.BINARY));
    } catch (SQLException e) {
      throw failure(channel, execution, e);
    }
  }

  private List<Column> describe(Sql query, Protocol protocol) {
    return asColumns(run(query, protocol, command -> columns(query, command)));
  }

  private static List<Column> asColumns(List<ColumnDefinition> definitions) {
    return definitions.stream()
        .map(column -> new Column(column.name(), column.dataType(), column))
        .toList();
  }

  /** Preparing reads no rows, but only an execution knows the types of bound parameters. */
  private List<ColumnDefinition> columns(Sql query, Command command) throws SQLException {
    try (command) {
      Optional<List<ColumnDefinition>> prepared =
          bindsOnServer(query) ? Optional.empty() : command.preparedColumns();
      return prepared.isPresent() ? prepared.get() : command.describe();
    }
  }

  @Override
  public Rows read(Sql query, List<DataType> types, long likelyRows) {
    boolean binary = RowDecoder.prefersBinary(types, likelyRows);
    return rows(
        new Request.Read(query, types, likelyRows),
        binary ? Protocol.BINARY : Protocol.CHEAPEST,
        types);
  }

  @Override
  public Rows probe(Sql query, List<DataType> types) {
    return rows(new Request.Probe(query), Protocol.CHEAPEST, types);
  }

  private Rows rows(Request request, Protocol protocol, List<DataType> types) {
    try {
      OpenQuery query = ahead.query(request).orElse(null);
      if (query == null) {
        query = retryingAsText(request.sql(), protocol, true, MySqlBackend::query);
      }
      try {
        MySqlRows rows =
            new MySqlRows(channel, execution, query, types, request instanceof Request.Read);
        warned = rows.mayHaveWarned();
        return rows;
      } catch (SQLException | RuntimeException e) {
        try (Command failed = query.command()) {
          throw e;
        }
      }
    } catch (SQLException e) {
      throw failure(channel, execution, e);
    }
  }

  private static OpenQuery query(Command command) throws SQLException {
    try {
      return new OpenQuery(command.query(), command);
    } catch (SQLException | RuntimeException e) {
      try (command) {
        throw e;
      }
    }
  }

  /**
   * A statement that others have followed in a pipeline is not repeated, which would reorder them.
   */
  @Override
  public void execute(Sql statement) {
    IdempotentStatements.Sender sender =
        () -> {
          if (!ahead.executed(statement)) {
            retryingAsText(statement, Protocol.CHEAPEST, false, MySqlBackend::complete);
          }
        };
    try {
      if (ahead.isFollowed(statement)) {
        sender.send();
      } else {
        IdempotentStatements.retryIfKilled(statement.text(), sender);
      }
    } catch (SQLException e) {
      throw exception(channel.failed(e));
    }
  }

  @Override
  public void await(Sql statement) {
    pipeline(List.of());
    run(statement, Protocol.CHEAPEST, MySqlBackend::complete);
  }

  private static Command complete(Command command) throws SQLException {
    try (command) {
      command.execute();
      return command;
    }
  }

  /** It is never sent twice, since a trigger may fail after rows have changed. */
  @Override
  public long write(Sql statement) {
    pipeline(List.of());
    try (Command command = open(statement, Protocol.CHEAPEST, true)) {
      return command.write();
    } catch (SQLException e) {
      throw failure(channel, execution, e);
    }
  }

  private <T> T run(Sql query, Protocol protocol, Use<T> use) {
    try {
      return retryingAsText(query, protocol, true, use);
    } catch (SQLException e) {
      throw failure(channel, execution, e);
    }
  }

  /** Tries again as text if the server may have failed at a query only because it was prepared. */
  private <T> T retryingAsText(Sql query, Protocol protocol, boolean cancellable, Use<T> use)
      throws SQLException {
    try {
      return use.apply(open(query, protocol, cancellable));
    } catch (SQLException e) {
      if (!ServerErrors.mayBeLostColumn(e) || toPrepare(query, protocol).isEmpty()) {
        throw e;
      }
      Sql text = bindsOnServer(query) ? keepingTypes(query).orElseThrow(() -> e) : query;
      return use.apply(open(text, Protocol.TEXT, cancellable));
    }
  }

  private Command open(Sql statement, Protocol protocol, boolean cancellable) throws SQLException {
    if (cancellable) {
      execution.check();
    }
    Optional<Sql> prepared = toPrepare(statement, protocol);
    try {
      if (prepared.isPresent()) {
        return channel.prepare(prepared.get(), cancellable);
      }
    } catch (SQLException e) {
      if (!ServerErrors.declinesToPrepare(e.getErrorCode())) {
        throw e;
      }
    }
    return channel.text(statement, cancellable);
  }

  /** Empty for a statement that goes as text. */
  private Optional<Sql> toPrepare(Sql statement, Protocol protocol) throws SQLException {
    if (protocol == Protocol.TEXT || (protocol == Protocol.CHEAPEST && !bindsOnServer(statement))) {
      return Optional.empty();
    }
    return statement.arguments().isEmpty() || channel.bindsOnServer()
        ? Optional.of(statement)
        : channel.inline(statement).map(Sql::of);
  }

  private boolean bindsOnServer(Sql query) throws SQLException {
    return !query.arguments().isEmpty() && channel.bindsOnServer();
  }

  /**
   * The query with a typed literal for each parameter whose usual one would be another kind of
   * value: a vendor's driver writes a date as a string, and a DOUBLE as a DECIMAL.
   */
  private Optional<Sql> keepingTypes(Sql query) {
    List<Optional<String>> literals = new ArrayList<>();
    List<Sql.Argument> arguments = query.arguments();
    Sql all = select(arguments);
    List<Column> bound = describe(all, Protocol.BINARY);
    List<Column> written = describe(all, Protocol.TEXT);
    for (int i = 0; i < bound.size(); i++) {
      DataType type = bound.get(i).type();
      boolean differs = type.encoding() != written.get(i).type().encoding();
      literals.add(differs ? typedLiteral(arguments.get(i), type) : Optional.empty());
      if (differs && literals.get(i).isEmpty()) {
        return Optional.empty();
      }
    }
    return Optional.of(ParameterLiterals.substitute(query, literals));
  }

  private Optional<String> typedLiteral(Sql.Argument argument, DataType type) {
    try (Rows rows = probe(select(List.of(argument)), List.of(type))) {
      Vector value = requireNonNull(rows.next()).column(0);
      if (value.isNull(0)) {
        return Optional.of("NULL");
      }
      return switch (type.encoding()) {
        case REAL -> ParameterLiterals.ofDouble(value.real(0));
        case DATE_TIME, TIME -> {
          SqlType keyword = type.name() == SqlType.DATETIME ? SqlType.TIMESTAMP : type.name();
          yield Optional.of(keyword + " '" + PackedTime.format(value.integer(0), type) + "'");
        }
        default -> Optional.empty();
      };
    }
  }

  private static Sql select(List<Sql.Argument> arguments) {
    return Sql.words("SELECT", Sql.join(", ", arguments.stream().map(Sql::of).toList()), "LIMIT 1");
  }

  /** After a cancel, the server's error only reflects the kill, so the reason takes its place. */
  static BackendException failure(MySqlChannel channel, Execution execution, SQLException error) {
    SQLException reported = channel.failed(error);
    return exception(execution.stopReason().orElse(reported));
  }

  private static BackendException exception(SQLException error) {
    return new BackendException(error, ServerErrors.isTimeout(error));
  }
}
