package org.dormer.driver.mysql.connector;

import java.io.ByteArrayOutputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.nio.charset.Charset;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.dormer.driver.mysql.IdempotentStatements;
import org.dormer.driver.mysql.MySqlChannel.RowPackets;
import org.dormer.driver.vendor.Internals;
import org.dormer.driver.wire.ColumnDefinition;
import org.dormer.driver.wire.TextCodec;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.SqlType;
import org.jspecify.annotations.Nullable;

/** What the two generations of MySQL Connector/J share. They differ mostly in names. */
abstract sealed class ConnectorJ implements Connector permits ConnectorJ5, ConnectorJ8 {
  private static final int DEADLOCK = 1213;
  private static final Pattern UTF8_OR_NONE = Pattern.compile("(?i)utf-?8(mb4)?|null");

  /**
   * A generation's classes, each without the common prefix.
   *
   * @param database the connection's property that holds the current database
   */
  record Names(
      String prefix,
      String connection,
      String statement,
      String serverPrepared,
      String cancelled,
      String resultSet,
      String row,
      String packet,
      String database) {}

  private final Connection connection;
  private final Names names;
  private final Map<String, Class<?>> types = new ConcurrentHashMap<>();
  private @Nullable KillControl control;

  ConnectorJ(Connection connection, Names names) {
    this.connection = connection;
    this.names = names;
  }

  abstract @Nullable Object option(String name) throws SQLException;

  abstract void setOption(String name, @Nullable Object value) throws SQLException;

  /** The database that was current when a statement was made, and in which it runs. */
  abstract @Nullable Object databaseOf(Statement statement) throws SQLException;

  abstract AtomicBoolean executingFlag(Statement statement) throws SQLException;

  /** The driver's iterator over the rows of a streamed result. */
  abstract Object rowSource(ResultSet result) throws SQLException;

  /** What JDBC would throw for a failure of a {@link #rowSource}. */
  abstract SQLException translate(RuntimeException failure) throws SQLException;

  /** The link to the server. A connection with several hosts has one for each. */
  abstract Object session() throws SQLException;

  /** A new connection to the host of a {@link #session}. */
  abstract Connection connectLike(Object session) throws SQLException;

  /** The name of the Java character set for a collation's number. */
  abstract String encodingOf(int collation) throws SQLException;

  /** A row of the driver's that reads its values from the array whenever it is asked. */
  abstract Object row(byte[] @Nullable [] values, boolean binary) throws SQLException;

  abstract ResultSet result(
      List<ColumnDefinition> columns, List<Object> rows, boolean binary, int resultSetType)
      throws SQLException;

  @Override
  public Scope enter(@Nullable Statement caller) throws SQLException {
    Object current = Internals.call(vendor(), "get" + names.database());
    Object home = caller == null ? null : databaseOf(caller);
    boolean away = home != null && !home.equals("") && !home.equals(current);
    if (away) {
      Internals.call(vendor(), "set" + names.database(), home);
    }
    // The first costs two round trips, and overwrites the session's own net_write_timeout.
    Scope timeout = override("netTimeoutForStreamingResults", 0);
    Scope cache = override("cacheResultSetMetadata", false);
    return () -> {
      timeout.close();
      cache.close();
      if (away) {
        Internals.call(vendor(), "set" + names.database(), current);
      }
    };
  }

  @Override
  public Scope losslessText() throws SQLException {
    if (receivesLosslessText()) {
      return () -> {};
    }
    String before;
    try (Statement statement = connection.createStatement();
        ResultSet setting = statement.executeQuery("SELECT QUOTE(@@character_set_results)")) {
      setting.next();
      before = setting.getString(1);
    }
    sendResultsIn("NULL");
    return () -> sendResultsIn(before);
  }

  private boolean receivesLosslessText() throws SQLException {
    Object chosen = option("characterSetResults");
    return chosen == null || UTF8_OR_NONE.matcher(chosen.toString()).matches();
  }

  /**
   * What both generations ask of a connection for a {@link #socket}. With a limit on rows in force,
   * the driver would send a command of its own first.
   */
  final boolean isPlain() throws SQLException {
    Object vendor = vendor();
    return Internals.get(vendor, "getMultiHostSafeProxy") == vendor
        && (Integer) Internals.get(vendor, "getSessionMaxRows") == -1
        && !isOn("useCompression")
        && !isOn("profileSQL")
        && receivesLosslessText();
  }

  private void sendResultsIn(String characterSet) throws SQLException {
    String sql = "SET character_set_results = " + characterSet;
    try (Statement statement = connection.createStatement()) {
      IdempotentStatements.retryIfKilled(sql, () -> statement.execute(sql));
    }
  }

  private Scope override(String name, Object value) throws SQLException {
    Object before = option(name);
    setOption(name, value);
    return () -> setOption(name, before);
  }

  @Override
  public boolean isServerPrepared(Statement statement) throws SQLException {
    return statement.isWrapperFor(type(names.serverPrepared()));
  }

  @Override
  public boolean receivesBinary(Statement statement) throws SQLException {
    return statement instanceof PreparedStatement
        ? isServerPrepared(statement)
        : isOn("useCursorFetch")
            && statement.getFetchSize() > 0
            && statement.getResultSetType() == ResultSet.TYPE_FORWARD_ONLY;
  }

  @Override
  public boolean adjustsText() throws SQLException {
    return isOn("padCharsWithSpace") || option("clobCharacterEncoding") != null;
  }

