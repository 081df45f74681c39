package org.dormer.driver.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.nio.charset.Charset;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.vendor.Internals;
import org.dormer.driver.wire.ColumnDefinition;
import org.dormer.driver.wire.TextCodec;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.SqlType;
import org.jspecify.annotations.Nullable;

/** MySQL Connector/J, from 8.0.33 on. */
final class ConnectorJ implements MysqlDriver {
  private static final String PACKAGE = "com.mysql.cj.";
  private static final int DEADLOCK = 1213;

  private final Connection connection;
  private final Map<String, Class<?>> types = new ConcurrentHashMap<>();
  private @Nullable Killer killer;

  ConnectorJ(Connection connection) {
    this.connection = connection;
  }

  @Override
  public Scope enter(@Nullable Statement caller) throws SQLException {
    // A statement runs in the database that was current when it was made.
    Object current = Internals.call(vendor(), "getDatabase");
    String home =
        caller == null
            ? null
            : (String) Internals.call(implementation(caller), "getCurrentDatabase");
    boolean away = home != null && !home.isEmpty() && !home.equals(current);
    if (away) {
      Internals.call(vendor(), "setDatabase", home);
    }
    // The first costs two round trips, and overwrites the session's own net_write_timeout.
    Scope timeout = override("netTimeoutForStreamingResults", 0);
    Scope cache = override("cacheResultSetMetadata", false);
    return () -> {
      timeout.close();
      cache.close();
      if (away) {
        Internals.call(vendor(), "setDatabase", current);
      }
    };
  }

  @Override
  public Scope keepTextWhole() throws SQLException {
    Object chosen = Internals.call(property("characterSetResults"), "getValue");
    if (chosen == null || chosen.toString().matches("(?i)utf-?8(mb4)?|null")) {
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

  private void sendResultsIn(String characterSet) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET character_set_results = " + characterSet);
    }
  }

  private Scope override(String name, Object value) throws SQLException {
    Object property = property(name);
    Object before = Internals.get(property, "getValue");
    Internals.call(property, "setValue", value);
    return () -> Internals.call(property, "setValue", before);
  }

