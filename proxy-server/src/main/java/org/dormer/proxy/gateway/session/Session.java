package org.dormer.proxy.gateway.session;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.dormer.proxy.gateway.database.Cancellation;
import org.dormer.proxy.gateway.database.ClientConnection;
import org.dormer.proxy.gateway.database.Database;
import org.dormer.proxy.gateway.database.Runner;
import org.dormer.proxy.gateway.statement.ClientStatement;
import org.dormer.proxy.gateway.statement.Failure;
import org.dormer.proxy.gateway.statement.Translation;
import org.dormer.proxy.gateway.statement.Words;
import org.dormer.proxy.protocol.CharacterSet;
import org.dormer.proxy.protocol.Ok;
import org.dormer.proxy.protocol.Parameter;
import org.dormer.proxy.protocol.Prepared;
import org.dormer.proxy.protocol.PreparedStatements;
import org.dormer.proxy.protocol.Reply;
import org.dormer.proxy.server.Client;
import org.dormer.proxy.server.Reporter;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.syntax.Grammar;
import org.jspecify.annotations.Nullable;

/** All the state that a client builds up between a login and the next, or a reset. */
public final class Session implements AutoCloseable {
  /** Frameworks send window functions only to a server that reports 8.0. */
  public static final String VERSION = "8.0.36-dormer";

  private static final Set<String> OWN_STATEMENTS =
      Grammar.words("SET SHOW DESCRIBE DESC USE BEGIN START COMMIT KILL");

  /** MySQL's default for max_prepared_stmt_count. */
  private static final int MOST_PREPARED = 16_382;

  private final Client client;
  private final Identity identity;
  private final ClientConnection connection;
  private final Runner runner;
  private final Variables variables;
  private final PreparedStatements prepared;
  private int lastPreparedId;
  private long preparedBytes;
  private long lastInsertId;

  public Session(
      Client client,
      Identity identity,
      CharacterSet charset,
      Database database,
      Cancellation cancellation) {
    this.client = client;
    this.identity = identity;
    connection = new ClientConnection(database);
    runner = new Runner(connection, cancellation);
    variables = new Variables(connection, client.replies(), charset);
    prepared = new PreparedStatements(client.replies(), client.settings().maxStatementBytes());
  }

  public ClientConnection connection() {
    return connection;
  }

  public void use(byte[] name) throws SQLException {
    connection.database().checkName(variables.clientCharset().decode(name));
  }

  public Reply query(byte[] sql) throws SQLException {
    ClientStatement statement = read(sql);
    return isOwn(statement) ? answer(statement) : run(translate(statement), List.of());
  }

  /** Answers a COM_STMT_PREPARE. */
  public void prepare(byte[] sql) throws IOException, SQLException {
    int limit = client.settings().maxStatementBytes();
    if (prepared.size() == MOST_PREPARED || preparedBytes + sql.length > limit) {
      throw Failure.TOO_MANY_STATEMENTS.because(
          "A connection can hold %d prepared statements, of %d bytes together."
              .formatted(MOST_PREPARED, limit));
    }
    ClientStatement statement = read(sql);
    if (statement.parameterCount() > 0xffff) {
      throw Failure.UNSUPPORTED.because("A prepared statement can have 65535 parameters.");
    }
    Translation translation = isOwn(statement) ? null : translate(statement);
    List<Column> columns = translation == null ? List.of() : runner.describe(translation);
    preparedBytes += sql.length;
    prepared.add(
        ++lastPreparedId,
        new Statement(statement, translation, columns, sql.length),
        connection.status());
  }

  /** Answers a command that names a prepared statement. */
  public void handlePrepared(byte[] command) throws IOException, SQLException {
    prepared.handle(command, connection.status());
  }

  private ClientStatement read(byte[] sql) throws SQLException {
    return new ClientStatement(sql, variables.clientCharset(), connection.database().flavor());
  }

  private Translation translate(ClientStatement statement) throws SQLException {
    return new Translation(statement, connection.database().flavor());
  }

  private static boolean isOwn(ClientStatement statement) {
    return statement.get(0).isAny(OWN_STATEMENTS)
        || (statement.get(0).is("ROLLBACK") && !statement.has("TO"))
        || SessionQuery.is(statement);
  }

  private Reply run(Translation translation, List<@Nullable Object> values) throws SQLException {
    if (translation.statement().get(0).is("SAVEPOINT")
        && connection.autocommit()
        && !connection.inTransaction()) {
      return Ok.of(connection.status()); // As in MySQL. SQLite would start a transaction.
    }
    Reply reply = runAndReport(translation, values);
    if (reply instanceof Ok ok && ok.lastInsertId() != 0) {
      lastInsertId = ok.lastInsertId();
    }
    return reply;
  }

  private Reply runAndReport(Translation translation, List<@Nullable Object> values)
      throws SQLException {
    Reporter reporter = new Reporter(identity.connectionId(), client.events());
    try {
      Reply reply = runner.run(translation, values, variables.selectLimit());
      return runner.figures().map(figures -> reporter.succeeded(figures, reply)).orElse(reply);
    } catch (SQLException e) {
      runner.figures().ifPresent(figures -> reporter.failed(figures, e));
      throw e;
    } finally {
      if (runner.figures().isEmpty()) {
        client.events().passedThrough();
      }
    }
  }

  private Reply answer(ClientStatement statement) throws SQLException {
    Words words = new Words(statement);
    if (words.take("SELECT")) {
      return new SessionQuery(words, connection, variables, identity, lastInsertId).run();
    } else if (words.take("SHOW")) {
      return new ShowStatement(words, connection, variables).show();
    } else if (words.take("DESCRIBE") || words.take("DESC")) {
      return new ShowStatement(words, connection, variables).columns(false);
    } else if (words.take("SET")) {
      new SetStatement(words, variables, connection.database().flavor()).run();
    } else if (words.take("USE")) {
      connection.database().checkName(words.text());
      words.expectEnd();
    } else if (words.take("KILL")) {
      boolean onlyQuery = !words.take("CONNECTION") && words.take("QUERY");
      long id = words.number();
      words.expectEnd();
      identity.kill(id, onlyQuery);
    } else {
      new TransactionStatement(words, connection).run();
    }
    return Ok.of(connection.status());
  }

  @Override
  public void close() throws SQLException {
    prepared.close();
    connection.close();
  }

  /** Without a translation, it is one of the gateway's own. */
  private final class Statement implements Prepared {
    private final ClientStatement source;
    private final @Nullable Translation translation;
    private final List<Column> columns;
    private final int bytes;

    Statement(
        ClientStatement source,
        @Nullable Translation translation,
        List<Column> columns,
        int bytes) {
      this.source = source;
      this.translation = translation;
      this.columns = columns;
      this.bytes = bytes;
    }

    @Override
    public int parameterCount() {
      return source.parameterCount();
    }

    @Override
    public List<Column> columns() {
      return columns;
    }

    @Override
    public Reply execute(List<Parameter> parameters, boolean cursor)
        throws IOException, SQLException {
      List<@Nullable Object> values = new ArrayList<>();
      for (Parameter parameter : parameters) {
        values.add(parameter.value(variables.clientCharset()));
      }
      return translation == null ? answer(source) : run(translation, values);
    }

    @Override
    public void close() {
      preparedBytes -= bytes;
    }
  }
}