  @Override
  public boolean cachesPreparedMetaData() {
    return false; // serverPrepareStatement bypasses the cache.
  }

  @Override
  public PreparedStatement prepareOnServer(String sql) throws SQLException {
    return prepare("serverPrepareStatement", sql);
  }

  @Override
  public PreparedStatement prepareOnClient(String sql) throws SQLException {
    return prepare("clientPrepareStatement", sql);
  }

  private PreparedStatement prepare(String method, String sql) throws SQLException {
    return (PreparedStatement)
        Internals.get(vendor(), method, sql, Statement.RETURN_GENERATED_KEYS);
  }

  @Override
  public Stream stream(PreparedStatement statement) throws SQLException {
    statement.setFetchSize(Integer.MIN_VALUE);
    statement.execute();
    ResultSet result =
        statement.getResultSet().unwrap(type(names.resultSet()).asSubclass(ResultSet.class));
    Object rows = rowSource(result);
    MethodHandle next =
        Internals.handle(
            rows.getClass(), "next", MethodType.methodType(Object.class, Object.class));
    MethodHandle packet = Internals.getter(type(names.row()), "rowFromServer", Object.class);
    MethodHandle payload = Internals.getter(type(names.packet()), "byteBuffer", byte[].class);
    RowPackets source =
        () -> {
          try {
            Object row = (Object) next.invokeExact(rows);
            return row == null
                ? null
                : (byte[]) payload.invokeExact((Object) packet.invokeExact(row));
          } catch (RuntimeException e) {
            throw translate(e);
          } catch (Throwable thrown) {
            throw Internals.rethrow(thrown);
          }
        };
    return new Stream(result.getMetaData(), isServerPrepared(statement), source);
  }

  /** A query's bytes as a string, or null if that would be sent as other bytes. */
  static @Nullable String asText(ByteArrayOutputStream query, String encoding) {
    Charset charset = Charset.forName(encoding);
    String text = query.toString(charset);
    return Arrays.equals(text.getBytes(charset), query.toByteArray()) ? text : null;
  }

  @Override
  public MySqlControl control() throws SQLException {
    // Only a statement can send a kill, and only while it believes that it is executing.
    Object session = session();
    if (control == null || control.session() != session || control.statement().isClosed()) {
      Statement statement = implementation(connection.createStatement());
      executingFlag(statement).set(true);
      // A pooled connection outlives this adapter, and must not collect one statement for each.
      Internals.call(vendor(), "unregisterStatement", statement);
      control = new KillControl(this, session, statement);
    }
    return control;
  }

  private record KillControl(ConnectorJ driver, Object session, Statement statement)
      implements MySqlControl {
    @Override
    public long id() throws SQLException {
      return (Long) Internals.get(session, "getThreadId");
    }

    @Override
    public Connection openAnother() throws SQLException {
      return driver.connectLike(session);
    }

    @Override
    public void closeSocket() throws SQLException {
      Internals.call(session, "forceClose");
    }

    @Override
    public void send() throws SQLException {
      statement.cancel();
    }
  }

  @Override
  public TextCodec codec(ColumnDefinition column) throws SQLException {
    if (column.sqlType().encoding() != Encoding.TEXT || column.sqlType() == SqlType.JSON) {
      return TextCodec.UTF8;
    }
    return new TextCodec(Charset.forName(encodingOf(column.collation())));
  }

  @Override
  public LocalResult localResult(
      List<ColumnDefinition> columns, boolean binary, int resultSetType, boolean withRow)
      throws SQLException {
    byte[] @Nullable [] values = new byte[columns.size()][];
    List<Object> rows = withRow ? List.of(row(values, binary)) : List.of();
    return new LocalResult(
        result(columns, rows, binary, resultSetType), (column, value) -> values[column] = value);
  }

  @Override
  public ResultSet listResult(ColumnDefinition column, List<byte[]> values) throws SQLException {
    List<Object> rows = new ArrayList<>();
    for (byte[] value : values) {
      rows.add(row(new byte[][] {value}, false));
    }
    return result(List.of(column), rows, false, ResultSet.TYPE_SCROLL_INSENSITIVE);
  }

  @Override
  public boolean continuesBatchAfter(SQLException error) throws SQLException {
    return isOn("continueBatchOnError")
        && error.getErrorCode() != DEADLOCK
        && !(error instanceof SQLTimeoutException)
        && !type(names.cancelled()).isInstance(error);
  }

  @Override
  public SQLException reportedOf(List<SQLException> batchErrors) {
    return batchErrors.get(batchErrors.size() - 1);
  }

  @Override
  public SQLException cancelled() {
    try {
      return (SQLException) Internals.create(type(names.cancelled()));
    } catch (SQLException unsupported) {
      return unsupported;
    }
  }

  final Object vendor() throws SQLException {
    return connection.unwrap(type(names.connection()));
  }

  /** The statement itself, not the proxy of a connection with several hosts. */
  final Statement implementation(Statement statement) throws SQLException {
    return (Statement) statement.unwrap(type(names.statement()));
  }

  final boolean isOn(String name) throws SQLException {
    return Boolean.TRUE.equals(option(name));
  }

  final Class<?> type(String name) throws SQLException {
    Class<?> type = types.get(name);
    if (type == null) {
      type = Internals.type(connection, names.prefix() + name);
      types.put(name, type);
    }
    return type;
  }
}
