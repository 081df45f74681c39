package org.dormer.driver.mysql.connector;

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
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.dormer.driver.vendor.Internals;
import org.dormer.driver.wire.ColumnDefinition;
import org.jspecify.annotations.Nullable;

/** MySQL Connector/J 5.1.49. */
final class ConnectorJ5 extends ConnectorJ {
  private static final Names NAMES =
      new Names(
          "com.mysql.jdbc.",
          "MySQLConnection",
          "StatementImpl",
          "ServerPreparedStatement",
          "exceptions.MySQLStatementCancelledException",
          "ResultSetImpl",
          "BufferRow",
          "Buffer",
          "Catalog");

  ConnectorJ5(Connection connection) {
    super(connection, NAMES);
  }

  @Override
  @Nullable Object option(String name) throws SQLException {
    return Internals.call(vendor(), accessor("get", name));
  }

  @Override
  void setOption(String name, @Nullable Object value) throws SQLException {
    Internals.call(vendor(), accessor("set", name), value);
  }

  private static String accessor(String verb, String option) {
    return verb + Character.toUpperCase(option.charAt(0)) + option.substring(1);
  }

  @Override
  Object databaseOf(Statement statement) throws SQLException {
    return Internals.field(implementation(statement), "currentCatalog");
  }

  @Override
  AtomicBoolean executingFlag(Statement statement) throws SQLException {
    return (AtomicBoolean) Internals.field(statement, "statementExecuting");
  }

  @Override
  Object session() throws SQLException {
    return Internals.get(vendor(), "getIO");
  }

  @Override
  Connection connectLike(Object session) throws SQLException {
    return (Connection) Internals.get(Internals.field(session, "connection"), "duplicate");
  }

  @Override
  public boolean scrolls(int resultSetType) {
    return true; // Even a forward-only result does, once it is in memory.
  }

  @Override
  public @Nullable String inline(PreparedStatement bound) throws SQLException {
    Object statement = implementation(bound);
    byte[][] parts = (byte[][]) Internals.field(statement, "staticSqlStrings");
    byte[] @Nullable [] literals = (byte[][]) Internals.field(statement, "parameterValues");
    ByteArrayOutputStream query = new ByteArrayOutputStream();
    for (int i = 0; i < literals.length; i++) {
      byte[] literal = literals[i];
      if (literal == null) {
        return null; // A stream, which is read only when the statement executes.
      }
      query.writeBytes(parts[i]);
      query.writeBytes(literal);
    }
    query.writeBytes(parts[literals.length]);
    return asText(query, (String) Internals.get(vendor(), "getEncoding"));
  }

  @Override
  Object rowSource(ResultSet result) throws SQLException {
    return Internals.field(result, "rowData");
  }

  @Override
  SQLException translate(RuntimeException failure) {
    throw failure; // This generation throws SQLException from the start.
  }

  @Override
  public List<ColumnDefinition> definitions(ResultSetMetaData metaData) throws SQLException {
    Charset names = metadataCharset();
    List<ColumnDefinition> columns = new ArrayList<>();
    for (Object field :
        (Object[]) Internals.field(metaData.unwrap(type("ResultSetMetaData")), "fields")) {
      columns.add(ColumnDefinition.parse((byte[]) Internals.field(field, "buffer"), names));
    }
    return columns;
  }

  private Charset metadataCharset() throws SQLException {
    return Charset.forName((String) Internals.get(vendor(), "getCharacterSetMetadata"));
  }

  @Override
  String encodingOf(int collation) throws SQLException {
    return (String) Internals.get(vendor(), "getEncodingForIndex", collation);
  }

  @Override
  Object row(byte[] @Nullable [] values, boolean binary) throws SQLException {
    return Internals.create(
        type("ByteArrayRow"), values, Internals.call(vendor(), "getExceptionInterceptor"));
  }

  @Override
  ResultSet result(
      List<ColumnDefinition> columns, List<Object> rows, boolean binary, int resultSetType)
      throws SQLException {
    Charset names = metadataCharset();
    List<Object> fields = new ArrayList<>();
    for (ColumnDefinition column : columns) {
      byte[] payload = column.toPayload(name -> name.getBytes(names), false);
      Object packet = Internals.create(type("Buffer"), (Object) payload);
      fields.add(Internals.get(session(), "unpackField", packet, false));
    }
    return (ResultSet)
        Internals.get(
            session(),
            "buildResultSetWithRows",
            null,
            Internals.call(vendor(), "getCatalog"),
            Internals.array(type("Field"), fields),
            Internals.create(type("RowDataStatic"), rows),
            resultSetType,
            ResultSet.CONCUR_READ_ONLY,
            binary);
  }

  @Override
  public Optional<VendorSocket> socket() throws SQLException {
    Object io = session();
    if (!isPlain()
        || Internals.call(vendor(), "getStatementInterceptors") != null
        || !"UTF-8".equalsIgnoreCase(String.valueOf(Internals.call(vendor(), "getEncoding")))
        || Internals.isSet(io, "streamingData")) {
      return Optional.empty();
    }
    return Optional.of(
        new VendorSocket(
            io,
            "mysqlOutput",
            (InputStream) Internals.field(io, "mysqlInput"),
            (Boolean) Internals.get(io, "isEOFDeprecated"),
            false));
  }

  @Override
  public SQLException error(String message, String state, int code) throws SQLException {
    return (SQLException)
        Internals.get(
            type("SQLError"),
            "createSQLException",
            message,
            state,
            code,
            false,
            Internals.call(vendor(), "getExceptionInterceptor"));
  }
}
