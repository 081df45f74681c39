package org.dormer.proxy.relay.emulation;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.dormer.driver.vendor.BatchedRows;
import org.dormer.driver.vendor.Errors;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.wire.ColumnDefinition;
import org.dormer.driver.wire.PayloadWriter;
import org.dormer.driver.wire.PreparedErrors;
import org.dormer.driver.wire.RowDecoder;
import org.dormer.driver.wire.ValueDecoder;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.proxy.protocol.CharacterSet;
import org.dormer.proxy.protocol.Ok;
import org.dormer.proxy.protocol.Parameter;
import org.dormer.proxy.protocol.Replies;
import org.dormer.proxy.relay.upstream.Answer;
import org.dormer.proxy.relay.upstream.Upstream;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.jspecify.annotations.Nullable;

/**
 * Runs the backend queries of one statement over the client's own connection. It sends nothing
 * until it is first asked, and closing it leaves the session's settings as they were.
 */
final class RelayBackend implements Backend, AutoCloseable {
  private static final byte[] SHOW_WARNINGS = "SHOW WARNINGS".getBytes(US_ASCII);

  private final Upstream upstream;
  private final Replies replies;
  private final List<Parameter> parameters;
  private final Execution execution = new Execution(null, List.of());
  private final Effects effects = new Effects();
  private @Nullable Environment environment;

  private interface Step<T> {
    T run() throws SQLException;
  }

  /** A query under way, and the prepared statement behind it if it has one. */
  private record Started(Answer answer, Answer.@Nullable Statement statement) {}

  /** Takes no parameters for a statement that has none bound yet. */
  RelayBackend(Upstream upstream, Replies replies, List<Parameter> parameters) {
    this.upstream = upstream;
    this.replies = replies;
    this.parameters = parameters;
  }

  Execution execution() {
    return execution;
  }

  Effects effects() {
    return effects;
  }

  Environment environment() throws SQLException {
    if (environment == null) {
      environment = new Environment(upstream, replies);
    }
    return environment;
  }

  @Override
  public List<Column> describe(Sql query) {
    return attempt(
        () -> {
          List<Column> columns = new ArrayList<>();
          for (ColumnDefinition column : definitions(query)) {
            columns.add(
                new Column(
                    column.name(),
                    column.dataType(column.length() / characterSet(column).widest()),
                    column));
          }
          return columns;
        });
  }

  /** Preparing reads no rows, but only an execution knows the types of parameters. */
  private List<ColumnDefinition> definitions(Sql query) throws SQLException {
    Answer.Statement statement = prepare(query);
    try {
      if (statement != null && query.arguments().isEmpty()) {
        return statement.columns();
      }
      Answer answer = send(query, statement);
      answer.skip();
      return answer.columns();
    } finally {
      release(statement);
    }
  }

  @Override
  public Rows read(Sql query, List<DataType> types, long likelyRows) {
    return attempt(
        () -> {
          try {
            return rows(start(query, RowDecoder.prefersBinary(types, likelyRows)), types, true);
          } catch (SQLException e) {
            if (!PreparedErrors.mayBeLostColumn(e)) {
              throw e;
            }
            return rows(start(query, false), types, true);
          }
        });
  }

  @Override
  public Rows probe(Sql query, List<DataType> types) {
    return attempt(() -> rows(start(query, false), types, false));
  }

  @Override
  public void execute(Sql statement) {
    try {
      Ok done =
          statement.arguments().isEmpty()
              ? environment().run(statement.text())
              : finish(start(statement, false));
      // What Dormer sets, it sets back, so a client that tracks the session need not hear of it.
      if (!statement.text().startsWith("SET ")) {
        effects.addStateChanges(done);
      }
    } catch (SQLException e) {
      throw new BackendException(e);
    }
  }

  @Override
  public long write(Sql statement) {
    return attempt(
        () -> {
          Ok done = finish(start(statement, false));
          effects.addWrite(done);
          record(done);
          return done.affectedRows();
        });
  }

  @Override
  public void close() throws SQLException {
    try (Environment used = environment) {
      environment = null;
      if (used != null && execution.stopReason().isPresent()) {
        // An old server holds a kill that found it idle against the next statement.
        used.run("DO 0");
      }
    }
  }

  private <T> T attempt(Step<T> step) {
    execution.check();
    try {
      return step.run();
    } catch (SQLException e) {
      throw execution.failure(e);
    }
  }

