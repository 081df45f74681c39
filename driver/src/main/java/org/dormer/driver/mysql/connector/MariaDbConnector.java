package org.dormer.driver.mysql.connector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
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
import java.util.Optional;
import java.util.stream.Stream;
import org.dormer.driver.mysql.MySqlChannel.RowPackets;
import org.dormer.driver.vendor.Internals;
import org.dormer.driver.wire.ColumnDefinition;
import org.dormer.driver.wire.PayloadWriter;
import org.dormer.driver.wire.RowDecoder;
import org.dormer.driver.wire.TextCodec;
import org.jspecify.annotations.Nullable;

/** MariaDB Connector/J, from 3.5 on. */
record MariaDbConnector(Connection connection) implements Connector {
  /** One, because a row may be very long. The server sends ahead whatever this is. */
  private static final int FETCH_SIZE = 1;

  /** The packet header and the command byte before a query's text. */
  private static final int QUERY_OFFSET = 5;

  private static final int LONGEST_PACKET = 0xffffff;

  @Override
  public Scope enter(@Nullable Statement caller) {
    return () -> {};
  }

  @Override
  public Scope losslessText() {
    return () -> {}; // The driver knows only utf8mb4.
  }

  @Override
  public boolean isServerPrepared(Statement statement) throws SQLException {
    return statement.isWrapperFor(type("ServerPreparedStatement"));
  }

  @Override
  public boolean receivesBinary(Statement statement) throws SQLException {
    return isServerPrepared(statement);
  }

  @Override
  public boolean scrolls(int resultSetType) {
    return true; // Even a forward-only result does, once it is in memory.
  }

  @Override
  public boolean adjustsText() {
    return false;
  }

  @Override
  public boolean cachesPreparedMetaData() throws SQLException {
    return (Boolean) Internals.get(Internals.get(context(), "getConf"), "useServerPrepStmts");
  }

  @Override
  public PreparedStatement prepareOnServer(String sql) throws SQLException {
    PreparedStatement statement = prepare(sql, true);
    statement.getMetaData(); // Until now the server has not been asked.
    return statement;
  }

  @Override
  public PreparedStatement prepareOnClient(String sql) throws SQLException {
    return prepare(sql, false);
  }

  private PreparedStatement prepare(String sql, boolean onServer) throws SQLException {
    return (PreparedStatement)
        Internals.get(
            vendor(),
            "prepareInternal",
            sql,
            Statement.RETURN_GENERATED_KEYS,
            ResultSet.TYPE_FORWARD_ONLY,
            ResultSet.CONCUR_READ_ONLY,
            onServer);
  }

  @Override
  public @Nullable String inline(PreparedStatement bound) throws SQLException {
    ByteArrayOutputStream packet = new ByteArrayOutputStream();
    Object sequence = Internals.create(type("client.util.MutableByte"));
    Object writer =
        Internals.create(type("client.socket.Writer"), packet, 0, null, sequence, sequence);
    Object message =
        Internals.create(
            type("message.client.QueryWithParametersPacket"),
            null,
            Internals.field(bound, "parser"),
            Internals.field(bound, "parameters"),
            null);
    Internals.call(message, "encode", writer, context());
    byte[] query = Arrays.copyOfRange(packet.toByteArray(), QUERY_OFFSET, packet.size());
    String text = new String(query, UTF_8);
    return packet.size() < LONGEST_PACKET && Arrays.equals(text.getBytes(UTF_8), query)
        ? text
        : null;
  }

  @Override
  public Stream stream(PreparedStatement statement) throws SQLException {
    statement.setFetchSize(FETCH_SIZE);
    ResultSet result = statement.executeQuery();
    Object buffer = Internals.field(result, "rowBuf");
    MethodHandle payload = Internals.getter(buffer.getClass(), "buf", byte[].class);
    boolean binary =
        type("client.result.rowdecoder.BinaryRowDecoder")
            .isInstance(Internals.field(result, "rowDecoder"));
    RowPackets source =
        () -> {
          try {
            return result.next() ? (byte[]) payload.invokeExact(buffer) : null;
          } catch (Throwable thrown) {
            throw Internals.rethrow(thrown);
          }
        };
    return new Stream(result.getMetaData(), binary, source);
  }

