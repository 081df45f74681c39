package org.dormer.proxy.gateway.session;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.dormer.driver.wire.CharacterSet;
import org.dormer.proxy.gateway.catalog.CatalogQuery;
import org.dormer.proxy.gateway.database.Cancellation;
import org.dormer.proxy.gateway.database.ClientConnection;
import org.dormer.proxy.gateway.database.Database;
import org.dormer.proxy.gateway.database.GatewayExecutor;
import org.dormer.proxy.gateway.statement.ClientStatement;
import org.dormer.proxy.gateway.statement.DatabaseKind;
import org.dormer.proxy.gateway.statement.StatementMemory;
import org.dormer.proxy.gateway.statement.TokenCursor;
import org.dormer.proxy.gateway.statement.TranslatedStatement;
import org.dormer.proxy.protocol.EmulatedStatement;
import org.dormer.proxy.protocol.OkPacket;
import org.dormer.proxy.protocol.Parameter;
import org.dormer.proxy.protocol.PreparedStatements;
import org.dormer.proxy.protocol.Reply;
import org.dormer.proxy.server.Client;
import org.dormer.proxy.server.Reporter;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Token;
import org.jspecify.annotations.Nullable;

/** A client's session state, from a login until the next login or reset. */
public final class GatewaySession implements AutoCloseable {
  /** Frameworks send window functions only to a server that reports 8.0. */
  public static final String VERSION = "8.0.36-dormer";

  private static final Set<String> OWN_STATEMENTS =
      Grammar.words("SET SHOW DESCRIBE DESC USE BEGIN START COMMIT KILL");

  private final Client client;
  private final Identity identity;
  private final ClientConnection connection;
  private final GatewayExecutor executor;
  private final SystemVariables variables;
  private final PreparedStatements prepared;
  private final StatementMemory preparedMemory = StatementMemory.forPrepared();

  /** Apart, so that however much stays prepared, there is room to read a COMMIT. */
  private final StatementMemory queryMemory = StatementMemory.forQueries();

  private int lastPreparedId;
  private long lastInsertId;

  public GatewaySession(
      Client client,
      Identity identity,
      CharacterSet charset,
      Database database,
      Cancellation cancellation) {
    this.client = client;
    this.identity = identity;
    connection = new ClientConnection(database);
    executor = new GatewayExecutor(connection, cancellation);
    variables = new SystemVariables(connection, client.replies(), charset);
    prepared = new PreparedStatements(client.replies(), client.settings().maxStatementBytes());
  }

  public ClientConnection connection() {
    return connection;
  }

  public void use(byte[] name) throws SQLException {
    connection.database().checkName(variables.clientCharset().decode(name));
  }

  public Reply query(byte[] sql) throws SQLException {
    try (StatementMemory.Admitted admitted = read(sql, queryMemory)) {
      return responderFor(admitted.statement()).run(List.of());
    }
  }

  /** Answers a COM_STMT_PREPARE. */
  public void prepare(byte[] sql) throws IOException, SQLException {
    prepared.checkRoom(sql.length);
    StatementMemory.Admitted admitted = read(sql, preparedMemory);
    Statement statement;
    try {
      PreparedStatements.checkParameterCount(admitted.statement().parameterCount());
      Responder responder = responderFor(admitted.statement());
      statement = new Statement(admitted, responder, responder.describe());
    } catch (SQLException e) {
      admitted.close();
      throw e;
    }
    prepared.add(++lastPreparedId, statement, sql.length, connection.status());
  }

  /** Answers a command that names a prepared statement. */
  public void handlePrepared(byte[] command) throws IOException, SQLException {
    prepared.handle(command, connection.status());
  }

  private StatementMemory.Admitted read(byte[] sql, StatementMemory memory) throws SQLException {
    return memory.admit(sql, variables.clientCharset(), connection.database().databaseKind());
  }