  private Started start(Sql query, boolean preferBinary) throws SQLException {
    Answer.Statement statement =
        preferBinary || !query.arguments().isEmpty() ? prepare(query) : null;
    try {
      return new Started(send(query, statement), statement);
    } catch (SQLException e) {
      release(statement);
      throw e;
    }
  }

  /** Null if the query has to go as text. */
  private Answer.@Nullable Statement prepare(Sql query) throws SQLException {
    try {
      return Answer.prepare(environment().statements().encode(query.text()), upstream);
    } catch (SQLException e) {
      if (query.arguments().isEmpty() && PreparedErrors.declinesToPrepare(e)) {
        return null;
      }
      throw e;
    }
  }

  private Answer send(Sql query, Answer.@Nullable Statement statement) throws SQLException {
    // The backend forgets a kill that came while it was idle, or preparing.
    Optional<SQLException> stopped = execution.stopReason();
    if (stopped.isPresent()) {
      throw stopped.get();
    }
    if (statement == null) {
      return Answer.toQuery(environment().statements().encode(query.text()), upstream);
    }
    // Only SQLite's dialect has arguments of another kind.
    List<Parameter> values = new ArrayList<>();
    for (Sql.Argument argument : query.arguments()) {
      values.add(
          parameters.isEmpty()
              ? Parameter.NULL
              : environment().adapted(parameters.get(((Sql.Parameter) argument).number() - 1)));
    }
    return Answer.to(Parameter.execute(statement.id(), values), upstream);
  }

  private Ok finish(Started query) throws SQLException {
    try {
      return query.answer.finish();
    } finally {
      release(query.statement);
    }
  }

  private void release(Answer.@Nullable Statement statement) {
    if (statement != null) {
      Answer.close(statement, upstream);
    }
  }

  /** Keeps what the next query would make the backend forget. */
  private void record(Ok step) throws SQLException {
    effects.addStateChanges(step);
    if (step.warnings() > 0) {
      effects.addWarnings(
          step.warnings(),
          Answer.toQuery(SHOW_WARNINGS, upstream).strings().stream()
              .map(row -> new Effects.Condition(row.get(0), Long.parseLong(row.get(1)), row.get(2)))
              .toList());
    }
  }

  private Rows rows(Started query, List<DataType> types, boolean keepsWarnings)
      throws SQLException {
    try {
      List<ColumnDefinition> columns = query.answer.columns();
      if (!types.isEmpty() && columns.size() != types.size()) {
        throw Errors.changedColumns("it has other columns");
      }
      List<ValueDecoder> decoders = new ArrayList<>();
      for (DataType type : types) {
        ColumnDefinition column = columns.get(decoders.size());
        decoders.add(new ValueDecoder(column, characterSet(column).codec(), type));
      }
      return new Pulled(
          query, new RowDecoder(decoders, query.answer.isBinary()), types.size(), keepsWarnings);
    } catch (SQLException e) {
      finish(query);
      throw e;
    }
  }

  private static CharacterSet characterSet(ColumnDefinition column) throws SQLException {
    return CharacterSet.ofCollation(column.collation())
        .orElseThrow(
            () ->
                Errors.refusal(
                    "Dormer does not know the character set of `"
                        + column.name()
                        + "`. Set character_set_results to utf8mb4."));
  }

  private final class Pulled extends BatchedRows {
    private final Started query;
    private final RowDecoder decoder;
    private final boolean keepsWarnings;

    Pulled(Started query, RowDecoder decoder, int width, boolean keepsWarnings) {
      super(RelayBackend.this.execution, width);
      this.query = query;
      this.decoder = decoder;
      this.keepsWarnings = keepsWarnings;
    }

    @Override
    protected long readRow(Vector[] columns) throws SQLException {
      PayloadWriter payload = query.answer.next();
      return payload == null ? END : decoder.decode(payload.array(), columns);
    }

    /**
     * To kill a query takes a second connection, and so a password. Its rows are skipped instead.
     */
    @Override
    protected void release(boolean exhausted) throws SQLException {
      try {
        if (exhausted && keepsWarnings) {
          record(query.answer.finish());
        }
        query.answer.skip();
      } catch (SQLException e) {
        if (exhausted || e.getErrorCode() != Running.QUERY_INTERRUPTED) {
          throw e;
        }
      } finally {
        RelayBackend.this.release(query.statement);
      }
    }
  }
}