  @Override
  public boolean isServerPrepared(Statement statement) throws SQLException {
    return statement.isWrapperFor(type("jdbc.ServerPreparedStatement"));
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
  public boolean scrolls(int resultSetType) throws SQLException {
    return resultSetType != ResultSet.TYPE_FORWARD_ONLY || isOn("scrollTolerantForwardOnly");
  }

  @Override
  public boolean adjustsText() throws SQLException {
    return isOn("padCharsWithSpace")
        || Internals.call(property("clobCharacterEncoding"), "getValue") != null;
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
  public @Nullable String inline(PreparedStatement bound) throws SQLException {
    Object statement = implementation(bound);
    byte[][] parts =
        (byte[][]) Internals.get(Internals.get(statement, "getQueryInfo"), "getStaticSqlParts");
    Object[] values =
        (Object[]) Internals.get(Internals.get(statement, "getQueryBindings"), "getBindValues");
    ByteArrayOutputStream query = new ByteArrayOutputStream();
    for (int i = 0; i < values.length; i++) {
      Object literal = Internals.create(type("protocol.a.NativePacketPayload"), 64);
      Internals.call(values[i], "writeAsText", literal);
      query.writeBytes(parts[i]);
      query.write(
          (byte[]) Internals.get(literal, "getByteBuffer"),
          0,
          (Integer) Internals.get(literal, "getPosition"));
    }
    query.writeBytes(parts[values.length]);
    Charset charset =
        Charset.forName((String) Internals.get(property("characterEncoding"), "getValue"));
    String text = query.toString(charset);
    return Arrays.equals(text.getBytes(charset), query.toByteArray()) ? text : null;
  }

  @Override
  public Stream stream(PreparedStatement statement) throws SQLException {
    statement.setFetchSize(Integer.MIN_VALUE);
    statement.execute();
    ResultSet result =
        statement
            .getResultSet()
            .unwrap(type("jdbc.result.ResultSetImpl").asSubclass(ResultSet.class));
    Object rows = Internals.get(result, "getRows");
    MethodHandle next =
        Internals.handle(
            rows.getClass(), "next", MethodType.methodType(Object.class, Object.class));
    MethodHandle packet =
        Internals.getter(
            type("protocol.a.result.AbstractBufferRow"), "rowFromServer", Object.class);
    MethodHandle payload =
        Internals.getter(type("protocol.a.NativePacketPayload"), "byteBuffer", byte[].class);
    RowSource source =
        () -> {
          try {
            Object row = (Object) next.invokeExact(rows);
            return row == null
                ? null
                : (byte[]) payload.invokeExact((Object) packet.invokeExact(row));
          } catch (RuntimeException e) {
            throw (SQLException)
                Internals.get(
                    type("jdbc.exceptions.SQLExceptionsMapping"), "translateException", e);
          } catch (Throwable thrown) {
            throw Internals.rethrow(thrown);
          }
        };
    return new Stream(result.getMetaData(), isServerPrepared(statement), source);
  }

  @Override
  public Execution.Interrupt killer() throws SQLException {
    // Only a statement can send a kill, and only while it believes that it is executing.
    Object session = session();
    if (killer == null || killer.session() != session || killer.statement().isClosed()) {
      Statement statement = implementation(connection.createStatement());
      ((AtomicBoolean) Internals.get(Internals.get(statement, "getQuery"), "getStatementExecuting"))
          .set(true);
      killer = new Killer(session, statement);
    }
    return killer;
  }

  /** A connection with several hosts has one session for each. */
  private record Killer(Object session, Statement statement) implements Execution.Interrupt {
    @Override
    public void send() throws SQLException {
      statement.cancel();
    }
  }

  @Override
  public List<ColumnDefinition> definitions(ResultSetMetaData metaData) throws SQLException {
    Charset names = Charset.forName((String) Internals.get(charsets(), "getMetadataEncoding"));
    List<ColumnDefinition> columns = new ArrayList<>();
    for (Object field :
        (Object[])
            Internals.get(metaData.unwrap(type("jdbc.result.ResultSetMetaData")), "getFields")) {
      // A field has lost the width of an integer and the scale of a DOUBLE, but its names are still
      // views of the packet.
      columns.add(
          ColumnDefinition.parse((byte[]) Internals.field(field, "columnName", "buffer"), names));
    }
    return columns;
  }

  @Override
  public TextCodec codec(ColumnDefinition column) throws SQLException {
    if (column.sqlType().encoding() != Encoding.TEXT || column.sqlType() == SqlType.JSON) {
      return TextCodec.UTF8;
    }
    return new TextCodec(
        Charset.forName(
            (String)
                Internals.get(charsets(), "getJavaEncodingForCollationIndex", column.collation())));
  }

  @Override
  public LocalResult localResult(
      List<ColumnDefinition> columns, boolean binary, int resultSetType, boolean withRow)
      throws SQLException {
    byte[] @Nullable [] values = new byte[columns.size()][];
    List<Object> rows = withRow ? List.of(row(values, binary)) : List.of();
    return new LocalResult(
        result(columns, rows, resultSetType), (column, value) -> values[column] = value);
  }

  @Override
  public ResultSet listResult(ColumnDefinition column, List<byte[]> values) throws SQLException {
    List<Object> rows = new ArrayList<>();
    for (byte[] value : values) {
      rows.add(row(new byte[][] {value}, false));
    }
    return result(List.of(column), rows, ResultSet.TYPE_SCROLL_INSENSITIVE);
  }

  private Object row(byte[] @Nullable [] values, boolean binary) throws SQLException {
    String decoder =
        binary ? "protocol.a.MysqlBinaryValueDecoder" : "protocol.a.MysqlTextValueDecoder";
    return Internals.create(
        type("protocol.a.result.ByteArrayRow"),
        values,
        Internals.call(vendor(), "getExceptionInterceptor"),
        Internals.create(type(decoder)));
  }

  private ResultSet result(List<ColumnDefinition> columns, List<Object> rows, int resultSetType)
      throws SQLException {
    Object reader =
        Internals.create(
            type("protocol.a.ColumnDefinitionReader"), Internals.get(session(), "getProtocol"));
    List<Object> fields = new ArrayList<>();
    for (ColumnDefinition column : columns) {
      Object packet =
          Internals.create(type("protocol.a.NativePacketPayload"), (Object) column.toPayload());
      fields.add(Internals.get(reader, "unpackField", packet, UTF_8.name()));
    }
    Object definition =
        Internals.create(
            type("result.DefaultColumnDefinition"), Internals.array(type("result.Field"), fields));
    Object stored =
        Internals.create(type("protocol.a.result.ResultsetRowsStatic"), rows, definition);
    Object result = Internals.create(type("jdbc.result.ResultSetImpl"), stored, vendor(), null);
    Internals.call(result, "setResultSetType", resultSetType);
    return (ResultSet) result;
  }

  @Override
  public boolean continuesBatchAfter(SQLException error) throws SQLException {
    return isOn("continueBatchOnError")
        && error.getErrorCode() != DEADLOCK
        && !(error instanceof SQLTimeoutException)
        && !type("jdbc.exceptions.MySQLStatementCancelledException").isInstance(error);
  }

  @Override
  public SQLException reportedOf(List<SQLException> batchErrors) {
    return batchErrors.get(batchErrors.size() - 1);
  }

  @Override
  public SQLException cancelled() {
    try {
      return (SQLException)
          Internals.create(type("jdbc.exceptions.MySQLStatementCancelledException"));
    } catch (SQLException unsupported) {
      return unsupported;
    }
  }

  private Object vendor() throws SQLException {
    return connection.unwrap(type("jdbc.JdbcConnection"));
  }

  /** The statement itself, not the proxy of a connection with several hosts. */
  private Statement implementation(Statement statement) throws SQLException {
    return (Statement) statement.unwrap(type("jdbc.StatementImpl"));
  }

  private Object session() throws SQLException {
    return Internals.get(vendor(), "getSession");
  }

  private Object charsets() throws SQLException {
    return Internals.get(Internals.get(session(), "getServerSession"), "getCharsetSettings");
  }

  private Object property(String name) throws SQLException {
    return Internals.get(Internals.get(session(), "getPropertySet"), "getProperty", name);
  }

  private boolean isOn(String name) throws SQLException {
    return (Boolean) Internals.get(property(name), "getValue");
  }

  private Class<?> type(String name) throws SQLException {
    Class<?> type = types.get(name);
    if (type == null) {
      type = Internals.type(connection, PACKAGE + name);
      types.put(name, type);
    }
    return type;
  }
}
