package org.dormer.driver.mysql.connector;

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
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.dormer.driver.mysql.MySqlChannel.RowPackets;
import org.dormer.driver.vendor.Internals;
import org.dormer.driver.wire.ColumnDefinition;
import org.dormer.rewriter.dialect.Names;
import org.jspecify.annotations.Nullable;

/** MySQL Connector/J, from 8.0.33 on. */
final class ConnectorJ8 extends ConnectorJ {
  private static final Names NAMES =
      new Names(
          "com.mysql.cj.",
          "jdbc.JdbcConnection",
          "jdbc.StatementImpl",
          "jdbc.ServerPreparedStatement",
          "jdbc.exceptions.MySQLStatementCancelledException",
          "Database");

  /**
   * The driver is slow to find one by its name. A connection with several hosts has several sets.
   */
  private final Map<String, Object> properties = new ConcurrentHashMap<>();

  private volatile @Nullable Object propertiesOwner;

  ConnectorJ8(Connection connection) {
    super(connection, NAMES);
  }

  @Override
  @Nullable Object option(String name) throws SQLException {
    return Internals.call(property(name), "getValue");
  }

  @Override
  void setOption(String name, @Nullable Object value) throws SQLException {
    Internals.call(property(name), "setValue", value);
  }

  @Override
  @Nullable Object databaseOf(Statement statement) throws SQLException {
    return Internals.call(implementation(statement), "getCurrentDatabase");
  }

  @Override
  AtomicBoolean executingFlag(Statement statement) throws SQLException {
    return (AtomicBoolean)
        Internals.get(Internals.get(statement, "getQuery"), "getStatementExecuting");
  }

  @Override
  public boolean scrolls(int resultSetType) throws SQLException {
    return resultSetType != ResultSet.TYPE_FORWARD_ONLY || isOn("scrollTolerantForwardOnly");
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
    return asText(query, (String) Internals.get(property("characterEncoding"), "getValue"));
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
    RowPackets source =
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
  String encodingOf(int collation) throws SQLException {
    return (String) Internals.get(charsets(), "getJavaEncodingForCollationIndex", collation);
  }

  @Override
  Object row(byte[] @Nullable [] values, boolean binary) throws SQLException {
    String decoder =
        binary ? "protocol.a.MysqlBinaryValueDecoder" : "protocol.a.MysqlTextValueDecoder";
    return Internals.create(
        type("protocol.a.result.ByteArrayRow"),
        values,
        Internals.call(vendor(), "getExceptionInterceptor"),
        Internals.create(type(decoder)));
  }

  @Override
  ResultSet result(
      List<ColumnDefinition> columns, List<Object> rows, boolean binary, int resultSetType)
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
  Object session() throws SQLException {
    return Internals.get(vendor(), "getSession");
  }

  @Override
  Connection connectLike(Object session) throws SQLException {
    return (Connection)
        Internals.get(
            type("jdbc.ConnectionImpl"), "getInstance", Internals.get(session, "getHostInfo"));
  }

  private Object charsets() throws SQLException {
    return Internals.get(Internals.get(session(), "getServerSession"), "getCharsetSettings");
  }

  private Object property(String name) throws SQLException {
    Object session = session();
    if (session != propertiesOwner) {
      properties.clear();
      propertiesOwner = session;
    }
    Object property = properties.get(name);
    if (property == null) {
      property = Internals.get(Internals.get(session, "getPropertySet"), "getProperty", name);
      properties.put(name, property);
    }
    return property;
  }
}