  /** Decides who answers: the gateway itself, its information_schema, or the database. */
  private Responder responderFor(ClientStatement statement) throws SQLException {
    Database database = connection.database();
    if (isOwn(statement)) {
      return values -> answer(statement);
    }
    Optional<CatalogQuery> catalog =
        database.databaseKind() == DatabaseKind.MYSQL
            ? Optional.empty()
            : CatalogQuery.of(statement, database.name());
    if (catalog.isPresent()) {
      return values -> executor.run(catalog.get(), values, variables.selectLimit());
    }
    TranslatedStatement translation = new TranslatedStatement(statement, database.databaseKind());
    return new Responder() {
      @Override
      public Reply run(List<@Nullable Object> values) throws SQLException {
        return runInDatabase(translation, values);
      }

      @Override
      public List<Column> describe() throws SQLException {
        return executor.describe(translation);
      }
    };
  }

  private boolean isOwn(ClientStatement statement) {
    return statement.get(0).isAny(OWN_STATEMENTS)
        || (statement.get(0).is("ROLLBACK") && !statement.has("TO"))
        || SessionQuery.is(statement)
        || (connection.database().databaseKind() == DatabaseKind.STANDARD && isPing(statement));
  }

  /** Pools test a connection with SELECT 1, which standard SQL does not have. */
  private static boolean isPing(ClientStatement statement) {
    return statement.size() == 2
        && statement.get(0).is("SELECT")
        && statement.get(1).type() == Token.Type.NUMBER
        && statement.get(1).text().equals("1");
  }

  private Reply runInDatabase(TranslatedStatement translation, List<@Nullable Object> values)
      throws SQLException {
    if (translation.statement().get(0).is("SAVEPOINT")
        && connection.autocommit()
        && !connection.inTransaction()) {
      return OkPacket.of(connection.status()); // As in MySQL. SQLite would start a transaction.
    }
    Reply reply = runAndReport(translation, values);
    if (reply instanceof OkPacket ok && ok.lastInsertId() != 0) {
      lastInsertId = ok.lastInsertId();
    }
    return reply;
  }

  private Reply runAndReport(TranslatedStatement translation, List<@Nullable Object> values)
      throws SQLException {
    Reporter reporter = new Reporter(identity.connectionId(), client.events());
    try {
      Reply reply = executor.run(translation, values, variables.selectLimit());
      return executor.stats().map(stats -> reporter.succeeded(stats, reply)).orElse(reply);
    } catch (SQLException e) {
      executor.stats().ifPresent(stats -> reporter.failed(stats, e));
      throw e;
    } finally {
      if (executor.stats().isEmpty()) {
        client.events().passedThrough();
      }
    }
  }

  private Reply answer(ClientStatement statement) throws SQLException {
    TokenCursor words = new TokenCursor(statement);
    if (words.take("SELECT")) {
      return new SessionQuery(words, connection, variables, identity, lastInsertId).run();
    } else if (words.take("SHOW")) {
      return new ShowStatement(words, connection, variables).show();
    } else if (words.take("DESCRIBE") || words.take("DESC")) {
      return new ShowStatement(words, connection, variables).columns(false);
    } else if (words.take("SET")) {
      new SetStatement(words, variables, connection.database().databaseKind()).run();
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
    return OkPacket.of(connection.status());
  }

  @Override
  public void close() throws SQLException {
    prepared.close();
    preparedMemory.clear();
    queryMemory.clear();
    connection.close();
  }

  private interface Responder {
    Reply run(List<@Nullable Object> values) throws SQLException;

    /** The columns, as far as they are known before an execution. */
    default List<Column> describe() throws SQLException {
      return List.of();
    }
  }

  private final class Statement implements EmulatedStatement {
    private final StatementMemory.Admitted admitted;
    private final Responder responder;
    private final List<Column> columns;

    Statement(StatementMemory.Admitted admitted, Responder responder, List<Column> columns) {
      this.admitted = admitted;
      this.responder = responder;
      this.columns = columns;
    }

    @Override
    public int parameterCount() {
      return admitted.statement().parameterCount();
    }

    @Override
    public List<Column> columns() {
      return columns;
    }

    @Override
    public Reply execute(List<Parameter> parameters) throws IOException, SQLException {
      List<@Nullable Object> values = new ArrayList<>();
      for (Parameter parameter : parameters) {
        values.add(parameter.value(variables.clientCharset()));
      }
      return responder.run(values);
    }

    @Override
    public void close() {
      admitted.close();
    }
  }
}