  @Override
  public Optional<VendorSocket> socket() throws SQLException {
    Object client = Internals.get(vendor(), "getClient");
    Object options = Internals.get(context(), "getConf");
    if (client.getClass() != type("client.impl.StandardClient")
        || (Boolean) Internals.get(options, "useCompression")
        || (Boolean) Internals.get(options, "disablePipeline")
        || cachesPreparedMetaData()) {
      return Optional.empty();
    }
    if (Internals.isSet(client, "streamStmt")) {
      // The driver would do this too, but only after it has sent the next command.
      Internals.call(Internals.field(client, "streamStmt"), "fetchRemaining");
    }
    return Optional.of(
        new VendorSocket(
            Internals.field(client, "writer"),
            "out",
            (InputStream) Internals.field(client, "reader", "inputStream"),
            (Boolean) Internals.get(context(), "isEofDeprecated"),
            false));
  }

  @Override
  public SQLException error(String message, String state, int code) throws SQLException {
    return (SQLException)
        Internals.get(
            Internals.get(context(), "getExceptionFactory"), "create", message, state, code);
  }

  @Override
  public MySqlControl control() throws SQLException {
    return new MariaDbControl(vendor());
  }

  @Override
  public List<ColumnDefinition> definitions(ResultSetMetaData metaData) throws SQLException {
    List<ColumnDefinition> columns = new ArrayList<>();
    for (Object column : (Object[]) Internals.field(metaData, "fieldPackets")) {
      columns.add(ColumnDefinition.parse((byte[]) Internals.field(column, "buf", "buf"), UTF_8));
    }
    return columns;
  }

  @Override
  public TextCodec codec(ColumnDefinition column) {
    return TextCodec.UTF8;
  }

  @Override
  public LocalResult localResult(
      List<ColumnDefinition> columns, boolean binary, int resultSetType, boolean withRow)
      throws SQLException {
    byte[][] rows =
        withRow ? new byte[][] {PayloadWriter.sparseRow(columns, 0, null, binary)} : new byte[0][];
    ResultSet result = result(columns, rows, resultSetType);
    if (binary) {
      // The only constructor that needs no socket assumes the text protocol.
      Internals.setField(
          result,
          "rowDecoder",
          Internals.create(type("client.result.rowdecoder.BinaryRowDecoder")));
      Internals.setField(result, "nullBitmap", new byte[RowDecoder.bitmapLength(columns.size())]);
    }
    return new LocalResult(
        result,
        (column, value) -> {
          rows[0] = PayloadWriter.sparseRow(columns, column, value, binary);
          result.first();
        });
  }

  @Override
  public ResultSet listResult(ColumnDefinition column, List<byte[]> values) throws SQLException {
    List<ColumnDefinition> columns = List.of(column);
    byte[][] rows =
        values.stream()
            .map(value -> PayloadWriter.sparseRow(columns, 0, value, false))
            .toArray(byte[][]::new);
    return result(columns, rows, ResultSet.TYPE_SCROLL_INSENSITIVE);
  }

  private ResultSet result(List<ColumnDefinition> columns, byte[][] rows, int resultSetType)
      throws SQLException {
    Class<?> decoderType = type("client.ColumnDecoder");
    List<Object> decoders = new ArrayList<>();
    for (ColumnDefinition column : columns) {
      byte[] payload = column.toPayload();
      Object buffer = Internals.create(type("client.ReadableByteBuf"), payload, payload.length);
      decoders.add(
          Internals.get(
              decoderType, column.extension().isEmpty() ? "decodeStd" : "decode", buffer));
    }
    return (ResultSet)
        Internals.create(
            type("client.result.CompleteResult"),
            Internals.array(decoderType, decoders),
            rows,
            context(),
            resultSetType);
  }

  @Override
  public boolean continuesBatchAfter(SQLException error) {
    return !(error instanceof SQLTimeoutException); // The driver sends all before it reads any.
  }

  @Override
  public SQLException reportedOf(List<SQLException> batchErrors) {
    return batchErrors.get(0);
  }

  @Override
  public SQLException cancelled() {
    return new SQLTimeoutException("Query execution was interrupted", "70100", 1317);
  }

  private Object vendor() throws SQLException {
    return connection.unwrap(type("Connection"));
  }

  private Object context() throws SQLException {
    return Internals.get(vendor(), "getContext");
  }

  private Class<?> type(String name) throws SQLException {
    return Internals.type(connection, "org.mariadb.jdbc." + name);
  }
}
