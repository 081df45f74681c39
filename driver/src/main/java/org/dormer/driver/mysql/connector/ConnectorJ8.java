package org.dormer.driver.mysql.connector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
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
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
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
          "jdbc.result.ResultSetImpl",
          "protocol.a.result.AbstractBufferRow",
          "protocol.a.NativePacketPayload",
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
  Object rowSource(ResultSet result) throws SQLException {
    return Internals.get(result, "getRows");
  }

  @Override
  SQLException translate(RuntimeException failure) throws SQLException {
    return (SQLException)
        Internals.get(type("jdbc.exceptions.SQLExceptionsMapping"), "translateException", failure);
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

  @Override
  public Optional<VendorSocket> socket() throws SQLException {
    Object protocol = Internals.get(session(), "getProtocol");
    if (!isPlain()
        || option("queryInterceptors") != null
        || !"UTF-8".equalsIgnoreCase(String.valueOf(option("characterEncoding")))
        || Internals.isSet(protocol, "streamingData")) {
      return Optional.empty();
    }
    Object server = Internals.get(session(), "getServerSession");
    return Optional.of(
        new VendorSocket(
            Internals.get(Internals.get(protocol, "getPacketSender"), "undecorateAll"),
            "outputStream",
            (InputStream)
                Internals.get(Internals.get(protocol, "getSocketConnection"), "getMysqlInput"),
            (Boolean) Internals.get(server, "isEOFDeprecated"),
            (Boolean) Internals.get(server, "supportsQueryAttributes")));
  }

  @Override
  public SQLException error(String message, String state, int code) throws SQLException {
    return (SQLException)
        Internals.get(
            type("jdbc.exceptions.SQLError"),
            "createSQLException",
            message,
            state,
            code,
            false,
            Internals.call(vendor(), "getExceptionInterceptor"));
  }
}
